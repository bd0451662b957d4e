// Turns what the player does with a card into moves, or into the reason why there are none.

import { cardsOf, columnsOf, formatMove, gapsOf, isHome } from "./position.js";
import { gameOf } from "./registry.js";
import { brokenRule, endsOf } from "./rules.js";

/** @import { Group, Intent, Position, Target } from "./position.js" */

/** @param {Position} position @param {string} move @param {string} [warning] as in `Step` @returns {Intent} */
export function attempt(position, move, warning) {
  const rule = brokenRule(position, move);
  return rule ? { refusal: `error.${rule}` } : { moves: [move], warning };
}

/** @param {Position} position @param {Group} group @param {string} to a column, "f", the stock or the waste @returns {Intent} */
export function onDrop(position, group, to) {
  const refusal = pileRefusal(position, group);
  if (refusal) return { refusal };
  if (to === "stock" || to === "waste") return { refusal: `note.not_onto_${to}` };
  const plain = formatMove({ from: group.pile, to, size: cardsOf(position, group).length });
  return gameOf(position).drop?.(position, group, to) ?? attempt(position, plain);
}

/** Why the card cannot even be lifted. @param {Position} position @param {Group} group */
function pileRefusal({ piles }, { pile, index }) {
  if (isHome(pile)) return "error.stays_home";
  if (pile === "waste" && index < piles.waste.length - 1) return "note.waste_top";
  return piles[pile][index]?.up === false ? "error.face_down" : null;
}

/** Why the cards can go nowhere at all, whatever lies in the other columns. @param {Position} position @param {Group} group */
export const liftRefusal = (position, group) =>
  pileRefusal(position, group) ?? gameOf(position).liftRefusal?.(position, cardsOf(position, group));

/** The cards that a move takes, unless it is one of the stock's. @param {Position} position @param {string | null} move @returns {Group | null} */
export function groupOf(position, move) {
  if (!move?.includes("-")) return null;
  const { from, size } = endsOf(position, move);
  return { pile: from, index: position.piles[from].length - size };
}

/** Where the cards may go. @param {Position} position @param {Group} group @returns {Target[]} */
export function targets(position, group) {
  return ["f", ...columnsOf(position)]
    .filter((to) => onDrop(position, group, to).moves)
    .map((to) => ({ to, pile: to === "f" ? endsOf(position, formatMove({ from: group.pile, to, size: 1 })).to : to }));
}

/** Whether the top card of the waste can be played. @param {Position} position */
export const canPlayWaste = (position) => ["f", ...columnsOf(position)].some((to) => !brokenRule(position, `w-${to}`));

/** Sends the card to its best place, or along the `shown` move if it is part of that. @param {Position} position @param {Group} group @param {string | null} [shown] @returns {Intent} */
export function onClick(position, group, shown = null) {
  const lit = groupOf(position, shown);
  if (shown && lit?.pile === group.pile && group.index >= lit.index) return attempt(position, shown);
  const game = gameOf(position);
  const score = (/** @type {string} */ to) => game.tapScore(position, group, to);
  // Of equal columns, the next to the right: clicking on takes a card round them all.
  const isBehind = (/** @type {string} */ to) => Number(Number(to) < Number(group.pile));
  const [best] = targets(position, group)
    .map(({ to }) => to)
    .sort((a, b) => score(b) - score(a) || isBehind(a) - isBehind(b));
  if (best) return onDrop(position, group, best);
  const [gap] = gapsOf(position);
  const why = liftRefusal(position, group) ?? (gap && game.drop?.(position, group, gap)?.refusal);
  return { refusal: why ?? (cardsOf(position, group).length > 1 ? "note.nowhere.group" : "note.nowhere") };
}

/** The face-up cards in play that it could lie on, or that could lie on it. @param {Position} position @param {Group} group */
export function fitting(position, { pile, index }) {
  const { piles } = position;
  const card = piles[pile][index];
  if (!card?.up || isHome(pile)) return [];
  const inPlay = [...columnsOf(position).flatMap((column) => piles[column]), ...(piles.waste?.slice(-1) ?? [])];
  const { buildsOn } = gameOf(position);
  return inPlay.filter((other) => other.up && (buildsOn(card, other) || buildsOn(other, card)));
}
