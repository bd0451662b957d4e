// A past game on the real table, with a slider. It is a copy: nothing done here changes the stored game.

import { aria, button, element, named } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { note } from "../ui/notes.js";
import { t } from "../ui/texts.js";

const BEAT_MS = 600;

export class Replay {
  mode = /** @type {const} */ ("replay");
  #slider = element("input");
  #count = element("span", "count");
  #toggle = button("button", () => this.#run(!this.#timer));
  panel = element("div", "bar replay", this.#toggle, this.#slider, this.#count);
  #timer = 0;
  #screen;

  /** @param {import("../game/game.js").Game} game @param {import("../ui/screen.js").Screen} screen */
  constructor(game, screen) {
    this.#screen = screen;
    this.game = game.asPlayed();
    this.game.follow({ ...this.game.line, cursor: 0 });
    Object.assign(this.#slider, { type: "range", max: this.game.line.moves.length, value: 0 });
    this.#slider.oninput = () => {
      this.#run(false);
      this.#goTo(this.#slider.valueAsNumber);
    };
    this.#run(false);
  }

  get title() {
    const { number } = this.game.deal;
    return number ? t("replay.numbered", { number }) : t("replay.title");
  }

  admits() {
    note(t("replay.only_watch"));
    return false;
  }

  /** @param {string} action undo or redo */
  act(action) {
    this.game.act(action);
  }

  dress() {
    const { cursor, moves } = this.game.line;
    this.#slider.value = String(cursor);
    aria(this.#slider, { label: t("replay.slider") });
    aria(this.#slider, { valuetext: t("replay.at", { move: cursor, moves: moves.length }) });
    this.#count.textContent = `${cursor} / ${moves.length}`;
  }

  /** @param {number} cursor */
  #goTo(cursor) {
    this.game.follow({ ...this.game.line, cursor });
    this.#screen.update();
  }

  /** @param {boolean} running */
  #run(running) {
    clearInterval(this.#timer);
    if (running && !this.game.can("redo")) this.#goTo(0);
    const step = () => (this.panel.isConnected && this.game.can("redo") ? this.#screen.play?.redo() : this.#run(false));
    this.#timer = running ? setInterval(step, BEAT_MS) : 0;
    this.#toggle.replaceChildren(icon(running ? "pause" : "play"));
    named(this.#toggle, t(running ? "replay.pause" : "replay.play"));
  }
}
