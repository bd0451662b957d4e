// Where the piles lie on a table of a given size. Arithmetic only.

import { FOUNDATIONS, isColumn } from "../game/rules.js";

/**
 * @typedef {import("./geometry.js").Point} Point
 * @typedef {import("./geometry.js").Box} Box
 * @typedef {"wide" | "upright" | "low"} Shape a desktop; a phone; a phone on its side
 * @typedef {{width: number, height: number, rem: number, mirrored: boolean, largePrint: boolean, wideBoard: boolean}} Room
 *   `wideBoard` is for messages that would not fit beside the columns
 * @typedef {object} Layout
 * @property {number} width of a card
 * @property {number} height of a card
 * @property {Record<string, Point>} piles
 * @property {number} floor no column reaches below it
 * @property {Box} board bare felt, kept for notes and offers
 * @property {boolean} [boardBeside] the columns, and not below them
 * @property {Box} caption what is left in the stock
 * @property {Point & {cards: number, fromEnd?: boolean}} fan the step between the last cards of the waste, or between
 *   Fate's deals. `fromEnd` keeps the top card at the fan's far end, beside the stock
 * @property {Point} [suitStep] from one collected suit to the next
 * @typedef {Layout & {kind: import("../game/rules.js").Kind, shape: Shape, face: import("../art/deck.js").Style}} Frame
 */

const CARD_RATIO = 1.4;
const WIDEST_COMPACT_CARD = 64;
const LOW_TABLE = 460;
const SMALLEST_STOCK = 46;
// In rem.
const BOARD = 3.5;
const CAPTION_LINE = 1.35;

/** @type {Record<Frame["kind"], Record<Shape, (room: Room) => Layout>>} */
const LAYOUTS = {
  harp: { wide: harpWide, upright: harpUpright, low: harpLow },
  fate: { wide: fateWide, upright: fateUpright, low: fateLow },
};

/** @param {Frame["kind"]} kind @param {Room} room @returns {Frame} */
export function arrange(kind, room) {
  const shape = room.width < room.height ? "upright" : room.height < LOW_TABLE ? "low" : "wide";
  const layout = LAYOUTS[kind][shape](room);
  /** @type {Frame} */
  const frame = { kind, shape, face: faceFor(room, layout.width), ...layout };
  if (shape !== "low") return frame;
  return room.wideBoard ? { ...frame, ...boardUnderColumns(room, layout) } : { ...frame, boardBeside: true };
}

/** @param {Room} room @param {Layout} layout */
function boardUnderColumns(room, { piles, width, floor }) {
  const lefts = Object.keys(piles)
    .filter(isColumn)
    .map((column) => piles[column].x);
  const x = Math.min(...lefts);
  const strip = boardAbove(room, floor);
  return { ...strip, board: { ...strip.board, x, width: Math.max(...lefts) + width - x } };
}

/** @param {Room} room @param {number} width */
const faceFor = (room, width) => (room.largePrint ? "large" : width <= WIDEST_COMPACT_CARD ? "compact" : "full");

/** @param {string[]} names @param {(index: number) => Point} place */
const placed = (names, place) => Object.fromEntries(names.map((name, index) => [name, place(index)]));

/** @param {number} count @param {number} x @param {number} y @param {number} pitch */
const columnsFrom = (count, x, y, pitch) =>
  placed([..."123456789".slice(0, count)], (index) => ({ x: x + index * pitch, y }));

/**
 * The largest card with which a table `across` cards wide and `down` cards tall fits, and that table's edges.
 * `side` gives the left edge of a block, which changes sides as a whole for a left-handed player.
 * @param {Room} room @param {number} across @param {number} down
 */
function fit(room, across, down) {
  const least = Math.min(room.width, room.height);
  const margin = Math.max(3, least * (least < LOW_TABLE ? 0.01 : 0.024));
  const width = Math.floor(Math.min((room.width - 2 * margin) / across, room.height / down / CARD_RATIO));
  return {
    width,
    height: width * CARD_RATIO,
    left: (room.width - across * width) / 2,
    top: Math.round(room.width < room.height ? Math.max(8, margin) : margin),
    side: (/** @type {number} */ x, /** @type {number} */ span) => (room.mirrored ? room.width - x - span : x),
  };
}

/** A strip across the table, and the columns' floor above it. @param {Room} room @param {number} bottom */
function boardAbove({ width, rem }, bottom) {
  const board = { x: 0.4 * rem, y: bottom - BOARD * rem, width: width - 0.8 * rem, height: BOARD * rem };
  return { board, floor: board.y - 2 };
}

/** @param {Room} room @returns {Layout} */
function harpWide(room) {
  const { width, height, left, top, side } = fit(room, 12.13, 5.1);
  const [pitch, first, below] = [1.16 * width, left + 1.85 * width, top + 1.15 * height];
  const piles = {
    stock: { x: side(left, width), y: top },
    waste: { x: side(left + pitch, 1.52 * width), y: top },
    ...placed(FOUNDATIONS, (index) => ({ x: side(first + pitch, 7 * pitch + width) + index * pitch, y: top })),
    ...columnsFrom(9, side(first, 8 * pitch + width), below, pitch),
  };
  const caption = { x: side(left, 1.75 * width), y: below, width: 1.75 * width, height };
  // The ranks of other faces are twice as wide.
  const cards = faceFor(room, width) === "full" ? 3 : 2;
  const fan = { x: (0.52 * width) / (cards - 1), y: 0, cards, fromEnd: room.mirrored };
  return { width, height, piles, fan, caption, ...boardAbove(room, room.height - top / 2) };
}

