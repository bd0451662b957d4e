// The sections of a game's page.

import { aria, element } from "../../browser/dom.js";
import { hasKeyboard } from "../../browser/has-keyboard.js";
import { CHOICES } from "../../core/rules.js";
import { t } from "../../texts/texts.js";
import { layoutPicture } from "./layout.js";
import { COACH, OUTLINES, SAFE } from "./outline.js";
import { dealPicture, movePicture, safePicture } from "./pictures.js";
import { lines, words } from "./texts.js";

/** @param {string} title @param {Node[]} content */
const titled = (title, ...content) => element("div", "guide-topic", element("h5", "", title), ...content);

/** @param {string} name of a text that has a title @param {Node[]} pictures */
const topic = (name, ...pictures) => titled(words(`${name}.title`), ...lines(name), ...pictures);

/** @param {string} gameName */
function facts(gameName) {
  const values = {
    family: words(`${gameName}.family`),
    needs: words(`${gameName}.needs`),
    length: t(`game.${gameName}.length`),
  };
  const rows = Object.entries(values).map(([name, value]) =>
    element("div", "", element("dt", "", words(name)), element("dd", "", value)),
  );
  return element("dl", "guide-facts", ...rows);
}

/** @param {string} gameName @param {import("./outline.js").Rule} rule */
function rule(gameName, { name, yes, no, dealt }) {
  const key = `${gameName}.${name}`;
  if (dealt) return topic(key, dealPicture(dealt, words(`${key}.picture`)));
  if (!yes || !no) return topic(key);
  const pair = [movePicture(yes, "yes", words(`${key}.yes`)), movePicture(no, "no", words(`${key}.no`))];
  return topic(key, element("div", "guide-pair", ...pair));
}

/** An option, with its values in order from easier to harder.
 * @param {string} gameName @param {string} option @param {(string | number | boolean)[]} values
 */
function variant(gameName, option, values) {
  const stops = values.map((value) => {
    const label = t(`option.${option}.${value}`);
    if (value !== CHOICES[gameName][option][0]) return element("li", "", label);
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

/** @param {string} gameName */
export function sections(gameName) {
  const outline = OUTLINES[gameName];
  const contents = {
    about: [...lines(`${gameName}.about`), facts(gameName)],
    layout: [
      layoutPicture(outline.layout, words(`${gameName}.layout`)),
      element("ol", "guide-steps", ...lines(`${gameName}.steps`, "li")),
    ],
    rules: outline.rules.map((each) => rule(gameName, each)),
    variants: [
      ...lines("variants"),
      ...Object.entries(outline.variants).map(([option, values]) => variant(gameName, option, values)),
      titled(words("ours.title"), ...lines(`${gameName}.ours`)),
    ],
    strategy: outline.strategy.map((name) => topic(`${gameName}.${name}`)),
    questions: outline.questions.map((name) => topic(`${gameName}.${name}`)),
    controls: outline.controls.filter(isOnThisDevice).map(control),
    coach: COACH.map((name) => topic(`coach.${name}`)),
  };
  return Object.entries(contents).map(([name, content]) =>
    element("section", "", element("h4", "", words(`section.${name}`)), ...content),
  );
}
