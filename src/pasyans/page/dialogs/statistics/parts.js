// What the statistics and the list of past games have in common.

import { element } from "../../browser/dom.js";
import { gameNamed, gameNames } from "../../core/registry.js";
import { describeRules, t } from "../../texts/texts.js";
import { choiceField } from "../../widgets/fields.js";
import { icon } from "../../widgets/icons.js";

/** A row of choices that needs no heading for the eye. @type {typeof choiceField} */
export function tabs(field, choose) {
  const made = choiceField(field, choose);
  made.children[0].className = "unseen";
  return made;
}

/** @param {string} chosen @param {(gameName: string) => void} choose @param {string[]} [values] */
export const gameTabs = (chosen, choose, values = gameNames()) =>
  tabs({ name: "game", legend: t("label.game"), values, chosen, label: (gameName) => t(`game.${gameName}`) }, choose);

/** Every set of options, the standard one first. @param {string} gameName */
export const variantsOf = (gameName) =>
  Object.entries(gameNamed(gameName).options).reduce(
    (variants, [name, values]) => variants.flatMap((rules) => values.map((value) => ({ ...rules, [name]: value }))),
    /** @type {import("../../core/position.js").Options[]} */ ([{}]),
  );

/** Only what differs from the default; "" if nothing does. @param {string} gameName @param {import("../../core/position.js").Options} rules */
export function variantName(gameName, rules) {
  const changed = Object.entries(gameNamed(gameName).options).filter(
    ([name, [usual]]) => (rules[name] ?? usual) !== usual,
  );
  return describeRules(gameName, Object.fromEntries(changed.map(([name]) => [name, rules[name]])));
}

/** @param {string} picture the name of an icon */
export const noGames = (picture) =>
  element(
    "div",
    "no-games",
    icon(picture),
    element("h3", "", t("statistics.empty")),
    element("p", "", t("statistics.empty.note")),
  );
