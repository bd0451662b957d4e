// A game's line of an export, written and read. It mirrors `formats/export.py` and `formats/release_0_1.py`.

import { deadEndOf } from "../core/dead-end.js";
import { gameNames } from "../core/registry.js";
import { isWon, status } from "../core/rules.js";
import { canonical, currentLine, HELP, joinSteps, playable, stepCount } from "../history/document.js";
import { writerOf } from "../history/release-0-1.js";
import { dealIn } from "../history/session.js";
import * as check from "./checks.js";

/** @import { GameDocument, Stored } from "../history/document.js" */

/** @typedef {ReturnType<typeof factsOf> & {id: string, cursor: number}} Facts */

const [FIRST_TIME, LAST_TIME] = ["0001-01-01T00:00:00Z", "9999-12-31T23:59:59.999Z"].map(Date.parse);

/** With six places, as Python writes it. @param {number} time */
export const writeTime = (time) =>
  new Date(Math.min(Math.max(time, FIRST_TIME), LAST_TIME)).toISOString().replace("Z", "000Z");
/** Not every browser reads more than three. @param {unknown} written */
const readTime = (written) => Date.parse(String(written).replace(/(\.\d{3})\d+/, "$1"));

const TIME = check.is(
  (value) => /^(19|2\d)\d\d-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/.test(String(value)) && !Number.isNaN(readTime(value)),
);
const COUNT = check.integer(0, 1e9);
const FACTS = {
  id: check.ID,
  cursor: COUNT,
  joined: check.listOf(COUNT),
  version: COUNT,
  origin: check.ORIGIN,
  fork_of: check.orNull(check.fields({ id: check.ID, created_at: check.orNull(TIME) })),
  created_at: TIME,
  visited_at: TIME,
  outcome: check.oneOf("won", "lost", "stuck", null),
  finished_at: check.orNull(TIME),
  move_count: COUNT,
  undos: COUNT,
  elapsed_ms: check.integer(0, 1e13),
  help: check.listOf(check.oneOf(...HELP)),
};
const BESIDE_DOCUMENT = Object.fromEntries(
  ["game", ...Object.keys({ ...check.RECORD, ...FACTS })].map((key) => [key, check.anything]),
);

/** All but `meta`. @param {GameDocument} game @param {Stored} [parent] the game that `fork_of` names */
export function exportLine(game, parent) {
  // Its plug-in was removed. The document alone can be imported once that is back.
  if (!gameNames().includes(game.game)) return { document: game };
  return { ...recordKeys(game), ...factsOf(game, parent), document: game };
}

/** @param {GameDocument} game */
function recordKeys(game) {
  const { moves, cursor } = playable(currentLine(game));
  const { id, rules, number } = game;
  const { layout } = dealIn(game);
  return { id, format: 1, game: game.game, rules, ...(number && { number }), layout, moves, cursor };
}

/** @param {GameDocument} game @param {Stored} [parent] */
function factsOf(game, parent) {
  const line = currentLine(game);
  const win = game.lines.find(({ won }) => won);
  const [score, outcome] = [win ?? line, win ? "won" : deadEndIn(game)];
  const help = Object.entries(game.help).filter(([, order]) => !win || order <= win.order);
  const parentCreatedAt = parent && "lines" in parent ? writeTime(parent.created_at) : null;
  return {
    version: stepCount(joinSteps(game.lines.map(({ steps }) => steps))) - 1,
    origin: game.origin,
    fork_of: game.fork_of ? { id: game.fork_of, created_at: parentCreatedAt } : null,
    joined: line.joined,
    created_at: writeTime(game.created_at),
    visited_at: writeTime(line.at),
    outcome,
    finished_at: outcome === "won" || outcome === "lost" ? writeTime(score.at) : null,
    move_count: score.won?.move_count ?? score.cursor,
    undos: score.undos,
    elapsed_ms: score.elapsed_ms,
    help: [...new Set(help.map(([kind]) => (kind === "solver" ? kind : "hint")))],
  };
}

/** @param {GameDocument} game */
function deadEndIn(game) {
  const line = currentLine(game);
  if (line.dead_end === null) return null;
  const verdict = deadEndOf(check.positionAfter(dealIn(game), playable(line).moves.slice(0, line.cursor)));
  return verdict === "futile" ? null : verdict;
}

/** A game or a deletion, of either format. @param {Record<string, unknown>} line @returns {Stored} */
export function parseExportLine(line) {
  if ("deleted" in line) {
    check.fields({ id: check.ID, deleted: check.oneOf(true) })(line, "");
    return /** @type {Stored} */ (line);
  }
  if (!("document" in line)) return parseFormat1(line);
  check.fields({ document: check.anything }, BESIDE_DOCUMENT)(line, "");
  const game = check.checkDocument(line.document);
  // The document is what counts. An edit of the deal or the moves beside it must not be dropped in silence.
  for (const [key, value] of Object.entries({ number: null, ...recordKeys(game) })) {
    if (key in line && canonical(line[key]) !== canonical(value)) throw check.mismatchError(key, line[key]);
  }
  return game;
}

/** @param {Record<string, unknown>} written */
function parseFormat1(written) {
  const { deal, moves, end } = check.checkRecord(written, FACTS);
  const facts = /** @type {Facts} */ (written);
  const { cursor, version, outcome, move_count, joined, undos, elapsed_ms } = facts;
  if (cursor > moves.length) throw check.refusal("bad_cursor", { cursor, moves: moves.length });
  const position = check.positionAfter(deal, moves.slice(0, cursor));
  // The first win froze the score, so after it the moves may have gone anywhere.
  const mayHaveMoved = outcome === "won" && version > 0;
  const fits = {
    outcome: mayHaveMoved || status(position) === (outcome === "won" || outcome === "lost" ? outcome : "playing"),
    move_count: mayHaveMoved || move_count === cursor,
    finished_at: Boolean(facts.finished_at) === (outcome === "won" || outcome === "lost"),
    fork_of: Boolean(facts.fork_of) === (facts.origin === "fork"),
  };
  for (const [key, fit] of Object.entries(fits)) if (!fit) throw check.mismatchError(key, written[key]);

  const [created_at, at] = [facts.created_at, facts.finished_at ?? facts.visited_at].map(readTime);
  const began = Math.min(created_at, at);
  const line = {
    steps: { [writerOf(`${moves.join(" ")}|${cursor}`)]: version + 1 },
    moves: moves.join(" "),
    ...{ cursor, joined, undos, elapsed_ms, at, order: at },
    dead_end: deadEndOf(position) ? cursor : deadEndOf(end) && moves.length,
    won: outcome === "won" ? { day: null, move_count, replayable: isWon(end) && move_count === moves.length } : null,
  };
  return check.checkDocument({
    id: facts.id,
    ...deal,
    layout: deal.number ? null : deal.layout,
    origin: facts.origin,
    fork_of: facts.fork_of?.id ?? null,
    created_at,
    began: version || moves.length ? { at: began, order: began } : null,
    help: Object.fromEntries(facts.help.map((kind) => [kind, at])),
    lines: [line],
  });
}
