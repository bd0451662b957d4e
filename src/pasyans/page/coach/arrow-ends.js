// Where on the table the arrows of a plan begin and end. A later step starts from a position that is not there yet, so
// its arrow leaves the card where that lies now, or where an earlier arrow has taken it, and ends at the foot of its pile.

import { isColumn, WHOLE_SUIT } from "../core/position.js";
import { endsOf } from "../core/rules.js";
import { boxAt, indexHeight, slotsOf } from "../table/geometry.js";
import { isStockMove } from "./plan-steps.js";

/** @import { Box, Point } from "../core/layout.js" */
/** @import { Card, Position } from "../core/position.js" */
/** @import { Table } from "../table/table.js" */

/** @typedef {{from: Point, to: Point}} Ends */

// Down a card, as a share of its height: clear of the rank and suit at its top.
const ANCHOR = 0.68;
const STEEP = 0.7;
// In card widths: between the heads of arrows that end in one column.
const HEAD_PITCH = 0.5;
// In pixels: under a column, for its number.
const NUMBER_ROOM = 26;
// In card widths: what the rank and the suit each take of a card's top.
const INDEX_WIDTH = { full: 0.27, compact: 0.43, large: 0.45 };

/** @param {Table} table @param {import("./plan-steps.js").PlanStep[]} steps @returns {(Ends | null)[]} null for the stock's */
export function endsOfSteps(table, steps) {
  /** Where the arrows so far have left cards, by their ids. @type {Map<number, Point>} */
  const taken = new Map();
  const transfers = steps.map(({ position, moves }) => endsOf(position, moves[0]));
  return steps.map(({ position, moves }, index) => {
    if (isStockMove(moves[0])) return null;
    const { from, to, size } = transfers[index];
    const cards = position.piles[from].slice(-size);
    const [source, target] = [topBox(table, from), topBox(table, to, position)];
    const isDrawnLater = from === "waste" && steps.slice(0, index).some((step) => isStockMove(step.moves[0]));
    const start = index && !isDrawnLater ? (taken.get(cards[0].id) ?? onCard(table, from, cards[0])) : null;
    const arrivals = transfers.filter((other) => other.to === to || (other === transfers[0] && other.from === to));
    const place = isColumn(to) ? arrivals.indexOf(transfers[index]) : 0;
    const end = place ? underColumn(table, target, place, arrivals.length) : anchor(table, to, target, source);
    for (const { id } of cards) taken.set(id, end);
    return { from: start ?? anchor(table, from, source, target), to: end };
  });
}

/**
 * The top card of a pile, or its empty place; for collected suits, the place that is next in that position.
 * @param {Table} table @param {string} pile @param {Position} [position]
 */
export function topBox(table, pile, position = table.position) {
  if (pile === "home") return slotsOf(table.frame, pile)[position.piles.home.length / WHOLE_SUIT];
  return boxAt(table.frame, table.viewsOf({ pile, index: -1 })[0]?.spot ?? table.frame.piles[pile]);
}

/** The ranks and suits that can be read on the table. @param {Table} table */
export function indexBoxes({ position, frame, cards }) {
  const faces = Object.entries(position.piles)
    .flatMap(([pile, all]) => (isColumn(pile) ? all : all.slice(pile === "waste" ? -3 : -1)))
    .filter((card) => card.up)
    .map((card) => boxAt(frame, cards.views[card.id].spot));
  const share = INDEX_WIDTH[frame.face];
  /** @param {number} left as a share of the card's width @returns {Box[]} */
  const corners = (left) =>
    faces.map(({ x, y, width }) => ({
      x: x + left * width,
      y,
      width: share * width,
      height: (indexHeight(frame) * width) / frame.width,
    }));
  return { ranks: corners(0), suits: corners(1 - share) };
}

/**
 * An end on a pile's top card. One that comes from above stops at the card's edge, or it would cross the rank or the suit.
 * @param {Table} table @param {string} pile @param {Box} card @param {Box} other the card at the other end @returns {Point}
 */
function anchor(table, pile, { x, y, width, height }, other) {
  const fromAbove = y - other.y > STEEP * Math.abs(x - other.x) && y - other.y > height;
  const level = y + (fromAbove ? 0 : ANCHOR * height);
  // The last card of a crowded column lies partly under its number.
  return { x: x + width / 2, y: isColumn(pile) ? Math.min(level, table.floor - 4) : level };
}

/** On what shows of a covered card, between its rank and its suit. @param {Table} table @param {string} pile @param {Card} card */
function onCard(table, pile, card) {
  const cards = table.position.piles[pile];
  const next = cards[cards.findIndex(({ id }) => id === card.id) + 1];
  if (!next) return null;
  const [{ x, y, width, height }, cover] = [card, next].map(({ id }) => boxAt(table.frame, table.cards.views[id].spot));
  if (isColumn(pile)) return { x: x + width / 2, y: Math.max((y + cover.y) / 2, cover.y - 0.2 * width) };
  return { x: x + (Math.min(width, cover.x - x) || width) / 2, y: y + ANCHOR * height };
}

/** Heads that end in one column lie one under another. @param {Table} table @param {Box} top @param {number} place @param {number} count */
function underColumn({ floor }, { x, y, width, height }, place, count) {
  const [first, last] = [y + ANCHOR * height, y + height + NUMBER_ROOM + (count - 2) * HEAD_PITCH * width];
  const level = y + height + NUMBER_ROOM + (place - 1) * HEAD_PITCH * width;
  const squeezed = Math.min(first, floor - 4) + (Math.max(0, floor - 4 - first) * place) / (count - 1);
  return { x: x + width / 2, y: last < floor ? level : squeezed };
}
