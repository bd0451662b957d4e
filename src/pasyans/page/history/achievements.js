// What a win has earned. It comes of the same functions as the figures and the calendar, so it never contradicts them.

import { variantOf } from "../core/deal.js";
import { dayOfLine, markOf, marksOf, streaks } from "./daily-marks.js";
import { canonical } from "./document.js";
import { figuresOf, selectGames } from "./statistics.js";

/** @import { Mark } from "./daily-marks.js" */
/** @import { PlayedGame, PlayedLine } from "./results.js" */

/**
 * @typedef {{name: "day", day: number, mark: Mark}
 *   | {name: "days" | "streak", count: number}
 *   | {name: "first_win" | "best_time" | "fewest_moves" | "imported" | "repeated" | "helped"}} Achievement
 *   the last three say why there is no more
 */

/**
 * A record shows while it stands, and a streak until the next win.
 * @param {PlayedGame[]} played @param {import("./visits.js").LineRef} place of a line that won
 * @param {{today: number, from: number}} circumstances `from` is where the figures start
 * @returns {Achievement[]}
 */
export function earnedBy(played, { id, steps }, { today, from }) {
  const game = played.find(({ ids }) => ids.includes(id));
  const win = game?.lines.find(({ line }) => line.won && canonical(line.steps) === canonical(steps));
  if (!game || !win) return [];
  if (game.imported) return [{ name: "imported" }];

  const own = selectGames(played, { game: game.game });
  const wins = own.filter(({ result }) => result === "won");
  const earlier = wins.filter(({ main }) => main.line.order < win.line.order);
  const isLatest = !wins.some(({ main }) => main.line.order > win.line.order);
  const found = dayEarned(own, game, win, isLatest ? today : null);
  const isSameDeal = (/** @type {PlayedGame} */ { main, rules }) =>
    main.document.deal === win.document.deal && variantOf(game.game, rules) === variantOf(game.game, game.rules);
  if (earlier.some(isSameDeal)) return found.length ? found : [{ name: "repeated" }];

  if (!earlier.length && (!win.help || win.help === "hint")) found.push({ name: "first_win" });
  const shown = selectGames(own, { game: game.game, from });
  const [now, before] = [shown, shown.filter((other) => other !== game)].map(figuresOf);
  const streak = shown.filter(({ result }) => result !== "under_way").slice(-now.streak);
  if (isLatest && now.streak > 1 && streak.includes(game)) found.push({ name: "streak", count: now.streak });
  const then = figuresOf(selectGames(earlier, { game: game.game, from }));
  for (const [name, figure] of /** @type {const} */ ([
    ["best_time", "best_time_ms"],
    ["fewest_moves", "fewest_moves"],
  ])) {
    if (then[figure] !== null && now[figure] !== before[figure]) found.push({ name });
  }
  return win.help ? [...found, { name: "helped" }] : found;
}

/**
 * @param {PlayedGame[]} own @param {PlayedGame} game @param {PlayedLine} win
 * @param {number | null} today null if the streak is not to be told @returns {Achievement[]}
 */
function dayEarned(own, game, win, today) {
  const day = dayOfLine(game, win);
  const isEarlierWin = (/** @type {PlayedGame} */ other) =>
    other.lines.some((each) => each.line.won && each.line.order < win.line.order && dayOfLine(other, each) === day);
  if (day === null || own.some(isEarlierWin)) return [];
  const mark = markOf(win, day);
  const count = today === null ? 0 : streaks(marksOf(own, game.game), today).current;
  const isInStreak = (mark === "won" || mark === "helped") && count > 1;
  return [{ name: "day", day, mark }, ...(isInStreak ? [/** @type {const} */ ({ name: "days", count })] : [])];
}
