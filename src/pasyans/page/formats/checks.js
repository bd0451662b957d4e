// Checks what a file says of a game, where there is no server to do it. It takes only the form that Pasyans writes.
// `formats/document.py` has the same checks, and tests/page/test_files.py compares the two.

import { dealOf, readRules } from "../core/deal.js";
import { Refusal } from "../core/refusal.js";
import { gameNames } from "../core/registry.js";
import { replay } from "../core/replay.js";
import { isWon, opening } from "../core/rules.js";
import { quote } from "../core/spelling.js";
import { canonical, HELP, ORIGINS, playable } from "../history/document.js";
import { memberOf } from "./json.js";

/** @import { Deal } from "../core/position.js" */
/** @import { GameDocument } from "../history/document.js" */

/** @typedef {(value: unknown, key: string) => void} Check throws a `Refusal` */

const MAX_LINES = 200;
const LARGEST_DOCUMENT = 1_000_000;
const DEEPEST_NESTING = 32;
const LATEST = 8_640_000_000_000_000;

/** @param {string} cause @param {Record<string, string | number>} [details] */
export const refusal = (cause, details) => new Refusal({ reason: "bad_record", cause, details });
/** @param {string} key @param {unknown} value */
export const mismatchError = (key, value) => refusal("does_not_fit_game", { key, value: quote(value) });
/** @param {string} key @param {unknown} value */
const wrongFormError = (key, value) => refusal("other_form", { key, value: quote(value) });

/** @param {unknown} value @returns {value is Record<string, unknown>} */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {(value: unknown) => unknown} test @returns {Check} */
export const is = (test) => (value, key) => {
  if (!test(value)) throw wrongFormError(key, value);
};
/** @type {Check} */
export const anything = () => {};
/** @param {unknown[]} values */
export const oneOf = (...values) => is((value) => values.includes(value));
/** @param {RegExp} pattern */
const text = (pattern) => is((value) => typeof value === "string" && pattern.test(value));
/** @param {number} least @param {number} most */
export const integer = (least, most) =>
  is((value) => Number.isInteger(value) && least <= Number(value) && Number(value) <= most);
/** @param {Check} check @returns {Check} */
export const orNull = (check) => (value, key) => value === null || check(value, key);
/** @param {Check} check @returns {Check} */
export const listOf =
  (check, least = 0) =>
  (value, key) => {
    if (!Array.isArray(value) || value.length < least) throw wrongFormError(key, value);
    for (const [index, item] of value.entries()) check(item, `${key}.${index}`);
  };
/** @param {Check} name @param {Check} check @returns {Check} */
const mapOf =
  (name, check, least = 0) =>
  (value, key) => {
    if (!isObject(value) || Object.keys(value).length < least) throw wrongFormError(key, value);
    for (const [inner, item] of Object.entries(value)) {
      name(inner, key);
      check(item, `${key}.${inner}`);
    }
  };
/** @param {Record<string, Check>} needed @param {Record<string, Check>} [optional] @returns {Check} */
export const fields =
  (needed, optional = {}) =>
  (value, key) => {
    if (!isObject(value)) throw wrongFormError(key, value);
    const [checks, path] = [{ ...needed, ...optional }, key && `${key}.`];
    for (const [name, item] of Object.entries(value)) {
      if (!Object.hasOwn(checks, name))
        throw refusal("unknown_key", { value: quote(name), known: Object.keys(checks).join(", ") });
      checks[name](item, path + name);
    }
    for (const name of Object.keys(needed)) if (!(name in value)) throw refusal("missing_key", { key: path + name });
  };

export const ID = text(/^[\w-]{16,64}$/);
export const ORIGIN = oneOf(...ORIGINS);
const [TIME, COUNT] = [integer(-LATEST, LATEST), integer(0, LATEST)];
const NUMBER = text(/^[1-9]\d{0,19}$/);
const CARDS = listOf(text(/^[A2-9TJQK][CDHS]$/));
const LAYOUT = fields({ columns: listOf(CARDS), stock: CARDS });
/** @type {Check} */
const GAME = (value, key) => oneOf(...gameNames())(value, key);

const LINE = fields({
  steps: mapOf(text(/^[\w-]{1,40}$/), integer(1, 1e12), 1),
  moves: is((value) => typeof value === "string"),
  cursor: COUNT,
  joined: listOf(COUNT),
  undos: COUNT,
  elapsed_ms: COUNT,
  at: TIME,
  order: TIME,
  dead_end: orNull(COUNT),
  won: orNull(
    fields({
      day: orNull(text(/^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$/)),
      move_count: COUNT,
      replayable: oneOf(true, false),
    }),
  ),
});
const DOCUMENT = fields({
  id: ID,
  game: GAME,
  rules: is(isObject),
  number: orNull(NUMBER),
  layout: orNull(LAYOUT),
  origin: ORIGIN,
  fork_of: orNull(ID),
  created_at: TIME,
  began: orNull(fields({ at: TIME, order: TIME })),
  help: mapOf(oneOf(...HELP), TIME),
  lines: listOf(LINE, 1),
});

