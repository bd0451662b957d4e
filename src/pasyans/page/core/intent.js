// Turns what the player does with a card into a move, or into the reason why there is none.

import {
  brokenRule,
  columnsOf,
  foundationFor,
  isHome,
  isRed,
  parse,
  rank,
  runLength,
  spell,
  WHOLE_SUIT,
} from "./rules.js";
import { isSafe } from "./safe.js";
import { mostRuns, runsIn, sequenceMoves } from "./sequence.js";

/**
 * @typedef {import("./rules.js").Position} Position
 * @typedef {import("./rules.js").Card} Card
 * @typedef {{pile: string, index: number}} Group a card, with all that lies on it
 * @typedef {{move: string, moves: string[], refusal?: undefined}} Step its legal `moves`, of which `move` is the first
 * @typedef {Step | {move?: undefined, moves?: undefined, refusal: string}} Intent `refusal` is a text's key
 */

/** @param {string[]} moves @returns {Intent} */
export const stepOf = (moves) => ({ move: moves[0], moves });

/** @param {Position} position @param {string} move @returns {Intent} */
function attempt(position, move) {
  const rule = brokenRule(position, move);
  return rule ? { refusal: `error.${rule}` } : stepOf([move]);
}

/** @param {Position} position @returns {Intent} */
export function onStock(position) {
  return attempt(position, position.deal.game === "harp" && !position.piles.stock.length ? "r" : "d");
}

/** @param {Position} position @param {Group} group @param {string} to a column, "f", the stock or the waste @returns {Intent} */
export function onDrop(position, group, to) {
  const { pile, index } = group;
  const size = position.piles[pile].length - index;
  const refusal = fixedRefusal(position, group);
  if (refusal) return { refusal };
  if (to === "stock" || to === "waste") return { refusal: `note.not_onto_${to}` };
  const collects = to === "f" && position.deal.game === "fate";
  if (collects && size > WHOLE_SUIT) return { refusal: "error.group_needs_one_suit" };
  const plain = attempt(position, spell({ from: pile, to, size: collects ? 1 : size }));
  return (plain.refusal === "error.group_needs_one_suit" && asSequence(position, group, to)) || plain;
}

/** Why the card cannot even be lifted. @param {Position} position @param {Group} group */
function fixedRefusal({ piles }, { pile, index }) {
  if (isHome(pile)) return "error.stays_home";
  if (pile === "waste" && index < piles.waste.length - 1) return "note.waste_top";
  return piles[pile][index]?.up === false ? "error.face_down" : null;
}

/** @param {Position} position */
export const gapsOf = (position) => columnsOf(position).filter((column) => !position.piles[column].length);

/** Null unless it is a mixed sequence, and a column is empty. @param {Position} position @param {Group} group @param {string} to @returns {Intent | null} */
function asSequence(position, { pile, index }, to) {
  const cards = position.piles[pile].slice(index);
  const [runs, gaps, onto] = [runsIn(cards), gapsOf(position), position.piles[to].at(-1)];
  if (!runs.length || !gaps.length) return null;
  if (onto && rank(onto) !== rank(cards[0]) + 1) return { refusal: "error.descending_ranks" };
  const spare = gaps.filter((gap) => gap !== to);
  return runs.length > mostRuns(spare)
    ? { refusal: "note.too_few_gaps" }
    : stepOf(sequenceMoves(runs, pile, to, spare));
}

/** The deepest card that a move takes, if it takes any by hand. @param {Position} position @param {string | null} move @returns {Group | null} */
export function groupOf({ piles }, move) {
  if (!move?.includes("-")) return null;
  const { from, to, size } = parse(move);
  return { pile: from, index: piles[from].length - (to === "f" && piles.home ? WHOLE_SUIT : size) };
}

/** Where the cards may go: each "f" or a column, with the pile that would take them. @param {Position} position @param {Group} group */
export function targets(position, group) {
  const home = position.deal.game === "harp" ? foundationFor(position, position.piles[group.pile].at(-1)) : "home";
  return ["f", ...columnsOf(position)]
    .filter((to) => onDrop(position, group, to).move)
    .map((to) => ({ to, pile: to === "f" ? String(home) : to }));
}

/** The card's best place, unless it is one of a move that is shown. @param {Position} position @param {Group} group @param {string | null} [shown] @returns {Intent} */
export function onClick(position, group, shown = null) {
  const lit = groupOf(position, shown);
  if (shown && lit?.pile === group.pile && group.index >= lit.index) return attempt(position, shown);
  const worth = position.deal.game === "harp" ? worthInHarp : worthInFate;
  // Of equal columns, the next to the right: clicking on takes a card round them all.
  const isBehind = (/** @type {string} */ to) => Number(Number(to) < Number(group.pile));
  const [best] = targets(position, group)
    .map(({ to }) => to)
    .sort((a, b) => worth(position, group, b) - worth(position, group, a) || isBehind(a) - isBehind(b));
  if (best) return onDrop(position, group, best);
  const alone = group.index === position.piles[group.pile].length - 1;
  const needsGaps = gapsOf(position).some((gap) => onDrop(position, group, gap).refusal === "note.too_few_gaps");
  if (needsGaps) return { refusal: "note.too_few_gaps" };
  return { refusal: liftRefusal(position, group) ?? (alone ? "note.nowhere" : "note.nowhere.group") };
}

/** Why the cards can go nowhere at all, whatever else is on the table. @param {Position} position @param {Group} group */
export function liftRefusal(position, group) {
  const { refusal = "" } = onDrop(position, group, group.pile === "1" ? "2" : "1");
  if (["error.group_needs_king", "error.group_needs_one_suit"].includes(refusal)) return refusal;
  const runs = position.deal.game === "fate" ? runsIn(position.piles[group.pile].slice(group.index)).length : 0;
  return fixedRefusal(position, group) ?? (runs > mostRuns(gapsOf(position)) ? "note.too_few_gaps" : null);
}

/** The face-up cards in play that it could lie on, or that could lie on it. @param {Position} position @param {Group} group */
export function fitting(position, { pile, index }) {
  const { piles, deal } = position;
  const card = piles[pile][index];
  if (!card?.up || isHome(pile)) return [];
  const inPlay = [...columnsOf(position).flatMap((column) => piles[column]), ...(piles.waste?.slice(-1) ?? [])];
  const suits = (/** @type {Card} */ other) => deal.game === "fate" || isRed(other.face[1]) !== isRed(card.face[1]);
  return inPlay.filter((other) => other.up && Math.abs(rank(other) - rank(card)) === 1 && suits(other));
}

/** @param {Position} position @param {Group} group @param {string} to */
function worthInHarp(position, { pile, index }, to) {
  const card = position.piles[pile][index];
  if (to === "f") return rank(card) <= 2 || isSafe(position, card) ? 3 : 1;
  const changesNothing = pile !== "waste" && index === 0 && !position.piles[to].length;
  return changesNothing ? 0 : 2;
}

/** @param {Position} position @param {Group} group @param {string} to */
function worthInFate({ piles }, { pile, index }, to) {
  if (to === "f") return 2 * WHOLE_SUIT;
  const onto = piles[to].at(-1);
  if (!onto) return 0;
  return onto.face[1] === piles[pile][index].face[1] ? 1 + runLength(piles[to]) : 1;
}
