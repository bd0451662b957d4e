// Finds or deals the game that the player asks for. The lobby decides whether it is still wanted.

import { dealFromCatalogue, pickFor } from "../deals/picks.js";
import { sparesFor, sparesOf, takeSpare } from "../deals/spares.js";
import { mayPass, problemOf, Refusal, soon } from "../sync/api.js";
import { dealFromHand, lastCopyOf, standInFor } from "./offline.js";

/**
 * @typedef {import("../sync/shelf.js").Shelf} Shelf
 * @typedef {import("../sync/api.js").GameReply} GameReply
 */

/** @param {Shelf} shelf @param {import("./address.js").Address} address @param {GameReply[]} [current] if it is known */
export async function gameAt(shelf, address, current) {
  if (address.place === "nowhere") throw new Refusal({ reason: "not_found", cause: "no_such_page" });
  if (address.place === "game") return shelf.open(address.id);
  if (address.place === "deal" && address.wish.number) return shelf.resume(address.wish);
  // Until its steps arrive, the server's idea of the latest game is out of date.
  const waiting = shelf.delayed?.delay;
  if (waiting) throw new Refusal(waiting);
  const games = current ?? (await shelf.current());
  if (address.place === "deal") return latestOrNew(shelf, address.wish, games);
  return games[0] && games[0].status !== "won" ? shelf.open(games[0].id) : undefined;
}

/** The unfinished game of that kind, or else a new one. @param {Shelf} shelf @param {string} game */
export async function gameOfKind(shelf, game) {
  const last = lastCopyOf(game);
  const wish = { game, rules: last?.deal.rules };
  try {
    const current = await unlessAway(shelf, () => shelf.current(), Boolean(last ?? sparesFor(wish).length));
    return await latestOrNew(shelf, { game, rules: {} }, current);
  } catch (error) {
    if (!mayPass(problemOf(error))) throw error;
    return (
      standInFor(shelf, { place: "deal", wish: { game, rules: {} } }) ?? dealFromHand(shelf, wish, problemOf(error))
    );
  }
}

/** With the kind of deal that the player last picked. @param {Shelf} shelf @param {import("../sync/shelf.js").Wish} wish */
export async function newGame(shelf, wish) {
  const pick = pickFor(wish);
  // A spare first: a request for another that went unanswered could yet make a second game.
  const spare = sparesOf(wish.game).pick === pick && (await takeSpare(wish));
  if (spare) {
    const sitting = shelf.dealFromHand(spare);
    if (!shelf.delayed) await soon(sitting.send()).catch(problemOf);
    return sitting;
  }
  const ask = async () => (pick === "any" ? shelf.deal(wish) : shelf.openMade(await dealFromCatalogue(wish, pick)));
  try {
    return await unlessAway(shelf, ask, sparesFor(wish).length > 0);
  } catch (error) {
    if (!mayPass(problemOf(error))) throw error;
    return dealFromHand(shelf, wish, problemOf(error));
  }
}

/**
 * With no options asked for, a new deal keeps the last one's.
 * @param {Shelf} shelf @param {{game: string, rules: Record<string, unknown>}} wish @param {GameReply[]} current
 */
async function latestOrNew(shelf, { game, rules }, current) {
  const last = current.find((reply) => reply.game === game);
  const asked = Object.entries(rules);
  if (last && last.status !== "won" && asked.every(([name, value]) => last.rules[name] === value)) {
    return shelf.open(last.id);
  }
  return newGame(shelf, { game, rules: asked.length ? rules : last?.rules });
}

/**
 * Fails at once if steps are already failing to reach the server, and soon if there is a way round it.
 * @template Reply @param {Shelf} shelf @param {() => Promise<Reply>} ask @param {boolean} hasWayRound
 */
async function unlessAway(shelf, ask, hasWayRound) {
  if (!hasWayRound) return ask();
  const { delay, slow } = shelf.delayed ?? {};
  if (delay && !slow) throw new Refusal(delay);
  return soon(ask());
}
