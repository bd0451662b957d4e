// Which of the player's own mistakes are due to be tried. A missed one is back the next day, and a solved one later and later.

import { currentDay } from "../deals/days.js";
import { keptAnalysis } from "../engine/analyses.js";
import { latestOwnLines } from "../history/accuracy.js";
import { readNotes, writeNotes } from "../history/game-notes.js";

/** @import { PlayedGame, PlayedLine } from "../history/results.js" */

/** @typedef {{played: PlayedLine, move: number}} Mistake `move` counts from 1 */

const LATEST_GAMES = 20;
const ROUND = 5;
/** Until it is back, by how many times in a row it has been solved. After that it is learnt. */
const DAYS_AWAY = [1, 4, 14];

/**
 * The lines to take mistakes from. A deal that is being played is left out, as its mistakes would be hints.
 * @param {PlayedGame[]} games of one kind @param {string} [dealInPlay] as `dealKey` gives it
 */
export function linesToPractise(games, dealInPlay) {
  const underWay = games.filter(({ result }) => result === "under_way").map(({ main }) => main.document.deal);
  return latestOwnLines(games, LATEST_GAMES).filter(
    ({ document }) => ![dealInPlay, ...underWay].includes(document.deal),
  );
}

/** @param {Mistake} mistake @returns {{solved: number, day: number} | undefined} */
const lastTry = ({ played, move }) => readNotes(played.document.id, "tries")[move];

/** A few of them: those that have come back, then each game's worst, and so on. @param {PlayedLine[]} lines @returns {Mistake[]} */
export function dueMistakes(lines) {
  return lines
    .flatMap((played) =>
      (keptAnalysis(played.document.id, played.line)?.mistakes ?? []).map((move, rank) => {
        const last = lastTry({ played, move });
        const isDue = !last || currentDay() >= last.day + (DAYS_AWAY[last.solved] ?? Infinity);
        return { played, move, isDue, rank: last ? -1 : rank };
      }),
    )
    .filter(({ isDue }) => isDue)
    .sort((a, b) => a.rank - b.rank)
    .slice(0, ROUND);
}

/** @param {Mistake} mistake @param {boolean} isSolved */
export function recordTry(mistake, isSolved) {
  const { id } = mistake.played.document;
  const solved = isSolved ? (lastTry(mistake)?.solved ?? 0) + 1 : 0;
  writeNotes(id, "tries", { ...readNotes(id, "tries"), [mistake.move]: { solved, day: currentDay() } });
}
