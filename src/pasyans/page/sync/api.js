// Calls to the server.

import { Refusal } from "../core/refusal.js";

// For a reply to begin. A slow connection gets longer to send a large request, and to bring the rest of the reply.
const TIMEOUT_MS = 8000;
const LETTERS_PER_MS = 5;
const READING_MS = 120_000;

/** The command that made the page. A "site" is static files, and has no API to call. */
export const MODE = /** @type {"play" | "serve" | "site"} */ (document.body.dataset.mode);
/** @type {import("../core/refusal.js").Problem} */
export const AWAY = { reason: "unavailable", cause: MODE === "play" ? "server_away" : "no_connection" };

/**
 * Fails only with a `Refusal`.
 * @template Reply @param {"GET" | "POST"} method @param {string} path @param {object} [content] a file goes as it is
 * @returns {Promise<Reply>}
 */
export async function callApi(method, path, content) {
  const body = content instanceof Blob ? content : JSON.stringify(content);
  const waiting = new AbortController();
  const giveUpIn = (/** @type {number} */ milliseconds) => setTimeout(() => waiting.abort(), milliseconds);
  let timer = giveUpIn(TIMEOUT_MS + new Blob([body ?? ""]).size / LETTERS_PER_MS);
  let response;
  let reply;
  try {
    const headers = { "Content-Type": "application/json" };
    response = await fetch(`/api${path}`, { method, body, headers, signal: waiting.signal });
    clearTimeout(timer);
    timer = giveUpIn(READING_MS);
    reply = await response.json();
  } catch {
    // No answer, or one that is not ours.
  }
  clearTimeout(timer);
  if (response?.ok && reply !== undefined) return reply;
  const problem = reply?.error?.cause ? reply.error : AWAY;
  throw new Refusal({ ...problem, seconds: Number(response?.headers.get("Retry-After")) || 0 });
}
