// The button that plays a game's moves one after another, and pauses them.

import { byId, element } from "../browser/dom.js";
import { keepScreenAwake } from "../browser/wake-lock.js";
import { t } from "../texts/texts.js";
import { icon } from "../widgets/icons.js";

const MOVE_MS = 600;

export class Playback {
  /** True while it makes a move, by which its own steps are told from the player's. */
  moving = false;
  #button = byId("playback");
  /** @type {AbortController | null} */
  #playing = null;
  #game;
  #screen;

  /** @param {import("../core/game.js").Game} game @param {import("../play/activity.js").Screen} screen which has it on the table */
  constructor(game, screen) {
    this.#game = game;
    this.#screen = screen;
    this.#button.onclick = () => this.#toggle();
  }

  get running() {
    return this.#playing !== null;
  }

  pause() {
    this.#playing?.abort();
    this.#playing = null;
  }

  show() {
    const name = this.running ? "pause" : "play";
    const label = t(`replay.${name}`);
    if (this.#button.textContent !== label) this.#button.replaceChildren(icon(name), element("span", "", label));
  }

  #toggle() {
    if (this.running) this.pause();
    else this.#start();
    this.#screen.update();
  }

  #start() {
    if (!this.#game.can("redo")) this.#game.follow({ ...this.#game.line, cursor: 0 });
    const timer = setInterval(() => this.#step(), MOVE_MS);
    this.#playing = new AbortController();
    this.#playing.signal.addEventListener("abort", () => clearInterval(timer));
    keepScreenAwake(this.#playing.signal);
  }

  #step() {
    if (this.#game.undone === 1) this.pause();
    this.moving = true;
    this.#screen.play?.redo();
    this.moving = false;
  }
}
