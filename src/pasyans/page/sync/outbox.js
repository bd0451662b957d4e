// What the server has yet to hear of one game. It is plain data, kept in the browser until it is delivered.

import { after, contains, isMove, stepsBetween } from "../game/line.js";
import { randomId } from "./api.js";

/**
 * @typedef {import("../game/line.js").Line} Line
 * @typedef {{id: string, action: import("../game/line.js").Action, elapsed: number, joins?: boolean}} Step
 *   `id` is its request_id
 * @typedef {Line & {version: number, elapsed: number}} Saved
 * @typedef {object} Outbox
 * @property {string} id the game's
 * @property {import("../game/rules.js").Deal} deal
 * @property {Saved} saved the game as the server last had it
 * @property {Step[]} steps made since, oldest first
 * @property {{origin: "deal" | "restart" | "fork", parent?: string} | null} birth set while the server lacks the game itself
 */

// The server takes no more for one step.
const LONGEST_STEP_MS = 24 * 60 * 60 * 1000;

/** @param {import("./api.js").HistoryReply} reply @returns {Outbox} */
export function outboxOf({ id, game, rules, number, layout, moves, joined, move_count, version, elapsed_ms }) {
  const saved = { moves, joined, cursor: move_count, version, elapsed: elapsed_ms };
  return { id, deal: { game, rules, number, layout }, saved, steps: [], birth: null };
}

/** @param {Outbox} outbox */
export const isEmpty = (outbox) => !outbox.birth && !outbox.steps.length;

/** The line on the table. @param {Outbox} outbox */
export const lineOf = ({ saved, steps }) =>
  steps.reduce((line, step) => after(line, step.action, step.joins), /** @type {Line} */ (saved));

/** @param {Outbox} outbox */
export const unsentTime = ({ steps }) => steps.reduce((sum, step) => sum + step.elapsed, 0);

/** The version that the game will have once every step is delivered. @param {Outbox} outbox */
export const versionOf = ({ saved, steps }) => saved.version + steps.length;

/** The server has taken the first steps. @param {Outbox} outbox @param {number} count @returns {Outbox} */
export function delivered(outbox, count) {
  const taken = { ...outbox, steps: outbox.steps.slice(0, count) };
  const saved = { ...lineOf(taken), version: versionOf(taken), elapsed: outbox.saved.elapsed + unsentTime(taken) };
  return { ...outbox, saved, steps: outbox.steps.slice(count) };
}

/** A game that the page begins by itself. @param {Outbox["deal"]} deal @param {Outbox["birth"]} birth @returns {Outbox} */
export function begun(deal, birth) {
  return { id: randomId(), deal, saved: { moves: [], cursor: 0, version: 0, elapsed: 0 }, steps: [], birth };
}

/** The shortest way from what the server has to our line. @param {Outbox} ours @param {Outbox} theirs @returns {Outbox} */
export function rebased(ours, theirs) {
  const steps = stepsBetween(theirs.saved, lineOf(ours)).map((step, index) => ({
    ...step,
    id: randomId(),
    elapsed: index ? 0 : Math.min(unsentTime(ours), LONGEST_STEP_MS),
  }));
  return { ...theirs, steps };
}

/** Our line as a game of its own. @param {Outbox} outbox @param {string} id @returns {Outbox} */
export function forked(outbox, id) {
  return { ...outbox, id, saved: { ...outbox.saved, version: 0 }, birth: { origin: "fork", parent: outbox.id } };
}

/** A line that the game has left, played to its end, as a game of its own. @param {Outbox} outbox @param {Line} line */
export function branched(outbox, line) {
  const saved = { ...outbox.saved, ...line, cursor: line.moves.length };
  return forked({ ...outbox, saved, steps: [] }, randomId());
}

/**
 * Another tab has changed the game under our steps. No move of either is dropped.
 * @param {Outbox} ours @param {Outbox} theirs
 * @returns {{outcome: "caught_up" | "merged" | "forked", outbox: Outbox}}
 */
export function reconciled(ours, theirs) {
  const line = lineOf(ours);
  if (!ours.steps.some((step) => isMove(step.action)) || contains(theirs.saved, line)) {
    return { outcome: "caught_up", outbox: theirs };
  }
  if (contains(line, theirs.saved) || contains(ours.saved, theirs.saved)) {
    return { outcome: "merged", outbox: rebased(ours, theirs) };
  }
  // Named after the step, so that two tabs that hold the same outbox make one fork between them.
  return { outcome: "forked", outbox: forked(ours, ours.steps[0].id) };
}
