// One card on the screen: its face, its place, and its flights.

import { cardFace, squeezeIndex } from "../art/deck.js";
import { element } from "../browser/dom.js";
import { durationFactor } from "../widgets/theme.js";

/** @import { Print } from "../art/deck.js" */
/** @import { Point } from "../core/layout.js" */

/**
 * @typedef {object} Flight
 * @property {number} [delay]
 * @property {Point} [via] where it stops on the way
 * @property {number} [rest] how long it stops there
 * @property {number} [layer] with none, it slides within its pile
 * @property {number} [waitingLayer] until it sets off for its spot
 */

const FLIGHT_MS = 230;
const FLIP_MS = 200;
const HELD_LAYER = 500;
const EASING = "cubic-bezier(0.25, 0.7, 0.3, 1)";

export class CardView {
  #back = element("div", "back");
  #face = element("div", "face");
  element = element("div", "card", this.#back, this.#face);
  pile = "";
  index = 0;
  up = false;
  /** Where it lies, or will land. All points are on the table. @type {Point} */
  spot = { x: 0, y: 0 };
  /** Its pile's corner, to which its transform is relative. @type {Point} */
  #origin = { x: 0, y: 0 };
  /** Where the player holds it. @type {Point | null} */
  #held = null;
  /** @type {Animation | null} */
  #flight = null;
  /** @type {Animation | null} */
  #waiting = null;
  /** @type {Animation[]} */
  #flip = [];
  /** The card that it lies on, but does not cover while it is in the air. @type {Element | null} */
  #uncovered = null;
  #printed = "";
  #strip = Number.POSITIVE_INFINITY;

  get held() {
    return this.#held !== null;
  }

  /** Where it is seen at this moment. @returns {Point} */
  get seenAt() {
    if (this.#flight?.playState !== "running") return this.#held ?? this.spot;
    const { a, e, f } = new DOMMatrix(getComputedStyle(this.element).transform);
    return { x: this.#origin.x + e, y: this.#origin.y + f, scale: a };
  }

  /**
   * A face-down card has no face in the document, once it has turned.
   * @param {string | null} face @param {Print} print @param {number} [delay] of the flip; with none it turns at once
   */
  turn(face, print, delay) {
    const printed = face ? `${face} ${print.style} ${print.russian} ${print.ratio}` : "";
    if (printed === this.#printed) return;
    const flips = delay !== undefined && this.up !== (face !== null) && durationFactor() > 0;
    this.#printed = printed;
    this.#strip = Number.POSITIVE_INFINITY;
    this.up = face !== null;
    this.element.classList.toggle("up", this.up);
    this.#endFlip();
    if (face || !flips) this.#face.replaceChildren(face ? cardFace(face, print) : "");
    if (!flips) return;

    /** @param {HTMLElement} side @param {number[]} widths */
    const animate = (side, widths) =>
      side.animate(
        { transform: widths.map((width) => `scaleX(${width})`) },
        { duration: FLIP_MS * durationFactor(), delay: delay * durationFactor(), fill: "both" },
      );
    const [leaving, coming] = face ? [this.#back, this.#face] : [this.#face, this.#back];
    this.#flip = [animate(leaving, [1, 0, 0]), animate(coming, [0, 0, 1])];
    this.element.classList.add("turning");
  }

  /** @param {string} pile @param {number} index @param {Element | null} below the element that it follows */
  joinPile(pile, index, below) {
    if (pile !== this.pile || index !== this.index) below?.after(this.element);
    this.pile = pile;
    this.index = index;
  }

  /** @param {Record<string, boolean>} classes */
  setClasses(classes) {
    for (const name in classes) this.element.classList.toggle(name, classes[name]);
  }

  /** The attributes by which programs find it. @param {string | false} card its `data-card`; false removes them all */
  setHooks(card) {
    const { dataset } = this.element;
    for (const [name, value] of Object.entries({ card, in: this.pile, index: this.index })) {
      if (!card) delete dataset[name];
      else if (dataset[name] !== String(value)) dataset[name] = String(value);
    }
  }

  /** Its flight and its flip, for the table to wait for. */
  get motions() {
    return this.#flight ? [this.#flight, ...this.#flip] : this.#flip;
  }

  /** Tidies up after them, if they are over. The table does it for all its cards at once: each time costs a repaint. */
  rest() {
    if (this.#flight?.playState === "finished") this.#land();
    if (this.#flip[0]?.playState !== "finished") return;
    this.#endFlip();
    if (!this.up) this.#face.replaceChildren();
  }

  /** Keeps its rank and suit within what the next card leaves bare. @param {Print} print @param {number} strip in hundredths of its width */
  uncover(print, strip) {
    if (strip === this.#strip || !this.up) return;
    this.#strip = strip;
    squeezeIndex(this.#face, print, strip);
  }

  /** @param {Point} origin @param {Point} spot */
  place(origin, spot) {
    this.#land();
    this.#origin = origin;
    this.spot = spot;
    this.element.style.transform = this.#transform(spot);
  }

  /** Shows it arriving at its spot. @param {Point} from @param {Flight} flight */
  fly(from, { delay = 0, via, rest = 0, layer, waitingLayer }) {
    if (!durationFactor()) return;
    const duration = via ? 2 * FLIGHT_MS + rest : FLIGHT_MS;
    /** @param {Point} point @param {number} time */
    const frame = (point, time) => ({ transform: this.#transform(point), offset: time / duration, easing: EASING });
    const stop = via ? [frame(via, FLIGHT_MS), frame(via, FLIGHT_MS + rest)] : [];
    const frames = [frame(from, 0), ...stop, frame(this.spot, duration)];
    // It holds its last frame until `rest`, or each landing would make the browser sort its layers anew.
    this.#flight = this.element.animate(frames, {
      duration: duration * durationFactor(),
      delay: delay * durationFactor(),
      fill: "both",
    });
    if (layer !== undefined) this.#raise("flying", layer + 1);
    if (waitingLayer === undefined) return;
    this.#waiting = this.element.animate(
      { zIndex: [waitingLayer + 1, waitingLayer + 1] },
      (delay + duration - FLIGHT_MS) * durationFactor(),
    );
  }

  /** @param {Point} point */
  hold(point) {
    if (!this.#held) {
      this.#land();
      this.#raise("held", HELD_LAYER + this.index);
    }
    this.#held = point;
    this.element.style.transform = this.#transform(point);
  }

  /** Shows that it has nowhere to go. */
  shake() {
    if (durationFactor()) this.#face.animate({ translate: ["0", "-5%", "5%", "-3%", "2%", "0"] }, 280);
  }

  /** @param {string} state @param {number} layer */
  #raise(state, layer) {
    this.element.classList.add(state);
    this.#uncovered = this.element.previousElementSibling;
    this.#uncovered?.classList.add("uncovered");
    this.element.style.zIndex = String(layer);
  }

  #endFlip() {
    for (const animation of this.#flip.splice(0)) animation.cancel();
    this.element.classList.remove("turning");
  }

  #land() {
    this.#flight?.cancel();
    this.#waiting?.cancel();
    this.#uncovered?.classList.remove("uncovered");
    this.#flight = this.#waiting = this.#held = this.#uncovered = null;
    this.element.classList.remove("flying", "held");
    this.element.style.zIndex = "";
  }

  /** @param {Point} point */
  #transform({ x, y, scale = 1 }) {
    return `translate(${x - this.#origin.x}px, ${y - this.#origin.y}px) scale(${scale})`;
  }
}
