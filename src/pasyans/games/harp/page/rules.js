// Harp's rules, the twin of `../rules.py`, and what a tap or a press on the stock means.

import { attempt } from "../../../page/core/intent.js";
import { columnsOf, FOUNDATIONS, formatMove, isRed, parseMove, rank, SUITS } from "../../../page/core/position.js";
import { brokenColumnRule, play } from "../../../page/core/rules.js";
import { DECK_BY_SUIT, shuffled } from "../../../page/core/shuffle.js";

/** @import { Card, Position } from "../../../page/core/position.js" */

const KING = 13;

/** @param {string} suit */
const foundationsOf = (suit) => FOUNDATIONS.slice(2 * SUITS.indexOf(suit)).slice(0, 2);

/** @param {Position} position @param {Card} card */
const homeFor = ({ piles }, card) => foundationsOf(card.face[1]).find((pile) => piles[pile].length === rank(card) - 1);

/** @param {Card} card @param {Card} onto */
const buildsOn = (card, onto) => rank(onto) === rank(card) + 1 && isRed(onto.face[1]) !== isRed(card.face[1]);

/** @param {Position} position @param {Card[]} cards */
const lacksKing = ({ deal }, cards) => cards.length > 1 && deal.rules.groups === "king" && rank(cards[0]) !== KING;

/** No card can need it in a column, and its twin can follow. @param {Position} position @param {Card} card */
function isSafe({ piles }, card) {
  const own = card.face[1];
  const suits = [...SUITS].filter((suit) => suit === own || isRed(suit) !== isRed(own));
  return suits.flatMap(foundationsOf).every((pile) => piles[pile].length >= rank(card) - 1);
}

/** Sends every safe card home, also those that the first ones uncover or make safe. @param {Position} position @returns {string[]} */
export function safeMoves(position) {
  const from = [...columnsOf(position), "waste"].find((pile) => {
    const card = position.piles[pile].at(-1);
    return card && isSafe(position, card);
  });
  if (!from) return [];
  const move = formatMove({ from, to: "f", size: 1 });
  return [move, ...safeMoves(play(position, move))];
}

/** @type {import("../../../page/core/game-description.js").GameRules} */
export default {
  name: "harp",
  options: { groups: ["king", "any"], redeals: [3, 2, 1, 0] },
  piles: ["waste", ...FOUNDATIONS],
  stockDealsTo: () => ["waste"],
  redeals: ({ redeals }) => Number(redeals),
  homeFor,
  buildsOn,
  safeMoves,

  layOut(number) {
    const stock = shuffled([...DECK_BY_SUIT, ...DECK_BY_SUIT], number);
    /** @type {string[][]} */
    const columns = Array.from({ length: 9 }, () => []);
    // The face-down rows shorten; the face-up row is whole.
    for (const first of [1, 2, 3, 4, 5, 6, 7, 8, 0]) {
      for (const column of columns.slice(first)) column.push(...stock.splice(0, 1));
    }
    return { columns, stock };
  },

  brokenRule(position, move) {
    const { piles, redeals } = position;
    if (move === "d") return piles.stock.length ? null : "stock_empty";
    if (move === "r") {
      if (piles.stock.length) return "stock_not_empty";
      if (!piles.waste.length) return "nothing_to_redeal";
      return redeals ? null : "no_redeals_left";
    }
    const { from, to, size } = parseMove(move);
    const broken = brokenColumnRule(position, { from, to, size });
    if (broken) return broken;
    if (!piles[from].length) return "waste_empty";
    if (size > 1 && (from === "waste" || to === "f")) return "one_card";
    const cards = piles[from].slice(-size);
    if (to === "f") return homeFor(position, cards[0]) ? null : "foundation_order";
    if (lacksKing(position, cards)) return "group_needs_king";
    const onto = piles[to].at(-1);
    if (!onto) return rank(cards[0]) === KING ? null : "gap_needs_king";
    return buildsOn(cards[0], onto) ? null : "alternate_colours";
  },

  pressStock: (position) => (position.piles.stock.length ? { moves: ["d"] } : attempt(position, "r", "note.redealt")),

  liftRefusal: (position, cards) => (lacksKing(position, cards) ? "error.group_needs_king" : null),

  tapScore(position, { pile, index }, to) {
    const card = position.piles[pile][index];
    if (to === "f") return rank(card) <= 2 || isSafe(position, card) ? 3 : 1;
    const changesNothing = pile !== "waste" && index === 0 && !position.piles[to].length;
    return changesNothing ? 0 : 2;
  },
};
