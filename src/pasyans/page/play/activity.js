// What the playing screen and those who use it promise each other. This file holds types alone.

/** @import { GameSession } from "../history/session.js" */

/**
 * @typedef {import("./play.js").GameHost & ActivityParts} Activity a lesson, a review, a retry or a puzzle: it takes
 *   the table, and the player's game waits
 * @typedef {object} ActivityParts
 * @property {string} title
 * @property {HTMLElement} panel
 * @property {(table: import("../table/table.js").Table) => void} render after any change
 * @property {() => void} [leave] as it gives the table up
 * @property {(key: string, focused: Element) => boolean} [useKey] true if the key was its own
 * @property {GameSession} [session] if its moves are saved and timed
 * @property {Record<string, () => unknown>} [actions] those that it answers itself, by their `data-action`
 * @property {Activity} [parent] the activity that it was opened from
 */

/**
 * @typedef {object} Screen
 * @property {GameSession | null} session the player's game
 * @property {Activity | null} activity
 * @property {import("./play.js").Play | null} play whichever of the two is on the table
 * @property {import("./selection.js").CardSelection | null} selection
 * @property {() => void} update
 * @property {(activity: Activity) => void} openActivity
 * @property {() => void} closeActivity
 */

export {};
