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

/** @param {string} name of a text that has a title @param {string} [gameName] @param {Node[]} pictures */
const topic = (name, gameName, ...pictures) =>
  titled(words(`${name}.title`, gameName), ...lines(name, gameName), ...pictures);

/** @param {string} gameName */
function facts(gameName) {
  const values = {
    family: words("family", gameName),
    needs: words("needs", gameName),
    length: t(`game.${gameName}.length`),
  };
  const rows = Object.entries(values).map(([name, value]) =>
    element("div", "", element("dt", "", words(`fact.${name}`)), element("dd", "", value)),
  );
  return element("dl", "guide-facts", ...rows);
}

/** @param {string} gameName @param {import("./outline.js").Rule} rule */
function rule(gameName, { name, yes, no, dealt }) {
  if (dealt) return topic(name, gameName, dealPicture(dealt, words(`${name}.picture`, gameName)));
  if (!yes || !no) return topic(name, gameName);
  const pair = [
    movePicture(yes, "yes", words(`${name}.yes`, gameName)),
    movePicture(no, "no", words(`${name}.no`, gameName)),
  ];
  return topic(name, gameName, element("div", "guide-pair", ...pair));
}

/** An option, with its values in order from easier to harder.
 * @param {string} gameName @param {string} option @param {(string | number | boolean)[]} values
 */
function variant(gameName, option, values) {
  const stops = values.map((value) => {
    const label = t(`option.${option}.${value}`, { game: gameName });
    if (value !== CHOICES[gameName][option][0]) return element("li", "", label);
    return element("li", "", label, " ", element("small", "", words("standard")));
  });
  const list = element("ol", "", ...stops);
  aria(list, { label: words("scale") });
  const ends = element("div", "", element("span", "", words("easier")), element("span", "", words("harder")));
  aria(ends, { hidden: true });
  return titled(
    t(`option.${option}`, { game: gameName }),
    ...lines(`option.${option}`, gameName),
    element("div", "guide-scale", ends, list),
  );
}

/** @param {string} name */
function isOnThisDevice(name) {
  if (name === "keys") return hasKeyboard();
  return name !== "right_click" || matchMedia("(any-pointer: fine)").matches;
}

/** @param {string} name */
function control(name) {
  const pictures = name === "home" ? [safePicture(SAFE, words("control.home.picture"))] : [];
  return topic(`control.${name}`, undefined, ...pictures);
}

/** @param {string} gameName */
export function sections(gameName) {
  const outline = OUTLINES[gameName];
  const contents = {
    about: [...lines("about", gameName), facts(gameName)],
    layout: [
      layoutPicture(outline.layout, words("layout", gameName)),
      element("ol", "guide-steps", ...lines("steps", gameName, "li")),
    ],
    rules: outline.rules.map((each) => rule(gameName, each)),
    variants: [
      ...lines("variants"),
      ...Object.entries(outline.variants).map(([option, values]) => variant(gameName, option, values)),
      titled(words("ours.title"), ...lines("ours", gameName)),
    ],
    strategy: outline.strategy.map((name) => topic(name, gameName)),
    questions: outline.questions.map((name) => topic(name, gameName)),
    controls: outline.controls.filter(isOnThisDevice).map(control),
    coach: COACH.map((name) => topic(`coach.${name}`)),
  };
  return Object.entries(contents).map(([name, content]) =>
    element("section", "", element("h4", "", words(`section.${name}`)), ...content),
  );
}
