// The piles' own elements: the marks on the felt, their labels and highlights, and the caption of the stock.

import { suitIcon } from "../art/deck.js";
import { aria, element, placeAt, setText } from "../browser/dom.js";
import { columnsOf, FOUNDATIONS, isColumn, suitOfFoundation } from "../core/position.js";
import { gameOf } from "../core/registry.js";
import { brokenRule } from "../core/rules.js";
import { icon } from "../widgets/icons.js";
import { slotsOf } from "./geometry.js";
import { stockLines } from "./pile-labels.js";

/** @import { Position } from "../core/position.js" */

/** In the order in which the arrow keys and a screen reader visit them. @param {Position} position */
export const pileNames = (position) =>
  ["stock", "waste", ...columnsOf(position), ...FOUNDATIONS, "home"].filter((name) => name in position.piles);

export class Piles {
  caption = aria(element("p", "caption"), { hidden: true });
  #gapIcon;

  /** @param {Position} position */
  constructor(position) {
    this.#gapIcon = gameOf(position).gapIcon;
    this.elements = new Map(pileNames(position).map((name) => [name, pileElement(name)]));
  }

  /** @param {string} name */
  get(name) {
    return /** @type {HTMLElement} */ (this.elements.get(name));
  }

  /** Places all that stays put from move to move. @param {import("../core/layout.js").Frame} frame */
  layOut(frame) {
    placeAt(this.caption, frame.caption);
    for (const [name, pile] of this.elements) {
      const slots = slotsOf(frame, name, frame.piles[name]).map((box) => slotElement(name, box, this.#gapIcon));
      pile.children[0].replaceChildren(...slots);
    }
  }

  /** @param {Position} position */
  showStock(position) {
    const { caption } = this;
    const lines = stockLines(position);
    this.get("stock").dataset.state = position.piles.stock.length
      ? "cards"
      : brokenRule(position, "r")
        ? "spent"
        : "redeal";
    if (caption.children.length !== lines.length) caption.replaceChildren(...lines.map(() => element("span")));
    for (const [index, line] of lines.entries()) setText(caption.children[index], line);
  }

  /** Gives these piles, and no others, a mark. @param {"target" | "aimed" | "option" | "goal" | "blamed" | "unnamed"} mark @param {string[]} names */
  mark(mark, names) {
    for (const [name, pile] of this.elements) pile.classList.toggle(mark, names.includes(name));
  }

  /** Tab comes back to the pile that had the focus last. @param {string} name */
  focus(name) {
    for (const [other, pile] of this.elements) pile.tabIndex = other === name ? 0 : -1;
    this.get(name).focus({ preventScroll: true });
  }
}

/** A mark on the felt. @param {string} pile @param {import("../core/layout.js").Box} box @param {string} [gapIcon] */
function slotElement(pile, box, gapIcon) {
  const slot = element("div", "slot");
  if (FOUNDATIONS.includes(pile)) slot.innerHTML = suitIcon(suitOfFoundation(pile));
  if (pile === "stock") slot.append(icon("redeal"), icon("spent"));
  if (pile === "home") slot.append(icon("crown"));
  if (isColumn(pile) && gapIcon) slot.append(icon(gapIcon));
  slot.style.setProperty("--card", `${box.width}px`);
  placeAt(slot, box);
  return slot;
}

/** @param {string} name */
function pileElement(name) {
  const pile = element("button", "pile", element("div", "hit-area"));
  pile.dataset.pile = name;
  pile.tabIndex = name === "stock" ? 0 : -1;
  const key = isColumn(name) ? name : { waste: "W", f1: "F", home: "F" }[name];
  if (key) pile.dataset.key = key;
  return pile;
}
