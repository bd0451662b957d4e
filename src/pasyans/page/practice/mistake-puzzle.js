// A position from one of the player's own games, just before a mistake. Any move about as good as the coach's solves it.

import { choice, waitingMessage } from "../coach/coach-bar.js";
import { EngineQuery } from "../coach/engine-query.js";
import { showPlan } from "../coach/move-arrow.js";
import { isStockMove } from "../coach/plan-steps.js";
import { nameMove, numberColumns } from "../coach/sentence.js";
import { opening, play } from "../core/rules.js";
import { MoveJudge } from "../review/move-judge.js";
import { language, t } from "../texts/texts.js";
import { Puzzle } from "./puzzle.js";

export class MistakePuzzle extends Puzzle {
  /** The coach's, once the player has asked. @type {import("../engine/client.js").Answers["hint"] | null} */
  #answer = null;
  #query = new EngineQuery(() => this.course.screen.update());
  #session;
  #before;
  #played;
  #judge;

  /** @param {import("../history/session.js").GameSession} session @param {string[]} moves the last is the mistake @param {import("./puzzle.js").Course} course */
  constructor(session, moves, course) {
    const { deal } = session.game;
    const before = moves.slice(0, -1);
    super(before.reduce(play, opening(deal)), course);
    this.#session = session;
    this.#before = before;
    this.#played = moves[before.length];
    this.#judge = new MoveJudge(deal, before, this.#played, () => course.screen.update());
  }

  leave() {
    this.#judge.stop();
    this.#query.drop();
  }

  startAgain() {
    this.#answer = null;
    this.#query.drop();
    super.startAgain();
  }

  showAnswer() {
    this.bar.forget();
    this.#query.ask("hint", this.#session, this.#before, (answer) => {
      this.finish(false);
      this.#answer = answer;
    });
    this.goBack(0);
  }

  /** @param {import("../table/table.js").Table} table */
  render(table) {
    const { cursor } = this.game.line;
    this.#judge.follow(this.game.made);
    const { isSolved, isMissed } = this.#judge;
    if (isSolved || isMissed) this.finish(isSolved);
    const message = this.#message();
    this.show(message, isSolved);
    numberColumns(table, message.text);
    const isSettled = table.position === this.game.position;
    // A ring on the stock would look like an invitation to press it.
    const isDrawn = isSettled && !cursor && !isStockMove(this.#played);
    const mistake = isDrawn ? { move: this.#played, tone: /** @type {const} */ ("bad") } : null;
    showPlan(table, isSettled ? this.restOf(this.#answer?.plan ?? []) : [], mistake);
  }

  /** @returns {import("../coach/coach-bar.js").Message} */
  #message() {
    const { message, isMissed } = this.#judge;
    if (isMissed) return { ...message, choices: [choice("retry.again", () => this.startAgain(), true)] };
    if (this.game.line.cursor) return message;
    if (this.#answer) return { sign: "hint", text: this.#answer.texts[language()], move: this.#answer.move };
    const text = t("practice.played", { move: nameMove(this.game.position, this.#played) });
    return waitingMessage(this.#query, "advice.thinking", () => this.showAnswer()) ?? { ...message, text };
  }
}
