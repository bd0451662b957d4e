// The live answer to "Can I still win?", in the header, for a player who has turned it on.

import { announceAlso } from "../play/speech.js";
import { byId, element } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t } from "../ui/texts.js";
import { Inquiry } from "./inquiry.js";
import { verdictsOf } from "./verdicts.js";

/** @typedef {import("../sync/sitting.js").Sitting} Sitting */

// Someone running through the stock needs no search for each card.
const PAUSE_MS = 300;
const RETRY_SECONDS = 5;

export class Indicator {
  #badge = byId("outlook");
  #inquiry = new Inquiry(() => this.#hear());
  /** @type {Sitting | null} */
  #sitting = null;
  /** @type {object | undefined} */
  #position;
  /** Whether the solver has had its say on this position. */
  #answered = false;
  #timer = 0;
  #said = "";

  /** @param {Sitting | null} sitting null puts it away @param {boolean} mayAsk false while the player waits for another answer */
  follow(sitting, mayAsk) {
    const moved = sitting?.game.position !== this.#position;
    if (moved) this.#answered = false;
    if (moved || !mayAsk) {
      clearTimeout(this.#timer);
      this.#timer = 0;
      this.#inquiry.drop();
    }
    this.#sitting = sitting;
    this.#position = sitting?.game.position;
    if (sitting && mayAsk && !this.#timer && this.#state(sitting) === "busy")
      this.#timer = setTimeout(() => this.#ask(sitting), PAUSE_MS);
    this.#draw();
  }

  /** @param {Sitting} sitting */
  #ask(sitting) {
    const moves = sitting.game.made;
    this.#inquiry.ask("verdict", sitting, moves, (answer) => {
      verdictsOf(sitting).learn(moves, answer);
      this.#answered = true;
    });
  }

  /** Nobody pressed anything for this answer, so nobody should have to press for it again. */
  #hear() {
    const { hindrance, problem } = this.#inquiry;
    const sitting = this.#sitting;
    if (hindrance && sitting) {
      const seconds = Number(problem?.details?.seconds ?? RETRY_SECONDS);
      this.#timer = setTimeout(() => this.#ask(sitting), 1000 * seconds);
    }
    this.#draw();
  }

  /** @param {Sitting} sitting */
  #state(sitting) {
    const verdict = verdictsOf(sitting).after(sitting.game.made);
    return verdict !== "unknown" || this.#answered || this.#inquiry.problem ? verdict : "busy";
  }

  #draw() {
    const badge = this.#badge;
    badge.hidden = !this.#sitting;
    if (!this.#sitting) return;
    const state = this.#state(this.#sitting);
    const hindrance = state === "unknown" && this.#inquiry.hindrance;
    const words = t(`advice.live.${hindrance || state}`);
    const name = `${t("action.verdict")} ${words}`;
    const title = `${name}. ${this.#inquiry.news("") || t("advice.peeks")}`;
    if (badge.title === title) return;
    Object.assign(badge, { title, ariaLabel: name }).dataset.sign = state;
    badge.replaceChildren(icon(state), element("span", "", words));
    if (state === "busy" || hindrance || state === this.#said) return;
    this.#said = state;
    announceAlso(name);
  }
}
