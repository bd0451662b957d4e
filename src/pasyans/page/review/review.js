// The review of a game, on the real table: where it could still be won, and the move that lost it.
// It works on a copy: no move here changes the stored game.

import { Bar, choice, meanwhile } from "../advice/bar.js";
import { Inquiry } from "../advice/inquiry.js";
import { pointOut } from "../advice/pointer.js";
import { verdictsOf } from "../advice/verdicts.js";
import { isWon } from "../game/rules.js";
import { aria, button, element, named } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { note } from "../ui/notes.js";
import { t } from "../ui/texts.js";
import { findings } from "./findings.js";
import { Retry } from "./retry.js";
import { Timeline } from "./timeline.js";

/** @typedef {import("../advice/inquiry.js").Answers["review"]} Answer */

export class Review {
  mode = /** @type {const} */ ("review");
  #bar = new Bar();
  panel = this.#bar.element;
  #progress = element("progress");
  #toTurn = button("button to-turn", () => this.#goTo(this.#turn ?? 0), icon("flag"));
  #inquiry = new Inquiry(() => this.screen.update());
  /** @type {Answer | null} */
  #answer = null;
  #timeline;

  /** @param {import("../history/session.js").GameSession} session @param {import("../ui/screen.js").Screen} screen @param {import("../app/router.js").Router} router */
  constructor(session, screen, router) {
    this.reviewed = session;
    this.screen = screen;
    this.router = router;
    this.game = session.game.asPlayed();
    const { length } = this.game.line.moves;
    this.#timeline = new Timeline(length, (cursor) => this.#goTo(cursor));
    this.#timeline.element.prepend(this.#toTurn);
    this.#timeline.element.hidden = !length;
    this.panel.classList.add("review");
    this.panel.append(this.#progress, this.#timeline.element);
    if (!isWon(this.game.position)) this.#ask();
    else {
      // A win is its own proof, and needs no solver.
      const nothing = { losing_move: null, proved: false, better: [], lost_from: null, line: [], coach: null };
      this.#answer = { ...nothing, start: "winnable", winnable_through: length };
    }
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
    note(t(this.#turn === null ? "review.only_look" : "review.only_look.retry"));
    return false;
  }

  /** @param {string} action undo or redo */
  act(action) {
    this.game.act(action);
  }

  leave() {
    this.#inquiry.drop();
    this.#bar.forget();
  }

  /** @param {import("../table/table.js").Table} table */
  dress(table) {
    const { cursor, moves } = this.game.line;
    const { progress, isOpen } = this.#inquiry;
    const working = { sign: "busy", text: t("review.working") };
    this.#bar.show(
      this.#answer
        ? { ...findings(this.game, this.#answer), choices: this.#choices(this.#answer) }
        : (meanwhile(this.#inquiry, "review.working", () => this.#ask()) ?? working),
    );
    Object.assign(this.#progress, { hidden: !isOpen, value: progress?.progress ?? 0 });
    aria(this.#progress, { label: working.text });
    const label = t(this.#answer?.proved ? "review.to_turn" : "review.to_doubt");
    named(this.#toTurn, label).hidden = this.#turn === null;
    this.#timeline.show(cursor, this.#answer ?? progress);
    pointOut(table, cursor === this.#turn ? moves[cursor] : null, this.#answer?.proved ? "bad" : "plain");
  }

  /** How many moves were made before the losing one. */
  get #turn() {
    return this.#answer?.losing_move ? this.#answer.losing_move - 1 : null;
  }

  #ask() {
    const { moves } = this.game.line;
    this.#inquiry.ask("review", this.reviewed, moves, (answer) => {
      verdictsOf(this.reviewed).learnFrom(moves, answer);
      this.#answer = answer;
      if (this.#turn === null) return;
      verdictsOf(this.reviewed).learn(moves.slice(0, this.#turn), { verdict: "winnable", moves: answer.better });
      this.#goTo(this.#turn);
    });
    if (this.panel.isConnected) this.screen.update();
  }

  /** @param {Answer} answer */
  #choices({ lost_from }) {
    const turn = this.#turn;
    const { moves } = this.game.line;
    const isOver = lost_from !== null || isWon(this.game.positionAt(moves.length));
    const { reviewed, screen } = this;
    const playOn = () => (reviewed === screen.session ? screen.leaveAside() : this.router.takeUp(reviewed));
    if (turn === null) return isOver ? [] : [choice("review.play_on", playOn, true)];
    return [
      choice("review.retry", () => this.screen.stepAside(new Retry(this, turn, { told: false })), true),
      choice(this.answerLabel, () => this.screen.stepAside(new Retry(this, turn, { told: true }))),
    ];
  }

  /** @param {number} cursor */
  #goTo(cursor) {
    this.game.follow({ ...this.game.line, cursor });
    this.screen.update();
  }
}
