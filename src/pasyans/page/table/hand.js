// The player's hand: turns presses of a mouse, finger or pen into clicks and drops.

import { targets } from "../game/intent.js";
import { columnsOf, isColumn } from "../game/rules.js";
import { isSecondClick } from "../ui/slips.js";
import { holds, overlap } from "./geometry.js";
import { StockInput } from "./stock-input.js";

/**
 * @typedef {import("./table.js").Table} Table
 * @typedef {import("../game/intent.js").Grip} Grip
 * @typedef {import("./geometry.js").Point} Point
 * @typedef {object} Gestures
 * @property {() => void} begin comes before a press on anything but the stock, and may change the table
 * @property {(pile: string) => void} choose a pile that a key or a screen reader presses
 * @property {import("./stock-input.js").StockGestures} stock
 * @property {(draws: number | null) => boolean} seen a tile, by the draws that reach it; null if it lies face down
 * @property {(to: string | undefined) => void} bare a tap where there is no card
 * @property {() => void} lift a drag begins
 * @property {(grip: Grip | null) => void} point
 * @property {(grip: Grip) => boolean} click true if a card moved
 * @property {(grip: Grip | null) => void} rightClick
 * @property {(grip: Grip, to: string) => void} drop
 * @typedef {object} Press
 * @property {Table} table
 * @property {number} pointer
 * @property {Grip | null} grip
 * @property {Point} start
 * @property {number} time of its start
 * @property {number} farthest from the start
 * @property {import("./sprite.js").Sprite[]} sprites those that follow the pointer
 * @property {{to: string, pile: string}[]} targets
 */

// In pixels: a press that strays less than this has not begun to drag, or is a click whatever it overlaps.
const STEADY = 3;
const SHAKY = 12;
// A press as brief as this may stray further, and still be a click.
const TAP_MS = 250;
// A finger that rests longer is no tap.
const LONG_PRESS_MS = 700;
// A click that no pointer made is the echo of one if it comes as soon as this.
const ECHO_MS = 30;
// To take a dropped card, a pile must have these shares of the card, and of what any other pile has of it.
const LEAST_OF_CARD = 0.12;
const LEAST_OF_RIVAL = 0.4;

export class Hand {
  /** @type {Press | null} */
  #press = null;
  /** The last click, if it moved a card. @type {MouseEvent | null} */
  #lastClick = null;
  /** When a real pointer came down, until its click. @type {number | null} */
  #pressedAt = null;
  /** Where each pointer on the stock came down. @type {Map<number, Point>} */
  #onStock = new Map();
  #stock;
  #root;
  #gestures;

