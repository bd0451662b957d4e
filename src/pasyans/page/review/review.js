// A game's moves on the real table, with the graph of its odds and the moves that cost most.
// It works on a copy: no move here changes the stored game.

import { choice } from "../coach/coach-bar.js";
import { showPlan } from "../coach/move-arrow.js";
import { numberColumns } from "../coach/sentence.js";
import { deadEndOf } from "../core/dead-end.js";
import { isWon } from "../core/rules.js";
import { askAnalysis } from "../engine/analyses.js";
import { isEngineLoading } from "../engine/client.js";
import { t } from "../texts/texts.js";
import { note } from "../widgets/notes.js";
import { wordsOfGame, wordsOfMark } from "./findings.js";
import { OddsGraph } from "./odds-graph.js";
import { ReviewPanel } from "./panel.js";
import { Playback } from "./playback.js";
import { Retry } from "./retry.js";
import { SolverAccount } from "./solver-account.js";

/** @import { GameSession } from "../history/session.js" */
/** @import { Analysis, Mistake } from "../engine/client.js" */

export class Review {
  mode = /** @type {const} */ ("review");
  /** As far as they are known. @type {number[]} */
  #odds = [];
  /** @type {Analysis | null} */
  #analysis = null;
  /** @type {import("../engine/client.js").Failure | null} */
  #failure = null;
  #cancel = () => {};
  /** The mistakes in the order of play. @type {Mistake[]} */
  #marks = [];
  /** The mark whose better move the player has asked for. @type {Mistake | undefined} */
  #answered;
  /** Until the player looks about, the whole game is spoken of, even if the table stands at a mark. */
  #browsing = false;
  /** @type {import("./findings.js").Ending} */
  #ending;
  #playback;
  #graph;
  #solver;
  #view;

