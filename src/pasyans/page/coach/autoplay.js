// Makes moves for a player who watches, slowly enough to follow, until they touch anything.

import { keepScreenAwake } from "../browser/wake-lock.js";
import { drawsToWaste } from "../core/rules.js";
import { settings } from "../sync/settings.js";
import { isStockMove } from "./plan-steps.js";

const LOOK_MS = 750;
const MS_PER_LETTER = 30;
const RUN_OF_DRAWS_MS = 200;
const RUN_HOME_MS = 450;
// Not `durationFactor()`: with no animation, reading takes just as long.
/** @type {Record<string, number>} */
const PACES = { slow: 1.5, normal: 1, fast: 0.5, off: 0.5 };
const HARMLESS_KEYS = ["Tab", "Shift", "Control", "Alt", "Meta"];

export class Autoplay {
  /** True while it makes a move, by which its own changes are told from anyone else's. */
  moving = false;
  /** @type {AbortController | null} */
  #listening = null;
  #timer = 0;
  #onInterrupt;

  /** @param {() => void} onInterrupt */
  constructor(onInterrupt) {
    this.#onInterrupt = onInterrupt;
  }

  get running() {
    return this.#listening !== null;
  }

  start() {
    this.stop();
    this.#listening = new AbortController();
    keepScreenAwake(this.#listening.signal);
    const options = { capture: true, signal: this.#listening.signal };
    document.addEventListener("pointerdown", (event) => this.#interruptOn(event, ""), options);
    document.addEventListener("keydown", (event) => this.#interruptOn(event, event.key), options);
    // A screen reader's press is a click alone.
    document.addEventListener("click", (event) => this.#interruptOn(event, ""), options);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#listening?.abort();
    this.#listening = null;
  }

  /** @param {import("../play/play.js").Play} play @param {string} move @param {string} [sentence] to be read first */
  queue(play, move, sentence = "") {
    const { line, position } = play.game;
    const last = line.moves[line.cursor - 1] ?? "";
    let wait = LOOK_MS + MS_PER_LETTER * sentence.length;
    if (move === "d" && drawsToWaste(position)) wait = isStockMove(last) ? RUN_OF_DRAWS_MS : wait / 2;
    else if (move.endsWith("f") && last.endsWith("f")) wait = RUN_HOME_MS + (wait - LOOK_MS) / 3;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.moving = true;
      play.makeExactly(move);
      this.moving = false;
    }, wait * PACES[settings.speed]);
  }

  /** @param {Event} event @param {string} key */
  #interruptOn(event, key) {
    const target = /** @type {Element} */ (event.target);
    if (HARMLESS_KEYS.includes(key) || (target.closest?.(".advice") && ["", " ", "Enter"].includes(key))) return;
    // The table makes no move for a press that is prevented.
    if (!key && target.closest?.("#table")) event.preventDefault();
    // People press these to stop a video, so they must not also deal a row or close the review.
    if (key === " " || key === "Escape") {
      event.preventDefault();
      event.stopPropagation();
    }
    this.#onInterrupt();
  }
}
