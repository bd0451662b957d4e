// What came of each day's deal, and the streak of days. Like the figures, a pure function of the player's games.

import { dayInUtc } from "../deals/days.js";
import { dailyOf } from "../deals/lists.js";

/** The best first. "helped" is a win after a look at hidden cards, or after the coach has made moves. */
export const MARKS = /** @type {const} */ (["won", "helped", "late", "late_helped", "begun"]);

/** @import { PlayedGame, PlayedLine } from "./results.js" */

/** @typedef {(typeof MARKS)[number]} Mark */

// So that neither a game that runs past midnight nor a journey to another time zone ends a streak.
const DAYS_OF_GRACE = 1;
// Dates on earth differ by up to two days. A mark that is further ahead came of a wrong clock.
const MAX_DAYS_AHEAD = 2;
const LAST_ZONE_MS = -12 * 60 * 60 * 1000;

/** Each day keeps the best mark that any line has earned. It needs the lists. @param {PlayedGame[]} played @param {string} gameName */
export function marksOf(played, gameName) {
  /** @type {Map<number, Mark>} */
  const marks = new Map();
  for (const game of played) {
    if (game.game !== gameName || game.imported) continue;
    for (const each of game.lines) {
      const day = dayOfLine(game, each);
      if (day === null) continue;
      const [mark, known] = [markOf(each, day), marks.get(day)];
      if (!known || MARKS.indexOf(mark) < MARKS.indexOf(known)) marks.set(day, mark);
    }
  }
  return marks;
}

/** @param {PlayedGame} game @param {PlayedLine} played */
export const dayOfLine = (game, { line }) => dailyOf(game, line.at)?.day ?? null;

/** @param {PlayedLine} played @param {number} day whose deal it is @returns {Mark} */
export function markOf({ line: { won, at }, help }, day) {
  if (!won) return "begun";
  // A win through the API or from a file has no local date, so it gets the earliest date on earth at that time.
  const isInTime = dayInUtc(won.day ? Date.parse(won.day) : at + LAST_ZONE_MS) <= day + DAYS_OF_GRACE;
  if (help && help !== "hint") return isInTime ? "helped" : "late_helped";
  return isInTime ? "won" : "late";
}

/** A streak is current for as long as its next deal can still be won in time. @param {Map<number, Mark>} marks @param {number} today */
export function streaks(marks, today) {
  const inTime = [...marks].flatMap(([day, mark]) => (mark === "won" || mark === "helped" ? day : []));
  let [last, run, best] = [-Infinity, 0, 0];
  for (const day of inTime.filter((day) => day <= today + MAX_DAYS_AHEAD).sort((a, b) => a - b)) {
    run = day === last + 1 ? run + 1 : 1;
    best = Math.max(best, run);
    last = day;
  }
  return { current: last + 1 + DAYS_OF_GRACE >= today ? run : 0, best };
}
