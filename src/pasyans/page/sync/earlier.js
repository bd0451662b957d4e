// For a game, the one that it displaced or forked from. The browser remembers the last few, past a reload.

import { recall, remember } from "./storage.js";

const EARLIER = "earlier.1";
const GAMES_KEPT = 8;

let pairs = /** @type {[id: string, earlier: string][]} */ (recall(EARLIER) ?? []);

/** @param {string | undefined} id */
export const earlierThan = (id) => pairs.find((pair) => pair[0] === id)?.[1];

/** @param {string} id @param {string} earlier */
export function setEarlier(id, earlier) {
  pairs = [[id, earlier], ...pairs.filter((pair) => pair[0] !== id).slice(0, GAMES_KEPT - 1)];
  remember(EARLIER, pairs);
}
