// Calls to the routes for a player's devices and data.

import { pause } from "../../browser/pause.js";
import { problemOf } from "../../core/refusal.js";
import { callApi } from "../../sync/api.js";

const TRIES = 4;
const PAUSE_SECONDS = 1;

/** @template Reply @param {string} route @param {object} [body] @returns {Promise<Reply>} */
export const post = (route, body = {}) => callApi("POST", `/page/account/${route}`, body);

/**
 * For a request that may safely be made twice. A busy server is waited for; a failing one gets a few tries.
 * @template Reply @param {string} route @param {object} [body] @returns {Promise<Reply>}
 */
export async function postWithRetry(route, body) {
  for (let failures = 0; ; ) {
    try {
      return await post(route, body);
    } catch (error) {
      const { reason, cause, seconds } = problemOf(error);
      const mayPass = reason === "busy" ? cause !== "too_many_players" : reason === "unavailable" && ++failures < TRIES;
      if (!mayPass) throw error;
      await pause(1000 * (seconds || PAUSE_SECONDS));
    }
  }
}
