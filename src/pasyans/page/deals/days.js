// The player's days. A day is a count from 1970, so that no change of the clocks bends one.

const DAY_MS = 24 * 60 * 60 * 1000;

/** The day on the player's own calendar. @param {Date} time */
export const dayAt = (time) => Date.UTC(time.getFullYear(), time.getMonth(), time.getDate()) / DAY_MS;

export const currentDay = () => dayAt(new Date());

/** @param {number} time */
export const dayInUtc = (time) => Math.floor(time / DAY_MS);

/** To be read in UTC. @param {number} day */
export const dateOf = (day) => new Date(day * DAY_MS);

/** As 2026-12-25. @param {number} day */
export const isoDate = (day) => dateOf(day).toISOString().slice(0, 10);

/** @param {number} day @param {number} [later] months after that day's */
export function firstOfMonth(day, later = 0) {
  const date = dateOf(day);
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + later) / DAY_MS;
}
