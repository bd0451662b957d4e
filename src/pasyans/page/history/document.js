// A game as it is stored and synced, and the merge of two copies. docs/design.md describes both.
// `formats/merge.py` is the twin of the merge, and a differential test holds the two together.

import { randomId } from "./ids.js";

/** @import { Deal } from "../core/position.js" */

/**
 * @typedef {"hint" | "solver" | "autoplay"} Help "solver" is any look at hidden cards; in autoplay the coach makes the moves
 * @typedef {{at: number, order: number}} Stamp `at` is the device's clock; `order` never runs backwards
 * @typedef {Record<string, number>} Steps a version vector: how many steps each writer has made
 * @typedef {object} Win
 * @property {string | null} day the player's date, or null if no page saw the win
 * @property {number} move_count
 * @property {boolean} replayable false for a win whose moves the first release did not keep
 * @typedef {object} LineFacts
 * @property {Steps} steps
 * @property {string} moves split by spaces
 * @property {number} cursor how many of them stand
 * @property {number[]} joined
 * @property {number} undos
 * @property {number} elapsed_ms
 * @property {number | null} dead_end after how many of its moves the line is at one
 * @property {Win | null} won
 * @typedef {LineFacts & Stamp} StoredLine stamped by its last step
 * @typedef {object} GameDocument
 * @property {string} id
 * @property {Deal["game"]} game
 * @property {Deal["rules"]} rules
 * @property {string | null} number
 * @property {Deal["layout"] | null} layout only where there is no number
 * @property {"deal" | "restart" | "fork" | "import"} origin
 * @property {string | null} fork_of
 * @property {number} created_at
 * @property {Stamp | null} began the first move
 * @property {Partial<Record<Help, number>>} help the order at which each kind was first taken
 * @property {StoredLine[]} lines at least one, the earliest first
 * @typedef {{id: string, deleted: true}} Tombstone
 * @typedef {GameDocument | Tombstone} Stored
 */

/** The strongest first. @type {Help[]} */
export const HELP = ["solver", "autoplay", "hint"];
export const ORIGINS = /** @type {const} */ (["deal", "restart", "fork", "import"]);

/** @param {Pick<GameDocument, "game" | "rules" | "number" | "layout">} deal @param {GameDocument["origin"]} origin @param {Stamp} stamp @returns {GameDocument} */
export function newDocument({ game, rules, number, layout }, origin, stamp) {
  const score = { undos: 0, elapsed_ms: 0, dead_end: null, won: null };
  const line = { steps: { 0: 1 }, moves: "", cursor: 0, joined: [], ...score, ...stamp };
  const deal = { game, rules, number, layout: number ? null : layout };
  return { id: randomId(), ...deal, origin, fork_of: null, created_at: stamp.at, began: null, help: {}, lines: [line] };
}

/** Whether `a` has seen every step of `b`. @param {Steps} a @param {Steps} b */
export const includes = (a, b) => Object.keys(b).every((writer) => (a[writer] ?? 0) >= b[writer]);

/** Whether `a` came of `b` by further steps. @param {StoredLine} a @param {StoredLine} b */
export const continues = (a, b) => includes(a.steps, b.steps) && !includes(b.steps, a.steps);

/** Whether `a` has every move of `b`, undone ones too. @param {StoredLine} a @param {StoredLine} b */
export const covers = (a, b) => !b.moves || `${a.moves} `.startsWith(`${b.moves} `);

/** @param {Steps} steps */
export const stepCount = (steps) => Object.values(steps).reduce((sum, count) => sum + count);

/** @param {Steps[]} all @returns {Steps} */
export function joinSteps(all) {
  /** @type {Steps} */
  const joined = {};
  for (const [writer, count] of all.flatMap(Object.entries)) joined[writer] = Math.max(count, joined[writer] ?? 0);
  return joined;
}

/** The same text for equal values, whatever the order of their keys. @param {unknown} value */
export const canonical = (value) =>
  JSON.stringify(value, (_, part) =>
    part?.constructor === Object
      ? Object.keys(part)
          .sort()
          .map((key) => [key, part[key]])
      : part,
  );

/** Commutative, associative and idempotent. @param {Stored} a @param {Stored} b a copy of the same game @returns {Stored} */
export function merge(a, b) {
  if ("deleted" in a) return a;
  if ("deleted" in b) return b;
  const began = [a.began, b.began].flatMap((stamp) => stamp ?? []).sort((x, y) => x.order - y.order || x.at - y.at);
  return {
    ...a,
    origin: ORIGINS[Math.max(ORIGINS.indexOf(a.origin), ORIGINS.indexOf(b.origin))],
    fork_of: (a.fork_of ?? "") > (b.fork_of ?? "") ? a.fork_of : b.fork_of,
    created_at: Math.min(a.created_at, b.created_at),
    began: began[0] ?? null,
    help: mergeHelp(a.help, b.help),
    lines: keptLines([...a.lines, ...b.lines]),
  };
}

/** When each kind was first taken. @param {GameDocument["help"]} a @param {GameDocument["help"]} b */
export function mergeHelp(a, b) {
  const help = { ...a };
  for (const [kind, order] of /** @type {[Help, number][]} */ (Object.entries(b))) {
    help[kind] = Math.min(order, help[kind] ?? order);
  }
  return help;
}

/** Each once: those that won, and those that no other continues. @param {StoredLine[]} lines */
export function keptLines(lines) {
  const kept = lines.filter((line) => line.won || !lines.some((other) => continues(other, line)));
  return [...new Map(kept.map((line) => [canonical(line), line]))]
    .sort(([aText, a], [bText, b]) => a.order - b.order || (aText < bText ? -1 : 1))
    .map(([, line]) => line);
}

/** The lines that can be played on, but for those whose moves are all in a longer or a later one. @param {GameDocument} game */
export function openLines({ lines }) {
  const heads = lines.filter((line) => !lines.some((other) => continues(other, line)));
  const isRedundant = (/** @type {StoredLine} */ line, /** @type {number} */ place) =>
    heads.some((other, index) => covers(other, line) && (other.moves !== line.moves || index > place));
  return heads.filter((line, place) => !isRedundant(line, place));
}

/** The one that the game opens on, and that the public routes move. @param {GameDocument} game */
export const currentLine = (game) => /** @type {StoredLine} */ (openLines(game).at(-1));

/** @param {StoredLine} line @returns {import("../core/line.js").Line} */
export const playable = ({ moves, cursor, joined }) => ({ moves: moves ? moves.split(" ") : [], cursor, joined });
