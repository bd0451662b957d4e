// The kind of deal that the player has picked for each game: any, a winnable one, or one of a grade.

import { CHOICES } from "../game/rules.js";
import { call, randomId } from "../sync/api.js";
import { recall, remember } from "../sync/storage.js";

/** @typedef {import("../sync/shelf.js").Wish} Wish */

const GRADES = ["easy", "medium", "hard"];
export const PICKS = ["any", "winnable", ...GRADES];

/** @param {string} game @param {string} pick */
export const rememberPick = (game, pick) => remember(`pick.1.${game}`, pick);

/** A typed number promises nothing, and only the default rules have grades. @param {Wish} wish */
export function picksOpenTo({ game, rules = {}, number }) {
  if (number) return ["any"];
  const choices = Object.entries(CHOICES[/** @type {import("../game/rules.js").Kind} */ (game)]);
  const usual = Object.fromEntries(choices.map(([name, [first]]) => [name, first]));
  const isDefault = Object.entries(rules).every(([name, value]) => usual[name] === value);
  return isDefault ? PICKS : PICKS.filter((pick) => !GRADES.includes(pick));
}

/** The player's pick, or the nearest to it that this wish allows. @param {Wish} wish */
export function pickFor(wish) {
  const last = recall(`pick.1.${wish.game}`);
  const wanted = PICKS.find((pick) => pick === last) ?? "any";
  const open = picksOpenTo(wish);
  return open.includes(wanted) ? wanted : open[open.length - 1];
}

/** @param {Wish} wish @param {string} pick any but "any" */
export const dealFromCatalogue = ({ game, rules }, pick) =>
  call("POST", "/page/winnable", { game, rules, grade: GRADES.includes(pick) ? pick : null, request_id: randomId() });
