// Draws a position, and answers what lies where. It knows no rule of play.

import { aria, placeAt } from "../browser/dom.js";
import { arrange } from "../core/layout.js";
import { cardsOf, columnsOf, isColumn, isHome } from "../core/position.js";
import { gameOf } from "../core/registry.js";
import { settings } from "../sync/settings.js";
import { printStyle } from "../widgets/cards.js";
import { BottomLimit } from "./bottom-limit.js";
import { Cards } from "./cards.js";
import { around, boxAt, extentOf, holds, indexHeight } from "./geometry.js";
import { describePile } from "./pile-labels.js";
import { Piles } from "./piles.js";
import { prepareCards } from "./prerender.js";

/** @import { Card, Group, Position } from "../core/position.js" */
/** @import { Motion } from "./cards.js" */

const FINGER_MARGIN = 8;

export class Table {
  #root;
  #room;
  #bottomLimit = new BottomLimit();
  #hasPanel;
  #tallMessages = false;
  #revealed = false;
  /** The cards that the piles' labels describe. @type {Position["piles"]} */
  #labelled = {};
  /** The move that is pointed out, for a tap to follow. @type {string | null} */
  suggestion = null;
  /** Called once the cards have their places, for whatever is drawn over them to follow. */
  onShow = () => {};

  /** @param {HTMLElement} root @param {Position} position @param {Motion} motion @param {{hasPanel: boolean}} needs */
  constructor(root, position, motion, { hasPanel }) {
    this.#root = root;
    this.#hasPanel = hasPanel;
    this.position = position;
    this.piles = new Piles(position);
    this.cards = new Cards(position, this.piles);
    this.panel = gameOf(position).makePanel?.();
    root.classList.remove("numbered");
    delete root.dataset.tone;
    root.replaceChildren(...this.piles.elements.values(), this.piles.caption, this.panel?.element ?? "");
    this.#room = this.#measure();
    this.frame = this.#arrange();
    this.#layOut();
    this.show(position, motion);
  }

  /** Tall columns make way for messages. @param {number} height theirs */
  keepClear(height) {
    const floor = this.floor;
    this.#bottomLimit.fitMessages(height);
    this.#respread(floor);
    this.onShow();
  }

