// Draws a position, and answers what lies where. It knows no rule of play.

import { aria, element, placeAt, setText } from "../browser/dom.js";
import { columnsOf, isColumn, isHome, runLength } from "../core/rules.js";
import { settings } from "../sync/settings.js";
import { printIn } from "../widgets/cards.js";
import { flightOf, openingDeal } from "./animation-plan.js";
import { BottomLimit } from "./bottom-limit.js";
import { CardView } from "./card-view.js";
import { around, holds, slotsOf, spread } from "./geometry.js";
import { arrange } from "./layouts.js";
import { describePile, stockLines } from "./pile-labels.js";
import { pileElement, pileNames, stockState } from "./piles.js";
import { prepareCards } from "./prerender.js";
import { crowding, SeenCards } from "./seen-cards.js";

/**
 * @typedef {import("../core/rules.js").Position} Position
 * @typedef {import("../core/intent.js").Group} Group
 * @typedef {import("./geometry.js").Point} Point
 * @typedef {import("./geometry.js").Box} Box
 * @typedef {"still" | "move" | "deal"} Motion
 */

// A pile shows only its top few cards; the rest need not be painted.
const PAINTED_DEPTH = 4;
const FINGER_MARGIN = 8;

export class Table {
  /** @type {Map<string, HTMLElement>} */
  #piles = new Map();
  /** By card id. @type {CardView[]} */
  #views = [];
  #caption = element("p", "caption");
  #root;
  #seen;
  #room;
  #bottomLimit = new BottomLimit();
  #tallMessages;
  #revealed = false;
  /** The move that is pointed out, for a tap to follow. @type {string | null} */
  suggestion = null;
  frame;
  position;
  /** Called once the cards have their places, for whatever is drawn over them to follow. */
  onShow = () => {};

