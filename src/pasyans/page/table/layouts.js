// Where the piles lie on a table of a given size. Arithmetic only.

import { FOUNDATIONS } from "../core/rules.js";

/**
 * @typedef {import("./geometry.js").Point} Point
 * @typedef {import("./geometry.js").Box} Box
 * @typedef {"wide" | "upright" | "low"} Shape a desktop; a phone; a phone on its side
 * @typedef {object} Room
 * @property {number} width
 * @property {number} height
 * @property {number} rem
 * @property {boolean} mirrored
 * @property {boolean} largePrint
 * @property {number} tiles how many cards Harp's stock and waste hold
 * @property {number} seenTiles how many of those have been seen
 * @property {number} longestRun the most face-up cards in a column
 * @property {boolean} tallMessages on a phone, they then take the place of the seen cards
 * @typedef {Box & {across: number, tile: {width: number, height: number}, skipped: number, count: number}} TileGrid
 *   `count` tiles show, after `skipped` empty places
 * @typedef {object} Layout
 * @property {number} width of a card
 * @property {number} height of a card
 * @property {Record<string, Point>} piles
 * @property {Box} board for messages, at the foot of the columns. Only a crowded column reaches into it, and makes way
 * @property {Box} caption what is left in the stock
 * @property {Point & {cards: number, fromEnd?: boolean}} fan the step between the last cards of the waste, or between
 *   Fate's deals. `fromEnd` keeps the top card at the fan's far end, beside the stock
 * @property {TileGrid} [seen]
 * @property {Point} [suitStep] from one collected suit to the next
 * @typedef {object} Look
 * @property {string} gameName
 * @property {Shape} shape
 * @property {import("../art/deck.js").Style} face
 * @property {number} ratio of a card's height to its width
 * @typedef {Layout & Look} Frame
 */

const CARD_RATIO = 1.4;
const TALLEST_RATIO = 1.8;
const WIDEST_COMPACT_CARD = 64;
const LOW_TABLE = 460;
const SMALLEST_STOCK = 46;
const SMALLEST_TILE = 24;
const MOST_TILES = 59;
// In rem.
const BOARD = 3.5;
const HINT = 5.5;
const LOW_CAPTION = 1.9;
const CAPTION_WIDTH = 8.2;

/** @type {Record<string, Record<Shape, (room: Room) => Layout>>} */
const LAYOUTS = {
  harp: { wide: harpWide, upright: harpUpright, low: harpLow },
  fate: { wide: fateWide, upright: fateUpright, low: fateLow },
};

/** @param {string} gameName @param {Room} room @returns {Frame} */
export function arrange(gameName, room) {
  const shape = room.width < room.height ? "upright" : room.height < LOW_TABLE ? "low" : "wide";
  const layout = LAYOUTS[gameName][shape](room);
  return { gameName, shape, face: faceFor(room, layout.width), ratio: tenths(layout.height / layout.width), ...layout };
}

/** @param {Room} room @param {number} width */
const faceFor = (room, width) => (room.largePrint ? "large" : width <= WIDEST_COMPACT_CARD ? "compact" : "full");

/** @param {number} least @param {number} value @param {number} most */
const clamp = (least, value, most) => Math.max(least, Math.min(most, value));

/** @param {number} value */
const tenths = (value) => Math.round(10 * value) / 10;

/** @param {string[]} names @param {(index: number) => Point} place */
const placed = (names, place) => Object.fromEntries(names.map((name, index) => [name, place(index)]));

/** @param {number} count @param {number} x @param {number} y @param {number} pitch */
const columnsFrom = (count, x, y, pitch) =>
  placed([..."123456789".slice(0, count)], (index) => ({ x: x + index * pitch, y }));

/**
 * The largest card with which a table `across` cards wide and `down` cards tall fits, and that table's edges.
 * `side` gives the left edge of a block, which changes sides as a whole for a left-handed player.
 * @param {Room} room @param {number} across @param {number} down
 * @param {number} [tallDown] a narrow card grows taller, as long as the table is this many cards tall
 */
