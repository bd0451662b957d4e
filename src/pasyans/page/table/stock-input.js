// Taps and holds on the stock. A mouse draws as it is pressed, but a finger only as it lifts: until then it may be
// the start of a pinch or a swipe.

/** @import { Point } from "../core/layout.js" */

/**
 * @typedef {{start: Point, time: number, waits: boolean}} StockPress `waits` while it is a finger that will draw as it lifts
 * @typedef {object} StockGestures
 * @property {() => boolean} tap true if it drew or dealt
 * @property {() => boolean} canHold whether holding it would draw
 * @property {() => boolean} drawAnother one more card, unless the last one has a place; true if it drew
 */

// A resting finger draws one card after FIRST_DRAW_MS, and more only after HOLD_MS, so a slow tap draws just one.
const FIRST_DRAW_MS = 350;
const HOLD_MS = 750;
const REPEAT_MS = 150;

export class StockInput {
  /** By pointer. Quick taps of two fingers overlap, and each must count. @type {Map<number, StockPress>} */
  #presses = new Map();
  /** The pointer that holds the stock. @type {number | null} */
  #holder = null;
  #timer = 0;
  #gestures;

  /** @param {StockGestures} gestures */
  constructor(gestures) {
    this.#gestures = gestures;
    addEventListener("blur", () => this.cancel());
  }

  get isPressed() {
    return this.#presses.size > 0;
  }

  /** @param {number} pointer */
  startOf(pointer) {
    return this.#presses.get(pointer)?.start;
  }

  /** @param {PointerEvent} event @param {Point} start */
  down({ pointerId, pointerType, isPrimary, timeStamp }, start) {
    const press = { start, time: timeStamp, waits: pointerType !== "mouse" };
    this.#presses.set(pointerId, press);
    const holds = isPrimary && this.#gestures.canHold();
    const drawAnother = () => this.#gestures.drawAnother() && this.#after(REPEAT_MS, drawAnother);
    if (holds) this.#holder = pointerId;
    if (pointerType === "mouse") {
      if (this.#gestures.tap() && holds) this.#after(HOLD_MS, drawAnother);
      return;
    }
    if (!holds) return;
    this.#after(FIRST_DRAW_MS, () => {
      press.waits = false;
      if (this.#gestures.tap()) this.#after(HOLD_MS - FIRST_DRAW_MS, drawAnother);
    });
  }

  /** A pointer that has strayed too far draws no more. @param {number} pointer */
  slideAway(pointer) {
    if (pointer === this.#holder) this.stopHolding();
    const press = this.#presses.get(pointer);
    if (press) press.waits = false;
  }

  /** It has lifted, or the browser has taken it. @param {number} pointer @returns {StockPress | undefined} if it was on the stock */
  leave(pointer) {
    if (pointer === this.#holder) this.stopHolding();
    const press = this.#presses.get(pointer);
    this.#presses.delete(pointer);
    return press;
  }

  stopHolding() {
    clearTimeout(this.#timer);
    this.#holder = null;
  }

  cancel() {
    this.#presses.clear();
    this.stopHolding();
  }

  /** @param {number} wait @param {() => unknown} run */
  #after(wait, run) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(run, wait);
  }
}
