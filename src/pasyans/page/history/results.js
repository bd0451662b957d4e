// What counts as a game, and how it came out: a pure function of a player's summaries, in whatever order they come.
// docs/playing.md says the same in words.

import { HELP, mergeHelp } from "./document.js";

/** @import { Help } from "./document.js" */
/** @import { LineSummary, Summary } from "./summary.js" */

/**
 * @typedef {"won" | "lost" | "under_way" | "given_up"} Result
 * @typedef {object} PlayedLine
 * @property {Summary} document the one that holds it
 * @property {LineSummary} line
 * @property {Help | null} help the strongest kind taken on its deal before its last step
 * @typedef {object} PlayedGame
 * @property {string} id
 * @property {string[]} ids of all its documents
 * @property {Summary["game"]} game
 * @property {Summary["rules"]} rules
 * @property {string | null} number
 * @property {boolean} imported whether its moves may be someone else's
 * @property {number} began the order of its first move
 * @property {number} moved the order of its last step
 * @property {PlayedLine[]} lines those with a win, a dead end or a standing move, the earliest first
 * @property {PlayedLine} main the first win, or else the latest line
 * @property {Result} result
 */

/** The games of every kind, in the order in which they were begun. @param {Summary[]} summaries @returns {PlayedGame[]} */
export function resultsOf(summaries) {
  const firstHelp = firstHelpByDeal(summaries);
  /** @type {Map<string, Summary[]>} */
  const families = new Map();
  const firstIds = firstIdsOfCopies(summaries);
  for (const summary of summaries) {
    const own = summary.fork_of ?? summary.id;
    const id = firstIds.get(own) ?? own;
    const family = families.get(id);
    if (family) family.push(summary);
    else families.set(id, [summary]);
  }
  const games = [...families].flatMap(([id, family]) => playedGame(id, family.sort(byId), firstHelp) ?? []);
  games.sort((a, b) => a.began - b.began || byId(a, b));
  const latest = movedLast(games);
  for (const game of games.filter(({ result }) => result === "given_up")) {
    if (latest.includes(game)) game.result = "under_way";
    // Another try that came to nothing does not undo a loss.
    else if (game.lines.some(({ line }) => line.dead_end)) game.result = "lost";
  }
  return games;
}

/** @param {{id: string}} a @param {{id: string}} b */
const byId = (a, b) => (a.id < b.id ? -1 : Number(a.id > b.id));

/**
 * Release 0.1 gave an imported game a new id if another player had it, so two players who join may bring one game twice.
 * @param {Summary[]} summaries @returns {Map<string, string>} for each game of that release, the first id of its copies
 */
function firstIdsOfCopies(summaries) {
  const isOld = (/** @type {Summary} */ { lines }) => Object.keys(lines[0].steps).some((name) => /^r\d+$/.test(name));
  const birthOf = (/** @type {Summary} */ game) => `${game.deal} ${game.created_at} ${game.origin}`;
  const old = summaries.filter(isOld).sort((a, b) => byId(b, a));
  const first = new Map(old.map((game) => [birthOf(game), game.id]));
  return new Map(old.map((game) => [game.id, String(first.get(birthOf(game)))]));
}

/** Help belongs to the deal, even if it was taken before any move. @param {Summary[]} summaries */
function firstHelpByDeal(summaries) {
  /** @type {Map<string, Summary["help"]>} */
  const first = new Map();
  const helped = summaries.filter(({ help }) => Object.keys(help).length);
  for (const { deal, help } of helped) first.set(deal, mergeHelp(first.get(deal) ?? {}, help));
  return first;
}

/** @param {string} id @param {Summary[]} documents @param {Map<string, Summary["help"]>} firstHelp @returns {PlayedGame | null} */
function playedGame(id, documents, firstHelp) {
  /** @type {PlayedLine[]} */
  const lines = [];
  let began = Infinity;
  for (const document of documents) {
    began = Math.min(began, document.began?.order ?? Infinity);
    const taken = firstHelp.get(document.deal);
    for (const line of document.lines) {
      const isCopy = (/** @type {PlayedLine} */ other) =>
        other.document !== document && other.line.order === line.order && other.line.move_count === line.move_count;
      if (lines.some(isCopy)) continue;
      // Undoing every move takes back a game, but not a loss of the player's own making.
      if (!line.won && !line.move_count && (!line.dead_end || "autoplay" in document.help)) continue;
      lines.push({ document, line, help: HELP.find((kind) => (taken?.[kind] ?? Infinity) <= line.order) ?? null });
    }
  }
  if (!lines.length) return null;
  lines.sort((a, b) => a.line.order - b.line.order);
  const latest = lines[lines.length - 1];
  const main = lines.find(({ line }) => line.won) ?? latest;
  const { game, rules, number } = main.document;
  return {
    id,
    ids: documents.map((document) => document.id),
    game,
    rules,
    number,
    imported: documents.some(({ origin }) => origin === "import"),
    began: Math.min(began, lines[0].line.order),
    moved: latest.line.order,
    lines,
    main,
    result: main.line.won ? "won" : main.line.dead_end ? "lost" : "given_up",
  };
}

/** A retry in the review of a win gives no other game up. @param {PlayedGame} game */
const playedUntil = ({ main }) => main.line.order;

/** For each game, the player's own deal that was moved last, and the last of all. So opening a file gives nothing up. @param {PlayedGame[]} games */
function movedLast(games) {
  /** @type {[Map<string, PlayedGame>, Map<string, PlayedGame>]} */
  const [ofOwn, ofAll] = [new Map(), new Map()];
  for (const game of games) {
    for (const last of game.imported ? [ofAll] : [ofAll, ofOwn]) {
      const before = last.get(game.game);
      if (!before || playedUntil(game) >= playedUntil(before)) last.set(game.game, game);
    }
  }
  return [...ofOwn.values(), ...ofAll.values()];
}