/** A record's keys, but for `game`. @type {Record<string, Check>} */
export const RECORD = {
  format(value, key) {
    COUNT(value, key);
    if (value !== 1) throw refusal("unknown_format", { value: quote(value), known: 1 });
  },
  rules: is(isObject),
  number: orNull(NUMBER),
  layout: orNull(LAYOUT),
  moves: listOf(anything),
  status: anything,
  meta: anything,
};

/** Every move is replayed. @param {Record<string, unknown>} record @param {Record<string, Check>} [more] keys that it must have */
export function checkRecord(record, more = {}) {
  fields({ game: GAME, ...more }, RECORD)(record, "");
  const deal = checkDeal(/** @type {Deal} */ (record));
  const moves = /** @type {string[]} */ (record.moves ?? []);
  return { deal, moves, end: positionAfter(deal, moves) };
}

/** Every move is replayed. @param {unknown} value */
export function checkDocument(value) {
  DOCUMENT(value, "document");
  const game = /** @type {GameDocument} */ (value);
  checkSize(game);
  if (game.number && game.layout) throw mismatchError("layout", game.layout);
  const deal = checkDeal(game);
  if (canonical(deal.rules) !== canonical(game.rules)) throw mismatchError("rules", game.rules);
  for (const line of game.lines) {
    const [{ moves, cursor }, { won }] = [playable(line), line];
    const end = positionAfter(deal, moves);
    if (cursor > moves.length) throw refusal("bad_cursor", { cursor, moves: moves.length });
    if (line.joined.length > moves.length || line.joined.some((index) => index >= moves.length))
      throw mismatchError("joined", line.joined);
    if ((line.dead_end ?? 0) > moves.length) throw mismatchError("dead_end", line.dead_end);
    if (won?.replayable && !(won.move_count === moves.length && isWon(end))) throw mismatchError("won", won);
  }
  return game;
}

/** @param {GameDocument} game */
export function checkSize(game) {
  if (game.lines.length > MAX_LINES) throw refusal("too_many_lines", { limit: MAX_LINES });
  if (JSON.stringify(game).length > LARGEST_DOCUMENT) throw refusal("too_large", { megabytes: LARGEST_DOCUMENT / 1e6 });
}

/** A record's `meta`, as the JSON that it is written in. @param {string} record @param {number} largest in bytes */
export function checkMeta(record, largest) {
  const meta = record.includes('"meta"') ? memberOf(record, "meta") : null;
  if (!meta || meta.text === "null") return undefined;
  if (meta.depth >= DEEPEST_NESTING) throw refusal("too_deep", { limit: DEEPEST_NESTING });
  if (new Blob([JSON.stringify(JSON.parse(meta.text))]).size > largest)
    throw refusal("meta_too_large", { kilobytes: largest / 1000 });
  return meta.text;
}

/** @param {Pick<GameDocument, "game" | "rules" | "number" | "layout">} given @returns {Deal} */
function checkDeal({ game, rules, number, layout }) {
  if (!number && !layout) throw refusal("no_deal");
  const dealt = dealOf(game, readRules(game, rules), number ?? "1");
  if (!layout) return dealt;
  if (number) {
    if (canonical(layout) !== canonical(dealt.layout)) throw refusal("layout_is_another_deal", { number });
    return dealt;
  }
  const [piles, model] = [layout, dealt.layout].map(({ columns, stock }) => [...columns, stock]);
  const [sizes, wanted] = [piles, model].map((all) => all.map((cards) => cards.length));
  if (String(sizes) !== String(wanted))
    throw refusal("layout_shape", { columns: wanted.slice(0, -1).join(", "), stock: dealt.layout.stock.length });
  const missing = model.flat().sort();
  const extra = piles.flat().filter((card) => !missing.includes(card) || !missing.splice(missing.indexOf(card), 1));
  if (extra.length) throw refusal("layout_cards", { extra: extra.join(" "), missing: missing.join(" ") });
  return { ...dealt, number: null, layout };
}

/** The position after those moves, if they are all legal. @param {Deal} deal @param {unknown[]} moves */
export const positionAfter = (deal, moves) => replay(opening(deal), moves, "other_form");
