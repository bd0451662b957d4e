// Taps and holds on the stock. A mouse draws as it is pressed, but a finger only as it lifts: until then it may be
// the start of a pinch or a swipe.

/**
 * @typedef {object} StockGestures
 * @property {() => boolean} tap true if it drew or dealt
 * @property {() => boolean} canHold whether holding it would draw
 * @property {() => boolean} drawOn one more card, unless the last one has a place; true if it drew
 */

// A finger that stays has its card after the first; the next follows after the second, so a slow tap draws just one.
const FIRST_DRAW_MS = 350;
const HOLD_MS = 750;
const REPEAT_MS = 150;

export class StockInput {
  /** Fingers that will draw as they lift. Quick taps of two overlap, and each must count. @type {Set<number>} */
  #waiting = new Set();
  /** The pointer that holds the stock. @type {number | null} */
  #holder = null;
  #timer = 0;
  #gestures;

  /** @param {StockGestures} gestures */
  constructor(gestures) {
    this.#gestures = gestures;
    addEventListener("blur", () => this.cancel());
  }

  /** @param {PointerEvent} event */
  down({ pointerId, pointerType, isPrimary }) {
    const holds = isPrimary && this.#gestures.canHold();
    const drawOn = () => this.#gestures.drawOn() && this.#after(REPEAT_MS, drawOn);
    if (holds) this.#holder = pointerId;
    if (pointerType === "mouse") {
      if (this.#gestures.tap() && holds) this.#after(HOLD_MS, drawOn);
      return;
    }
    this.#waiting.add(pointerId);
    if (!holds) return;
    this.#after(FIRST_DRAW_MS, () => {
      this.#waiting.delete(pointerId);
      if (this.#gestures.tap()) this.#after(HOLD_MS - FIRST_DRAW_MS, drawOn);
    });
  }

  /** It has lifted or slid away, or the browser has taken it. @param {number} pointer @returns {boolean} whether it had yet to draw */
  leave(pointer) {
    if (pointer === this.#holder) this.stopHolding();
    return this.#waiting.delete(pointer);
  }

  stopHolding() {
    clearTimeout(this.#timer);
    this.#holder = null;
  }

  cancel() {
    this.#waiting.clear();
    this.stopHolding();
  }

  /** @param {number} wait @param {() => unknown} run */
  #after(wait, run) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(run, wait);
  }
}
