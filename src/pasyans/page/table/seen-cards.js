// Harp's waste and stock, laid out as small tiles in the order of drawing. Cards not yet seen lie face down.

import { tileFace } from "../art/deck.js";
import { aria, element, placeAt, showOnly } from "../browser/dom.js";
import { columnsOf } from "../core/rules.js";
import { drawingOrder, isStockSeen } from "../core/seen.js";
import { hasPlace } from "../core/seen-intent.js";
import { t } from "../texts/texts.js";
import { cardName, printIn } from "../widgets/cards.js";

/**
 * @typedef {import("../core/rules.js").Card} Card
 * @typedef {import("../core/rules.js").Position} Position
 */

/** What the layout needs to know to share the height between tiles and columns. @param {Position} position */
export function crowding(position) {
  const { waste = [], stock } = position.piles;
  const tiles = waste.length + stock.length;
  const faceUp = columnsOf(position).map((column) => position.piles[column].filter((card) => card.up).length);
  return { tiles, seenTiles: isStockSeen(position) ? tiles : waste.length, longestRun: Math.max(...faceUp) };
}

export class SeenCards {
  element = aria(element("div"), { role: "toolbar" });
  /** By card id. @type {Map<number, HTMLElement>} */
  #tiles = new Map();

  constructor() {
    this.element.id = "seen";
    this.element.onkeydown = (event) => this.#walk(event);
  }

  /** After a change of language or print. */
  forget() {
    this.#tiles.clear();
    this.element.replaceChildren();
    aria(this.element, { label: t("seen.title") });
  }

  /** @param {Position} position @param {import("./layouts.js").TileGrid | undefined} grid with none, there is no room */
  show(position, grid) {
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
        const [isDrawn, fits] = [index < drawn, hasPlace(position, card)];
        tile.dataset.draws = String(index + 1 - drawn);
        const same = tile.matches(".drawn") === isDrawn && tile.matches(".playable") === fits;
        if (same && tile.hasAttribute("aria-label")) return tile;
        tile.classList.toggle("drawn", isDrawn);
        tile.classList.toggle("playable", fits);
        const words = [cardName(card.face), isDrawn && t("seen.in_waste"), fits && t("seen.fits")];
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

  /** On the next card that has a place, or else the next one. @returns {boolean} whether any has been seen */
  focus() {
    const buttons = this.#buttons;
    const first = (/** @type {string} */ selector) => buttons.find((tile) => tile.matches(selector));
    const tile = first(".playable:not(.drawn)") ?? first(":not(.drawn)") ?? buttons.at(-1);
    tile?.focus({ preventScroll: true });
    return Boolean(tile);
  }

  get #buttons() {
    return [...this.element.querySelectorAll("button")];
  }

  /** @param {Card} card @param {boolean} seen */
  #tileFor({ id, face }, seen) {
    let tile = this.#tiles.get(id);
    if (!tile || tile.matches("button") !== seen) {
      tile = element(seen ? "button" : "span", "tile");
      if (seen) tile.append(tileFace(face, printIn("compact")), element("span", "bed"));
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
