// Judges the moves with which a player tries to mend a mistake, from seen cards alone, and says how she did.

import { waitingMessage } from "../coach/coach-bar.js";
import { EngineQuery } from "../coach/engine-query.js";
import { endsOf, opening, play } from "../core/rules.js";
import { language, t } from "../texts/texts.js";
import { points } from "./findings.js";

/** @import { Deal, Position } from "../core/position.js" */
/** @import { Assessment } from "../engine/client.js" */

/**
 * @typedef {"untried" | "checking" | "harmless" | "best" | "good" | "worse" | "repeated"} Outcome
 *   "harmless" leaves the task open. The last four end it, and later moves do not change them.
 */

/** @type {Record<string, string>} */
const SIGNS = { harmless: "flag", best: "winnable", good: "winnable", worse: "unwinnable", repeated: "unwinnable" };

/** @param {Position} position */
const cardsIn = ({ piles }) => JSON.stringify(piles);

/** The same move may later take another card. @param {Position} position @param {string} move */
function identityOf(position, move) {
  const { from } = endsOf(position, move);
  return from === "stock" ? move : `${move} ${position.piles[from].at(-1)?.id}`;
}

export class MoveJudge {
  /** @type {Outcome} */
  outcome = "untried";
  /** That of the move which gave the outcome. @type {Assessment | undefined} */
  #assessment;
  /** By the moves tried, so that an undo asks nothing again. @type {Map<string, Assessment>} */
  #assessments = new Map();
  /** @type {string[]} */
  #tried = [];
  #query;
  #deal;
  #before;
  #start;
  #played;
  #onChange;

  /**
   * It marks no help.
   * @param {Deal} deal @param {string[]} before the moves that led to the mistake @param {string} played the mistake
   * @param {() => void} onChange when there is something new to say
   */
  constructor(deal, before, played, onChange) {
    this.#deal = deal;
    this.#before = before;
    this.#start = before.reduce(play, opening(deal));
    this.#played = identityOf(this.#start, played);
    this.#onChange = onChange;
    this.#query = new EngineQuery(onChange);
  }

  get isSolved() {
    return this.outcome === "best" || this.outcome === "good";
  }

  get isMissed() {
    return this.outcome === "worse" || this.outcome === "repeated";
  }

  /** After any change. The same moves again cost nothing. @param {string[]} tried since the start of the exercise */
  follow(tried) {
    if (String(tried) === String(this.#tried)) return;
    this.#tried = tried;
    this.#judge();
  }

  /** Drops the open question, if there is one. */
  stop() {
    this.#query.drop();
    this.#tried = [];
    this.outcome = "untried";
  }

  /** It has choices only if the engine has failed. It never gives the answer away. @returns {import("../coach/coach-bar.js").Message} */
  get message() {
    const { outcome } = this;
    const task = { sign: "flag", lead: t("retry.task"), text: t("retry.task.detail") };
    if (outcome === "untried") return task;
    if (outcome === "checking") return waitingMessage(this.#query, "retry.checking", () => this.#askAgain()) ?? task;
    const { texts, odds = 0, hint } = this.#assessment ?? {};
    const values = { own: points(odds), best: points(hint?.odds ?? 0) };
    const hasOdds = hint?.is_reliable && values.own < values.best && outcome !== "harmless" && outcome !== "repeated";
    return {
      sign: SIGNS[outcome],
      lead: t(`retry.${outcome}`),
      text: texts?.[language()] ?? t(`retry.${outcome}.detail`),
      small: hasOdds ? t("retry.odds", values) : "",
    };
  }

  #askAgain() {
    this.#judge();
    this.#onChange();
  }

  /** One move after another, until one decides or has yet to be assessed. */
  #judge() {
    this.#query.drop();
    this.outcome = "untried";
    let position = this.#start;
    for (const [index, move] of this.#tried.entries()) {
      const moves = this.#tried.slice(0, index + 1);
      this.#assessment = this.#assessments.get(String(moves));
      if (!this.#assessment) return this.#ask(moves);
      const isRepeated = identityOf(position, move) === this.#played;
      position = play(position, move);
      // Taking a harmless move back may be the coach's choice, but it finds nothing.
      const isBack = cardsIn(position) === cardsIn(this.#start);
      this.outcome = isRepeated ? "repeated" : isBack ? "harmless" : this.#assessment.grade;
      if (this.outcome !== "harmless") return;
    }
  }

  /** @param {string[]} moves */
  #ask(moves) {
    this.outcome = "checking";
    const unsaved = { game: { deal: this.#deal }, markHelp() {} };
    this.#query.ask("assessment", unsaved, [...this.#before, ...moves], (assessment) => {
      this.#assessments.set(String(moves), assessment);
      this.#judge();
    });
  }
}
