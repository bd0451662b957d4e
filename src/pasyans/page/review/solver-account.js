// The review's second layer: how long the game could be won with every card in sight. It offers no move.

import { button, element, setText } from "../browser/dom.js";
import { waitingMessage } from "../coach/coach-bar.js";
import { EngineQuery } from "../coach/engine-query.js";
import { verdictsOf } from "../engine/kept-verdicts.js";
import { announceAlso } from "../play/screen-reader.js";
import { t } from "../texts/texts.js";
import { icon } from "../widgets/icons.js";
import { isSettled, solverSentence } from "./findings.js";

export class SolverAccount {
  #words = element("p");
  #more = element("p", "searching-on");
  #ask = button("button", () => this.#search());
  element = element("div", "solver-account", icon("seen"), this.#words, this.#more, this.#ask);
  /** Whether the solver's findings may be shown. */
  #isAsked = false;
  #query;
  #session;
  #moves;
  #onChange;

  /** @param {import("../history/session.js").GameSession} session @param {string[]} moves @param {() => void} onChange */
  constructor(session, moves, onChange) {
    this.#session = session;
    this.#moves = moves;
    this.#onChange = onChange;
    this.#query = new EngineQuery(onChange, { background: true });
  }

  /** What is proved so far. */
  get proof() {
    return this.#isAsked ? verdictsOf(this.#session).proofOf(this.#moves) : null;
  }

  /** Its answer makes a later win of the deal a helped one, so it waits for its button unless that is so already. */
  searchIfFree() {
    if (!this.#isAsked && "solver" in this.#session.document.help) this.#begin();
  }

  stop() {
    if (this.#query.isOpen || this.#query.failure) this.#isAsked = false;
    this.#query.drop();
  }

  show() {
    const { isOpen, failure } = this.#query;
    const { proof } = this;
    const failed = failure && waitingMessage(this.#query, "review.solver.working", () => {})?.text;
    const hasFindings = proof && (!isOpen || proof.winnable_through !== null);
    const waiting = t(isOpen ? "review.solver.working" : "review.solver.offer");
    setText(this.#words, failed || (hasFindings ? solverSentence(proof, this.#moves.length) : waiting));
    setText(this.#more, t("review.solver.searching_on"));
    this.#more.hidden = !(isOpen && hasFindings);
    setText(this.#ask, t(failure ? "advice.again" : "review.ask"));
    this.#ask.hidden = failure ? failure === "unsupported" : this.#isAsked;
  }

  #search() {
    this.#begin();
    this.#onChange();
  }

  #begin() {
    const [verdicts, moves] = [verdictsOf(this.#session), this.#moves];
    const announce = () => announceAlso(solverSentence(verdicts.proofOf(moves), moves.length));
    this.#isAsked = true;
    if (isSettled(verdicts.proofOf(moves), moves.length)) announce();
    else this.#query.ask("long-search", this.#session, moves, announce, verdicts);
  }
}
