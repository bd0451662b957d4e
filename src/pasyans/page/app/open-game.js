// Finds or deals the game that the player asks for. The router decides whether it is still wanted.

import { dealOf, randomNumber, readNumber, readRules } from "../core/deal.js";
import { importOrRefuse, Refusal } from "../core/refusal.js";
import { gameNames } from "../core/registry.js";
import { isWon, status } from "../core/rules.js";
import { winnableNumber } from "../deals/lists.js";
import { pickFor } from "../deals/picks.js";
import { canonical, currentLine, includes, mergeHelp, newDocument } from "../history/document.js";
import { idFor } from "../history/ids.js";
import { lastOrder } from "../history/profiles.js";
import { dealIn, GameSession } from "../history/session.js";
import { dealKey } from "../history/summary.js";
import { visitOf, visits } from "../history/visits.js";
import { fragmentOf, readDeal, readMoves } from "../links/parse.js";
import { callApi, MODE } from "../sync/api.js";
import { games, sync } from "../sync/current-player.js";
import { settings } from "../sync/settings.js";

/** @import { DealRequest } from "../core/deal.js" */
/** @import { Deal } from "../core/position.js" */
/** @import { GameDocument, Steps } from "../history/document.js" */

/** @typedef {{session: GameSession | undefined, isKnown: boolean}} GameUnderWay for one game: its session under way, and whether the player has played it */

/** @param {GameSession | undefined} session */
export const unlessWon = (session) => (session && !isWon(session.game.position) ? session : undefined);

/** Neither won nor at a dead end. @param {GameSession | undefined} session */
export const unlessOver = (session) => (unlessWon(session) && !session?.deadEnd ? session : undefined);

/** @param {string} id @param {Steps} [steps] of one of its lines */
export async function openGame(id, steps) {
  const game = await games.get(id);
  // It may be of a game that is no longer installed.
  if (!game || ("game" in game && !gameNames().includes(game.game)))
    throw new Refusal({ reason: "not_found", cause: "no_such_game" });
  if ("deleted" in game) throw new Refusal({ reason: "not_found", cause: "game_removed" });
  return sessionOf(game, steps);
}

/** Whether that game is kept here, and has that deal. @param {string} id @param {DealRequest} dealRequest */
export async function isGameOf(id, { game, rules, number }) {
  const known = await games.get(id);
  if (!known || "deleted" in known) return false;
  return known.game === game && known.number === number && canonical(known.rules) === canonical(readRules(game, rules));
}

/** The game that was last moved, dealt or chosen here. @param {string[]} [names] */
export async function lastGame(names = gameNames()) {
  const latest = await Promise.all(names.map((gameName) => games.latest(gameName)));
  const found = latest.flatMap((game) => (game ? { game, order: lastOrder(game) } : []));
  const newest = () => found.sort((a, b) => b.order - a.order)[0];
  for (const { id, chosen = 0 } of visits()) {
    const game = chosen > (newest()?.order ?? 0) && (await games.get(id));
    if (game && "lines" in game && names.includes(game.game)) found.push({ game, order: chosen });
  }
  return found.length ? sessionOf(newest().game) : undefined;
}

/** The session of that game that is under way. A look at another deal, with no move made, does not take its place. @param {string} gameName */
export async function gameUnderWay(gameName) {
  const last = await lastGame([gameName]);
  const earlier = last && !last.game.line.moves.length && visitOf(last.id)?.earlier;
  const game = earlier && (await games.get(earlier.id));
  const displaced = game && "lines" in game && game.game === gameName ? sessionOf(game, earlier.steps) : undefined;
  return unlessOver(displaced) ?? unlessOver(last);
}

/** For each game, in order. It takes no longer as the history grows. @returns {Promise<GameUnderWay[]>} */
export const gamesUnderWay = () =>
  Promise.all(
    gameNames().map(async (gameName) => ({
      session: await gameUnderWay(gameName),
      isKnown: await games.hasPlayed(gameName),
    })),
  );

/**
 * The unfinished session of that game, or else a new one. With no options asked for, that keeps the last one's.
 * @param {DealRequest} dealRequest @param {typeof unlessWon} [unfinished]
 */
export async function lastOrNew({ game, rules = {} }, unfinished = unlessWon) {
  const last = await lastGame([game]);
  const present = last?.game.deal.rules;
  const asked = Object.entries(rules);
  const fits = asked.every(([name, value]) => present?.[name] === value);
  return (fits && unfinished(last)) || dealAnew({ game, rules: asked.length ? rules : present });
}