  /** @param {HTMLElement} root @param {Position} position @param {Motion} motion @param {{tallMessages: boolean}} needs */
  constructor(root, position, motion, { tallMessages }) {
    this.#root = root;
    this.#tallMessages = tallMessages;
    this.#seen = position.piles.waste ? new SeenCards() : null;
    this.position = position;
    for (const name of pileNames(position)) {
      this.#piles.set(name, pileElement(name, position.deal.game));
      for (const card of position.piles[name]) this.#views[card.id] = new CardView();
    }
    aria(this.#caption, { hidden: true });
    root.classList.remove("numbered");
    delete root.dataset.tone;
    root.replaceChildren(...this.#piles.values(), this.#caption, this.#seen?.element ?? "");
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
    for (const [name, pile] of this.#piles) aria(pile, { label: describePile(this.#asShown(this.position), name) });
  }

  /** @param {Position} position @param {Motion} motion @param {Position} [midway] the table before a suit leaves it */
  show(position, motion, midway) {
    const [before, wasRevealed] = [this.position, this.#revealed];
    this.position = position;
    if (position !== before) {
      this.#revealed = false;
      this.#bottomLimit.moved();
      this.frame = this.#arrange();
    }
    const shown = this.#asShown(position);
    const spots = this.#spots(shown);
    const stops = midway && this.#spots(midway);
    const print = printIn(this.frame.face, this.frame.ratio);
    // Every read comes before any write, so that the browser works out styles once.
    const changes = Object.entries(shown.piles).flatMap(([to, cards]) =>
      cards.map((card, index) => {
        const view = this.#views[card.id];
        const moved = motion === "still" || view.pile !== to || view.held || !isAt(view.spot, spots[card.id]);
        const start = moved ? view.seenAt : view.spot;
        return { card, view, index, to, from: view.pile, fromIndex: view.index, moved, start };
      }),
    );
    const dealt = motion === "deal" ? changes.filter(({ to }) => isColumn(to)) : [];
    const dealing = openingDeal(dealt);

    for (const change of changes) {
      const { card, view, index, from, to, moved, start } = change;
      /** @type {import("./card-view.js").Flight | undefined} */
      let flight = dealing[dealt.indexOf(change)];
      // Of many cards drawn at once, those that end up covered need not be seen to travel.
      const isPassed = from === "stock" && to === "waste" && index < shown.piles.waste.length - this.frame.fan.cards;
      if (motion === "move" && !isPassed)
        flight = view.held && from === to ? { layer: index } : flightOf(change, stops?.[card.id]);
      view.turn(card.up ? card.face : null, print, flight && (flight.delay ?? 0));
      const next = isColumn(to) && position.piles[to][index + 1];
      view.uncover(print, next ? (100 * (spots[next.id].y - spots[card.id].y)) / this.frame.width : Infinity);
      this.#file(view, to, index, spots);
      if (moved) view.place(this.frame.piles[to], spots[card.id]);
      if (moved && flight) view.fly(motion === "deal" ? this.frame.piles.stock : start, flight);
    }
    for (const [name, pile] of this.#piles) {
      placeAt(pile, this.#extent(name));
      if (motion !== "move" || wasRevealed || before.piles[name] !== position.piles[name])
        aria(pile, { label: describePile(shown, name) });
    }
    if (this.#bottomLimit.numbered)
      this.#root.style.setProperty("--column-room", `${this.floor - this.frame.piles[1].y}px`);
    this.#seen?.show(position, this.frame.seen);
    this.#pile("stock").dataset.state = stockState(position);
    this.#writeCaption(stockLines(position));
    this.onShow();
    Promise.allSettled(this.#views.flatMap((view) => view.motions).map((motion) => motion.finished)).then(() => {
      for (const view of this.#views) view.rest();
    });
  }

  /** The stock, or the card under a point. Cards in flight count as landed. @param {Point} point @returns {Group | null} */
  groupAt(point) {
    if (holds(this.#extent("stock"), point, FINGER_MARGIN)) return { pile: "stock", index: 0 };
    for (const [pile, cards] of Object.entries(this.position.piles)) {
      const index = cards.findLastIndex((card) => holds(this.boxAt(this.#views[card.id].spot), point));
      if (index >= 0) return { pile, index };
    }
    return null;
  }

  /** What a card covers when it lies there. @param {Point} spot @returns {Box} */
  boxAt({ x, y, scale = 1 }) {
    return { x, y, width: scale * this.frame.width, height: scale * this.frame.height };
  }

  /** @param {Group} group */
  viewsOf({ pile, index }) {
    return this.position.piles[pile].slice(index).map((card) => this.#views[card.id]);
  }

  /** Turns up a seen card of the stock or the waste, to be carried. @param {import("../core/rules.js").Card} card */
  takeOut({ id, face }) {
    this.#views[id].turn(face, printIn(this.frame.face, this.frame.ratio));
    return this.#views[id];
  }

  /** Whether a card is in the player's hand. */
  get isHeld() {
    return this.#views.some((view) => view.held);
  }

  /** Where a drop counts for a pile, or for "f", the foundations as a whole. @param {string} to @returns {Box} */
  zone(to) {
    if (to === "f") return around([...this.#piles.keys()].filter(isHome).map((name) => this.#extent(name)));
    const box = this.#extent(to);
    if (!isColumn(to)) return box;
    return { ...box, height: Math.max(box.height, Math.min(box.height + this.frame.height, this.floor - box.y)) };
  }

  /** Gives these piles, and no others, a mark. @param {"target" | "aimed" | "option" | "goal" | "blamed"} mark @param {string[]} names */
  mark(mark, names) {
    for (const [name, pile] of this.#piles) pile.classList.toggle(mark, names.includes(name));
  }

  /** Likewise for cards. @param {"selected" | "fits" | "shown"} mark @param {import("../core/rules.js").Card[]} cards */
  light(mark, cards) {
    for (const [id, view] of this.#views.entries()) {
      view.element.classList.toggle(
        mark,
        cards.some((card) => card.id === id),
      );
    }
  }

  /** @param {SVGElement} drawing it goes over the cards, in the table's own coordinates, and lends them its tone */
  lay(drawing) {
    const { board, shape } = this.frame;
    const foot = board.y + board.height;
    this.#root.dataset.tone = drawing.dataset.tone;
    // On a phone the messages lie between the columns and the stock, and their words must show through.
    const [top, bottom] = shape === "upright" ? [foot - this.#bottomLimit.messages, foot] : [0, 0];
    drawing.style.setProperty("--faint-from", `${top}px`);
    drawing.style.setProperty("--faint-to", `${bottom}px`);
    if (drawing.parentNode !== this.#root) this.#root.append(drawing);
  }

  /** Tab comes back to the pile that had the focus last. @param {string} [name] with none, the table as a whole */
  focus(name) {
    if (name) for (const [other, pile] of this.#piles) pile.tabIndex = other === name ? 0 : -1;
    (name ? this.#pile(name) : this.#root).focus({ preventScroll: true });
  }

  /** Rings the next seen card with that face, and no other. @param {string | undefined} face */
  markSeen(face) {
    this.#seen?.mark(face);
  }

  /** @returns {boolean} whether there is a seen card to go to */
  focusSeen() {
    return Boolean(this.#seen?.focus());
  }

  /** Labels each pile with its key. @param {boolean} shown */
  showKeys(shown) {
    this.#root.classList.toggle("keys", shown);
  }

  /** For words that name a column. @param {boolean} shown */
  showNumbers(shown) {
    const floor = this.floor;
    this.#bottomLimit.numbered = this.#root.classList.toggle("numbered", shown);
    if (shown) this.#respread(floor);
  }

  /** Which no column may pass. */
  get floor() {
    return this.#bottomLimit.level(this.frame, this.#room.rem);
  }

  /** @param {number} floor as it was */
  #respread(floor) {
    if (floor !== this.floor && !this.isHeld) this.show(this.position, "move");
  }

  /** @param {Position} position */
  #asShown(position) {
    if (!this.#revealed) return position;
    const piles = { ...position.piles };
    for (const name of columnsOf(position)) piles[name] = piles[name].map((card) => ({ ...card, up: true }));
    return { ...position, piles };
  }

  /** @param {string[]} lines */
  #writeCaption(lines) {
    if (this.#caption.children.length !== lines.length)
      this.#caption.replaceChildren(...lines.map(() => element("span")));
    for (const [index, line] of lines.entries()) setText(this.#caption.children[index], line);
  }

  #measure() {
    return {
      width: this.#root.clientWidth,
      height: this.#root.clientHeight,
      rem: Number.parseFloat(getComputedStyle(document.documentElement).fontSize),
      mirrored: settings.left_handed,
      largePrint: settings.large_print,
      tallMessages: this.#tallMessages,
    };
  }

  #arrange() {
    return arrange(this.position.deal.game, { ...this.#room, ...crowding(this.position) });
  }

  /** Places all that stays put from move to move. */
  #layOut() {
    const { frame } = this;
    this.#root.style.setProperty("--card", `${frame.width}px`);
    this.#root.style.setProperty("--card-height", `${frame.height}px`);
    this.#seen?.forget();
    prepareCards(frame);
    this.#root.dataset.shape = frame.shape;
    placeAt(this.#caption, frame.caption);
    for (const [name, pile] of this.#piles) {
      for (const [index, box] of slotsOf(frame, name).entries()) {
        const slot = /** @type {HTMLElement} */ (pile.querySelectorAll(".slot")[index]);
        slot.style.setProperty("--card", `${frame.width * (frame.piles[name].scale ?? 1)}px`);
        placeAt(slot, box);
      }
    }
  }

  /** @param {Position} position @returns {Point[]} by card id, on whole device pixels so that faces stay sharp */
  #spots(position) {
    /** @type {Point[]} */
    const spots = [];
    const snap = (/** @type {number} */ length) => Math.round(length * devicePixelRatio) / devicePixelRatio;
    for (const [name, cards] of Object.entries(position.piles)) {
      const corner = this.frame.piles[name];
      spread(this.frame, name, cards, this.floor).forEach(({ x, y }, index) => {
        spots[cards[index].id] = { ...corner, x: corner.x + snap(x), y: corner.y + snap(y) };
      });
    }
    return spots;
  }

  /** Puts a card's element in its pile, with the page hooks. @param {CardView} view @param {string} pile @param {number} index @param {Point[]} spots */
  #file(view, pile, index, spots) {
    const cards = this.position.piles[pile];
    const { element: node } = view;
    if (view.pile !== pile || view.index !== index) {
      const below = index ? this.#views[cards[index - 1].id].element : this.#pile(pile).firstElementChild;
      below?.after(node);
      Object.assign(view, { pile, index });
    }
    const hiddenBy = (/** @type {number} */ depth) =>
      index + depth < cards.length && isAt(spots[cards[index + depth].id], spots[cards[index].id]);
    const { up } = cards[index];
    const idle = this.frame.gameName === "fate" && isColumn(pile) && up && index < cards.length - runLength(cards);
    node.classList.toggle("revealed", view.up && !up);
    node.classList.toggle("lapped", this.frame.face !== "full" && isColumn(pile) && index < cards.length - 1);
    node.classList.toggle("idle", idle);
    node.classList.toggle("covered", hiddenBy(1));
    node.classList.toggle("buried", hiddenBy(PAINTED_DEPTH));

    const hooked =
      isColumn(pile) || (pile !== "stock" && (pile === "home" ? !hiddenBy(1) : index === cards.length - 1));
    const hooks = { card: view.up ? cards[index].face : "??", in: pile, index: String(index) };
    for (const [name, value] of Object.entries(hooks)) {
      if (!hooked) delete node.dataset[name];
      else if (node.dataset[name] !== value) node.dataset[name] = value;
    }
  }

  /** The box that a pile and its cards cover. @param {string} name @returns {Box} */
  #extent(name) {
    const corner = this.frame.piles[name];
    const top = this.position.piles[name].at(-1);
    const boxes = slotsOf(this.frame, name).map((slot) => ({ ...slot, x: corner.x + slot.x, y: corner.y + slot.y }));
    if (top) boxes.push(this.boxAt(this.#views[top.id].spot));
    // Its corner is the origin of its cards' transforms, though a thick stock leans out past it.
    const { x, y, width, height } = around(boxes);
    return { x: corner.x, y: corner.y, width: x + width - corner.x, height: y + height - corner.y };
  }

  /** @param {string} name */
  #pile(name) {
    return /** @type {HTMLElement} */ (this.#piles.get(name));
  }
}

/** @param {Point} a @param {Point} b */
const isAt = (a, b) => a.x === b.x && a.y === b.y;
