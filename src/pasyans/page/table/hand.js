// The player's hand: turns presses of a mouse, finger or pen into clicks and drops.

import { targets } from "../game/intent.js";
import { columnsOf } from "../game/rules.js";
import { isSecondClick } from "../ui/slips.js";
import { holds, overlap } from "./geometry.js";

/**
 * @typedef {import("./table.js").Table} Table
 * @typedef {import("../game/intent.js").Grip} Grip
 * @typedef {import("./geometry.js").Point} Point
 * @typedef {object} Gestures
 * @property {() => void} begin comes before a press on anything but the stock, and may change the table
 * @property {(pile: string) => void} choose the stock, or any pile that a key or a screen reader presses
 * @property {(to: string | undefined) => void} bare a press where there is no card
 * @property {() => void} lift a drag begins
 * @property {(grip: Grip | null) => void} point
 * @property {() => boolean} holdsToLook whether a finger that rests on a card only points at it
 * @property {(grip: Grip) => boolean} click true if a card moved
 * @property {(grip: Grip, to: string) => void} drop
 * @typedef {object} Press
 * @property {Table} table
 * @property {number} pointer
 * @property {Grip} grip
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
const LONG_PRESS_MS = 600;
// A click that no pointer made is the echo of one if it comes as soon as this.
const ECHO_MS = 30;
// A pile must take this share of what the card's own place still has, or the card is being put back.
const LEAST_CLAIM = 1 / 3;

export class Hand {
  /** @type {Press | null} */
  #press = null;
  /** The last click, if it moved a card. @type {PointerEvent | null} */
  #lastClick = null;
  /** When a real pointer came down, until its click. @type {number | null} */
  #pressedAt = null;
  #root;
  #gestures;

  /** @param {HTMLElement} root @param {() => Table | null} table @param {Gestures} gestures */
  constructor(root, table, gestures) {
    this.#root = root;
    this.#gestures = gestures;
    root.addEventListener("pointerdown", (event) => this.#down(event, table()));
    root.addEventListener("pointermove", (event) => {
      if (this.#press) this.#move(event);
      else gestures.point(table()?.gripAt(this.#point(event)) ?? null);
    });
    root.addEventListener("pointerleave", () => gestures.point(null));
    root.addEventListener("pointerup", (event) => this.#up(event));
    root.addEventListener("lostpointercapture", (event) => {
      if (event.pointerId === this.#press?.pointer) this.putBack();
    });
    root.addEventListener("contextmenu", (event) => {
      if (this.#press) event.preventDefault();
    });
    root.addEventListener("click", (event) => {
      const { pile } = /** @type {Element} */ (event.target).closest("button")?.dataset ?? {};
      const pressedAt = this.#pressedAt;
      this.#pressedAt = null;
      const byPointer = pressedAt !== null && (event.detail > 0 || event.timeStamp - pressedAt < ECHO_MS);
      if (pile && !byPointer) gestures.choose(pile);
    });
  }

  /** Lets go, for a table that is about to change under the hand. */
  release() {
    const press = this.#press;
    this.#press = null;
    press?.table.mark("target", []);
    press?.table.mark("aimed", []);
    return press?.table;
  }

  putBack() {
    this.#lastClick = null;
    const table = this.release();
    table?.show(table.position, "move");
  }

  /** @param {PointerEvent} event @param {Table | null} table */
  #down(event, table) {
    // A real pointer hits a card or the bed that covers a pile. Only a screen reader presses the pile itself.
    this.#pressedAt = /** @type {Element} */ (event.target).matches(".pile") ? null : event.timeStamp;
    if (!table || event.button !== 0 || this.#pressedAt === null) return;
    const start = this.#point(event);
    const grip = table.gripAt(start);
    table.showKeys(false);
    // The stock answers the press itself: quick taps of two fingers overlap, and each must count.
    if (grip?.pile === "stock") return this.#gestures.choose("stock");
    if (this.#press) return;
    const reachedFor = grip && table.spritesOf(grip)[0];
    this.#gestures.begin();
    if (!grip)
      return this.#gestures.bare(["f", ...columnsOf(table.position)].find((to) => holds(table.zone(to), start)));
    // It may have been on its way home, or about to be covered.
    const found = table.gripAt(start);
    if (!found || table.spritesOf(found)[0] !== reachedFor || found.pile !== grip.pile) return;
    this.#gestures.point(grip);
    const lifts = table.position.piles[grip.pile][grip.index].up;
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

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (event.pointerId !== press?.pointer) return;
    const point = this.#point(event);
    press.farthest = Math.max(press.farthest, distance(point, press.start));
    if (press.farthest < STEADY || !press.sprites.length) return;
    if (press.farthest > SHAKY) this.#gestures.lift();
    for (const sprite of press.sprites) sprite.hold(carried(sprite.spot, press.start, point));
    const aim = bestZone(press, point, press.targets);
    const piles = press.targets.map((target) => target.pile);
    press.table.mark("target", piles);
    press.table.mark("aimed", aim ? [aim.pile] : []);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (event.pointerId !== press?.pointer) return;
    this.#move(event);
    const { table, grip, farthest } = press;
    const point = this.#point(event);
    const earlier = this.#lastClick;
    this.#lastClick = null;
    this.release();

    const isNear = farthest <= Math.max(1.5 * SHAKY, table.frame.width / 4);
    const isTap = farthest <= SHAKY || (isNear && event.timeStamp - press.time < TAP_MS);
    const isLook =
      event.pointerType !== "mouse" && event.timeStamp - press.time > LONG_PRESS_MS && this.#gestures.holdsToLook();
    const legal = !isTap && bestZone(press, point, press.targets);
    if (legal) this.#gestures.drop(grip, legal.to);
    else if (!isNear) {
      const others = ["f", ...columnsOf(table.position)].map((to) => ({ to }));
      const refusing = bestZone(press, point, others);
      if (refusing && refusing.to !== grip.pile) this.#gestures.drop(grip, refusing.to);
    } else if (isSecondClick(earlier, event)) this.#lastClick = earlier;
    else if (!isLook && this.#gestures.click(grip)) this.#lastClick = event;
    if (press.sprites.some((sprite) => sprite.held)) table.show(table.position, "move");
  }

  /** @param {PointerEvent} event @returns {Point} */
  #point(event) {
    const { left, top } = this.#root.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }
}

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** The card keeps its grip point. @param {Point} spot @param {Point} start @param {Point} point */
const carried = (spot, start, point) => ({ ...spot, x: spot.x + point.x - start.x, y: spot.y + point.y - start.y });

/**
 * The candidate that the held card overlaps most, if it overlaps any.
 * @template {{to: string}} Candidate
 * @param {Press} press @param {Point} point @param {Candidate[]} candidates @returns {Candidate | undefined}
 */
function bestZone({ table, sprites, start }, point, candidates) {
  if (!sprites.length) return undefined;
  const card = table.boxAt(carried(sprites[0].spot, start, point));
  const own = overlap(card, table.boxAt(sprites[0].spot));
  const areas = candidates.map(({ to }) => overlap(card, table.zone(to)));
  const most = Math.max(...areas);
  return most > LEAST_CLAIM * own ? candidates[areas.indexOf(most)] : undefined;
}
