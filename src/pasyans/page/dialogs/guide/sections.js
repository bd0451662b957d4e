// The sections of a game's page.

import { aria, element } from "../../browser/dom.js";
import { hasKeyboard } from "../../browser/has-keyboard.js";
import { CHOICES } from "../../core/rules.js";
import { t } from "../../texts/texts.js";
import { layoutPicture } from "./layout.js";
import { COACH, OUTLINES, SAFE } from "./outline.js";
import { dealPicture, movePicture, safePicture } from "./pictures.js";
import { lines, words } from "./texts.js";

/** @typedef {import("../../core/rules.js").Kind} Kind */

/** @param {string} title @param {Node[]} content */
const titled = (title, ...content) => element("div", "guide-topic", element("h5", "", title), ...content);

/** @param {string} name of a text that has a title @param {Node[]} pictures */
const topic = (name, ...pictures) => titled(words(`${name}.title`), ...lines(name), ...pictures);

/** @param {Kind} kind */
function facts(kind) {
  const values = { family: words(`${kind}.family`), needs: words(`${kind}.needs`), length: t(`game.${kind}.length`) };
  const rows = Object.entries(values).map(([name, value]) =>
    element("div", "", element("dt", "", words(name)), element("dd", "", value)),
  );
  return element("dl", "guide-facts", ...rows);
}

/** @param {Kind} kind @param {import("./outline.js").Rule} rule */
function rule(kind, { name, yes, no, dealt }) {
  const key = `${kind}.${name}`;
  if (dealt) return topic(key, dealPicture(dealt, words(`${key}.picture`)));
  if (!yes || !no) return topic(key);
  const pair = [movePicture(yes, "yes", words(`${key}.yes`)), movePicture(no, "no", words(`${key}.no`))];
  return topic(key, element("div", "guide-pair", ...pair));
}

/** An option, with its values in order from easier to harder.
 * @param {Kind} kind @param {string} option @param {(string | number | boolean)[]} values
 */
function variant(kind, option, values) {
  const stops = values.map((value) => {
    const label = t(`option.${option}.${value}`);
    if (value !== CHOICES[kind][option][0]) return element("li", "", label);
    return element("li", "", label, " ", element("small", "", words("standard")));
  });
  const list = element("ol", "", ...stops);
  aria(list, { label: words("scale") });
  const ends = element("div", "", element("span", "", words("easier")), element("span", "", words("harder")));
  aria(ends, { hidden: true });
  return titled(t(`option.${option}`), ...lines(`option.${option}`), element("div", "guide-scale", ends, list));
}

/** @param {string} name */
function isOnThisDevice(name) {
  if (name === "keys") return hasKeyboard();
  return name !== "right_click" || matchMedia("(any-pointer: fine)").matches;
}

/** @param {string} name */
function control(name) {
  const pictures = name === "home" ? [safePicture(SAFE, words("control.home.picture"))] : [];
  return topic(`control.${name}`, ...pictures);
}

/** @param {Kind} kind */
export function sections(kind) {
  const outline = OUTLINES[kind];
  const contents = {
    about: [...lines(`${kind}.about`), facts(kind)],
    layout: [
      layoutPicture(outline.layout, words(`${kind}.layout`)),
      element("ol", "guide-steps", ...lines(`${kind}.steps`, "li")),
    ],
    rules: outline.rules.map((each) => rule(kind, each)),
    variants: [
      ...lines("variants"),
      ...Object.entries(outline.variants).map(([option, values]) => variant(kind, option, values)),
      titled(words("ours.title"), ...lines(`${kind}.ours`)),
    ],
    strategy: outline.strategy.map((name) => topic(`${kind}.${name}`)),
    questions: outline.questions.map((name) => topic(`${kind}.${name}`)),
    controls: outline.controls.filter(isOnThisDevice).map(control),
    coach: COACH.map((name) => topic(`coach.${name}`)),
  };
  return Object.entries(contents).map(([name, content]) =>
    element("section", "", element("h4", "", words(`section.${name}`)), ...content),
  );
}
