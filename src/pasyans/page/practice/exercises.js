// The exercises that come with a game, and how far the player has come. `tuning/exercises_file.py` writes their file.

import { RELEASE } from "../browser/release.js";
import { dealOf, readRules } from "../core/deal.js";
import { FOUNDATIONS, faceOfCode, gapsOf, progressOf, RANKS, WHOLE_SUIT } from "../core/position.js";
import { opening } from "../core/rules.js";
import { download } from "../engine/download.js";
import { readNotes, writeNotes } from "../history/game-notes.js";
import { idFor } from "../history/ids.js";

/** @import { Position } from "../core/position.js" */

/** @typedef {{goal: string, solution: string[], start: Position}} Exercise */

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const faceOf = (/** @type {string} */ letter) => faceOfCode(4 + LETTERS.indexOf(letter));

/** A goal is reached when its count is higher than at the start. @type {Record<string, (position: Position) => number>} */
const GOALS = {
  turn_up: (position) => -progressOf(position).hidden,
  free_column: (position) => gapsOf(position).length,
  collect_suit: ({ piles }) =>
    ["home", ...FOUNDATIONS].reduce((sum, pile) => sum + Math.floor((piles[pile]?.length ?? 0) / WHOLE_SUIT), 0),
};

/** @param {Exercise} exercise @param {Position} position */
export const isReached = ({ goal, start }, position) => GOALS[goal](position) > GOALS[goal](start);

/** @param {string} game @param {string} row of the file @returns {Exercise} */
export function readExercise(game, row) {
  const [goal, number, solution, columns, stock, waste, foundations, redeals] = row.split("|");
  const { deal, piles } = opening(dealOf(game, readRules(game), number));
  // The deal's own cards, so that each keeps an id that fits its face.
  const unplaced = Object.values(piles).flat();
  /** @param {string} face @param {boolean} up */
  function take(face, up) {
    const place = unplaced.findIndex((card) => card.face === face);
    return { ...unplaced.splice(place, 1)[0], up };
  }
  /** @param {string} letters @param {boolean} up */
  const cards = (letters, up) => [...letters].map((letter) => take(faceOf(letter), up));
  for (const [index, column] of columns.split(",").entries()) {
    const [down, up] = column.split(":");
    piles[index + 1] = [...cards(down, false), ...cards(up, true)];
  }
  piles.stock = cards(stock, false);
  if (piles.waste) piles.waste = cards(waste, true);
  for (const [index, letter] of [...foundations].entries()) {
    if (letter === "-") continue;
    const [rank, suit] = faceOf(letter);
    const built = RANKS.slice(0, RANKS.indexOf(rank) + 1).map((each) => take(each + suit, true));
    piles[piles.home ? "home" : FOUNDATIONS[index]].push(...built);
  }
  return { goal, solution: solution.split(" "), start: { deal, piles, redeals: Number(redeals) } };
}

/** The easiest first. @param {string} game */
export async function loadLevels(game) {
  const file = await download(new URL(`games/${game}/exercises.json`, RELEASE));
  return Object.entries(JSON.parse(new TextDecoder().decode(file))).map(([name, rows]) => new Level(game, name, rows));
}

/** Its progress is kept by each exercise's id, since a new release may bring other exercises, or another order. */
export class Level {
  #ids;

  /** @param {string} game @param {string} name @param {string[]} rows */
  constructor(game, name, rows) {
    this.game = game;
    this.name = name;
    this.rows = rows;
    this.#ids = rows.map((row) => idFor(row).slice(-8));
  }

  /** @returns {{solved: string[], next?: string, at: number}} `at` is when it was last played */
  get #progress() {
    return { solved: [], at: 0, ...readNotes(this.game, this.name) };
  }

  get playedAt() {
    return this.#progress.at;
  }

  get solvedCount() {
    const { solved } = this.#progress;
    return this.#ids.filter((id) => solved.includes(id)).length;
  }

  get isComplete() {
    return this.solvedCount === this.rows.length;
  }

  /** The index of the exercise to offer. */
  get next() {
    const { next = "", solved } = this.#progress;
    return this.#ids.includes(next) ? this.#ids.indexOf(next) : this.#firstUnsolved(0, solved);
  }

  /** One that is passed unsolved comes round again after the rest. @param {number} index @param {boolean} isSolved */
  pass(index, isSolved) {
    const before = this.#progress.solved;
    const solved = this.#ids.filter((id, place) => before.includes(id) || (isSolved && place === index));
    const next = this.#ids[this.#firstUnsolved(index + 1, solved)];
    writeNotes(this.game, this.name, { solved, next, at: Date.now() });
  }

  /** With all solved, they go on in order. @param {number} from @param {string[]} solved */
  #firstUnsolved(from, solved) {
    const round = this.#ids.map((_, step) => (from + step) % this.#ids.length);
    return round.find((index) => !solved.includes(this.#ids[index])) ?? round[0];
  }
}
