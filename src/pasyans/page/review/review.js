// A game's moves on the real table, to step or play through, with what the solver finds: where it could still be won,
// and the move that lost it. It works on a copy: no move here changes the stored game.

import { aria, button, element, withLabel } from "../browser/dom.js";
import { CoachBar, choice, waitingMessage } from "../coach/coach-bar.js";
import { EngineQuery } from "../coach/engine-query.js";
import { showMoveArrow } from "../coach/move-arrow.js";
import { isWon } from "../core/rules.js";
import { verdictsOf } from "../engine/verdicts.js";
import { t } from "../texts/texts.js";
import { icon } from "../widgets/icons.js";
import { note } from "../widgets/notes.js";
import { findings } from "./findings.js";
import { Playback } from "./playback.js";
import { Retry } from "./retry.js";
import { Timeline } from "./timeline.js";

/** @typedef {import("../engine/client.js").Review} Answer */

export class Review {
  mode = /** @type {const} */ ("review");
  #bar = new CoachBar();
  panel = this.#bar.element;
  #progress = element("progress");
  #toTurn = button("button to-turn", () => this.#goTo(this.#turn ?? 0), icon("flag"));
  #query = new EngineQuery(() => this.screen.update());
  /** @type {Answer | null} */
  #answer = null;
  /** Whether the player has looked about since the solver was asked. Its answer then leaves the table as it is. */
  #browsing = false;
  #playback;
  #timeline;

  /** @param {import("../history/session.js").GameSession} session @param {import("../play/activity.js").Screen} screen @param {(session: import("../history/session.js").GameSession) => void} playOn makes it the player's game */
  constructor(session, screen, playOn) {
    this.reviewed = session;
    this.screen = screen;
    this.playOn = playOn;
    this.game = session.game.asPlayed();
    const { length } = this.game.line.moves;
    const isWin = isWon(this.game.position);
    const underWay = session === screen.session;
    if (isWin || !underWay) this.game.follow({ ...this.game.line, cursor: 0 });
    this.#playback = new Playback(this.game, screen);
    this.#timeline = new Timeline(length, (cursor) => this.#goTo(cursor));
    this.#timeline.element.prepend(this.#playback.element);
    this.#timeline.element.append(this.#toTurn);
    this.#timeline.element.hidden = !length;
    this.panel.classList.add("review");
    this.panel.append(this.#progress, this.#timeline.element);
    if (isWin) {
      // A win is its own proof, and needs no solver.
      const nothing = { losing_move: null, proved: false, better: [], lost_from: null, line: [], coach: null };
      this.#answer = { ...nothing, start: "winnable", winnable_through: length };
    }
    // The solver's answer makes any later win of this deal a helped one, so it waits for its button. It need not if the
    // deal is helped already, or if the review was asked for at a dead end.
    else if ("solver" in session.document.help || (underWay && session.deadEnd)) this.#ask();
  }

  get title() {
    const { number } = this.game.deal;
    return number ? t("review.numbered", { number }) : t("action.review");
  }

  /** The key for the button that shows a winning move. It is "better" only if the player's is proved to lose. */
  get answerLabel() {
    return this.#answer?.proved ? "review.better" : "review.sure";
  }

  admits() {
    this.#playback.pause();
    note(t(this.#turn === null ? "review.only_look" : "review.only_look.retry"));
    return false;
  }

  /** @param {string} action undo or redo */
  act(action) {
    if (!this.#playback.moving) this.#playback.pause();
    this.#browsing = true;
    this.game.act(action);
  }

  leave() {
    this.#playback.pause();
    this.#query.drop();
    this.#bar.forget();
  }

  /** @param {import("../table/table.js").Table} table */
  render(table) {
    const { cursor, moves } = this.game.line;
    const { progress, isOpen } = this.#query;
    this.#bar.show(this.#message());
    this.panel.classList.toggle("playing", this.#playback.running);
    this.#playback.show();
    Object.assign(this.#progress, { hidden: !isOpen, value: progress?.progress ?? 0 });
    aria(this.#progress, { label: t("review.working") });
    const label = t(this.#answer?.proved ? "review.to_turn" : "review.to_doubt");
    withLabel(this.#toTurn, label).hidden = this.#turn === null;
    this.#timeline.show(cursor, this.#answer ?? progress);
    showMoveArrow(table, cursor === this.#turn ? moves[cursor] : null, this.#answer?.proved ? "bad" : "plain");
  }

  /** How many moves were made before the losing one. */
  get #turn() {
    return this.#answer?.losing_move ? this.#answer.losing_move - 1 : null;
  }

  /** @returns {import("../coach/coach-bar.js").Message} */
  #message() {
    if (this.#answer) return { ...findings(this.game, this.#answer), choices: this.#choices(this.#answer) };
    if (!this.#query.isOpen && !this.#query.failure) {
      const choices = [choice("review.ask", () => this.#ask())];
      return { sign: "review", lead: t("review.offer"), text: t("review.offer.cost"), choices };
    }
    return (
      waitingMessage(this.#query, "review.working", () => this.#ask()) ?? { sign: "busy", text: t("review.working") }
    );
  }

  #ask() {
    const { moves } = this.game.line;
    this.#browsing = false;
    this.#query.ask("review", this.reviewed, moves, (answer) => {
      verdictsOf(this.reviewed).learnFrom(moves, answer);
      this.#answer = answer;
      if (this.#turn === null) return;
      verdictsOf(this.reviewed).learn(moves.slice(0, this.#turn), { verdict: "winnable", moves: answer.better });
      if (!this.#browsing && !this.#playback.running) this.#goTo(this.#turn);
    });
    if (this.panel.isConnected) this.screen.update();
  }

  /** @param {Answer} answer */
  #choices({ lost_from }) {
    const turn = this.#turn;
    const { moves } = this.game.line;
    const isOver = lost_from !== null || isWon(this.game.positionAt(moves.length));
    const { reviewed, screen } = this;
    const playOn = () => (reviewed === screen.session ? screen.closeActivity() : this.playOn(reviewed));
    if (turn === null) return isOver ? [] : [choice("review.play_on", playOn, true)];
    return [
      choice("review.retry", () => this.screen.openActivity(new Retry(this, turn, { showsAnswer: false })), true),
      choice(this.answerLabel, () => this.screen.openActivity(new Retry(this, turn, { showsAnswer: true }))),
    ];
  }

  /** @param {number} cursor */
  #goTo(cursor) {
    this.#playback.pause();
    this.#browsing = true;
    this.game.follow({ ...this.game.line, cursor });
    this.screen.update();
  }
}
