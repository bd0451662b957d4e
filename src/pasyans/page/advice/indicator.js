// The live answer to "Can I still win?", in the header, for a player who has turned it on.

import { announceAlso } from "../play/speech.js";
import { aria, byId, element } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t } from "../ui/texts.js";
import { Inquiry } from "./inquiry.js";
import { verdictsOf } from "./verdicts.js";

/** @typedef {import("../history/session.js").GameSession} GameSession */

// Someone running through the stock needs no search for each card.
const PAUSE_MS = 300;
const RETRY_SECONDS = 5;

export class Indicator {
  #badge = byId("outlook");
  #inquiry = new Inquiry(() => this.#hear());
  /** @type {GameSession | null} */
  #session = null;
  /** @type {object | undefined} */
  #position;
  /** Whether the solver has had its say on this position. */
  #answered = false;
  #timer = 0;
  #said = "";

  /** @param {GameSession | null} session null puts it away @param {boolean} mayAsk false while the player waits for another answer */
  follow(session, mayAsk) {
    const moved = session?.game.position !== this.#position;
    if (moved) this.#answered = false;
    if (moved || !mayAsk) {
      clearTimeout(this.#timer);
      this.#timer = 0;
      this.#inquiry.drop();
    }
    this.#session = session;
    this.#position = session?.game.position;
    if (session && mayAsk && !this.#timer && this.#state(session) === "busy")
      this.#timer = setTimeout(() => this.#ask(session), PAUSE_MS);
    this.#draw();
  }

  /** @param {GameSession} session */
  #ask(session) {
    const moves = session.game.made;
    this.#inquiry.ask("verdict", session, moves, (answer) => {
      verdictsOf(session).learn(moves, answer);
      this.#answered = true;
    });
  }

  /** Nobody pressed anything for this answer, so nobody should have to press for it again. */
  #hear() {
    const { hindrance, problem } = this.#inquiry;
    const session = this.#session;
    if (hindrance && session) {
      const seconds = Number(problem?.details?.seconds ?? RETRY_SECONDS);
      this.#timer = setTimeout(() => this.#ask(session), 1000 * seconds);
    }
    this.#draw();
  }

  /** @param {GameSession} session */
  #state(session) {
    const verdict = verdictsOf(session).after(session.game.made);
    return verdict !== "unknown" || this.#answered || this.#inquiry.problem ? verdict : "busy";
  }

  #draw() {
    const badge = this.#badge;
    badge.hidden = !this.#session;
    if (!this.#session) return;
    const state = this.#state(this.#session);
    const hindrance = state === "unknown" && this.#inquiry.hindrance;
    const words = t(`advice.live.${hindrance || state}`);
    const name = `${t("action.verdict")} ${words}`;
    const title = `${name}. ${this.#inquiry.news("") || t("advice.peeks")}`;
    if (badge.title === title) return;
    aria(Object.assign(badge, { title }), { label: name }).dataset.sign = state;
    badge.replaceChildren(icon(state), element("span", "", words));
    if (state === "busy" || hindrance || state === this.#said) return;
    this.#said = state;
    announceAlso(name);
  }
}
