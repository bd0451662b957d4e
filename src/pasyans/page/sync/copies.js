// The last few games as the server last had them, the latest first. They are shown only while it is out of reach.

import { recall, remember } from "./storage.js";

/**
 * @typedef {import("./outbox.js").Outbox} Outbox
 * @typedef {{id: string, game: string, outbox?: Outbox}} Entry it has its place before the game has been fetched
 */

const GAMES = "games.1";
const KEPT_OF_A_KIND = 3;

const entries = () => /** @type {Entry[]} */ (recall(GAMES) ?? []);

/** With nothing to send, so that a copy never brings a deleted game back. @param {Outbox} outbox @returns {Entry} */
const entryFor = (outbox) => ({ id: outbox.id, game: outbox.deal.game, outbox: { ...outbox, steps: [], birth: null } });

export const copies = () => entries().flatMap(({ outbox }) => outbox ?? []);

/** A game that is new here comes last. @param {Outbox} outbox */
export function keepCopy(outbox) {
  const all = entries();
  const entry = all.find(({ id }) => id === outbox.id) ?? entryFor(outbox);
  store(new Set([...all, Object.assign(entry, entryFor(outbox))]));
}

/** A copy that is there stands, as another tab may have seen more of the game. @param {Outbox} outbox */
export function putFirst(outbox) {
  const all = entries();
  const entry = all.find(({ id, outbox: kept }) => kept && id === outbox.id) ?? entryFor(outbox);
  store([entry, ...all.filter(({ id }) => id !== outbox.id)]);
}

/** @param {string} id */
export const dropCopy = (id) => store(entries().filter((entry) => entry.id !== id));

/**
 * The server has said which games are current. Any other may have been deleted since, unless it is still `wanted`.
 * @param {{id: string, game: string}[]} current @param {(id: string) => boolean} wanted
 */
export function followServer(current, wanted) {
  const all = entries();
  const named = current.map(({ id, game }) => all.find((entry) => entry.id === id) ?? { id, game });
  store(new Set([...named, ...all.filter(({ id }) => wanted(id))]));
}

/** @param {Iterable<Entry>} all */
function store(all) {
  const kept = [...all].filter(
    (entry, _, list) => list.filter(({ game }) => game === entry.game).indexOf(entry) < KEPT_OF_A_KIND,
  );
  remember(GAMES, kept.length ? kept : null);
}
