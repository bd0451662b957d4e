// Draws a position, and answers what lies where. It knows no rule of play.

import { suitIcon } from "../../art/deck.js";
import { FOUNDATIONS, isColumn, isHome, SUITS } from "../game/rules.js";
import { element, icon, placeAt } from "../ui/dom.js";
import { language, t } from "../ui/texts.js";
import { flightOf, openingDeal } from "./choreography.js";
import { around, arrange, holds, homeOffset, isCompact, spread } from "./geometry.js";
import { Sprite } from "./sprite.js";
import { describeStock } from "./stock.js";

/**
 * @typedef {import("../game/rules.js").Position} Position
 * @typedef {import("../game/intent.js").Grip} Grip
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
  /** By card id. @type {Sprite[]} */
  #sprites = [];
  #caption = element("p", "caption");
  #root;
  #frame;
  position;

  /** @param {HTMLElement} root @param {Position} position @param {Motion} motion */
  constructor(root, position, motion) {
    this.#root = root;
    this.position = position;
    for (const [name, cards] of Object.entries(position.piles)) {
      this.#piles.set(name, pileElement(name, position.deal.game));
      for (const card of cards) this.#sprites[card.id] = new Sprite();
    }
    root.replaceChildren(...this.#piles.values(), this.#caption);
    this.#frame = this.#measure();
    this.show(position, motion);
  }

  get cardSize() {
    return { width: this.#frame.width, height: this.#frame.height };
  }

  /** After the window or the language has changed. */
  redraw() {
    this.#frame = this.#measure();
    this.show(this.position, "still");
  }

  /** @param {Position} position @param {Motion} motion @param {Position} [midway] the table before a suit leaves it */
  show(position, motion, midway) {
    this.position = position;
    const spots = this.#spots(position);
    const stops = midway && this.#spots(midway);
    const print = { compact: isCompact(this.#frame), russian: language() === "ru" };
    // Every read comes before any write, so that the browser works out styles once.
    const changes = Object.entries(position.piles).flatMap(([to, cards]) =>
      cards.map((card, index) => {
        const sprite = this.#sprites[card.id];
        const moved = motion === "still" || sprite.pile !== to || sprite.held || !isAt(sprite.spot, spots[card.id]);
        const start = moved ? sprite.seenAt : sprite.spot;
        return { card, sprite, index, to, from: sprite.pile, fromIndex: sprite.index, moved, start };
      }),
    );
    const dealt = motion === "deal" ? changes.filter(({ to }) => isColumn(to)) : [];
    const dealing = openingDeal(dealt);

    for (const change of changes) {
      const { card, sprite, index, from, to, moved, start } = change;
      /** @type {import("./sprite.js").Flight | undefined} */
      let flight = dealing[dealt.indexOf(change)];
      if (motion === "move")
        flight = sprite.held && from === to ? { layer: index } : flightOf(change, stops?.[card.id]);
      sprite.turn(card.up ? card.face : null, print, flight && (flight.delay ?? 0));
      this.#file(sprite, to, index, spots);
      if (moved) sprite.place(this.#frame.piles[to], spots[card.id]);
      if (moved && flight) sprite.fly(motion === "deal" ? this.#frame.piles.stock : start, flight);
    }
    for (const [name, pile] of this.#piles) placeAt(pile, this.#extent(name));
    describeStock(position, this.#pile("stock"), this.#caption);
  }

  /** The stock, or the card under a point. Cards in flight count as landed. @param {Point} point @returns {Grip | null} */
  gripAt(point) {
    if (holds(this.#extent("stock"), point, FINGER_MARGIN)) return { pile: "stock", index: 0 };
    for (const [pile, cards] of Object.entries(this.position.piles)) {
      const index = cards.findLastIndex((card) => holds({ ...this.#sprites[card.id].spot, ...this.cardSize }, point));
      if (index >= 0 && (isColumn(pile) || index === cards.length - 1)) return { pile, index };
    }
    return null;
  }

  /** @param {Grip} grip */
  spritesOf({ pile, index }) {
    return this.position.piles[pile].slice(index).map((card) => this.#sprites[card.id]);
  }

  /** Where a drop counts for a column, or for "f", the foundations as a whole. @param {string} to @returns {Box} */
  zone(to) {
    if (to === "f") return around([...this.#piles.keys()].filter(isHome).map((name) => this.#extent(name)));
    const box = this.#extent(to);
    return { ...box, height: Math.min(box.height + this.#frame.height, this.#frame.floor - box.y) };
  }

  /** Gives these piles, and no others, a mark. @param {"target" | "aimed" | "blamed"} mark @param {string[]} names */
  mark(mark, names) {
    for (const [name, pile] of this.#piles) pile.classList.toggle(mark, names.includes(name));
  }

  #measure() {
    const frame = arrange(this.position.deal.game, { width: this.#root.clientWidth, height: this.#root.clientHeight });
    this.#root.style.setProperty("--card", `${frame.width}px`);
    this.#root.classList.toggle("upright", frame.upright);
    // Notes keep clear of a stock that lies at the bottom.
    document.body.style.setProperty("--floor", `${this.#root.clientHeight - frame.floor}px`);
    placeAt(this.#caption, frame.caption);
    for (const [name, pile] of this.#piles) pile.ariaLabel = pileLabel(name);
    this.#piles
      .get("home")
      ?.querySelectorAll(".slot")
      .forEach((slot, suit) => {
        placeAt(/** @type {HTMLElement} */ (slot), homeOffset(frame, suit));
      });
    return frame;
  }

  /** @param {Position} position @returns {Point[]} by card id, on whole device pixels so that faces stay sharp */
  #spots(position) {
    /** @type {Point[]} */
    const spots = [];
    const snap = (/** @type {number} */ length) => Math.round(length * devicePixelRatio) / devicePixelRatio;
    for (const [name, cards] of Object.entries(position.piles)) {
      const corner = this.#frame.piles[name];
      spread(this.#frame, name, cards).forEach(({ x, y }, index) => {
        spots[cards[index].id] = { x: corner.x + snap(x), y: corner.y + snap(y) };
      });
    }
    return spots;
  }

  /** Puts a card's element in its pile, with the page hooks. @param {Sprite} sprite @param {string} pile @param {number} index @param {Point[]} spots */
  #file(sprite, pile, index, spots) {
    const cards = this.position.piles[pile];
    const { element: node } = sprite;
    if (sprite.pile !== pile || sprite.index !== index) {
      const below = index ? this.#sprites[cards[index - 1].id].element : this.#pile(pile).firstElementChild;
      below?.after(node);
      Object.assign(sprite, { pile, index });
    }
    const hiddenBy = (/** @type {number} */ depth) =>
      index + depth < cards.length && isAt(spots[cards[index + depth].id], spots[cards[index].id]);
    node.classList.toggle("covered", hiddenBy(1));
    node.classList.toggle("buried", hiddenBy(PAINTED_DEPTH));

    const hooked =
      isColumn(pile) || (pile !== "stock" && (pile === "home" ? !hiddenBy(1) : index === cards.length - 1));
    const hooks = { card: sprite.up ? cards[index].face : "??", in: pile, index: String(index) };
    for (const [name, value] of Object.entries(hooks)) {
      if (!hooked) delete node.dataset[name];
      else if (node.dataset[name] !== value) node.dataset[name] = value;
    }
  }

  /** The box that a pile and its cards cover. @param {string} name @returns {Box} */
  #extent(name) {
    const corner = this.#frame.piles[name];
    const top = this.position.piles[name].at(-1);
    const reach = name === "home" ? homeOffset(this.#frame, SUITS.length - 1) : { x: 0, y: 0 };
    const last = top ? this.#sprites[top.id].spot : corner;
    const { width, height } = this.cardSize;
    return {
      ...corner,
      width: width + Math.max(reach.x, last.x - corner.x),
      height: height + Math.max(reach.y, last.y - corner.y),
    };
  }

  /** @param {string} name */
  #pile(name) {
    return /** @type {HTMLElement} */ (this.#piles.get(name));
  }
}

/** @param {Point} a @param {Point} b */
const isAt = (a, b) => a.x === b.x && a.y === b.y;

/** @param {string} name @param {import("../game/rules.js").Kind} kind */
function pileElement(name, kind) {
  const slots = Array.from({ length: name === "home" ? SUITS.length : 1 }, () => element("div", "slot"));
  if (FOUNDATIONS.includes(name)) slots[0].innerHTML = suitIcon(SUITS[FOUNDATIONS.indexOf(name) >> 1]);
  if (name === "stock") slots[0].append(icon("redeal"), icon("spent"));
  if (isColumn(name) && kind === "harp") slots[0].append(icon("crown"));
  const pile = element(name === "stock" ? "button" : "div", "pile", element("div", "bed", ...slots));
  if (name !== "stock") pile.role = "group";
  pile.dataset.pile = name;
  return pile;
}

/** @param {string} name */
function pileLabel(name) {
  if (isColumn(name)) return t("pile.column", { number: name });
  return FOUNDATIONS.includes(name) ? t("pile.foundation", { number: name[1] }) : t(`pile.${name}`);
}
