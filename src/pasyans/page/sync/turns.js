// Work that only one tab may do at a time.

import { recall, remember } from "./storage.js";

// Longer than any call to the server, so that only a tab that has died loses its turn.
const LEASE_MS = 10_000;
const SPREAD_MS = 50;

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @template Result @param {string} name @param {() => Result | Promise<Result>} work @returns {Promise<Result>} */
export async function inTurn(name, work) {
  let begun = false;
  try {
    return await navigator.locks.request(`pasyans.${name}`, () => {
      begun = true;
      return work();
    });
  } catch (error) {
    if (begun) throw error;
    return onLease(`turn.1.${name}`, work);
  }
}

/**
 * Plain HTTP has no locks. A tab writes its claim, and has the turn if that still stands once it has reached the others.
 * @template Result @param {string} key @param {() => Result | Promise<Result>} work
 */
async function onLease(key, work) {
  const mine = Math.random();
  const lease = () => /** @type {[holder: number, since: number]} */ (recall(key) ?? [0, 0]);
  const release = () => lease()[0] === mine && remember(key, null);
  addEventListener("pagehide", release);
  try {
    while (lease()[0] !== mine) {
      if (Math.abs(Date.now() - lease()[1]) > LEASE_MS) remember(key, [mine, Date.now()]);
      await pause(SPREAD_MS);
    }
    return await work();
  } finally {
    release();
    removeEventListener("pagehide", release);
  }
}
