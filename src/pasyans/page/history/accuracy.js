// Which play is the player's own, and which way its accuracy is going.

/** @import { PlayedGame, PlayedLine } from "./results.js" */

/** An accuracy that rests on fewer says little. */
export const FEWEST_DECISIONS = 10;
// Fewer games, or a smaller change, would be mostly chance.
const FEWEST_COMPARED = 6;
const LEAST_CHANGE = 3;

/**
 * The line that tells how the player played a game: the first to end, or else the longest. A later one may be a retry.
 * @param {PlayedGame} game @returns {PlayedLine | undefined}
 */
export function ownLine({ imported, lines, result }) {
  const own = lines.filter(
    ({ line, help }) =>
      !imported && (!help || help === "hint") && line.won?.replayable !== false && line.move_count >= FEWEST_DECISIONS,
  );
  const ended = own.find(({ line }) => line.won || line.dead_end);
  if (ended || result === "under_way") return ended;
  return own.sort((a, b) => b.line.move_count - a.line.move_count)[0];
}

/** The latest first. @param {PlayedGame[]} games @param {number} limit */
export const latestOwnLines = (games, limit) =>
  games
    .flatMap((game) => ownLine(game) ?? [])
    .sort((a, b) => b.line.order - a.line.order)
    .slice(0, limit);

/** @param {{accuracy: number}[]} games */
export const meanAccuracy = (games) => games.reduce((sum, { accuracy }) => sum + accuracy, 0) / games.length;

/**
 * The later half of the games against the earlier. Hints flatter a game, so those with any count only if the rest are too few.
 * @template {{accuracy: number, hinted: boolean}} Rated @param {Rated[]} games at least one, the earliest first
 */
export function trendOf(games) {
  const unhinted = games.filter(({ hinted }) => !hinted);
  const countsHints = unhinted.length < FEWEST_COMPARED;
  const counted = countsHints ? games : unhinted;
  const half = counted.length < FEWEST_COMPARED ? 0 : Math.floor(counted.length / 2);
  const [before, now] = [counted.slice(0, half), counted.slice(half)].map((part) => Math.round(meanAccuracy(part)));
  const change = Math.abs(now - before) < LEAST_CHANGE ? "steady" : now > before ? "rising" : "falling";
  return { direction: half ? change : "too_few", before, now, counted, countsHints };
}
