// The live answer to "Can I still win?", in the header, for a player who has turned it on.

import { aria, byId, element } from "../browser/dom.js";
import { verdictsOf } from "../engine/kept-verdicts.js";
import { announceAlso } from "../play/screen-reader.js";
import { t } from "../texts/texts.js";
import { icon } from "../widgets/icons.js";
import { EngineQuery } from "./engine-query.js";

/** @import { GameSession } from "../history/session.js" */

// Someone running through the stock needs no search for each card.
const PAUSE_MS = 300;

export class VerdictBadge {
  #badge = byId("verdict-badge");
  #query = new EngineQuery(() => this.#draw(), { background: true });
  /** @type {GameSession | null} */
  #session = null;
  /** @type {object | undefined} */
  #position;
  /** Whether the solver has answered for this position. */
  #answered = false;
  #timer = 0;
  #said = "";

  /** @param {GameSession | null} session null puts it away */
  follow(session) {
    if (session?.game.position !== this.#position) {
      this.#answered = false;
      clearTimeout(this.#timer);
      this.#query.drop();
      if (session) this.#timer = setTimeout(() => this.#ask(session), PAUSE_MS);
    }
    this.#session = session;
    this.#position = session?.game.position;
    this.#draw();
  }

  /** @param {GameSession} session */
  #ask(session) {
    if (this.#state(session) !== "busy") return;
    const moves = session.game.made;
    this.#query.ask("verdict", session, moves, (answer) => {
      verdictsOf(session).learn(moves, answer);
      this.#answered = true;
    });
  }

  /** @param {GameSession} session */
  #state(session) {
    const verdict = verdictsOf(session).after(session.game.made);
    return verdict !== "unknown" || this.#answered || this.#query.failure ? verdict : "busy";
  }

  #draw() {
    const badge = this.#badge;
    badge.hidden = !this.#session;
    if (!this.#session) return;
    const state = this.#state(this.#session);
    const failure = state === "unknown" && this.#query.failure;
    const words = t(`advice.live.${failure ? "failed" : state}`);
    const name = `${t("action.verdict")} ${words}`;
    const title = `${name}. ${t(failure ? `advice.failure.${failure}` : "advice.peeks")}`;
    if (badge.title === title) return;
    aria(Object.assign(badge, { title }), { label: name }).dataset.sign = state;
    badge.replaceChildren(icon(state), element("span", "", words));
    if (state === "busy" || failure || state === this.#said) return;
    this.#said = state;
    announceAlso(name);
  }
}
