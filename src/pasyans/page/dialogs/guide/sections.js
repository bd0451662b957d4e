// The sections of a game's page.

import { aria, element } from "../../browser/dom.js";
import { hasKeyboard } from "../../browser/has-keyboard.js";
import { gameNamed, offers } from "../../core/registry.js";
import { t } from "../../texts/texts.js";
import { definition } from "../parts.js";
import { layoutPicture } from "./layout.js";
import { guideLines, guideText } from "./texts.js";

/** @import { Guide } from "../../core/game-description.js" */

const COACH = ["hint", "watch", "verdict", "review", "accuracy", "practice", "reveal", "helped"];

/** @param {string} title @param {import("../../browser/dom.js").Child[]} content */
const titled = (title, ...content) => element("div", "rows guide-topic", element("h5", "", title), ...content);

/** @param {string} game @param {Guide["rules"]} list @param {string} [prefix] of their keys */
const topics = (game, list, prefix = "") =>
  list.flatMap((entry) => {
    const [name, picture] = typeof entry === "string" ? [entry] : entry;
    if (!isOnThisDevice(prefix + name)) return [];
    const text = (/** @type {string} */ end) => guideText(`${prefix}${name}.${end}`, game);
    return titled(text("title"), ...guideLines(prefix + name, game), picture?.(text));
  });

/** @param {string} gameName */
function facts(gameName) {
  const values = {
    family: guideText("family", gameName),
    needs: guideText("needs", gameName),
    length: t(`game.${gameName}.length`),
  };
  const rows = Object.entries(values).map(([name, value]) =>
    definition([guideText(`fact.${name}`)], element("dd", "", value)),
  );
  return element("dl", "notice guide-facts", ...rows);
}

/** An option, with its values in order from easier to harder.
 * @param {string} gameName @param {string} option @param {(string | number | boolean)[]} values
 */
function variant(gameName, option, values) {
  const stops = values.map((value) => {
    const label = t(`option.${option}.${value}`, { game: gameName });
    if (value !== gameNamed(gameName).options[option][0]) return element("li", "", label);
    return element("li", "", label, " ", element("small", "", guideText("standard")));
  });
  const list = aria(element("ol", "", ...stops), { label: guideText("scale") });
  const ends = element("div", "", element("span", "", guideText("easier")), element("span", "", guideText("harder")));
  aria(ends, { hidden: true });
  return titled(
    t(`option.${option}`, { game: gameName }),
    ...guideLines(`option.${option}`, gameName),
    element("div", "notice guide-scale", ends, list),
  );
}

/** @param {string} name */
function isOnThisDevice(name) {
  if (name === "control.keys") return hasKeyboard();
  return name !== "control.right_click" || matchMedia("(any-pointer: fine)").matches;
}

/** @param {string} gameName @param {Guide} guide */
export function sections(gameName, guide) {
  const steps = element("ol", "guide-steps", ...guideLines("steps", gameName, "li"));
  const coach = COACH.filter((name) => offers(gameName, name));
  const contents = {
    about: [...guideLines("about", gameName), facts(gameName)],
    layout: [layoutPicture(guide.layout, gameName), steps],
    rules: topics(gameName, guide.rules),
    variants: [
      ...guideLines("variants"),
      ...Object.entries(guide.variants).map(([option, values]) => variant(gameName, option, values)),
      titled(guideText("ours.title"), ...guideLines("ours", gameName)),
    ],
    strategy: topics(gameName, guide.strategy),
    questions: topics(gameName, guide.questions),
    controls: topics(gameName, guide.controls, "control."),
    ...(offers(gameName, "coach") && { coach: topics(gameName, coach, "coach.") }),
  };
  return Object.entries(contents).map(([name, content]) =>
    element("section", "", element("h4", "", guideText(`section.${name}`)), ...content),
  );
}
