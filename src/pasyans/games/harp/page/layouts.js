// Where Harp's piles and seen cards lie, on each shape of table.

import { boardAbove, clamp, columnsFrom, faceFor, fit, placed } from "../../../page/core/layout.js";
import { columnsOf, FOUNDATIONS } from "../../../page/core/position.js";
import { isStockSeen } from "../../../page/core/rules.js";

/** @import { Box, Fan, Layouts, Room } from "../../../page/core/layout.js" */

/**
 * @typedef {Box & {across: number, tile: {width: number, height: number}, skipped: number, count: number}} TileGrid
 *   `count` tiles show, after `skipped` empty places
 */

const SMALLEST_STOCK = 46;
const SMALLEST_TILE = 24;
const MAX_TILES = 59;
// In rem.
const HINT = 5.5;
const LOW_CAPTION = 1.9;
const CAPTION_WIDTH = 8.2;

/** @type {Layouts} */
export const layouts = { wide, upright, low };

/**
 * The stock leans as it thickens, and the last few cards of the waste are fanned out.
 * @param {number} width of a card @param {number} cards how many of them @param {number} step from one to the next
 * @param {boolean} fromEnd keeps the top card at the fan's far end, beside the stock
 * @returns {Record<string, Fan>}
 */
function fansOf(width, cards, step, fromEnd) {
  const lean = (/** @type {number} */ index) => -Math.floor(index / 10) * width * 0.009;
  const shown = (/** @type {number} */ count) => (fromEnd ? cards : Math.min(count, cards));
  return {
    stock: { card: (index) => ({ x: lean(index), y: lean(index) }) },
    waste: {
      card: (index, count) => ({ x: Math.max(0, shown(count) - count + index) * step, y: 0 }),
      slots: [{ x: fromEnd ? (cards - 1) * step : 0, y: 0 }],
    },
  };
}

/** The largest tiles with which a whole stock fits in the box. @param {Box} box @returns {TileGrid} */
function tilesIn(box) {
  const grids = Array.from({ length: MAX_TILES }, (_, index) => {
    const [across, width] = [index + 1, box.width / (index + 1)];
    return {
      ...box,
      across,
      skipped: 0,
      count: MAX_TILES,
      tile: { width, height: Math.min(1.25 * width, box.height / Math.ceil(MAX_TILES / across)) },
    };
  });
  const size = (/** @type {TileGrid} */ { tile }) => Math.min(tile.width, tile.height);
  return grids.sort((a, b) => size(b) - size(a) || b.tile.height - a.tile.height)[0];
}

/**
 * Only the rows in use, at the foot of their box. The last tile keeps its corner, so that playing a card shifts none
 * of those still to come. Rows of unseen cards go if they would take more than `most` of the height.
 * @param {TileGrid} grid @param {import("../../../page/core/position.js").Position} position @returns {TileGrid}
 */
function lowered(grid, position, most = grid.height) {
  const { waste, stock } = position.piles;
  const tiles = waste.length + stock.length;
  const seenTiles = isStockSeen(position) ? tiles : waste.length;
  const { across, tile } = grid;
  const skipped = (across - (tiles % across)) % across;
  const [least, all] = [seenTiles && skipped + seenTiles, skipped + tiles].map((places) => Math.ceil(places / across));
  const rows = clamp(least, Math.floor(most / tile.height + 0.01), all);
  const height = rows * tile.height;
  return { ...grid, y: grid.y + grid.height - height, height, skipped, count: Math.max(0, rows * across - skipped) };
}

/** @type {Layouts["wide"]} */
function wide(room) {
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
    fans: fansOf(width, cards, (0.9 * width) / (cards - 1), room.mirrored),
    caption,
    panel: tilesIn({ ...caption, y, height: room.height - top - y }),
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
    fans: fansOf(width, cards, step, !room.mirrored),
    spare: span - 1.14 * card - waste,
  };
}

/** From the top: foundations, columns, the seen cards, the stock. @type {Layouts["upright"]} */
function upright(room, position) {
  const fitted = fit(room, 9.48, 7.2, 9.6);
  const { width, height, left, top, side } = fitted;
  const [pitch, span, words] = [1.06 * width, 9.48 * width, CAPTION_WIDTH * room.rem];
  // Eight foundations span the nine columns.
  const stretch = 9.48 / 8.42;
  const scale = Math.max(1, SMALLEST_STOCK / width, Math.min(1.6, (0.12 * room.height) / height));
  const row = { x: left + words, span: span - words - 4, bottom: room.height - top, scale };
  const { stock, waste, fans, spare } = stockRow(room, fitted, row);
  const rows = span / room.height > 0.72 && span > 15 * SMALLEST_TILE ? 4 : 5;
  const tall = rows * clamp(SMALLEST_TILE, 0.044 * room.height, 2 * SMALLEST_TILE);
  const grid = tilesIn({ x: left, y: stock.y - top - tall, width: span, height: tall });
  const below = top + stretch * height + 0.016 * room.height;
  const faceUp = columnsOf(position).map((column) => position.piles[column].filter((card) => card.up).length);
  // The longest column, with its ranks whole and a hint under it.
  const needed = (0.45 * Math.max(...faceUp) + 0.2) * width + height + HINT * room.rem;
  const panel =
    room.isShortened || room.tallMessages ? undefined : lowered(grid, position, grid.y + tall - below - needed);
  const piles = {
    stock,
    waste,
    ...placed(FOUNDATIONS, (index) => ({ x: left + index * pitch * stretch, y: top, scale: stretch })),
    ...columnsFrom(9, left, below, pitch),
  };
  const free = words + spare - 8;
  const caption = { x: side(left, free), y: stock.y, width: free, height: scale * height };
  return { width, height, piles, fans, caption, panel, board: boardAbove(room, (panel ?? stock).y - 4) };
}

/** The columns take the whole height, between the foundations and the stock. @type {Layouts["low"]} */
function low(room, position) {
  const fitted = fit(room, 14.9, 4.9);
  const { width, height, left, top, side } = fitted;
  const [pitch, first, x, span] = [1.07 * width, left + 1.05 * width, left + 11.05 * width, 3.85 * width];
  const [columns, floor] = [8 * pitch + width, room.height - top];
  const row = { x, span, bottom: floor, scale: Math.max(1, SMALLEST_STOCK / width) };
  const { stock, waste, fans } = stockRow(room, fitted, row);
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
  const panel = lowered(tilesIn({ ...caption, y: top, height: caption.y - top }), position);
  return { width, height, piles, fans, caption, panel, board: boardAbove(room, floor, side(first, columns), columns) };
}
