// A second try from just before a marked move. It gives no answer away until asked.
// It is a line of the reviewed game, and is saved like any other.

import { CoachBar, choice } from "../coach/coach-bar.js";
import { showPlan } from "../coach/move-arrow.js";
import { nameSteps, numberColumns } from "../coach/sentence.js";
import { Game } from "../core/game.js";
import { isWon } from "../core/rules.js";
import { updateVisit } from "../history/visits.js";
import { games } from "../sync/current-player.js";
import { language, t } from "../texts/texts.js";
import { note } from "../widgets/notes.js";
import { MoveJudge } from "./move-judge.js";

export class Retry {
  mode = /** @type {const} */ ("retry");
  #bar = new CoachBar();
  panel = this.#bar.element;
  #showsAnswer = false;
  #mistake;
  #judge;

  /** @param {import("./review.js").Review} review @param {import("../engine/client.js").Mistake} mistake */
  constructor(review, mistake) {
    const { deal, line } = review.game;
    const turn = mistake.move - 1;
    this.parent = review;
    this.game = new Game(deal, { moves: [], cursor: 0 }, review.game.positionAt(turn));
    this.session = review.reviewed.branch(turn);
    this.#mistake = mistake;
    this.#judge = new MoveJudge(deal, line.moves.slice(0, turn), line.moves[turn], () => review.screen.update());
    this.panel.classList.add("retry");
  }

  get title() {
    return t("retry.title", { number: this.#mistake.move });
  }

  /** @param {import("../core/line.js").Action} action @param {boolean} [joins] */
  act(action, joins) {
    // The review of a win has marked none.
    this.session.markHelp("hint");
    this.game.act(action, joins);
    this.#showsAnswer &&= this.#restOfPlan.length > 0;
    this.session.act(action, joins);
  }

  leave() {
    this.#judge.stop();
    const { session: waiting } = this.parent.screen;
    if (waiting === this.session || !games.shows(this.session.profile)) return;
    // Or the start screen would go on with this try, as the game that was moved last.
    if (waiting && waiting.id !== this.session.id && !isWon(waiting.game.position))
      updateVisit(waiting.id, { chosen: games.stamp().order });
    if (this.game.can("undo")) note(t("retry.kept"), { label: t("action.open_newer"), run: () => this.#playOn() });
  }

  /** @param {import("../table/table.js").Table} table */
  render(table) {
    this.#judge.follow(this.game.made);
    const message = this.#message();
    this.#bar.show(message);
    numberColumns(table, message.text);
    const showsPlan = this.#showsAnswer || this.#judge.isSolved;
    showPlan(table, showsPlan && table.position === this.game.position ? this.#restOfPlan : []);
  }

  /** The coach's, while the player keeps to it: its first move alone may not show why it is better. */
  get #restOfPlan() {
    const [{ made }, { better }] = [this.game, this.#mistake];
    return made.every((move, ply) => move === better[ply]) ? better.slice(made.length) : [];
  }

  /** @returns {import("../coach/coach-bar.js").Message} */
  #message() {
    const { isSolved, isMissed, message } = this.#judge;
    const { better, better_texts } = this.#mistake;
    const playOn = choice("review.play_on", () => this.#playOn(), true);
    const again = choice("retry.again", () => this.#goBack(false), true);
    const tell = choice("review.better", () => this.#goBack(true));

    if (isWon(this.game.position))
      return { sign: "winnable", lead: t("retry.won"), choices: [{ ...playOn, label: t("retry.done") }] };
    if (this.#showsAnswer && !this.game.made.length)
      return { sign: "hint", text: better_texts[language()], move: better[0] };
    if (isSolved) {
      const [step] = nameSteps(this.game.position, this.#restOfPlan);
      const choices = [playOn, choice("retry.next", () => this.parent.returnToNextMark())];
      return { ...message, ...(step && { small: t("advice.next_is", { move: step }) }), choices };
    }
    return { choices: isMissed ? [again, tell] : [tell], ...message };
  }

  /** @param {boolean} showsAnswer */
  #goBack(showsAnswer) {
    const { screen } = this.parent;
    if (this.game.can("undo")) screen.play?.undo(this.game.line.cursor);
    this.#showsAnswer = showsAnswer;
    screen.update();
  }

  #playOn() {
    this.parent.playOn(this.session);
  }
}
