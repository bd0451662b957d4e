// What the lobby offers while the server is out of reach.

import { hasRules, sparesOf, takeSpare } from "../deals/spares.js";
import { isWon, KINDS } from "../game/rules.js";
import { Refusal } from "../sync/api.js";
import { copies } from "../sync/copies.js";
import { describeRules, explain, t } from "./texts.js";

/**
 * @typedef {import("../sync/shelf.js").Shelf} Shelf
 * @typedef {import("../sync/shelf.js").Wish} Wish
 * @typedef {import("../game/rules.js").Deal} Deal
 */

/** @param {Shelf} shelf @param {(deal: Deal) => boolean} fits @returns the latest such game, unless it is won */
function unfinished(shelf, fits) {
  const sitting = shelf.inHand(copies().find(({ deal }) => fits(deal))?.id);
  return sitting && !isWon(sitting.game.position) ? sitting : undefined;
}

/** @param {string} game */
export const lastCopyOf = (game) => copies().find(({ deal }) => deal.game === game);

/**
 * The line that was last played here, if the game that opens is another of the same deal.
 * @param {import("../sync/outbox.js").Outbox[]} known the copies as they were @param {Deal} deal
 */
export function ownLineOf(known, deal) {
  const last = known.find((copy) => copy.deal.game === deal.game);
  const isSameDeal = last?.deal.number === deal.number && hasRules(last.deal, { game: deal.game, rules: deal.rules });
  return isSameDeal && last.saved.cursor ? last.id : undefined;
}

/** @param {Shelf} shelf */
export const kindsUnderWay = (shelf) => KINDS.filter((kind) => unfinished(shelf, ({ game }) => game === kind));

/** The game in hand that the server would most likely open. @param {Shelf} shelf @param {import("./address.js").Address} address */
export function standInFor(shelf, address) {
  if (address.place === "nowhere") return undefined;
  if (address.place === "game") return shelf.inHand(address.id);
  if (address.place === "start") return unfinished(shelf, () => true);
  const { wish } = address;
  if (wish.number) return unfinished(shelf, (deal) => deal.number === wish.number && hasRules(deal, wish));
  const last = unfinished(shelf, ({ game }) => game === wish.game);
  return last && hasRules(last.game.deal, { ...wish, rules: { ...last.game.deal.rules, ...wish.rules } })
    ? last
    : undefined;
}

/** Throws if no deal in hand will do. @param {Shelf} shelf @param {Wish} wish @param {import("../sync/api.js").Problem} problem */
export async function dealFromHand(shelf, wish, problem) {
  const deal = await takeSpare(wish);
  if (deal) return shelf.dealFromHand(deal);
  const { pick, deals } = sparesOf(wish.game);
  // It has been explained already, or this is a newcomer, who never had a spare.
  if (problem.cause.endsWith("_in_hand") || !(deals.length || copies().length)) throw new Refusal(problem);
  const cause = wish.number ? "number_not_in_hand" : deals.length ? "other_deals_in_hand" : "no_deal_in_hand";
  const details = { why: explain(problem), rules: describeRules(deals[0]?.rules ?? {}), pick: t(`pick.${pick}`) };
  throw new Refusal({ reason: problem.reason, cause, details });
}
