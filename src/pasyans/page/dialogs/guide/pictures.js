// The guide's illustrations: the player's own deck on a patch of felt.

import { aria, element, withData } from "../../browser/dom.js";
import { settings } from "../../sync/settings.js";
import { t } from "../../texts/texts.js";
import { cardFan, cardPicture } from "../../widgets/cards.js";
import { drawing } from "../../widgets/icons.js";
import { guideText } from "./texts.js";

/**
 * Piles are written as words, deepest card first, with "-" for a card that lies face down.
 * @typedef {"column" | "foundation" | "stock" | "waste" | "away"} PileKind
 * @typedef {{from: string, to: string, size?: number, source?: PileKind, target?: PileKind}} Move between columns unless said
 */

const SIGNS = { arrow: "M3 12h17M14 6l6 6-6 6", yes: "m5 12.5 4.5 4.5L19 7.5", no: "m6.5 6.5 11 11m0-11-11 11" };

/** @param {keyof typeof SIGNS} name */
export const sign = (name) => element("span", `guide-${name}`, drawing("icon", 24, SIGNS[name]));

/** @param {string} face or "-" for a back */
const card = (face) => withData(cardPicture(face === "-" ? null : face), { face });

/** @param {string} faces @param {PileKind} place @param {number} [marked] how many of its last cards are ringed */
export function pile(faces, place, marked = 0) {
  const cards = faces ? faces.split(" ").map(card) : [element("span", "guide-slot")];
  const ring = marked > 0 && element("span", "guide-marked", ...cards.splice(-marked));
  return withData(element("span", "guide-pile", ...cards, ring), { place });
}

/** @param {string} name @param {Node[]} piles */
export const labelled = (name, ...piles) =>
  element("span", "guide-named", element("span", "guide-row", ...piles), element("span", "guide-name", name));

/** The caption says all that the cards do, so a screen reader gets it alone.
 * @param {string} className @param {Node[]} scene @param {(Node | string)[]} caption
 */
export function figure(className, scene, ...caption) {
  const felt = aria(element("div", "guide-felt", ...scene), { hidden: true });
  return element("figure", className, felt, element("figcaption", "", ...caption));
}

/** @param {string} faces */
export function emblem(faces) {
  const cards = cardFan(faces.split(" "), 16, { compact: settings.large_print });
  return element("div", "guide-emblem", ...cards);
}

/** @param {Move} move @param {"yes" | "no"} verdict @param {string} caption */
function movePicture({ from, to, size = 1, source = "column", target = "column" }, verdict, caption) {
  const names = {
    foundation: guideText("foundation"),
    stock: t("pile.stock"),
    waste: t("pile.waste"),
    away: guideText("away"),
  };
  /** @param {string} faces @param {PileKind} place @param {number} [marked] */
  const end = (faces, place, marked) =>
    labelled(place !== "column" ? names[place] : faces ? "" : guideText("empty_column"), pile(faces, place, marked));
  const scene = [end(from, source, size), sign(verdict === "yes" ? "arrow" : "no"), end(to, target)];
  const ruling = element("strong", "", sign(verdict), guideText(verdict === "yes" ? "allowed" : "refused"));
  return withData(figure("guide-move", scene, ruling, " ", caption), { verdict, target });
}

/** A move that is allowed, beside one that is not. @param {Move} yes @param {Move} no @returns {import("../../core/game-description.js").Picture} */
export const movePair = (yes, no) => (text) =>
  element("div", "guide-pair", movePicture(yes, "yes", text("yes")), movePicture(no, "no", text("no")));
