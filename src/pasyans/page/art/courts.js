// Puts the twelve figures on cards: double-headed in a frame, or as one large bust for phones.

import { isRed } from "../core/position.js";
import { figureDefs } from "./figure.js";
import { JACKS } from "./jacks.js";
import { KINGS } from "./kings.js";
import { at, beads, define, flat, group, HALF_TURN, line, outlined, oval, shape, use } from "./pen.js";
import { QUEENS } from "./queens.js";

// The frame steps in round the indices.
const FRAME =
  "M30 4H70Q74 4 74 8V21Q74 27 80 27H92Q96 27 96 31V94Q96 98 92 98H83Q74 98 74 107V132Q74 136 70 136H30Q26 136 26 132V119Q26 113 20 113H8Q4 113 4 109V46Q4 42 8 42H17Q26 42 26 33V8Q26 4 30 4Z";

// These look to the left, so that a row of courts does not stare one way.
const TURNED = ["KH", "KC", "QS", "JS", "JC"];

/** @param {string} card */
function figureOf(card) {
  const { body, head, held } = /** @type {Record<string, typeof KINGS>} */ ({ J: JACKS, Q: QUEENS, K: KINGS })[card[0]][
    card[1]
  ];
  return { bust: body + (TURNED.includes(card) ? group("scale(-1 1)", head) : head), held };
}

/** @param {"claret" | "navy"} colour */
const sash = (colour) =>
  outlined(
    shape("gold", "M13.6 59L86.4 75.2V81L13.6 64.8Z"),
    flat(colour, "M13.9 60.5L86.1 76.6V79.5L13.9 63.4Z"),
    beads("ivory", 1.4, 2.72, "M15.5 62.33L85 77.78"),
    shape("gold", oval(50, 70, 4.8)),
    beads("ivory", 1, 1.937, oval(50, 70, 3.7)),
    shape(colour === "navy" ? "blue" : "red", oval(50, 70, 2.6)),
  );

/** @param {string} card */
export function court(card) {
  const { bust, held } = figureOf(card);
  const defs = `<defs>${figureDefs}${define("half", group("translate(50 34)", bust, held))}</defs>`;
  const frame = flat("tint", FRAME) + line("bronze", 0.45, FRAME);
  return defs + frame + outlined(use("half"), use("half", HALF_TURN)) + sash(isRed(card[1]) ? "claret" : "navy");
}

// An onion-dome arch in a wash of the suit's colour, which a face alone would not show.
const ARCH = "M4 140V88C4 56 38 57 50 44C62 57 96 56 96 88V140Z";

/** It stands on the card's foot. @param {string} card @param {number} height the card's @param {number} scale */
export function bust(card, height, scale) {
  const wash = isRed(card[1]) ? flat("red", ARCH, 0.15) : flat("blue", ARCH, 0.22);
  const frame = `<clipPath id="window"><rect x="4" width="92" height="${height - 4}" rx="4"/></clipPath>`;
  const figure = outlined(group(at(50, 92, 1.66), figureOf(card).bust));
  const placed = group(at(50 - 50 * scale, height - 140 * scale, scale), wash, figure);
  return `<defs>${figureDefs}${frame}</defs><g clip-path="url(#window)">${placed}</g>`;
}
