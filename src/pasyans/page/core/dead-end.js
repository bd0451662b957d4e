// Tells a dead game from a live one when pointless moves are still legal: the twin of `core/stuck.py` and
// `Rules.is_futile`. It runs after every move and may visit thousands of tables, so it keeps them in a form of its own.

import { columnsOf, rank, SUITS } from "./position.js";
import { gameOf } from "./registry.js";
import { isStockSeen, isWon, status } from "./rules.js";

/** @import { Card, Position } from "./position.js" */

/**
 * A column is a string: a letter for how many cards lie face down, then one for each face-up card, whose code is
 * 4 × rank + suit. The waste is a string of cards alone, the top one last.
 * @typedef {{columns: string[], waste: string}} Table
 */

// Past so many tables, a game has the benefit of the doubt.
const STUCK_LIMIT = 2000;
const FUTILE_LIMIT = 200;
const NONE_DOWN = String.fromCharCode(0);

/** "futile": the stock has all been seen and could go round, to no purpose. @param {Position} position @returns {"lost" | "stuck" | "futile" | null} */
export function deadEndOf(position) {
  if (isWon(position)) return null;
  if (status(position) === "lost") return "lost";
  const moves = isStockSeen(position) && gameOf(position).columnRules?.(position);
  if (!moves) return null;

  const { piles, redeals } = position;
  const columns = columnsOf(position).map((pile) => {
    const up = piles[pile].filter((card) => card.up);
    return String.fromCharCode(piles[pile].length - up.length) + letters(up);
  });
  const waste = letters(piles.waste ?? []);
  const canDraw = piles.stock.length || (waste && redeals);
  if (!canDraw) return leadsNowhere(moves, { columns, waste }, "", STUCK_LIMIT) ? "stuck" : null;
  // Cards are drawn singly, so any of these can be brought up once the columns are arranged for it.
  const withinReach = letters(piles.stock) + (redeals ? waste : waste.slice(-1));
  return leadsNowhere(moves, { columns, waste: "" }, withinReach, FUTILE_LIMIT) ? "futile" : null;
}

/**
 * True if no series of moves turns up a card, sends one home or makes a place for one of `offered`.
 * @param {import("./game-description.js").ColumnRules} moves
 * @param {Table} start @param {string} offered @param {number} limit
 */
function leadsNowhere({ sizes, fits, goesHome }, start, offered, limit) {
  const cards = [...new Set(offered)];
  if (cards.some((card) => goesHome(NONE_DOWN + card))) return false;
  const tables = new Map([[keyOf(start.columns), start]]);
  for (const { columns, waste } of tables.values()) {
    if (columns.some((column) => cards.some((card) => fits(card.charCodeAt(0), column)))) return false;
    // One empty column is as good as another.
    const targets = [...columns.keys()].filter((to) => columns[to].length > 1 || to === columns.indexOf(NONE_DOWN));
    const sources = waste ? [...columns, NONE_DOWN + waste.slice(-1)] : columns;
    for (const [from, source] of sources.entries()) {
      if (goesHome(source)) return false;
      const fromWaste = from === columns.length;
      for (const size of sizes(source)) {
        const card = source.charCodeAt(source.length - size);
        for (const to of targets) {
          if (to === from || !fits(card, columns[to])) continue;
          if (size === source.length - 1 && source[0] !== NONE_DOWN) return false;
          const next = [...columns];
          next[to] += source.slice(-size);
          if (!fromWaste) next[from] = source.slice(0, -size);
          const key = keyOf(next);
          if (!tables.has(key)) tables.set(key, { columns: next, waste: fromWaste ? waste.slice(0, -1) : waste });
        }
      }
    }
    if (tables.size > limit) return false;
  }
  return true;
}

/** The columns in any order. The waste is whatever they have not taken. @param {string[]} columns */
const keyOf = (columns) => [...columns].sort().join("|");

/** @param {Card[]} cards */
export const letters = (cards) =>
  String.fromCharCode(...cards.map((card) => 4 * rank(card) + SUITS.indexOf(card.face[1])));
/** The code of the last card, or 0 in an empty column. @param {string} column */
export const topOf = (column) => (column.length > 1 ? column.charCodeAt(column.length - 1) : 0);
/** @param {number} card */
export const rankOf = (card) => card >> 2;
/** @param {number} most */
export const upTo = (most) => Array.from({ length: most }, (_, index) => index + 1);
