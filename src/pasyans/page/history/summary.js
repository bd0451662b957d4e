// A game without its moves. Statistics, the calendar and the list of past games need no more.

import { covers, openLines } from "./document.js";

/** @import { GameDocument, Steps, Win } from "./document.js" */

/**
 * @typedef {object} LineSummary
 * @property {Steps} steps by which the line is found again
 * @property {number} move_count of a win, or else the moves that stand
 * @property {number} undos
 * @property {number} elapsed_ms
 * @property {number} at
 * @property {number} order
 * @property {boolean} dead_end whether its moves, undone ones too, lead to one
 * @property {Win | null} won
 * @typedef {object} Derived
 * @property {string} deal the same for all games with these cards
 * @property {LineSummary[]} lines those that a player would tell apart, the earliest first
 * @typedef {Omit<GameDocument, "layout" | "lines"> & Derived} Summary
 */

/** The options are left out: what was learnt of the cards holds under other rules. @param {Pick<GameDocument, "game" | "number" | "layout">} deal */
export const dealKey = ({ game, number, layout }) =>
  `${game}/${number ?? [layout?.columns, layout?.stock].flat(2).join("")}`;

/** @param {GameDocument} game @returns {Summary} */
export function summaryOf(game) {
  const { layout: _, lines, ...facts } = game;
  const open = openLines(game);
  const isApart = (/** @type {GameDocument["lines"][number]} */ line) =>
    line.won || (open.includes(line) && !lines.some((other) => other.won && covers(other, line)));
  return {
    ...facts,
    deal: dealKey(game),
    lines: lines.filter(isApart).map(({ steps, cursor, undos, elapsed_ms, at, order, dead_end, won }) => {
      const move_count = won?.move_count ?? cursor;
      return { steps, move_count, undos, elapsed_ms, at, order, dead_end: dead_end !== null, won };
    }),
  };
}
