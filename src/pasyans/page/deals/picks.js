// The kind of deal that the player has picked for each game: any, a winnable one, or one of a grade.

import { readStored, writeStored } from "../browser/local-storage.js";
import { isStandard } from "../core/deal.js";
import { gameNamed } from "../core/registry.js";
import { GRADES } from "./lists.js";

/** @import { DealRequest } from "../core/deal.js" */

export const PICKS = ["any", "winnable", ...GRADES];

/** @param {string} game @param {string} pick */
export const rememberPick = (game, pick) => writeStored(`pick.1.${game}`, pick);

/** A typed number promises nothing, nor does a game without lists, and only the default rules have grades. @param {DealRequest} dealRequest */
export function allowedPicks({ game, rules = {}, number }) {
  if (number || !gameNamed(game).hasDealLists) return ["any"];
  return isStandard(game, rules) ? PICKS : PICKS.filter((pick) => !GRADES.includes(pick));
}

/** The player's pick, or the nearest to it that this request allows. @param {DealRequest} dealRequest */
export function pickFor(dealRequest) {
  const last = readStored(`pick.1.${dealRequest.game}`);
  const wanted = PICKS.find((pick) => pick === last) ?? "any";
  const open = allowedPicks(dealRequest);
  return open.includes(wanted) ? wanted : open[open.length - 1];
}
