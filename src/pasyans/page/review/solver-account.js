// The review's second layer: how long the game could be won with every card in sight. It offers no move.

import { button, element, setText } from "../browser/dom.js";
import { waitingMessage } from "../coach/coach-bar.js";
import { EngineQuery } from "../coach/engine-query.js";
import { verdictsOf } from "../engine/verdicts.js";
import { announceAlso } from "../play/screen-reader.js";
import { t } from "../texts/texts.js";
import { icon } from "../widgets/icons.js";
import { solverSentence } from "./findings.js";

export class SolverAccount {
  #words = element("p");
  #ask = button("button", () => this.#search());
  element = element("div", "solver-account", icon("seen"), this.#words, this.#ask);
  /** @type {import("../engine/client.js").Review | null} */
  #answer = null;
  #query;
  #session;
  #moves;
  #onChange;

  /** @param {import("../history/session.js").GameSession} session @param {string[]} moves @param {() => void} onChange */
  constructor(session, moves, onChange) {
    this.#session = session;
    this.#moves = moves;
    this.#onChange = onChange;
    this.#query = new EngineQuery(onChange);
  }

  /** @returns {Partial<import("../engine/client.js").Bounds> | null} */
  get bounds() {
    return this.#answer ?? this.#query.progress;
  }

  /** Its answer makes a later win of the deal a helped one, so it waits for its button unless that is so already. */
  searchIfFree() {
    const isIdle = !this.#answer && !this.#query.isOpen && !this.#query.failure;
    if (isIdle && "solver" in this.#session.document.help) this.#begin();
  }

  stop() {
    this.#query.drop();
  }

  show() {
    const { isOpen, failure } = this.#query;
    const failed = failure && waitingMessage(this.#query, "review.solver.working", () => {})?.text;
    const waiting = failed || t(isOpen ? "review.solver.working" : "review.solver.offer");
    setText(this.#words, this.#answer ? solverSentence(this.#answer, this.#moves.length) : waiting);
    setText(this.#ask, t(failure ? "advice.again" : "review.ask"));
    this.#ask.hidden = Boolean(this.#answer) || isOpen || failure === "unsupported";
  }

  #search() {
    this.#begin();
    this.#onChange();
  }

  #begin() {
    this.#query.ask("review", this.#session, this.#moves, (answer) => {
      verdictsOf(this.#session).learnFrom(this.#moves, answer);
      this.#answer = answer;
      announceAlso(solverSentence(answer, this.#moves.length));
    });
  }
}
