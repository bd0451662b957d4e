// Tells a dead game from a live one when pointless moves are still legal: the twin of `core/stuck.py` and
// `Rules.is_futile`. It runs after every move and may visit thousands of tables, so it keeps them in a form of its own.

import { cardCode, columnsOf, faceOfCode, formatMove } from "./position.js";
import { gameOf } from "./registry.js";
import { brokenRule, isStockSeen, isWon, status } from "./rules.js";

/** @import { Card, Position } from "./position.js" */

/**
 * A column is a string: a letter for how many cards lie face down, then the `cardCode` of each face-up card. The waste
 * is a string of cards alone, the top one last.
 * @typedef {{columns: string[], waste: string}} Table
 */

// Past so many tables the search gives up, and the game counts as alive.
const STUCK_LIMIT = 2000;
const FUTILE_LIMIT = 200;
const NONE_DOWN = String.fromCharCode(0);

/** "futile": the stock has all been seen and could go round, to no purpose. @param {Position} position @returns {"lost" | "stuck" | "futile" | null} */
export function deadEndOf(position) {
  if (isWon(position)) return null;
  if (status(position) === "lost") return "lost";
  if (!isStockSeen(position)) return null;

  const { piles, redeals } = position;
  const columns = columnsOf(position).map((pile) => {
    const up = piles[pile].filter((card) => card.up);
    return String.fromCharCode(piles[pile].length - up.length) + letters(up);
  });
  const waste = letters(piles.waste ?? []);
  const canDraw = piles.stock.length || (waste && redeals);
  if (!canDraw) return leadsNowhere(position, { columns, waste }, "", STUCK_LIMIT) ? "stuck" : null;
  // Cards are drawn singly, so any of these can be brought up once the columns are arranged for it.
  const withinReach = letters(piles.stock) + (redeals ? waste : waste.slice(-1));
  return leadsNowhere(position, { columns, waste: "" }, withinReach, FUTILE_LIMIT) ? "futile" : null;
}

/**
 * True if no series of moves turns up a card, sends one home or makes a place for one of `offered`.
 * @param {Position} position @param {Table} start @param {string} offered @param {number} limit
 */
function leadsNowhere(position, start, offered, limit) {
  const { groupsIn, goesHome } = cachedRules(position);
  const cards = [...new Set(offered)].map((card) => NONE_DOWN + card);
  if (cards.some(goesHome)) return false;
  const offers = cards.flatMap(groupsIn);
  const tables = new Map([[keyOf(start.columns), start]]);
  for (const { columns, waste } of tables.values()) {
    const tops = columns.map((column) => (column.length > 1 ? column.charCodeAt(column.length - 1) : 0));
    if (offers.some(({ fitsOn }) => tops.some(fitsOn))) return false;
    // One empty column is as good as another.
    const targets = [...columns.keys()].filter((to) => tops[to] || to === tops.indexOf(0));
    const sources = waste ? [...columns, NONE_DOWN + waste.slice(-1)] : columns;
    for (const [from, source] of sources.entries()) {
      if (goesHome(source)) return false;
      const fromWaste = from === columns.length;
      for (const { size, fitsOn } of groupsIn(source)) {
        for (const to of targets) {
          if (to === from || !fitsOn(tops[to])) continue;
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

/** Asks the game's rules about columns in that form, and remembers the answers. @param {Position} position */
function cachedRules(position) {
  const { buildsOn, automaticMoves } = gameOf(position);
  /** @param {Card[]} first @param {Card[]} second */
  const withColumns = (first, second) => ({ ...position, piles: { ...position.piles, 1: first, 2: second } });
  const groupOf = cached((/** @type {string} */ letters) => {
    const cards = cardsIn(letters);
    const move = formatMove({ from: "1", to: "2", size: cards.length });
    /** @param {number} top the code of a card, or 0 for an empty column */
    const fitsOn = (top) =>
      (!top || buildsOn(cards[0], cardOf(top))) && !brokenRule(withColumns(cards, top ? [cardOf(top)] : []), move);
    return { size: cards.length, fitsOn: cached(fitsOn) };
  });
  /** @param {string} column */
  const groupsIn = (column) => [...column.slice(1)].map((_, index) => groupOf(column.slice(-1 - index)));
  /** @param {string} column */
  function goesHome(column) {
    const table = withColumns(cardsIn(column.slice(1)), []);
    return !brokenRule(table, "1-f") || Boolean(automaticMoves?.(table).length);
  }
  return { groupsIn: cached(groupsIn), goesHome: cached(goesHome) };
}

/** @template Key, Value @param {(key: Key) => Value} compute @returns {(key: Key) => Value} */
function cached(compute) {
  const values = new Map();
  return (key) => values.get(key) ?? values.set(key, compute(key)).get(key);
}

/** The columns in any order. The waste is whatever they have not taken. @param {string[]} columns */
const keyOf = (columns) => [...columns].sort().join("|");

/** @param {Card[]} cards */
const letters = (cards) => String.fromCharCode(...cards.map(cardCode));
const cardOf = cached((/** @type {number} */ code) => ({ id: 0, face: faceOfCode(code), up: true }));
/** @param {string} letters */
const cardsIn = (letters) => [...letters].map((letter) => cardOf(letter.charCodeAt(0)));
