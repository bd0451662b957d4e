// Where the piles of Finger of Fate lie, on each shape of table.

import { boardAbove, columnsFrom, fit } from "../../../page/core/layout.js";
import { SUITS, WHOLE_SUIT } from "../../../page/core/position.js";

/** @import { Fan, Layouts, Point } from "../../../page/core/layout.js" */

const COLUMNS = 7;

/** @type {Layouts} */
export const layouts = { wide, upright, low };

/**
 * The stock is a packet for each deal to come, with the short last one deepest. Home is a packet for each suit.
 * @param {Point} dealStep @param {Point} suitStep @returns {Record<string, Fan>}
 */
function fansOf(dealStep, suitStep) {
  const times = (/** @type {number} */ count, /** @type {Point} */ { x, y }) => ({ x: count * x, y: count * y });
  return {
    stock: {
      card: (index, count) => times(Math.floor((index + COLUMNS - (count % COLUMNS || COLUMNS)) / COLUMNS), dealStep),
    },
    home: {
      card: (index) => times(Math.floor(index / WHOLE_SUIT), suitStep),
      slots: [...SUITS].map((_, suit) => times(suit, suitStep)),
    },
  };
}

/** @type {Layouts["wide"]} */
function wide(room) {
  const { width, height, left, top, side } = fit(room, 11.2, 4.5);
  const piles = {
    stock: { x: side(left, width), y: top },
    home: { x: side(left + 10.38 * width, 0.82 * width), y: top, scale: 0.82 },
    ...columnsFrom(COLUMNS, left + 1.68 * width, top, 1.14 * width),
  };
  const caption = { x: side(left, 1.6 * width), y: top + 1.5 * height, width: 1.6 * width, height };
  const fans = fansOf({ x: 0, y: 0.1 * height }, { x: 0, y: 0.88 * height });
  return { width, height, piles, fans, caption, board: boardAbove(room, room.height - top / 2) };
}

/** @type {Layouts["upright"]} */
function upright(room) {
  const { width, height, left, top, side } = fit(room, 7.42, 6.4, 8.2);
  const [y, pitch] = [room.height - top - height, 1.07 * width];
  // With height to spare, the collected suits lie above the columns, which brings those nearer the thumb.
  const isTall = room.height > 12 * width;
  const home = isTall
    ? { x: left + 1.5 * pitch, y: top }
    : { x: side(left, 2 * width), y: y + 0.27 * height, scale: 0.46 };
  const words = isTall ? 0 : 2.1 * width;
  const piles = {
    stock: { x: side(left + 5.76 * width, 1.56 * width), y },
    home,
    ...columnsFrom(COLUMNS, left, isTall ? top + height + 0.025 * room.height : top, pitch),
  };
  return {
    width,
    height,
    piles,
    fans: fansOf({ x: 0.14 * width, y: 0 }, { x: isTall ? pitch : 0.51 * width, y: 0 }),
    caption: { x: side(left + words, 5.6 * width - words), y, width: 5.6 * width - words, height },
    board: boardAbove(room, y - 6),
  };
}

/** @type {Layouts["low"]} */
function low(room) {
  const { width, height, left, top, side } = fit(room, 11.6, 4.4);
  const [pitch, x, span] = [1.17 * width, left + 8.65 * width, 2.95 * width];
  const [columns, floor] = [6 * pitch + width, room.height - top];
  const piles = {
    stock: { x: side(x + span - 1.56 * width, 1.56 * width), y: floor - height },
    home: { x: side(x, span), y: top, scale: 0.7 },
    ...columnsFrom(COLUMNS, side(left, columns), top, pitch),
  };
  return {
    width,
    height,
    piles,
    fans: fansOf({ x: 0.14 * width, y: 0 }, { x: 0.75 * width, y: 0 }),
    caption: { x: side(x, span), y: floor - 2 * height, width: span, height },
    board: boardAbove(room, floor, side(left, columns), columns),
  };
}
