// The time since a game's last step reaches the server with the next one. Till then the browser keeps it.

import { recall, remember } from "./storage.js";

/** @typedef {[id: string, version: number, milliseconds: number]} Lap */

const LAPS = "laps.1";
const GAMES_KEPT = 8;

const kept = () => /** @type {Lap[]} */ (recall(LAPS) ?? []);

/** @param {Lap} lap */
export function keepLap(...lap) {
  remember(LAPS, [lap, ...kept().filter(([id]) => id !== lap[0])].slice(0, GAMES_KEPT));
}

/** @param {string} id @param {number} version a lap of any other has been sent already */
export const keptLap = (id, version) => kept().find((lap) => lap[0] === id && lap[1] === version)?.[2] ?? 0;