/**
 * Stock and waste in a row whose corner lies under the thumb, with their caption above.
 * @param {Room} room @param {ReturnType<typeof fit>} fitted
 * @param {{x: number, span: number, bottom: number, scale: number}} row
 */
function talonRow(room, { width, height, side }, { x, span, bottom, scale }) {
  const [card, y] = [scale * width, bottom - scale * height];
  const step = faceFor(room, width) === "full" ? 0.4 * card : 0.96 * card;
  const cards = Math.max(1, Math.min(3, 1 + Math.floor((span - 2.14 * card) / step)));
  const waste = card + (cards - 1) * step;
  const line = CAPTION_LINE * room.rem;
  return {
    stock: { x: side(x + span - card, card), y, scale },
    waste: { x: side(x + span - 1.14 * card - waste, waste), y, scale },
    fan: { x: step, y: 0, cards, fromEnd: !room.mirrored },
    caption: { x: side(x, span), y: y - line - 3, width: span, height: line },
  };
}

/** @param {Room} room @returns {Layout} */
function harpUpright(room) {
  const fitted = fit(room, 9.48, 7.2);
  const { width, height, left, top } = fitted;
  const pitch = 1.06 * width;
  // Eight foundations span the nine columns.
  const stretch = 9.48 / 8.42;
  const scale = Math.max(1, Math.min(1.6, (0.135 * room.height) / height));
  const row = { x: left + 6, span: room.width - 2 * left - 12, bottom: room.height - top, scale };
  const { stock, waste, fan, caption } = talonRow(room, fitted, row);
  const piles = {
    stock,
    waste,
    ...placed(FOUNDATIONS, (index) => ({ x: left + index * pitch * stretch, y: top, scale: stretch })),
    ...columnsFrom(9, left, top + 1.42 * height, pitch),
  };
  return { width, height, piles, fan, caption, ...boardAbove(room, caption.y) };
}

/** The columns take the whole height. All else is in a panel beside them. @param {Room} room @returns {Layout} */
function harpLow(room) {
  const fitted = fit(room, 14, 4.9);
  const { width, height, left, top, side } = fitted;
  const [pitch, x, span] = [1.07 * width, left + 9.79 * width, 4.21 * width];
  const floor = room.height - top;
  const row = { x, span, bottom: floor, scale: Math.max(1, SMALLEST_STOCK / width) };
  const { stock, waste, fan, caption } = talonRow(room, fitted, row);
  const piles = {
    stock,
    waste,
    ...placed(FOUNDATIONS, (index) => ({
      x: side(x, span) + (index >> 1) * pitch,
      y: top + (index % 2) * 1.05 * height,
    })),
    ...columnsFrom(9, side(left, 8 * pitch + width), top, pitch),
  };
  const y = top + 2.1 * height;
  return {
    width,
    height,
    floor,
    piles,
    fan,
    caption,
    board: { x: side(x, span), y, width: span, height: caption.y - y },
  };
}

/** @param {Room} room @returns {Layout} */
function fateWide(room) {
  const { width, height, left, top, side } = fit(room, 11.2, 4.5);
  const piles = {
    stock: { x: side(left, width), y: top },
    home: { x: side(left + 10.38 * width, 0.82 * width), y: top, scale: 0.82 },
    ...columnsFrom(7, left + 1.68 * width, top, 1.14 * width),
  };
  const caption = { x: side(left, 1.6 * width), y: top + 1.5 * height, width: 1.6 * width, height };
  const fan = { x: 0, y: 0.1 * height, cards: 5 };
  const suitStep = { x: 0, y: 0.88 * height };
  return { width, height, piles, fan, suitStep, caption, ...boardAbove(room, room.height - top / 2) };
}

/** @param {Room} room @returns {Layout} */
function fateUpright(room) {
  const { width, height, left, top, side } = fit(room, 7.42, 6.4);
  const y = room.height - top - height;
  const piles = {
    stock: { x: side(left + 5.76 * width, 1.56 * width), y },
    home: { x: side(left, 2.3 * width), y: y + 0.23 * height, scale: 0.54 },
    ...columnsFrom(7, left, top, 1.07 * width),
  };
  const caption = { x: side(left + 2.4 * width, 3.2 * width), y, width: 3.2 * width, height };
  return {
    width,
    height,
    piles,
    fan: { x: 0.14 * width, y: 0, cards: 5 },
    suitStep: { x: 0.585 * width, y: 0 },
    caption,
    ...boardAbove(room, y - 6),
  };
}

/** @param {Room} room @returns {Layout} */
function fateLow(room) {
  const { width, height, left, top, side } = fit(room, 13, 4.8);
  const [pitch, x, span] = [1.14 * width, left + 8.2 * width, 4.8 * width];
  const floor = room.height - top;
  const piles = {
    stock: { x: side(x + span - 1.56 * width, 1.56 * width), y: floor - height },
    home: { x: side(x + span - 2.95 * width, 2.95 * width), y: top, scale: 0.7 },
    ...columnsFrom(7, side(left, 6 * pitch + width), top, pitch),
  };
  const caption = { x: side(x, 3.1 * width), y: floor - height, width: 3.1 * width, height };
  const board = { x: side(x, span), y: top + 1.1 * height, width: span, height: floor - top - 2.2 * height };
  return {
    width,
    height,
    floor,
    piles,
    fan: { x: 0.14 * width, y: 0, cards: 5 },
    suitStep: { x: 0.75 * width, y: 0 },
    caption,
    board,
  };
}
