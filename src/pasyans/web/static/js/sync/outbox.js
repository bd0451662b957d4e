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
 * @property {{origin: "restart" | "fork", parent: string} | null} birth set while the server lacks the game itself
 */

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

/** The server has taken the first step. @param {Outbox} outbox @returns {Outbox} */
export function delivered(outbox) {
  const { saved } = outbox;
  const [step, ...steps] = outbox.steps;
  const version = saved.version + 1;
  return {
    ...outbox,
    steps,
    saved: { ...after(saved, step.action, step.joins), version, elapsed: saved.elapsed + step.elapsed },
  };
}

/** The same deal from its start, as a new game. @param {Outbox} outbox @returns {Outbox} */
export function restarted({ id, deal }) {
  const saved = { moves: [], cursor: 0, version: 0, elapsed: 0 };
  return { id: randomId(), deal, saved, steps: [], birth: { origin: "restart", parent: id } };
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
    const steps = stepsBetween(theirs.saved, line).map((step) => ({ ...step, id: randomId(), elapsed: 0 }));
    steps[0].elapsed = unsentTime(ours);
    return { outcome: "merged", outbox: { ...theirs, steps } };
  }
  // Named after the step, so that two tabs that hold the same outbox make one fork between them.
  return { outcome: "forked", outbox: forked(ours, ours.steps[0].id) };
}
