// Calls to the server.

/**
 * @typedef {import("../game/rules.js").Deal} Deal
 * @typedef {Omit<Deal, "layout"> & {id: string, version: number, status: string, stuck: boolean, move_count: number,
 *   elapsed_ms: number}} GameReply
 * @typedef {GameReply & Deal & {moves: string[], joined: number[]}} HistoryReply
 * @typedef {{reason: string, cause: string, details?: Record<string, string | number>, move?: number}} Problem
 */

const PATIENCE_MS = 8000;
/** @type {Problem} */
export const AWAY = { reason: "unavailable", cause: "server_away" };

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
export async function call(method, path, body) {
  let reply;
  try {
    const response = await fetch(`/api${path}`, {
      method,
      body: body instanceof Blob ? body : JSON.stringify(body),
      headers: { "Content-Type": "application/json" },
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    reply = await response.json();
    if (response.ok) return reply;
  } catch {
    // No answer, or one that is not ours.
  }
  throw new Refusal(reply?.error?.cause ? reply.error : AWAY);
}

/** @param {string} id @returns {Promise<HistoryReply>} */
export const fetchHistory = (id) => call("GET", `/page/games/${encodeURIComponent(id)}`);

/** The problem that a failed call carries; anything else is a fault of ours, and is thrown on. @param {unknown} error */
export function problemOf(error) {
  if (error instanceof Refusal) return error.problem;
  throw error;
}
