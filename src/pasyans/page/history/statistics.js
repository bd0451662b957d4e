// A player's figures. `results.js` says what counts as a game.

import { variantOf } from "../core/deal.js";

/** @import { PlayedGame, Result } from "./results.js" */

/**
 * @typedef {object} Choice which games to count
 * @property {PlayedGame["game"]} game
 * @property {string} [variant] from `variantOf`; all of them if there is none
 * @property {boolean} [imported] whether someone else's moves count too
 * @property {number} [from] the order before which a game is left out
 * @typedef {Record<"played" | Result | "streak" | "best_streak" | "won_without_undo", number>
 *   & Record<"won_without_help" | "won_with_hints" | "won_with_solver", number>
 *   & Record<"best_time_ms" | "fewest_moves", number | null>} Figures
 * @typedef {{played: number, won: number}} Period
 */

/** @param {PlayedGame[]} games @param {Choice} choice */
export const selectGames = (games, { game, variant, imported = false, from = 0 }) =>
  games.filter(
    (each) =>
      each.game === game &&
      (imported || !each.imported) &&
      (!from || each.began >= from) &&
      (!variant || variantOf(game, each.rules) === variant),
  );

/** @param {PlayedGame[]} games in the order in which they were begun @returns {Figures} */
export function figuresOf(games) {
  const results = { won: 0, lost: 0, given_up: 0, under_way: 0 };
  let [streak, best_streak] = [0, 0];
  for (const { result } of games) {
    results[result]++;
    if (result !== "under_way") streak = result === "won" ? streak + 1 : 0;
    best_streak = Math.max(best_streak, streak);
  }
  const wins = games.filter(({ result }) => result === "won");
  const unhelped = wins.filter(({ main }) => !main.help);
  // A file tells nothing of time, undos or help.
  const ownUnhelped = unhelped.filter(({ imported }) => !imported);
  // To take a fork was to go back to an earlier position, as an undo does.
  const direct = wins.filter(({ imported, main }) => !imported && !main.line.undos && main.document.origin !== "fork");
  return {
    played: games.length - results.under_way,
    ...results,
    streak,
    best_streak,
    best_time_ms: least(ownUnhelped.map(({ main }) => main.line.elapsed_ms).filter((time) => time > 0)),
    fewest_moves: least(unhelped.map(({ main }) => main.line.move_count)),
    won_without_undo: direct.length,
    won_without_help: ownUnhelped.length,
    won_with_hints: wins.filter(({ main }) => main.help && main.help !== "solver").length,
    won_with_solver: wins.filter(({ main }) => main.help === "solver").length,
  };
}

/** @param {number[]} values */
const least = (values) => (values.length ? values.reduce((a, b) => Math.min(a, b)) : null);

/** A period runs from each of the edges up to the next. @param {PlayedGame[]} games @param {number[]} edges times @returns {Period[]} */
export function periodsOf(games, edges) {
  const periods = edges.slice(1).map(() => ({ played: 0, won: 0 }));
  for (const { result, main } of games) {
    const next = edges.findIndex((edge) => edge > main.line.at);
    if (next < 1 || result === "under_way") continue;
    periods[next - 1].played++;
    periods[next - 1].won += Number(result === "won");
  }
  return periods;
}
