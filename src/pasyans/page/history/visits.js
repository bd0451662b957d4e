// Where this device left its last few games. None of it is a fact of a game, so none of it is synced.

import { readStored, writeStored } from "../browser/local-storage.js";

/** @import { Steps } from "./document.js" */

/**
 * @typedef {{id: string, steps: Steps}} LineRef a line of a game
 * @typedef {object} Visit
 * @property {string} id the game's
 * @property {{steps: Steps, order: number, lap: number}} [left] the line on the table, and in `lap` the time since its last step
 * @property {number} [chosen] the order at which the player last went to it on purpose
 * @property {LineRef} [earlier] the game or the line that it took the place of
 */

const VISITS = "visits.1";
const GAMES_KEPT = 12;

/** The latest first. */
export const visits = () => /** @type {Visit[]} */ (readStored(VISITS) ?? []);

/** @param {string | undefined} id */
export const visitOf = (id) => visits().find((visit) => visit.id === id);

/** @param {string} id @param {Omit<Visit, "id">} changes */
export function updateVisit(id, changes) {
  const others = visits().filter((visit) => visit.id !== id);
  writeStored(VISITS, [{ ...visitOf(id), id, ...changes }, ...others].slice(0, GAMES_KEPT));
}

export const forgetVisits = () => writeStored(VISITS, null);
