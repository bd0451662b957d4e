// When to try the server again. The waits grow and are scattered, so that pages do not all fall on it as it comes back.

import { AWAY, answers, HOSTED } from "./api.js";

const FIRST_MS = 1000;
const LONGEST_MS = HOSTED ? 10_000 : FIRST_MS;
const GROWTH = 1.6;

export class Retry {
  #failures = 0;
  #timer = 0;
  #hurried = false;
  /** Whether the server has asked to be left alone for now. */
  barred = false;
  #listening = new AbortController();

  /** @param {import("./api.js").Problem} problem @param {() => unknown} run */
  after(problem, run) {
    this.cancel();
    const again = () => {
      this.cancel();
      run();
    };
    const backOff = Math.min(FIRST_MS * GROWTH ** this.#failures++, LONGEST_MS) * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(again, (problem.seconds ?? 0) * 1000 + backOff);
    this.barred = Boolean(problem.seconds);
    if (this.barred) return;
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    addEventListener("online", again, { signal });
    document.addEventListener("visibilitychange", () => document.hidden || again(), { signal });
    // Once only, or one route that a proxy breaks would be tried at every answer from another.
    const hurry = () => {
      this.#hurried = true;
      again();
    };
    if (problem.cause === AWAY.cause && !this.#hurried) answers.addEventListener("answer", hurry, { signal });
  }

  cancel() {
    clearTimeout(this.#timer);
    this.#listening.abort();
    this.barred = false;
  }

  succeeded() {
    this.cancel();
    this.#failures = 0;
    this.#hurried = false;
  }
}
