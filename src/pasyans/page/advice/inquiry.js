// A question to the coach or the solver. It is asked one at a time, and one that is dropped is never answered.

import { problemOf, Refusal } from "../app/refusal.js";
import { AWAY } from "../sync/api.js";
import { explain, t } from "../ui/texts.js";

/**
 * @typedef {"winnable" | "unwinnable" | "unknown"} Verdict
 * @typedef {{winnable_through: number | null, lost_from: number | null}} Bounds in moves made
 * @typedef {object} Answers
 * @property {{move: string | null, reason: string, texts: Record<string, string>}} hint
 * @property {{verdict: Verdict, moves: string[]}} verdict
 * @property {Bounds & {start: Verdict, line: string[], losing_move: number | null, proved: boolean, better: string[],
 *   coach: "same" | "also_loses" | "better" | "unknown" | null}} review
 * @typedef {Answers & {"last-winnable": Answers["review"]}} Questions
 */

// Most answers come sooner, and words that only flash by are worse than none.
const WORTH_TELLING_MS = 350;
// For a reply to begin, which it does at once. In a tunnel a request may hang rather than fail.
const PATIENCE_MS = 15_000;

export class Inquiry {
  /** Why the answer is not here yet, once that is worth telling. @type {"thinking" | "starting" | "compiling" | null} */
  waiting = null;
  /** @type {(Bounds & {progress: number}) | null} */
  progress = null;
  /** Why there will be no answer. @type {import("../app/refusal.js").Problem | null} */
  problem = null;
  /** @type {AbortController | null} */
  #asking = null;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get isOpen() {
    return this.#asking !== null;
  }

  /** A problem that passes by itself, if that is why there is no answer. */
  get hindrance() {
    if (this.problem?.cause === AWAY.cause) return "away";
    return this.problem?.reason === "busy" ? "refused" : null;
  }

  /** What is happening in place of an answer, or "". @param {string} thinking the words for ordinary work */
  news(thinking) {
    if (this.problem) return this.hindrance === "away" ? t("advice.away") : explain(this.problem);
    return this.waiting === "thinking" ? thinking : this.waiting ? t(`advice.${this.waiting}`) : "";
  }

  /**
   * @template {keyof Questions} Name
   * @param {Name} name @param {import("../history/session.js").GameSession} session @param {string[]} moves from its deal
   * @param {(answer: Questions[Name]) => void} use
   */
  async ask(name, session, moves, use) {
    this.drop();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    const slow = setTimeout(() => {
      if (signal.aborted) return;
      this.waiting ??= "thinking";
      this.#onChange();
    }, WORTH_TELLING_MS);
    try {
      const { game, rules, number, layout } = session.game.deal;
      for await (const line of replyTo(name, { game, rules, number, layout, moves }, signal)) {
        if (signal.aborted) return;
        if (line.error) throw new Refusal(line.error);
        // Just before the player learns anything: a wait that comes to nothing is no help.
        if (!line.waiting) session.markHelp(name === "hint" ? "hint" : "solver");
        if (line.answer) {
          this.drop();
          use(line.answer);
          return this.#onChange();
        }
        this.waiting = line.waiting ?? "thinking";
        if ("progress" in line) this.progress = line;
        this.#onChange();
      }
      throw new Refusal(AWAY);
    } catch (error) {
      const problem = problemOf(error);
      if (signal.aborted) return;
      this.drop();
      this.problem = problem;
      this.#onChange();
    } finally {
      clearTimeout(slow);
    }
  }

  /** Closing the connection stops the server's work too. */
  drop() {
    this.#asking?.abort();
    this.#asking = this.waiting = this.progress = this.problem = null;
  }
}

/**
 * The lines of a reply as they come; a refusal is one line. Once begun it has no time limit, as a first compile is long.
 * @param {string} name @param {object} body @param {AbortSignal} signal
 */
async function* replyTo(name, body, signal) {
  try {
    const headers = { "Content-Type": "application/json" };
    /** @type {Response} */
    const response = await Promise.race([
      fetch(`/api/page/advice/${name}`, { method: "POST", body: JSON.stringify(body), headers, signal }),
      new Promise((_, giveUp) => setTimeout(giveUp, PATIENCE_MS)),
    ]);
    if (!response.ok || !response.body) {
      const { error } = await response.json();
      if (error.cause) yield { error };
      return;
    }
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      const lines = (unfinished + part.value).split("\n");
      unfinished = String(lines.pop());
      for (const line of lines) yield JSON.parse(line);
    }
  } catch {
    // No reply, or one that is not ours: the lines end with no answer.
  }
}
