// The player's days, and what came of their deals. A day is a count from 1970, so that no change of the clocks bends one.

/** @typedef {"won" | "late" | "begun"} Mark */

const DAY_MS = 24 * 60 * 60 * 1000;
// So that neither a game that runs past midnight nor a journey to another time zone ends a streak.
const DAYS_OF_GRACE = 1;

/** The day on the player's own calendar. @param {Date} time */
export const dayAt = (time) => Date.UTC(time.getFullYear(), time.getMonth(), time.getDate()) / DAY_MS;

/** To be read in UTC. @param {number} day */
export const dateOf = (day) => new Date(day * DAY_MS);

/** As 2026-12-25. @param {number} day */
export const written = (day) => dateOf(day).toISOString().slice(0, 10);

/** @param {number} day @param {number} [later] months after that day's */
export function firstOfMonth(day, later = 0) {
  const date = dateOf(day);
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + later) / DAY_MS;
}

/** @param {{day: string, won_at: string | null}[]} played the earliest first @returns {Map<number, Mark>} */
export function marksOf(played) {
  return new Map(
    played.map(({ day, won_at }) => {
      const own = Date.parse(day) / DAY_MS;
      if (!won_at) return [own, "begun"];
      return [own, dayAt(new Date(won_at)) <= own + DAYS_OF_GRACE ? "won" : "late"];
    }),
  );
}

/** A streak is current for as long as its next deal can still be won in time. @param {Map<number, Mark>} marks @param {number} today */
export function streaks(marks, today) {
  let [last, run, best] = [-Infinity, 0, 0];
  for (const [day, mark] of marks) {
    if (mark !== "won" || day > today) continue;
    run = day === last + 1 ? run + 1 : 1;
    best = Math.max(best, run);
    last = day;
  }
  return { current: last + 1 + DAYS_OF_GRACE >= today ? run : 0, best };
}
