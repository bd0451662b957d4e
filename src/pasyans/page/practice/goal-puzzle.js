// One of the exercises that come with a game. Any way to its goal counts.

import { showPlan } from "../coach/move-arrow.js";
import { isStockMove } from "../coach/plan-steps.js";
import { nameMove } from "../coach/sentence.js";
import { sharedLength } from "../core/line.js";
import { t } from "../texts/texts.js";
import { note } from "../widgets/notes.js";
import { isReached } from "./exercises.js";
import { Puzzle } from "./puzzle.js";

// So many moves beyond the shortest way, the player may be lost.
const ASTRAY_MOVES = 3;

export class GoalPuzzle extends Puzzle {
  #exercise;
  #isShown = false;
  #wasShown = false;

  /** @param {import("./exercises.js").Exercise} exercise @param {import("./puzzle.js").Course} course */
  constructor(exercise, course) {
    super(exercise.start, course);
    this.#exercise = exercise;
  }

  /** @param {import("../core/position.js").Intent} intent */
  admits({ moves = [] }) {
    const usesStock = moves.some(isStockMove);
    if (this.#isSolved || usesStock) note(t(this.#isSolved ? "practice.is_solved" : "practice.no_stock"));
    return !this.#isSolved && !usesStock;
  }

  /** @param {import("../core/line.js").Action} action @param {boolean} [joins] */
  act(action, joins) {
    super.act(action, joins);
    if (this.#isSolved) this.finish(!this.#wasShown);
  }

  startAgain() {
    this.#isShown = false;
    super.startAgain();
  }

  /** Moves that have left the known way are taken back. */
  showAnswer() {
    this.#isShown = this.#wasShown = true;
    this.bar.forget();
    const followed = sharedLength({ moves: this.game.made, cursor: 0 }, { moves: this.#exercise.solution, cursor: 0 });
    this.goBack(this.#isSolved ? 0 : followed);
  }

  /** @param {import("../table/table.js").Table} table */
  render(table) {
    const plan = this.#isShown ? this.restOf(this.#exercise.solution) : [];
    this.show(this.#message(plan), this.#isSolved);
    for (const aboutStock of [table.piles.caption, table.panel?.element]) aboutStock?.classList.add("out-of-play");
    showPlan(table, table.position === this.game.position ? plan : []);
  }

  /** One step may be several moves, and pass through the goal. */
  get #isSolved() {
    return this.game.made.some((_, ply) => isReached(this.#exercise, this.game.positionAt(ply + 1)));
  }

  /** @param {string[]} plan @returns {import("../coach/coach-bar.js").Message} */
  #message([move]) {
    const { goal, solution } = this.#exercise;
    const { position, line, deal } = this.game;
    const fewest = t("practice.fewest", { moves: t("count.moves", { count: solution.length }) });
    if (this.#isSolved) {
      if (this.#wasShown) return { sign: "winnable", lead: t("practice.followed"), text: t("practice.comes_back") };
      const text = line.cursor > solution.length ? fewest : t("practice.shortest");
      return { sign: "winnable", lead: t("practice.solved"), text };
    }
    const lead = t(`practice.goal.${goal}`, { game: deal.game });
    if (move) return { sign: "hint", lead, text: t("practice.now", { move: nameMove(position, move) }), move };
    const isAstray = line.cursor >= solution.length + ASTRAY_MOVES;
    return { sign: "flag", lead, text: isAstray ? t("practice.astray") : fewest };
  }
}
