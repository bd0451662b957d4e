// Harp's safe cards: those that can go home at no cost.

import { columnsOf, foundationsOf, isRed, play, rank, SUITS, spell } from "./rules.js";

/** @typedef {import("./rules.js").Position} Position */

/** No card can need it in a column, and its twin can follow. @param {Position} position @param {import("./rules.js").Card} card */
export function isSafe({ piles }, card) {
  const own = card.face[1];
  const suits = [...SUITS].filter((suit) => suit === own || isRed(suit) !== isRed(own));
  return suits.flatMap(foundationsOf).every((pile) => piles[pile].length >= rank(card) - 1);
}

/** Sends them all home, also those that the first ones uncover or make safe. @param {Position} position @returns {string[]} */
export function safeMoves(position) {
  if (position.deal.game !== "harp") return [];
  const from = [...columnsOf(position), "waste"].find((pile) => {
    const card = position.piles[pile].at(-1);
    return card && isSafe(position, card);
  });
  if (!from) return [];
  const move = spell({ from, to: "f", size: 1 });
  return [move, ...safeMoves(play(position, move))];
}
