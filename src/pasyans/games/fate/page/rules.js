// The rules of Finger of Fate, the twin of `../rules.py`, and what a tap, a drop or a press on the stock means.

import { attempt } from "../../../page/core/intent.js";
import { cardsOf, columnsOf, gapsOf, parseMove, RANKS, rank, SUITS, WHOLE_SUIT } from "../../../page/core/position.js";
import { brokenColumnRule } from "../../../page/core/rules.js";
import { DECK_BY_SUIT, FIRST_LONG_NUMBER, shuffled } from "../../../page/core/shuffle.js";
import { dropSequence, liftRefusal, runLength } from "./sequences.js";

/** @import { Card, Options } from "../../../page/core/position.js" */

const DECK_BY_RANK = RANKS.flatMap((rank) => [...SUITS].map((suit) => rank + suit));
/** By how many suits are in play. @type {Record<string, Record<string, string>>} */
const SUIT_CHANGES = { 4: {}, 2: { C: "S", D: "H" }, 1: { C: "S", D: "S", H: "S" } };

/** The cards in the order of dealing. @param {bigint} number @param {Options} options */
export function shuffledDeck(number, { suits }) {
  const deck = shuffled(number < FIRST_LONG_NUMBER ? DECK_BY_RANK : DECK_BY_SUIT, number);
  return deck.map(([rank, suit]) => rank + (SUIT_CHANGES[String(suits)][suit] ?? suit));
}

/** @param {Card} card @param {Card} onto */
const buildsOn = (card, onto) => rank(onto) === rank(card) + 1;

/** @type {import("../../../page/core/game-description.js").GameRules} */
export default {
  name: "fate",
  options: { suits: [4, 2, 1], empty_deal: [true, false], collect: ["auto", "manual"] },
  piles: ["home"],
  stockDealsTo: columnsOf,
  homeFor: () => "home",
  buildsOn,
  liftRefusal,

  layOut(number, options) {
    const cards = shuffledDeck(number, options);
    const columns = Array.from({ length: 7 }, (_, first) => [cards[first], cards[first + 7], cards[first + 14]]);
    return { columns, stock: cards.slice(21) };
  },

  brokenRule(position, move) {
    const { piles, deal } = position;
    if (move === "d") {
      if (!piles.stock.length) return "no_deals_left";
      const columns = columnsOf(position).map((column) => piles[column]);
      const gapToFill = columns.some((cards) => !cards.length) && columns.flat().length >= columns.length;
      return gapToFill && !deal.rules.empty_deal ? "deal_onto_gap" : null;
    }
    if (move === "r") return "no_redeal";
    const { from, to, size } = parseMove(move);
    if (from === "waste") return "no_waste";
    const broken = brokenColumnRule(position, { from, to, size });
    if (broken) return broken;
    const run = runLength(piles[from]);
    if (to === "f") {
      if (deal.rules.collect === "auto") return "suits_leave_alone";
      if (size > 1) return "collect_has_no_size";
      return run === WHOLE_SUIT ? null : "suit_incomplete";
    }
    if (size > run) return "group_needs_one_suit";
    const onto = piles[to].at(-1);
    return !onto || buildsOn(piles[from].slice(-size)[0], onto) ? null : "descending_ranks";
  },

  automaticMoves(position) {
    if (position.deal.rules.collect !== "auto") return [];
    const whole = columnsOf(position).filter((column) => runLength(position.piles[column]) === WHOLE_SUIT);
    return whole.map((column) => `${column}-f`);
  },

  pressStock(position, isHasty) {
    const gaps = gapsOf(position);
    const coversGap = gaps.some((gap) => Number(gap) <= position.piles.stock.length);
    const intent = attempt(position, "d", coversGap ? "note.gap_covered" : isHasty ? "note.dealt_twice" : undefined);
    return intent.refusal === "error.deal_onto_gap" ? { ...intent, blamed: gaps } : intent;
  },

  drop(position, group, to) {
    if (to !== "f") return dropSequence(position, group, to);
    // Any card of a whole suit takes all of it home.
    const isTooLong = cardsOf(position, group).length > WHOLE_SUIT;
    return isTooLong ? { refusal: "error.group_needs_one_suit" } : attempt(position, `${group.pile}-f`);
  },

  tapScore({ piles }, { pile, index }, to) {
    if (to === "f") return 2 * WHOLE_SUIT;
    const onto = piles[to].at(-1);
    if (!onto) return 0;
    return onto.face[1] === piles[pile][index].face[1] ? 1 + runLength(piles[to]) : 1;
  },
};
