// How far a game has come.

import { columnsOf, isHome, WHOLE_SUIT } from "./rules.js";

/** In suits where they leave the table whole, and else in cards. @param {import("./rules.js").Position} position */
export function progressOf(position) {
  const { piles } = position;
  const count = (/** @type {string[]} */ names) => names.reduce((sum, name) => sum + piles[name].length, 0);
  const [unit, size] = piles.home ? ["suits", WHOLE_SUIT] : ["cards", 1];
  return {
    unit,
    home: count(Object.keys(piles).filter(isHome)) / size,
    total: count(Object.keys(piles)) / size,
    hidden: columnsOf(position).flatMap((column) => piles[column].filter((card) => !card.up)).length,
  };
}
