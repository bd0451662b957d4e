// What a game's layouts are given and return, and the arithmetic that they share. Lengths are in pixels.

/**
 * @typedef {{x: number, y: number, scale?: number}} Point `scale` enlarges a card that lies there
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {"wide" | "upright" | "low"} Shape a desktop; a phone; a phone on its side
 * @typedef {object} Room
 * @property {number} width
 * @property {number} height
 * @property {number} rem
 * @property {boolean} mirrored for a left-handed player
 * @property {boolean} largePrint
 * @property {boolean} isShortened whether a review's panel has the foot of an upright screen. The table stays upright
 * @property {boolean} [tallMessages] whether a hint needs the room of the game's panel
 * @typedef {object} TableLayout
 * @property {number} width of a card
 * @property {number} height of a card
 * @property {Record<string, Point>} piles the corner of each
 * @property {Record<string, Fan>} fans for the piles that are not squared up. The columns need none
 * @property {Box} board for messages, at the foot of the columns. Only a crowded column reaches into it, and makes way
 * @property {Box} caption what is left in the stock
 * @property {Box} [panel] for the game's panel, if it has one and there is room
 * @typedef {object} Fan how a pile is spread out, from its corner
 * @property {(index: number, count: number) => Point} card
 * @property {Point[]} [slots] the marks on the felt; by default, one at the corner
 * @typedef {Record<Shape, (room: Room, position: import("./position.js").Position) => TableLayout>} Layouts
 * @typedef {TableLayout & {shape: Shape, face: ReturnType<typeof faceFor>, ratio: number}} Frame `ratio` is of a card's
 *   height to its width
 */

const CARD_RATIO = 1.4;
const TALLEST_RATIO = 1.8;
const WIDEST_COMPACT_CARD = 64;
const LOW_TABLE = 460;
// In rem.
const BOARD = 3.5;

/** @param {Layouts} layouts @param {Room} room @param {import("./position.js").Position} position @returns {Frame} */
export function arrange(layouts, room, position) {
  const shape = room.isShortened || room.width < room.height ? "upright" : room.height < LOW_TABLE ? "low" : "wide";
  const layout = layouts[shape](room, position);
  return { shape, face: faceFor(room, layout.width), ratio: tenths(layout.height / layout.width), ...layout };
}

/** @param {Room} room @param {number} width */
export const faceFor = (room, width) => (room.largePrint ? "large" : width <= WIDEST_COMPACT_CARD ? "compact" : "full");

/** @param {number} least @param {number} value @param {number} most */
export const clamp = (least, value, most) => Math.max(least, Math.min(most, value));

/** @param {number} value */
const tenths = (value) => Math.round(10 * value) / 10;

/** @param {string[]} names @param {(index: number) => Point} place */
export const placed = (names, place) => Object.fromEntries(names.map((name, index) => [name, place(index)]));

/** @param {number} count @param {number} x @param {number} y @param {number} pitch */
export const columnsFrom = (count, x, y, pitch) =>
  placed([..."123456789".slice(0, count)], (index) => ({ x: x + index * pitch, y }));

/**
 * The largest card with which a table `across` cards wide and `down` cards tall fits, and that table's edges.
 * `side` gives the left edge of a block, which changes sides as a whole for a left-handed player.
 * @param {Room} room @param {number} across @param {number} down
 * @param {number} [tallDown] a narrow card grows taller, as long as the table is this many cards tall
 */
export function fit(room, across, down, tallDown = Number.POSITIVE_INFINITY) {
  const least = Math.min(room.width, room.height);
  const margin = Math.max(3, least * (least < LOW_TABLE ? 0.01 : 0.024));
  // A shortened table keeps no room for messages.
  const rows = down - (room.isShortened ? 0.8 : 0);
  const width = Math.floor(Math.min((room.width - 2 * margin) / across, room.height / rows / CARD_RATIO));
  const tallest = width <= WIDEST_COMPACT_CARD ? TALLEST_RATIO : CARD_RATIO;
  return {
    width,
    height: width * clamp(CARD_RATIO, tenths(room.height / tallDown / width), tallest),
    left: (room.width - across * width) / 2,
    top: Math.round(room.width < room.height ? Math.max(6, margin) : margin),
    side: (/** @type {number} */ x, /** @type {number} */ span) => (room.mirrored ? room.width - x - span : x),
  };
}

/** Across the table, unless told otherwise. @param {Room} room @param {number} bottom @returns {Box} */
export function boardAbove({ width, rem, isShortened }, bottom, x = 0.4 * rem, span = width - 0.8 * rem) {
  const height = isShortened ? 0 : BOARD * rem;
  return { x, y: bottom - height, width: span, height };
}
