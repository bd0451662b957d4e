// A second try from just before the losing move. The solver judges each move, and gives no answer away until asked.
// It is a line of the reviewed game, and is saved like any other.

import { Autoplay } from "../coach/autoplay.js";
import { CoachBar, choice, waitingMessage } from "../coach/coach-bar.js";
import { EngineQuery } from "../coach/engine-query.js";
import { showMoveArrow } from "../coach/move-arrow.js";
import { nameMove } from "../coach/sentence.js";
import { Game } from "../core/game.js";
import { isWon } from "../core/rules.js";
import { verdictsOf } from "../engine/verdicts.js";
import { t } from "../texts/texts.js";
import { note } from "../widgets/notes.js";

// Longer than the pauses of a stock that is held, so that the solver is asked once, about the last card.
const DRAWS_END_MS = 800;

export class Retry {
  mode = /** @type {const} */ ("retry");
  #bar = new CoachBar();
  panel = this.#bar.element;
  #query = new EngineQuery(() => this.parent.screen.update());
  #autoplay = new Autoplay(() => this.#stopWatching());
  /** The moves that led to its first position. */
  #before;
  #verdicts;
  /** The position that has been judged, or is being. */
  #judged;
  /** Whether the player has asked for the move in this position. */
  #showsAnswer;
  /** The timer of a question that waits for more draws. */
  #waiting = 0;

  /** @param {import("./review.js").Review} review @param {number} turn how many of its moves stand @param {{showsAnswer: boolean}} start */
  constructor(review, turn, { showsAnswer }) {
    this.parent = review;
    this.game = new Game(review.game.deal, { moves: [], cursor: 0 }, review.game.positionAt(turn));
    this.session = review.reviewed.branch(turn);
    this.#before = review.game.line.moves.slice(0, turn);
    this.#verdicts = verdictsOf(review.reviewed);
    this.#judged = this.game.position;
    this.#showsAnswer = showsAnswer;
    this.panel.classList.add("retry");
  }

  get title() {
    return t("retry.title", { number: this.#before.length + 1 });
  }

  /** @param {import("../core/line.js").Action} action @param {boolean} [joins] */
  act(action, joins) {
    this.game.act(action, joins);
    this.session.act(action, joins);
  }

  leave() {
    this.#dropQuestion();
    this.#autoplay.stop();
    if (this.game.can("undo") && this.parent.screen.session !== this.session)
      note(t("retry.kept"), { label: t("action.open_newer"), run: () => this.#playOn() });
  }

  /** @param {import("../table/table.js").Table} table */
  render(table) {
    if (this.#judged !== this.game.position) {
      this.#judged = this.game.position;
      this.#showsAnswer = false;
      this.#judge();
      if (this.#autoplay.moving) this.#queue();
      else this.#autoplay.stop();
    }
    const message = this.#message();
    this.#bar.show(message);
    this.panel.classList.toggle("one-choice", message.choices?.length === 1);
    showMoveArrow(table, table.position === this.game.position ? message.move : null);
  }

  get #moves() {
    return [...this.#before, ...this.game.made];
  }

  /** @returns {import("../coach/coach-bar.js").Message} */
  #message() {
    const { position, line } = this.game;
    const [move] = this.#verdicts.winAfter(this.#moves) ?? [];
    const watch = choice("retry.watch", () => this.#watch());
    const playOn = choice("review.play_on", () => this.#playOn(), true);
    const again = choice("retry.again", () => this.#goBack(false), true);
    const tell = choice(this.parent.answerLabel, () => this.#goBack(true));

    if (isWon(position))
      return { sign: "winnable", lead: t("retry.won"), choices: [{ ...playOn, label: t("retry.done") }] };
    if (move && this.#autoplay.running) {
      const stop = choice("advice.stop", () => this.#stopWatching(), true);
      return { sign: "winnable", text: t("advice.next_is", { move: nameMove(position, move) }), move, choices: [stop] };
    }
    if (move && this.#showsAnswer)
      return { sign: "hint", text: t("retry.better_is", { move: nameMove(position, move) }), move, choices: [watch] };
    if (!line.cursor) return { sign: "flag", lead: t("retry.task"), text: t("retry.task.detail"), choices: [tell] };

    const sign = this.#verdicts.after(this.#moves);
    if (sign === "unknown" && (this.#waiting || this.#query.isOpen || this.#query.failure)) {
      const judgeAgain = () => {
        this.#judge();
        this.parent.screen.update();
      };
      return waitingMessage(this.#query, "retry.checking", judgeAgain) ?? { sign: "busy", text: t("retry.checking") };
    }
    const choices = {
      winnable: [playOn, watch],
      unwinnable: [again, tell],
      unknown: [again, { ...playOn, primary: false }],
    };
    return { sign, lead: t(`retry.${sign}`), text: t(`retry.${sign}.detail`), choices: choices[sign] };
  }

  #judge() {
    const moves = this.#moves;
    this.#dropQuestion();
    if (this.#verdicts.after(moves) !== "unknown" || isWon(this.game.position)) return;
    const ask = () => {
      this.#waiting = 0;
      this.#query.ask("verdict", this.parent.reviewed, moves, (answer) => this.#verdicts.learn(moves, answer));
    };
    if (moves.at(-1) === "d" && this.parent.screen.play?.canDraw) this.#waiting = setTimeout(ask, DRAWS_END_MS);
    else ask();
  }

  #dropQuestion() {
    clearTimeout(this.#waiting);
    this.#waiting = 0;
    this.#query.drop();
  }

  /** By whole steps, to the last position of this try that is known to be winnable. @param {boolean} showsAnswer whether to show its move */
  #goBack(showsAnswer) {
    const { screen } = this.parent;
    const moves = this.#moves;
    const { cursor, joined = [] } = this.game.line;
    const isWayBack = (/** @type {number} */ back) =>
      !joined.includes(cursor - back) && this.#verdicts.winAfter(moves.slice(0, moves.length - back));
    let count = 0;
    while (count < cursor && !isWayBack(count)) count++;
    if (count) screen.play?.undo(count);
    this.#showsAnswer = showsAnswer;
    screen.update();
  }

  #watch() {
    this.#autoplay.start();
    this.#queue();
    this.parent.screen.update();
  }

  #queue() {
    const { play } = this.parent.screen;
    const [move] = this.#verdicts.winAfter(this.#moves) ?? [];
    if (play && move) this.#autoplay.queue(play, move);
    else this.#autoplay.stop();
  }

  #stopWatching() {
    this.#autoplay.stop();
    this.parent.screen.update();
  }

  #playOn() {
    this.parent.playOn(this.session);
  }
}