  /** @param {GameSession} session @param {import("../play/activity.js").Screen} screen @param {(session: GameSession) => void} playOn makes it the player's game */
  constructor(session, screen, playOn) {
    this.reviewed = session;
    this.screen = screen;
    this.playOn = playOn;
    this.game = session.game.asPlayed();
    const { line, position } = this.game;
    this.#ending = isWon(position) ? "won" : deadEndOf(position) ? "lost" : "unfinished";
    if (this.#ending === "won" || session !== screen.session) this.game.follow({ ...line, cursor: 0 });
    this.#playback = new Playback(this.game, screen);
    this.#graph = new OddsGraph(line.moves.length, (cursor) => this.#goTo(cursor));
    this.#solver = new SolverAccount(session, line.moves, () => screen.update());
    this.#view = new ReviewPanel(this.#graph.element, this.#solver.element, {
      toMark: (step) => this.#toMark(step),
      toHabit: () => this.#goTo((this.#analysis?.habit?.move ?? 1) - 1),
    });
    this.panel = this.#view.element;
    if (line.moves.length) this.#analyse();
  }

  get title() {
    const { number } = this.game.deal;
    return number ? t("review.numbered", { number }) : t("action.review");
  }

  admits() {
    this.#playback.pause();
    note(t(this.#mark ? "review.only_look.retry" : "review.only_look"));
    return false;
  }

  /** @param {string} action undo or redo */
  act(action) {
    if (!this.#playback.moving) this.#playback.pause();
    this.#lookAbout();
    this.game.act(action);
  }

  /** @param {string} key @param {Element} focused */
  useKey(key, focused) {
    // The slider has its own arrows, and among the piles they still walk.
    const hasArrows = !focused.matches("input, .pile");
    if (key === "n" || key === "p") this.#toMark(key === "n" ? 1 : -1);
    else if (hasArrows && key === "ArrowLeft") this.screen.play?.undo();
    else if (hasArrows && key === "ArrowRight") this.screen.play?.redo();
    else return false;
    return true;
  }

  leave() {
    this.#playback.pause();
    this.#cancel();
    this.#solver.stop();
  }

  /** From a retry. */
  returnToNextMark() {
    this.game.follow({ ...this.game.line, cursor: this.#turnOfMark(1) });
    this.screen.openActivity(this);
  }

  /** @param {import("../table/table.js").Table} table */
  render(table) {
    const [analysis, mark] = [this.#analysis, this.#mark];
    const { cursor, moves } = this.game.line;
    const isOpen = this.#ending !== "won";
    if (analysis && isOpen) this.#solver.searchIfFree();
    this.#solver.element.hidden = !analysis || !isOpen;
    this.#solver.show();
    this.#playback.show();
    this.#graph.draw(this.#odds, analysis, this.#marks);
    this.#graph.showCursor(cursor, mark);
    this.#graph.showBand(this.#solver.proof);
    this.#view.showWhole(analysis, this.#summary(), analysis && isOpen ? t("review.counts_as_hint") : "");

    const isAnswered = Boolean(mark) && mark === this.#answered;
    const words = analysis && mark && wordsOfMark(analysis, mark, isAnswered);
    const place = mark && t("review.place", { number: this.#marks.indexOf(mark) + 1, count: this.#marks.length });
    this.#view.showMark(words && place ? { place, ...words } : {});
    this.#view.showChoices(this.#choices(), Boolean(mark));

    if (table.position !== this.game.position) return;
    const isHabit = this.#browsing && !this.#playback.running && analysis?.habit?.move === cursor + 1;
    numberColumns(table, words ? `${words.reason} ${words.better}` : "");
    showPlan(
      table,
      mark && isAnswered ? mark.better : [],
      mark || isHabit ? { move: moves[cursor], tone: "bad" } : null,
    );
  }

  /** The one whose move comes next on the table. */
  get #mark() {
    if (!this.#browsing || this.#playback.running) return undefined;
    return this.#marks.find(({ move }) => move === this.game.line.cursor + 1);
  }

  #summary() {
    if (this.#analysis) return wordsOfGame(this.#analysis, this.#ending);
    if (this.#failure) return { text: t(`advice.failure.${this.#failure}`) };
    if (!this.game.line.moves.length) return { text: t("review.no_moves") };
    return { text: t(isEngineLoading() ? "advice.loading" : "review.working") };
  }

  #choices() {
    const { reviewed, screen } = this;
    const mark = this.#mark;
    if (mark) {
      const retry = choice("review.retry", () => screen.openActivity(new Retry(this, mark)), true);
      return [
        retry,
        choice(mark === this.#answered ? "review.better.hide" : "review.better", () => this.#toggle(mark)),
      ];
    }
    const count = this.#marks.length;
    const marks = {
      label: t("review.marks", { count }),
      run: () => this.#goTo(this.#marks[0].move - 1),
      primary: true,
    };
    const again = choice("advice.again", () => this.#analyseAgain(), true);
    // Closing the review is the way back to the game in hand.
    const canResume = this.#ending === "unfinished" && reviewed !== screen.session;
    return [
      ...(count ? [marks] : this.#failure && this.#failure !== "unsupported" ? [again] : []),
      ...(canResume ? [choice("review.play_on", () => this.playOn(reviewed))] : []),
    ];
  }

  #analyse() {
    this.#failure = null;
    this.#cancel = askAnalysis(this.reviewed.document, this.game.line.moves, ({ progress, answer, failure }) => {
      // Any game but a win can be taken back and won with what the odds have told.
      if (!failure && this.#ending !== "won") this.reviewed.markHelp("hint");
      this.#failure = failure ?? null;
      this.#odds = (answer ?? progress)?.odds ?? [];
      this.#analysis = answer ?? null;
      this.#marks = [...(answer?.mistakes ?? [])].sort((a, b) => a.move - b.move);
      this.screen.update();
    });
  }

  #analyseAgain() {
    this.#analyse();
    this.screen.update();
  }

  /** @param {Mistake} mark */
  #toggle(mark) {
    this.#answered = mark === this.#answered ? undefined : mark;
    this.screen.update();
  }

  /** The marks lie in a ring with the end of the game, where the whole of it is spoken of. @param {1 | -1} step */
  #turnOfMark(step) {
    const { cursor, moves } = this.game.line;
    const stops = [...this.#marks.map(({ move }) => move - 1), moves.length];
    if (step < 0) return stops.findLast((turn) => turn < cursor) ?? moves.length;
    return stops.find((turn) => turn > cursor || !this.#browsing) ?? stops[0];
  }

  /** @param {1 | -1} step */
  #toMark(step) {
    if (this.#marks.length) this.#goTo(this.#turnOfMark(step));
  }

  #lookAbout() {
    this.#browsing = true;
    this.#view.expand(false);
  }

  /** @param {number} cursor */
  #goTo(cursor) {
    this.#playback.pause();
    this.#lookAbout();
    this.game.follow({ ...this.game.line, cursor });
    this.screen.update();
  }
}
