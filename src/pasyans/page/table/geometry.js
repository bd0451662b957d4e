// Where cards lie in their piles, and boxes. Arithmetic only.

import { isColumn } from "../core/position.js";
import { gameOf } from "../core/registry.js";

/** @import { Box, Frame, Point } from "../core/layout.js" */
/** @import { Position } from "../core/position.js" */

const CORNER = { x: 0, y: 0 };
// In pixels: what a covered card shows of itself at the least, and the last card of a column that runs off the table.
const TIGHTEST_UP = { low: 12.5, upright: 11.1, wide: 11.1 };
const MIN_OF_LAST = 28;
// In card widths: what a covered card shows to keep its index whole, and what it shows while there is room.
const WHOLE_INDEX = { full: 0.273, compact: 0.476, large: 0.532 };
const ROOMY_UP = { low: 0, upright: 0.8, wide: 0 };
// In card heights, for a face-down card while there is room.
const ROOMY_DOWN = { low: 0.3, upright: 0.7, wide: 0.22 };

/**
 * Where each card lies, by its id. That is on whole device pixels, so that faces stay sharp.
 * @param {Frame} frame @param {Position} position @param {number} floor which no column may pass
 */
export function spotsOf(frame, position, floor) {
  /** @type {Point[]} */
  const spots = [];
  const snap = (/** @type {number} */ length) => Math.round(length * devicePixelRatio) / devicePixelRatio;
  for (const [pile, cards] of Object.entries(position.piles)) {
    const corner = frame.piles[pile];
    const offsets = isColumn(pile)
      ? spreadColumn(frame, position, pile, floor)
      : cards.map((_, index) => frame.fans[pile]?.card(index, cards.length) ?? CORNER);
    for (const [index, { x, y }] of offsets.entries())
      spots[cards[index].id] = { ...corner, x: corner.x + snap(x), y: corner.y + snap(y) };
  }
  return spots;
}

/** What a card covers when it lies there. @param {Frame} frame @param {Point} spot @returns {Box} */
export const boxAt = ({ width, height }, { x, y, scale = 1 }) => ({
  x,
  y,
  width: scale * width,
  height: scale * height,
});

/** The marks on the felt under a pile. @param {Frame} frame @param {string} pile @param {Point} [origin] of the boxes, if not the table's */
export function slotsOf(frame, pile, origin = CORNER) {
  const { x, y, scale } = frame.piles[pile];
  const [left, top] = [x - origin.x, y - origin.y];
  return (frame.fans[pile]?.slots ?? [CORNER]).map((slot) =>
    boxAt(frame, { x: left + slot.x, y: top + slot.y, scale }),
  );
}

/** The box that a pile and its cards cover. @param {Frame} frame @param {string} pile @param {Point} [top] its top card's spot @returns {Box} */
export function extentOf(frame, pile, top) {
  const corner = frame.piles[pile];
  const { x, y, width, height } = around([...slotsOf(frame, pile), ...(top ? [boxAt(frame, top)] : [])]);
  // Its corner is the origin of its cards' transforms, though a thick stock leans out past it.
  return { x: corner.x, y: corner.y, width: x + width - corner.x, height: y + height - corner.y };
}

/** How far down a card its rank and suit reach. @param {Frame} frame */
export const indexHeight = ({ face, ratio, width }) =>
  Math.min(WHOLE_INDEX.large, (WHOLE_INDEX[face] * ratio) / 1.4) * width;

/** @param {Point} a @param {Point} b */
export const isAt = (a, b) => a.x === b.x && a.y === b.y;

/**
 * A tall column tightens its face-down cards first, then the others. It reaches into the board only to keep its indexes
 * whole. Past the floor, its last card slides off the table.
 * @param {Frame} frame @param {Position} position @param {string} pile @param {number} floor
 */
function spreadColumn(frame, position, pile, floor) {
  const { board, piles, width, height, shape, face } = frame;
  const cards = position.piles[pile];
  const [room, easyRoom] = [floor, Math.min(floor, board.y)].map((bottom) => bottom - piles[pile].y - height);
  const down = cards.filter((card) => !card.up).length;
  const covered = Math.max(0, cards.length - down - 1);
  const wholeUp = indexHeight(frame);
  const easyUp = Math.max(wholeUp, (face === "full" ? 0.5 : 1) * ROOMY_UP[shape] * width);
  const easyDown = Math.min(
    ROOMY_DOWN[shape] * height,
    (board.y - piles[pile].y - height) / gameOf(position).usualDepth,
  );
  const downStep = Math.max(2.5, 0.03 * height, Math.min(easyDown, (easyRoom - covered * easyUp) / (down || 1)));
  const stepIn = (/** @type {number} */ length) => (length - down * downStep) / (covered || 1);
  const tightest = Math.min(TIGHTEST_UP[shape], stepIn(room + height - MIN_OF_LAST));
  const upStep = Math.max(tightest, Math.min(wholeUp, stepIn(room)), Math.min(easyUp, stepIn(easyRoom)));
  return cards.map((_, index) => ({ x: 0, y: Math.min(index, down) * downStep + Math.max(0, index - down) * upStep }));
}

/** @param {Box} a @param {Box} b */
export function overlap(a, b) {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, across) * Math.max(0, down);
}

/** @param {Box} box @param {Point} point @param {number} [margin] */
export function holds(box, { x, y }, margin = 0) {
  return (
    x >= box.x - margin && x <= box.x + box.width + margin && y >= box.y - margin && y <= box.y + box.height + margin
  );
}

/** The smallest box round them all. @param {Box[]} boxes @returns {Box} */
export function around(boxes) {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}
