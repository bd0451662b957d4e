// What the statistics and the list of past games have in common.

import { element } from "../../browser/dom.js";
import { gameNamed } from "../../core/registry.js";
import { describeRules, t } from "../../texts/texts.js";
import { icon } from "../../widgets/icons.js";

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
export function noGames(picture) {
  const [title, note] = [element("h3", "", t("statistics.empty")), element("p", "", t("statistics.empty.note"))];
  return element("div", "no-games", icon(picture), title, note);
}
