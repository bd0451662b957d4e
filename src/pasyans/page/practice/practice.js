// Practice in one game: puts one puzzle after another on the table.

import { isWon } from "../core/rules.js";
import { movesOf } from "../engine/analyses.js";
import { currentLine } from "../history/document.js";
import { GameSession } from "../history/session.js";
import { dealKey } from "../history/summary.js";
import { pushDialogEntry } from "../links/address.js";
import { games } from "../sync/current-player.js";
import { t } from "../texts/texts.js";
import { closeDialog } from "../widgets/dialog.js";
import { note } from "../widgets/notes.js";
import { openChoice } from "./choice-dialog.js";
import { loadLevels, readExercise } from "./exercises.js";
import { GoalPuzzle } from "./goal-puzzle.js";
import { MistakePuzzle } from "./mistake-puzzle.js";
import { linesToPractise, recordTry } from "./schedule.js";

/** @import { Screen } from "../play/activity.js" */
/** @import { Level } from "./exercises.js" */

/** @param {string} game @param {Screen} screen */
export async function openPractice(game, screen) {
  const levels = await loadLevels(game).catch(() => note(t("note.reload")));
  if (levels) openChoice(new Practice(game, levels, screen));
}

export class Practice {
  #game;
  #screen;

  /** @param {string} game @param {Level[]} levels @param {Screen} screen */
  constructor(game, levels, screen) {
    this.#game = game;
    this.levels = levels;
    this.#screen = screen;
  }

  /** The one played last, or once that is complete the easiest that is not. */
  get currentLevel() {
    const [last] = [...this.levels].sort((a, b) => b.playedAt - a.playedAt);
    return [last, ...this.levels].find((level) => !level.isComplete) ?? last;
  }

  /** @param {import("../history/results.js").PlayedGame[]} played */
  linesIn(played) {
    const { session } = this.#screen;
    const isInPlay = session && !session.deadEnd && !isWon(session.game.position);
    const ofGame = played.filter(({ game }) => game === this.#game);
    return linesToPractise(ofGame, isInPlay ? dealKey(session.document) : undefined);
  }

  /** @param {Level} level */
  startLevel(level) {
    const { next: index, isComplete: wasComplete } = level;
    const title = t("practice.title", {
      level: t(`practice.${level.name}`),
      number: index + 1,
      total: level.rows.length,
    });
    const next = () => (level.isComplete && !wasComplete ? openChoice(this) : this.startLevel(level));
    const course = this.#course(title, (isSolved) => level.pass(index, isSolved), next);
    this.#open(new GoalPuzzle(readExercise(this.#game, level.rows[index]), course));
  }

  /** @param {import("./schedule.js").Mistake[]} round @param {number} [index] */
  async startMistakes(round, index = 0) {
    const mistake = round.at(index);
    if (!mistake) return openChoice(this);
    const next = () => void this.startMistakes(round, index + 1);
    const stored = await games.get(mistake.played.document.id);
    const moves = stored && "lines" in stored && movesOf(stored, mistake.played.line);
    // It has been removed since, or played on.
    if (!moves) return next();
    const session = new GameSession(games, stored, currentLine(stored));
    // Help tells only on the steps that follow it, so the game's result stays as it is.
    session.markHelp("hint");
    const title = t("practice.title", { level: t("practice.mistakes.short"), number: index + 1, total: round.length });
    const course = this.#course(title, (isSolved) => recordTry(mistake, isSolved), next);
    this.#open(new MistakePuzzle(session, moves.slice(0, mistake.move), course));
  }

  /** @param {string} title @param {(isSolved: boolean) => void} record @param {() => unknown} next */
  #course(title, record, next) {
    return { screen: this.#screen, title, record, next, choose: () => openChoice(this) };
  }

  /** @param {import("../play/activity.js").Activity} puzzle */
  #open(puzzle) {
    closeDialog();
    pushDialogEntry();
    this.#screen.openActivity(puzzle);
  }
}
