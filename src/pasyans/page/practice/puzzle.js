// What the two kinds of practice share: a position on the real table, whose moves are saved nowhere, and its buttons.

import { CoachBar, choice } from "../coach/coach-bar.js";
import { Game } from "../core/game.js";
import { sound } from "../play/sounds.js";

/**
 * @typedef {object} Course what a puzzle is part of
 * @property {import("../play/activity.js").Screen} screen
 * @property {string} title
 * @property {(isSolved: boolean) => void} record how it went, at most once; false if it was missed, shown or skipped
 * @property {() => unknown} next
 * @property {() => unknown} choose opens the choice of what to practise
 */

export class Puzzle {
  mode = /** @type {const} */ ("practice");
  bar = new CoachBar();
  panel = this.bar.element;
  /** Besides its own buttons, it answers the keys that do the like in a game. */
  actions = {
    start_again: () => this.startAgain(),
    rewind: () => this.startAgain(),
    show_me: () => this.showAnswer(),
    hint: () => this.showAnswer(),
    practice: () => this.course.choose(),
    menu: () => this.course.choose(),
    new: () => this.#next(),
  };
  #isRecorded = false;
  #looksDone = false;

  /** @param {import("../core/position.js").Position} start @param {Course} course */
  constructor(start, course) {
    this.game = new Game(start.deal, { moves: [], cursor: 0 }, start);
    this.course = course;
    this.panel.classList.add("practice");
  }

  get title() {
    return this.course.title;
  }

  /** @param {import("../core/line.js").Action} action @param {boolean} [joins] */
  act(action, joins) {
    this.game.act(action, joins);
  }

  startAgain() {
    this.goBack(0);
  }

  showAnswer() {}

  /** @param {number} cursor how many moves are to stand */
  goBack(cursor) {
    const { screen } = this.course;
    if (this.game.line.cursor > cursor) screen.play?.undo(this.game.line.cursor - cursor);
    else screen.update();
  }

  /** What is left of a plan from the start, unless the player has strayed from it. @param {string[]} plan */
  restOf(plan) {
    const { made } = this.game;
    return made.every((move, ply) => move === plan[ply]) ? plan.slice(made.length) : [];
  }

  /** Only the first outcome counts. @param {boolean} isSolved */
  finish(isSolved) {
    if (!this.#isRecorded) this.course.record(isSolved);
    this.#isRecorded = true;
  }

  /** Once it is done, Enter goes on to the next. @param {import("../coach/coach-bar.js").Message} message @param {boolean} isDone */
  show(message, isDone) {
    const next = choice(isDone || this.#isRecorded ? "practice.next" : "practice.skip", () => this.#next(), isDone);
    this.bar.show({ choices: [next], ...message });
    if (isDone && !this.#looksDone) {
      sound("solved");
      this.panel.querySelector("button")?.focus();
    }
    this.#looksDone = isDone;
  }

  #next() {
    this.finish(false);
    this.course.next();
  }
}
