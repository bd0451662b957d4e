// Calls to the server.

import { inTurn, pause } from "./turns.js";

/**
 * @typedef {import("../game/rules.js").Deal} Deal
 * @typedef {Omit<Deal, "layout"> & {id: string, version: number, status: string, stuck: boolean, move_count: number,
 *   elapsed_ms: number}} GameReply
 * @typedef {GameReply & Deal & {moves: string[], joined: number[]}} HistoryReply
 * @typedef {{reason: string, cause: string, details?: Record<string, string | number>, move?: number,
 *   seconds?: number}} Problem `seconds`: how long the server asks to be left alone
 */

const PATIENCE_MS = 8000;
const LOOK_AT_LINK = "/page/account/look"; // A POST that makes no player.
const SOON_MS = 2000;
const SOON_WHEN_LAGGING_MS = 500;

/** Whether this is `pasyans serve`, and not a program that the player starts on this machine. */
export const HOSTED = "hosted" in document.body.dataset;
/** @type {Problem} */
export const AWAY = { reason: "unavailable", cause: HOSTED ? "no_connection" : "server_away" };
/** Why a server that has only just stored a game would not find it. @type {Problem} */
export const NO_COOKIE = { reason: "not_found", cause: "no_cookie" };
/** Has an "answer" event for each call that succeeds. */
export const answers = new EventTarget();

let hasPlayer = !HOSTED;
let lagging = false;

export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.cause);
    this.problem = problem;
  }
}

/** Not `crypto.randomUUID`, which plain HTTP on a home network lacks. */
export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(10)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Fails only with a `Refusal`.
 * @template [Reply=GameReply]
 * @param {"GET" | "POST" | "PUT" | "PATCH"} method @param {string} path @param {object} [body] a file goes as it is
 * @returns {Promise<Reply>}
 */
export function call(method, path, body) {
  const send = () => exchange(method, path, body);
  // A write with no cookie makes a player, so two at once would make two.
  return hasPlayer || method === "GET" ? send() : inTurn("first_write", send);
}

/** @param {string} method @param {string} path @param {object} [body] */
async function exchange(method, path, body) {
  let response;
  let reply;
  try {
    response = await fetch(`/api${path}`, {
      method,
      body: body instanceof Blob ? body : JSON.stringify(body),
      headers: { "Content-Type": "application/json" },
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    reply = await response.json();
  } catch {
    // No answer, or one that is not ours.
  }
  if (!response?.ok || reply === undefined) {
    const problem = reply?.error?.cause ? reply.error : AWAY;
    if (problem.cause === "no_such_game") hasPlayer = !HOSTED;
    throw new Refusal({ ...problem, seconds: Number(response?.headers.get("Retry-After")) || 0 });
  }
  hasPlayer ||= method !== "GET" && path !== LOOK_AT_LINK;
  lagging = false;
  answers.dispatchEvent(new Event("answer"));
  return reply;
}

/**
 * Fails as if the server were away, should it keep the player waiting. For when the page can make do without it.
 * @template Reply @param {Promise<Reply>} work @returns {Promise<Reply>}
 */
export async function soon(work) {
  const inTime = await Promise.race([work.then(() => true), pause(lagging ? SOON_WHEN_LAGGING_MS : SOON_MS)]);
  if (inTime) return work;
  lagging = true;
  throw new Refusal(AWAY);
}

/** Whether the same request may succeed later. `forbidden` and `no_such_route` are a proxy's or an upgrade's doing. @param {Problem} problem */
export const mayPass = ({ reason, cause }) =>
  cause === "no_such_route" || (["unavailable", "busy", "forbidden"].includes(reason) && cause !== "game_damaged");

/** @param {string} id @returns {Promise<HistoryReply>} */
export const fetchHistory = (id) => call("GET", `/page/games/${encodeURIComponent(id)}`);

/** The problem that a failed call carries; anything else is a fault of ours, and is thrown on. @param {unknown} error */
export function problemOf(error) {
  if (error instanceof Refusal) return error.problem;
  throw error;
}