/** The unfinished game of that deal, or else a new one. @param {DealRequest} dealRequest one with a number */
export async function resumeOrDeal(dealRequest) {
  const deal = readDeal(dealRequest);
  for (const summary of await games.ofDeal(dealKey(deal))) {
    if (summary.origin === "import" || canonical(summary.rules) !== canonical(deal.rules)) continue;
    const session = await openGame(summary.id);
    if (status(session.game.position) === "playing") return session;
  }
  return newSession(deal, "deal");
}

/** With the kind of deal that the player last picked. @param {DealRequest} dealRequest */
export async function dealAnew(dealRequest) {
  const { game } = dealRequest;
  const rules = readRules(game, dealRequest.rules);
  const pick = pickFor({ ...dealRequest, rules });
  let number = dealRequest.number ? readNumber(dealRequest.number) : randomNumber();
  if (pick !== "any") number = await winnableNumber(game, rules, pick, await games.summaries());
  return newSession(dealOf(game, rules, number), "deal");
}

/** It inherits the help taken on the same cards, so a restart does not clear that. @param {Deal} deal @param {GameDocument["origin"]} origin */
export async function newSession(deal, origin) {
  const earlier = await games.ofDeal(dealKey(deal));
  const game = newDocument(deal, origin, games.stamp(settings.figures_from));
  game.help = earlier.map(({ help }) => help).reduce(mergeHelp, {});
  return Object.assign(new GameSession(games, game, game.lines[0]), { isStored: false });
}

/** @param {File} file @returns {Promise<{id: string, record: Deal & {moves: string[]}, meta?: string | null, count: number}>} */
async function readFirstRecord(file) {
  if (MODE !== "site") return callApi("POST", "/page/files", file);
  return (await importOrRefuse(import("../formats/record.js"))).readRecord(file);
}

/** The first game in a file. Opened again, it is the same game. @param {File} file */
export async function openRecord(file) {
  const { id: first, record, meta, count } = await readFirstRecord(file);
  const { moves, number = null } = record;
  // A removed game's id cannot be used again.
  let id = first;
  for (let again = 1, known = await games.get(id); known; known = await games.get(id)) {
    if ("lines" in known) return { session: sessionOf(known), count };
    id = `${first}-${again++}`;
  }
  const session = await imported(id, dealIn({ ...record, number }), moves);
  if (meta && MODE === "site") await games.update("here", (all) => all.add(games.profile, session.document, meta));
  else if (meta) sync.metas.set(id, meta);
  return { session, count };
}

/**
 * The position of a link. Opened again it is the same game, unless the player has left those moves or played it out.
 * @param {DealRequest} dealRequest @param {string} written its moves
 */
export async function openPosition(dealRequest, written) {
  if (!dealRequest.number) throw new Refusal({ reason: "bad_number", cause: "moves_need_number" });
  const deal = readDeal(dealRequest);
  const moves = readMoves(deal, written);
  if (!moves.length) return resumeOrDeal(dealRequest);
  for (let again = 0; ; again++) {
    const id = idFor(`${fragmentOf(deal, { moves })} ${again}`);
    const known = await games.get(id);
    if (!known) return imported(id, deal, moves);
    if ("deleted" in known) continue;
    const session = sessionOf(known);
    const { made } = session.game;
    const hasThem = moves.every((move, index) => move === made[index]);
    if (hasThem && (made.length === moves.length || unlessOver(session))) return session;
  }
}

/** A game whose moves may be someone else's. @param {string} id @param {Deal} deal @param {string[]} moves legal ones */
async function imported(id, deal, moves) {
  const { document, line, game } = await newSession(deal, "import");
  game.follow({ moves, cursor: moves.length });
  const won = isWon(game.position) ? { day: null, move_count: moves.length, replayable: true } : null;
  const played = { ...line, moves: moves.join(" "), cursor: moves.length, won };
  const began = moves.length ? { at: line.at, order: line.order } : null;
  const session = new GameSession(games, { ...document, id, began, lines: [played] }, played);
  session.isStored = false;
  played.dead_end = session.deadEnd && moves.length;
  return session;
}

/** On the line that was asked for; or else as this device left it, unless it has been moved since. @param {GameDocument} game @param {Steps} [steps] */
function sessionOf(game, steps) {
  const left = visitOf(game.id)?.left;
  const wanted = steps ?? (left && left.order >= lastOrder(game) ? left.steps : undefined);
  const following = game.lines.filter((line) => wanted && includes(line.steps, wanted));
  const exact = following.find((line) => wanted && includes(wanted, line.steps));
  const line = exact ?? following.at(-1) ?? currentLine(game);
  return new GameSession(games, game, line, left && includes(left.steps, line.steps) ? left.lap : 0);
}