function fit(room, across, down, tallDown = Number.POSITIVE_INFINITY) {
  const least = Math.min(room.width, room.height);
  const margin = Math.max(3, least * (least < LOW_TABLE ? 0.01 : 0.024));
  const width = Math.floor(Math.min((room.width - 2 * margin) / across, room.height / down / CARD_RATIO));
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
function boardAbove({ width, rem }, bottom, x = 0.4 * rem, span = width - 0.8 * rem) {
  return { x, y: bottom - BOARD * rem, width: span, height: BOARD * rem };
}

/** The largest tiles with which a whole stock fits in the box. @param {Box} box @returns {TileGrid} */
function tilesIn(box) {
  const grids = Array.from({ length: MOST_TILES }, (_, index) => {
    const [across, width] = [index + 1, box.width / (index + 1)];
    return {
      ...box,
      across,
      skipped: 0,
      count: MOST_TILES,
      tile: { width, height: Math.min(1.25 * width, box.height / Math.ceil(MOST_TILES / across)) },
    };
  });
  const size = (/** @type {TileGrid} */ { tile }) => Math.min(tile.width, tile.height);
  return grids.sort((a, b) => size(b) - size(a) || b.tile.height - a.tile.height)[0];
}

/**
 * Only the rows in use, at the foot of their box. The last tile keeps its corner, so that playing a card shifts none
 * of those still to come. Rows of unseen cards go if they would take more than `most` of the height.
 * @param {TileGrid} grid @param {Room} room @returns {TileGrid}
 */
function lowered(grid, { tiles, seenTiles }, most = grid.height) {
  const { across, tile } = grid;
  const skipped = (across - (tiles % across)) % across;
  const [least, all] = [seenTiles && skipped + seenTiles, skipped + tiles].map((places) => Math.ceil(places / across));
  const rows = clamp(least, Math.floor(most / tile.height + 0.01), all);
  const height = rows * tile.height;
  return { ...grid, y: grid.y + grid.height - height, height, skipped, count: Math.max(0, rows * across - skipped) };
}

/** @param {Room} room @returns {Layout} */
function harpWide(room) {
  const { width, height, left, top, side } = fit(room, 12.8, 5.1);
  const [pitch, first, below] = [1.16 * width, left + 2.52 * width, top + 1.15 * height];
  const [columns, gutter] = [8 * pitch + width, 2.3 * width];
  const piles = {
    stock: { x: side(left, width), y: top },
    waste: { x: side(left + pitch, 1.9 * width), y: top },
    ...placed(FOUNDATIONS, (index) => ({ x: side(first + pitch, 7 * pitch + width) + index * pitch, y: top })),
    ...columnsFrom(9, side(first, columns), below, pitch),
  };
  const lines = 2.8 * clamp(0.85 * room.rem, 0.16 * width, 1.6 * room.rem);
  const caption = { x: side(left, gutter), y: top + 1.06 * height, width: gutter, height: lines };
  const y = caption.y + caption.height + 0.04 * height;
  // The ranks of other faces are twice as wide.
  const cards = faceFor(room, width) === "full" ? 3 : 2;
  return {
    width,
    height,
    piles,
    fan: { x: (0.9 * width) / (cards - 1), y: 0, cards, fromEnd: room.mirrored },
    caption,
    seen: tilesIn({ ...caption, y, height: room.height - top - y }),
    board: boardAbove(room, room.height - top / 2, side(first, columns), columns),
  };
}

/**
 * Stock and waste in a row whose corner lies under the thumb. `spare` is what they leave of its span.
 * @param {Room} room @param {ReturnType<typeof fit>} fitted
 * @param {{x: number, span: number, bottom: number, scale: number}} row
 */
function stockRow(room, { width, height, side }, { x, span, bottom, scale }) {
  const [card, y] = [scale * width, bottom - scale * height];
  const step = faceFor(room, width) === "full" ? 0.4 * card : 0.96 * card;
  const cards = clamp(1, 1 + Math.floor((span - 2.14 * card) / step), 3);
  const waste = card + (cards - 1) * step;
  return {
    stock: { x: side(x + span - card, card), y, scale },
    waste: { x: side(x + span - 1.14 * card - waste, waste), y, scale },
    fan: { x: step, y: 0, cards, fromEnd: !room.mirrored },
    spare: span - 1.14 * card - waste,
  };
}

/** From the top: foundations, columns, the seen cards, the stock. @param {Room} room @returns {Layout} */
function harpUpright(room) {
  const fitted = fit(room, 9.48, 7.2, 9.6);
  const { width, height, left, top, side } = fitted;
  const [pitch, span, words] = [1.06 * width, 9.48 * width, CAPTION_WIDTH * room.rem];
  // Eight foundations span the nine columns.
  const stretch = 9.48 / 8.42;
  const scale = Math.max(1, SMALLEST_STOCK / width, Math.min(1.6, (0.12 * room.height) / height));
  const row = { x: left + words, span: span - words - 4, bottom: room.height - top, scale };
  const { stock, waste, fan, spare } = stockRow(room, fitted, row);
  const rows = span / room.height > 0.72 && span > 15 * SMALLEST_TILE ? 4 : 5;
  const tall = rows * clamp(SMALLEST_TILE, 0.044 * room.height, 2 * SMALLEST_TILE);
  const grid = tilesIn({ x: left, y: stock.y - top - tall, width: span, height: tall });
  const below = top + stretch * height + 0.016 * room.height;
  // The longest column, with its ranks whole and a hint under it.
  const needed = (0.45 * room.longestRun + 0.2) * width + height + HINT * room.rem;
  const seen = room.tallMessages ? undefined : lowered(grid, room, grid.y + tall - below - needed);
  const piles = {
    stock,
    waste,
    ...placed(FOUNDATIONS, (index) => ({ x: left + index * pitch * stretch, y: top, scale: stretch })),
    ...columnsFrom(9, left, below, pitch),
  };
  const free = words + spare - 8;
  const caption = { x: side(left, free), y: stock.y, width: free, height: scale * height };
  return { width, height, piles, fan, caption, seen, board: boardAbove(room, (seen ?? stock).y - 4) };
}

/** The columns take the whole height, between the foundations and the stock. @param {Room} room @returns {Layout} */
function harpLow(room) {
  const fitted = fit(room, 14.9, 4.9);
  const { width, height, left, top, side } = fitted;
  const [pitch, first, x, span] = [1.07 * width, left + 1.05 * width, left + 11.05 * width, 3.85 * width];
  const [columns, floor] = [8 * pitch + width, room.height - top];
  const row = { x, span, bottom: floor, scale: Math.max(1, SMALLEST_STOCK / width) };
  const { stock, waste, fan } = stockRow(room, fitted, row);
  const step = (floor - top + 3) / FOUNDATIONS.length;
  const scale = Math.min(0.85, (step - 3) / height);
  const piles = {
    stock,
    waste,
    ...placed(FOUNDATIONS, (index) => ({ x: side(left, scale * width), y: top + index * step, scale })),
    ...columnsFrom(9, side(first, columns), top, pitch),
  };
  const line = LOW_CAPTION * room.rem;
  const caption = { x: side(x, span), y: stock.y - line - 2, width: span, height: line };
  const seen = lowered(tilesIn({ ...caption, y: top, height: caption.y - top }), room);
  return { width, height, piles, fan, caption, seen, board: boardAbove(room, floor, side(first, columns), columns) };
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
  return { width, height, piles, fan, suitStep, caption, board: boardAbove(room, room.height - top / 2) };
}

/** @param {Room} room @returns {Layout} */
function fateUpright(room) {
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
    ...columnsFrom(7, left, isTall ? top + height + 0.025 * room.height : top, pitch),
  };
  return {
    width,
    height,
    piles,
    fan: { x: 0.14 * width, y: 0, cards: 5 },
    suitStep: { x: isTall ? pitch : 0.51 * width, y: 0 },
    caption: { x: side(left + words, 5.6 * width - words), y, width: 5.6 * width - words, height },
    board: boardAbove(room, y - 6),
  };
}

/** @param {Room} room @returns {Layout} */
function fateLow(room) {
  const { width, height, left, top, side } = fit(room, 11.6, 4.4);
  const [pitch, x, span] = [1.17 * width, left + 8.65 * width, 2.95 * width];
  const [columns, floor] = [6 * pitch + width, room.height - top];
  const piles = {
    stock: { x: side(x + span - 1.56 * width, 1.56 * width), y: floor - height },
    home: { x: side(x, span), y: top, scale: 0.7 },
    ...columnsFrom(7, side(left, columns), top, pitch),
  };
  return {
    width,
    height,
    piles,
    fan: { x: 0.14 * width, y: 0, cards: 5 },
    suitStep: { x: 0.75 * width, y: 0 },
    caption: { x: side(x, span), y: floor - 2 * height, width: span, height },
    board: boardAbove(room, floor, side(left, columns), columns),
  };
}
