// Harp's panel: the waste and the stock, laid out as small tiles in the order of drawing. Unseen cards lie face down.

import { tileFace } from "../../../page/art/deck.js";
import { aria, element, placeAt, showOnly } from "../../../page/browser/dom.js";
import { canPlayWaste } from "../../../page/core/intent.js";
import { isStockSeen } from "../../../page/core/rules.js";
import { announce } from "../../../page/play/screen-reader.js";
import { t } from "../../../page/texts/texts.js";
import { cardName, printStyle } from "../../../page/widgets/cards.js";
import { drawingOrder, onWaste, seenTile } from "./seen-moves.js";

/** @import { Card, Position } from "../../../page/core/position.js" */

export class SeenCards {
  element = aria(element("div"), { role: "toolbar" });
  /** By card id. @type {Map<number, HTMLElement>} */
  #tiles = new Map();

  constructor() {
    this.element.id = "seen";
    this.element.onkeydown = (event) => this.#walk(event);
  }

  reset() {
    this.#tiles.clear();
    this.element.replaceChildren();
    aria(this.element, { label: t("game.harp.seen.title") });
  }

  /** @param {Position} position @param {import("../../../page/core/layout.js").Frame} frame */
  show(position, frame) {
    const grid = /** @type {import("./layouts.js").TileGrid | undefined} */ (frame.panel);
    if (this.element.hidden === Boolean(grid)) this.element.hidden = !grid;
    if (!grid) return;
    const { across, tile: size, skipped, count, ...box } = grid;
    placeAt(this.element, box);
    this.element.style.grid = `auto-flow ${size.height}px / repeat(${across}, ${size.width}px)`;
    this.element.style.setProperty("--tile-height", `${size.height}px`);
    this.element.style.setProperty("--first", String(skipped + 1));
    const drawn = position.piles.waste.length;
    const known = isStockSeen(position);
    const tiles = drawingOrder(position)
      .slice(0, count)
      .map((card, index) => {
        const seen = known || index < drawn;
        const tile = this.#tileFor(card, seen);
        if (!seen) return tile;
        const [isDrawn, fits] = [index < drawn, canPlayWaste(onWaste(position, card))];
        tile.dataset.draws = String(index + 1 - drawn);
        const same = tile.matches(".drawn") === isDrawn && tile.matches(".playable") === fits;
        if (same && tile.hasAttribute("aria-label")) return tile;
        tile.classList.toggle("drawn", isDrawn);
        tile.classList.toggle("playable", fits);
        const words = [cardName(card.face), isDrawn && t("game.harp.seen.in_waste"), fits && t("game.harp.seen.fits")];
        return aria(tile, { label: words.filter(Boolean).join(", ") });
      });
    showOnly(this.element, tiles);
  }

  /** @param {string | undefined} face */
  mark(face) {
    const twins = this.#buttons.filter((tile) => tile.dataset.face === face);
    const next = twins.find((tile) => !tile.matches(".drawn")) ?? twins[0];
    this.element.querySelector(".wanted")?.classList.remove("wanted");
    next?.classList.add("wanted");
  }

  /** On the next card that has a place, or else the next one. */
  focus() {
    const buttons = this.#buttons;
    const first = (/** @type {string} */ selector) => buttons.find((tile) => tile.matches(selector));
    const tile = first(".playable:not(.drawn)") ?? first(":not(.drawn)") ?? buttons.at(-1);
    if (tile) tile.focus({ preventScroll: true });
    else announce(t("game.harp.seen.none"));
  }

  /** @param {Position} position @param {Element} target */
  tileAt(position, target) {
    const tile = target.closest(".tile");
    if (!tile) return undefined;
    const draws = tile.getAttribute("data-draws");
    return draws ? seenTile(position, Number(draws)) : { tap: { refusal: "note.unseen" } };
  }

  get #buttons() {
    return [...this.element.querySelectorAll("button")];
  }

  /** @param {Card} card @param {boolean} seen */
  #tileFor({ id, face }, seen) {
    let tile = this.#tiles.get(id);
    if (!tile || tile.matches("button") !== seen) {
      tile = element(seen ? "button" : "span", "tile");
      if (seen) tile.append(tileFace(face, printStyle("compact")), element("span", "hit-area"));
      // The S key leads here. Tab would have to pass them all.
      if (seen) Object.assign(tile, { tabIndex: -1 }).dataset.face = face;
      this.#tiles.set(id, tile);
    }
    return tile;
  }

  /** Left and right go card by card, up and down to the cards that have a place. @param {KeyboardEvent} event */
  #walk(event) {
    if (!event.key.startsWith("Arrow") || event.altKey) return;
    const buttons = ["ArrowLeft", "ArrowUp"].includes(event.key) ? this.#buttons.reverse() : this.#buttons;
    const ahead = buttons.slice(buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + 1);
    const wanted = ["ArrowUp", "ArrowDown"].includes(event.key) ? ".playable" : "*";
    ahead.find((tile) => tile.matches(wanted))?.focus({ preventScroll: true });
    event.preventDefault();
    event.stopPropagation();
  }
}
