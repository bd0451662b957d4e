// The piles' own elements.

import { suitIcon } from "../art/deck.js";
import { element } from "../browser/dom.js";
import { brokenRule, columnsOf, FOUNDATIONS, isColumn, SUITS, suitOfFoundation } from "../core/rules.js";
import { icon } from "../widgets/icons.js";

/** @typedef {import("../core/rules.js").Position} Position */

/** In the order in which the arrow keys and a screen reader visit them. @param {Position} position */
export const pileNames = (position) =>
  ["stock", "waste", ...columnsOf(position), ...FOUNDATIONS, "home"].filter((name) => name in position.piles);

/** @param {string} name @param {string} gameName */
export function pileElement(name, gameName) {
  const slot = element("div", "slot");
  if (FOUNDATIONS.includes(name)) slot.innerHTML = suitIcon(suitOfFoundation(name));
  if (name === "stock") slot.append(icon("redeal"), icon("spent"));
  if (isColumn(name) && gameName === "harp") slot.append(icon("crown"));
  const pile = element("button", "pile", element("div", "bed", slot));
  if (name === "home") slot.replaceWith(...Array.from(SUITS, () => element("div", "slot", icon("crown"))));
  pile.dataset.pile = name;
  pile.tabIndex = name === "stock" ? 0 : -1;
  const key = isColumn(name) ? name : { waste: "W", f1: "F", home: "F" }[name];
  if (key) pile.dataset.key = key;
  return pile;
}

/** @param {Position} position */
export const stockState = (position) =>
  position.piles.stock.length ? "cards" : brokenRule(position, "r") ? "spent" : "redeal";