  /** @param {HTMLElement} root @param {() => Table | null} table @param {Gestures} gestures */
  constructor(root, table, gestures) {
    this.#root = root;
    this.#gestures = gestures;
    this.#stock = new StockInput(gestures.stock);
    // A second finger anywhere makes a pinch of it, or at least no drag and no hold.
    addEventListener("pointerdown", (event) => event.isPrimary || this.#secondFinger(), true);
    root.addEventListener("pointerdown", (event) => this.#down(event, table()));
    root.addEventListener("pointermove", (event) => {
      this.#slideOnStock(event, table());
      if (this.#press) this.#move(event);
      else gestures.point(table()?.gripAt(this.#point(event)) ?? null);
    });
    root.addEventListener("pointerleave", () => gestures.point(null));
    root.addEventListener("pointerup", (event) => {
      this.#slideOnStock(event, table());
      if (this.#onStock.delete(event.pointerId)) this.#stock.up(event.pointerId);
      else this.#up(event);
    });
    for (const type of /** @type {const} */ (["pointercancel", "lostpointercapture"])) {
      root.addEventListener(type, ({ pointerId }) => {
        if (this.#onStock.delete(pointerId)) this.#stock.leave(pointerId);
        if (pointerId === this.#press?.pointer) this.putBack();
      });
    }
    // A right click is heard as a press. A long touch asks for this menu too, and must move nothing.
    root.addEventListener("contextmenu", (event) => event.preventDefault());
    root.addEventListener("click", (event) => this.#click(event, table()));
  }

  /** Lets go of everything, for a table that is about to be drawn anew. */
  release() {
    this.#onStock.clear();
    this.#stock.cancel();
    this.#letGo();
  }

  putBack() {
    this.#lastClick = null;
    const table = this.#letGo();
    table?.show(table.position, "move");
  }

  #letGo() {
    const press = this.#press;
    this.#press = null;
    press?.table.mark("target", []);
    press?.table.mark("aimed", []);
    return press?.table;
  }

  #secondFinger() {
    this.#stock.stopHolding();
    if (this.#press) this.putBack();
  }

  /** @param {PointerEvent} event @param {Table | null} table */
  #down(event, table) {
    const target = /** @type {Element} */ (event.target);
    // A real pointer hits a card or the bed that covers a pile. Only a screen reader presses the pile itself.
    this.#pressedAt = target.matches(".pile") ? null : event.timeStamp;
    if (!table || this.#pressedAt === null) return;
    const start = this.#point(event);
    const grip = table.gripAt(start);
    table.showKeys(false);
    // On a Mac, Ctrl makes a right click.
    if (event.pointerType === "mouse" && (event.button === 2 || event.ctrlKey)) {
      this.#gestures.begin();
      return this.#gestures.rightClick(table.gripAt(start));
    }
    if (event.button !== 0 || target.closest("#seen")) return;
    if (grip?.pile === "stock") {
      this.#onStock.set(event.pointerId, start);
      this.#root.setPointerCapture(event.pointerId);
      return this.#stock.down(event);
    }
    if (this.#press || !event.isPrimary) return;
    const reachedFor = grip && table.spritesOf(grip)[0];
    this.#gestures.begin();
    // It may have been on its way home, or about to be covered.
    const found = grip && table.gripAt(start);
    if (grip && (!found || table.spritesOf(found)[0] !== reachedFor || found.pile !== grip.pile)) return;
    this.#gestures.point(grip);
    const cards = grip ? table.position.piles[grip.pile].slice(grip.index) : [];
    const lifts = grip && cards[0].up && (isColumn(grip.pile) || cards.length === 1);
    this.#press = {
      table,
      pointer: event.pointerId,
      grip,
      start,
      time: event.timeStamp,
      farthest: 0,
      sprites: lifts ? table.spritesOf(grip) : [],
      targets: lifts ? targets(table.position, grip) : [],
    };
    this.#root.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event @param {Table | null} table */
  #slideOnStock(event, table) {
    const start = this.#onStock.get(event.pointerId);
    if (start && table && distance(start, this.#point(event)) > reach(table)) this.#stock.leave(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (event.pointerId !== press?.pointer) return;
    const point = this.#point(event);
    press.farthest = Math.max(press.farthest, distance(point, press.start));
    if (press.farthest < STEADY || !press.sprites.length) return;
    if (press.farthest > SHAKY) this.#gestures.lift();
    for (const sprite of press.sprites) sprite.hold(carried(sprite.spot, press.start, point));
    const aim = landing(press, point);
    const piles = press.targets.map((target) => target.pile);
    press.table.mark("target", piles);
    press.table.mark("aimed", aim?.pile ? [aim.pile] : []);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (event.pointerId !== press?.pointer) return;
    this.#move(event);
    const { table, grip, farthest, start } = press;
    const earlier = this.#lastClick;
    this.#lastClick = null;
    this.#letGo();

    const isNear = farthest <= reach(table);
    const isTap = farthest <= SHAKY || (isNear && event.timeStamp - press.time < TAP_MS);
    const isLook = event.pointerType !== "mouse" && event.timeStamp - press.time > LONG_PRESS_MS;
    const aim = isTap ? undefined : landing(press, this.#point(event));
    if (!grip) {
      const to = ["f", ...columnsOf(table.position)].find((name) => holds(table.zone(name), start));
      if (isNear && !isLook) this.#gestures.bare(to);
    } else if (aim && (aim.pile || !isNear)) this.#gestures.drop(grip, aim.to);
    // A card that would not lift says why.
    else if (!isNear && !press.sprites.length) this.#gestures.drop(grip, "f");
    else if (isNear && isSecondClick(earlier, event)) this.#lastClick = earlier;
    else if (isNear && !isLook && this.#gestures.click(grip)) this.#lastClick = event;
    if (press.sprites.some((sprite) => sprite.held)) table.show(table.position, "move");
  }

  /** @param {MouseEvent} event @param {Table | null} table */
  #click(event, table) {
    const target = /** @type {Element} */ (event.target);
    const { pile, draws } = target.closest("button")?.dataset ?? {};
    const pressedAt = this.#pressedAt;
    this.#pressedAt = null;
    const byPointer = pressedAt !== null && (event.detail > 0 || event.timeStamp - pressedAt < ECHO_MS);
    if (pile && !byPointer) this.#gestures.choose(pile);
    if (!target.closest(".tile") || (byPointer && isSecondClick(this.#lastClick, event))) return;
    if (!this.#gestures.seen(draws ? Number(draws) : null)) return;
    if (byPointer) this.#lastClick = event;
    else table?.focus("waste");
  }

  /** @param {PointerEvent} event @returns {Point} */
  #point(event) {
    const { left, top } = this.#root.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }
}

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** How far an unsteady tap may stray. @param {Table} table */
const reach = (table) => Math.max(1.5 * SHAKY, table.frame.width / 4);

/** The card keeps its grip point. @param {Point} spot @param {Point} start @param {Point} point */
const carried = (spot, start, point) => ({ ...spot, x: spot.x + point.x - start.x, y: spot.y + point.y - start.y });

/**
 * Where the held card would land: on a pile that takes it, if enough of it is there, or else on the one that it covers
 * most, which will refuse it. With neither, it is being put back.
 * @param {Press} press @param {Point} point @returns {{to: string, pile?: string} | undefined}
 */
function landing({ table, grip, sprites, start, targets }, point) {
  if (!sprites.length) return undefined;
  const card = table.boxAt(carried(sprites[0].spot, start, point));
  const own = overlap(card, table.boxAt(sprites[0].spot));
  const places = ["f", ...columnsOf(table.position), "stock", ...(table.position.piles.waste ? ["waste"] : [])]
    .filter((to) => to !== grip?.pile)
    .map((to) => ({ to, pile: targets.find((target) => target.to === to)?.pile, area: overlap(card, table.zone(to)) }))
    .filter(({ area }) => area > Math.max(LEAST_OF_CARD * card.width * card.height, LEAST_OF_RIVAL * own))
    .sort((a, b) => b.area - a.area);
  return places.find(({ pile, area }) => pile && area >= LEAST_OF_RIVAL * places[0].area) ?? places[0];
}