  /**
   * The game's panel gives way to a tall message, if else the ranks of the longest column could not be read.
   * @param {number} height the message's, in rem @returns {boolean} whether the layout has changed
   */
  makeRoomFor(height) {
    const tallMessages = height > 0 && this.#isCrampedBy(height);
    if (tallMessages === this.#tallMessages || this.isHeld) return false;
    this.#tallMessages = tallMessages;
    this.frame = this.#arrange();
    this.show(this.position, "move");
    return true;
  }

  /** After the window, the language or a setting has changed. */
  redraw() {
    this.#room = this.#measure();
    this.frame = this.#arrange();
    this.#bottomLimit.moved();
    this.#layOut();
    this.show(this.position, "still");
  }

  /** Shows the face-down cards face up, until the position changes. @param {boolean} revealed */
  revealHidden(revealed) {
    if (revealed === this.#revealed) return;
    this.#revealed = revealed;
    this.show(this.position, "move");
  }

  /** @param {Position} position @param {Motion} motion @param {Position} [midway] the table before the automatic moves */
  show(position, motion, midway) {
    if (position !== this.position) {
      this.position = position;
      this.#revealed = false;
      this.#bottomLimit.moved();
      this.frame = this.#arrange();
    }
    const { frame, floor } = this;
    const shown = this.#asShown();
    this.cards.show({ frame, floor, position, shown, midway }, motion);
    for (const [name, pile] of this.piles.elements) {
      placeAt(pile, this.#extent(name));
      if (motion !== "move" || shown.piles[name] !== this.#labelled[name])
        aria(pile, { label: describePile(shown, name) });
    }
    this.#labelled = shown.piles;
    if (this.#bottomLimit.numbered) this.#root.style.setProperty("--column-room", `${floor - frame.piles[1].y}px`);
    this.panel?.show(position, frame);
    this.piles.showStock(position);
    this.onShow();
  }

  /** The stock, or the card under a point. Cards in flight count as landed. @param {import("../core/layout.js").Point} point @returns {Group | null} */
  groupAt(point) {
    if (holds(this.#extent("stock"), point, FINGER_MARGIN)) return { pile: "stock", index: 0 };
    for (const [pile, cards] of Object.entries(this.position.piles)) {
      const index = cards.findLastIndex((card) => holds(boxAt(this.frame, this.cards.views[card.id].spot), point));
      if (index >= 0) return { pile, index };
    }
    return null;
  }

  /** @param {Group} group */
  viewsOf(group) {
    return cardsOf(this.position, group).map((card) => this.cards.views[card.id]);
  }

  /** Turns up a card that the panel shows, to be dragged. @param {Card} card */
  turnUpToDrag({ id, face }) {
    this.cards.views[id].turn(face, printStyle(this.frame.face, this.frame.ratio));
    return this.cards.views[id];
  }

  /** Whether a card is being dragged. */
  get isHeld() {
    return this.cards.views.some((view) => view.held);
  }

  /** Where a drop counts for a pile, or for "f", the home piles as a whole. @param {string} to @returns {import("../core/layout.js").Box} */
  zone(to) {
    if (to === "f") return around([...this.piles.elements.keys()].filter(isHome).map((name) => this.#extent(name)));
    const box = this.#extent(to);
    if (!isColumn(to)) return box;
    return { ...box, height: Math.max(box.height, Math.min(box.height + this.frame.height, this.floor - box.y)) };
  }

  /** @param {SVGElement} drawing it goes over the cards, in the table's own coordinates, and lends them its tone */
  overlay(drawing) {
    const { board, shape } = this.frame;
    const foot = board.y + board.height;
    this.#root.dataset.tone = drawing.dataset.tone;
    // On a phone the messages lie between the columns and the stock, and their words must show through.
    const [top, bottom] = shape === "upright" ? [foot - this.#bottomLimit.messages, foot] : [0, 0];
    drawing.style.setProperty("--faint-from", `${top}px`);
    drawing.style.setProperty("--faint-to", `${bottom}px`);
    if (drawing.parentNode !== this.#root) this.#root.append(drawing);
  }

  focus() {
    this.#root.focus({ preventScroll: true });
  }

  /** Labels each pile with its key. @param {boolean} shown */
  showKeys(shown) {
    this.#root.classList.toggle("keys", shown);
  }

  /** Numbers the columns, for a hint that names one. @param {boolean} shown */
  showNumbers(shown) {
    const floor = this.floor;
    this.#bottomLimit.numbered = this.#root.classList.toggle("numbered", shown);
    if (shown) this.#respread(floor);
  }

  /** The level that no column may pass. */
  get floor() {
    return this.#bottomLimit.level(this.frame, this.#room.rem);
  }

  /** @param {number} floor as it was */
  #respread(floor) {
    if (floor !== this.floor && !this.isHeld) this.show(this.position, "move");
  }

  /** @param {number} height in rem */
  #isCrampedBy(height) {
    const { position } = this;
    const frame = arrange(gameOf(position).layouts, this.#room, position);
    const counts = columnsOf(position).map((column) => position.piles[column].filter((card) => card.up).length);
    const foot = frame.piles[1].y + (Math.max(...counts) - 1) * indexHeight(frame) + frame.height;
    return foot + height * this.#room.rem > frame.board.y + frame.board.height;
  }

  #asShown() {
    if (!this.#revealed) return this.position;
    const piles = { ...this.position.piles };
    for (const name of columnsOf(this.position)) piles[name] = piles[name].map((card) => ({ ...card, up: true }));
    return { ...this.position, piles };
  }

  #measure() {
    return {
      width: this.#root.clientWidth,
      height: this.#root.clientHeight,
      rem: Number.parseFloat(getComputedStyle(document.documentElement).fontSize),
      mirrored: settings.left_handed,
      largePrint: settings.large_print,
      isShortened: this.#hasPanel && innerWidth <= innerHeight,
    };
  }

  #arrange() {
    return arrange(gameOf(this.position).layouts, { ...this.#room, tallMessages: this.#tallMessages }, this.position);
  }

  #layOut() {
    const { frame } = this;
    this.#root.style.setProperty("--card", `${frame.width}px`);
    this.#root.style.setProperty("--card-height", `${frame.height}px`);
    this.#root.dataset.shape = frame.shape;
    this.panel?.reset();
    this.piles.layOut(frame);
    prepareCards(frame);
  }

  /** @param {string} pile */
  #extent(pile) {
    return extentOf(this.frame, pile, this.viewsOf({ pile, index: -1 })[0]?.spot);
  }
}
