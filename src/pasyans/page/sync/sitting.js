// A game open in this tab: it is played at once, and its steps follow to the server, in order, when they can.

import { Clock } from "../game/clock.js";
import { Game } from "../game/game.js";
import { AWAY, call, fetchHistory, mayPass, NO_COOKIE, problemOf, Refusal, randomId } from "./api.js";
import { keepLap, keptLap } from "./laps.js";
import { delivered, forked, isEmpty, lineOf, outboxOf, rebased, reconciled, unsentTime, versionOf } from "./outbox.js";
import { Retry } from "./retry.js";
import { isForgotten, keysFrom, recall, remember } from "./storage.js";

/**
 * @typedef {import("./outbox.js").Outbox} Outbox
 * @typedef {import("./api.js").Problem} Problem
 * @typedef {{kind: "saved" | "delayed" | "caught_up" | "judged" | "saved_anew"} | {kind: "forked" | "renamed", other: string}
 *   | {kind: "refused" | "gone", problem: Problem} | {kind: "left", line: import("../game/line.js").Line}} News
 */

const OUTBOX = "outbox.1.";
const SLOW_MS = 1500;
const MOST_STEPS = 200;
const AGAINST_THE_RULES = ["illegal_move", "nothing_to_undo", "nothing_to_redo"];

/**
 * Takes over the outboxes that other pages left, the furthest on first. If such a page still lives, no harm: a step
 * sent twice counts once.
 * @param {string} [id] of one game only
 */
export function leftBehind(id) {
  return keysFrom(OUTBOX)
    .map((key) => ({ key, outbox: /** @type {Outbox} */ (recall(key)) }))
    .filter(({ outbox }) => outbox && (!id || outbox.id === id))
    .sort((a, b) => versionOf(b.outbox) - versionOf(a.outbox))
    .map(({ key, outbox }) => new Sitting(outbox, key));
}

/** @param {{stuck: boolean, futile?: boolean}} reply `futile`: the stock could still go round, to no purpose */
export const deadEndOf = ({ stuck, futile }) => (stuck ? "stuck" : futile ? "futile" : null);

export class Sitting {
  mode = /** @type {const} */ ("game");
  /** The server's word, since the page does not search. @type {ReturnType<typeof deadEndOf>} */
  deadEnd = null;
  /** Why steps are waiting, if they are. @type {Problem | null} */
  delay = null;
  /** Whether the delay is only a late reply, which may yet come. */
  slow = false;
  /** Whether the server will never take the steps as they are. They are kept, and offered again at the next load. */
  held = false;
  /** Whether it comes from the browser's copy, and the server has yet to say that the game exists. */
  unconfirmed = false;
  /** Whether the player has made steps in it, in this page or in one that left them unsent. */
  played;
  /** Whether the waiting steps would outlive this tab. */
  durable = true;
  /** @type {(news: News) => void} */
  onNews = () => {};

  #outbox;
  #clock;
  // Each tab writes under keys of its own, so that none overwrites another's steps.
  #key = OUTBOX + randomId();
  /** @type {Promise<void> | null} */
  #sending = null;
  #resend = new Retry();
  #reread = new Retry();
  #batchSize = MOST_STEPS;
  /** What has just been tried, so that no remedy is tried twice running. @type {"" | "born" | "renamed"} */
  #remedy = "";

  /** @param {Outbox} outbox @param {string} [formerKey] */
  constructor(outbox, formerKey) {
    this.#outbox = outbox;
    this.played = !isEmpty(outbox);
    this.game = new Game(outbox.deal, lineOf(outbox));
    this.#clock = new Clock(keptLap(this.id, versionOf(outbox)));
    this.#keep(outbox);
    if (formerKey && this.durable) remember(formerKey, null);
  }

  get outbox() {
    return this.#outbox;
  }

  get id() {
    return this.#outbox.id;
  }

  get elapsed() {
    return this.#outbox.saved.elapsed + unsentTime(this.#outbox) + this.#clock.lap;
  }

  /** @param {boolean} atTable */
  runClock(atTable) {
    this.#clock.run(atTable);
    if (!atTable && this.#clock.lap) keepLap(this.id, versionOf(this.#outbox), this.#clock.lap);
  }

  /** @param {import("../game/line.js").Action} action a legal one @param {boolean} [joins] the move before */
  act(action, joins = false) {
    const step = { id: randomId(), action, elapsed: this.#clock.take(), ...(joins && { joins }) };
    this.game.act(action, joins);
    if (action === "undo") this.deadEnd = null;
    this.#keep({ ...this.#outbox, steps: [...this.#outbox.steps, step] });
    this.played = true;
    if (this.held && !this.#outbox.birth && this.game.line.moves.length <= this.#outbox.saved.moves.length) {
      // The moves that were refused have been taken back, and others made.
      this.#keep(rebased(this.#outbox, this.#outbox));
      [this.held, this.delay] = [false, null];
    }
    if (!this.delay) this.send();
  }

  /** Asks for a line that the game has just left to be kept. @param {import("../game/line.js").Line} line */
  keepAside(line) {
    this.onNews({ kind: "left", line });
  }

  /** Resolves when all is delivered, or at the first failure, after which it keeps trying. */
  async send() {
    if (isEmpty(this.#outbox) || this.held || this.#resend.barred) return;
    this.#sending ??= this.#sendAll().finally(() => {
      this.#sending = null;
    });
    await this.#sending;
  }

  /** Picks up what another tab or device has played, as soon as the server can be reached. */
  async refresh() {
    const before = this.#outbox;
    if (!isEmpty(before) || this.#reread.barred) return;
    try {
      const reply = await fetchHistory(this.id);
      this.#reread.succeeded();
      this.unconfirmed = false;
      if (this.#outbox !== before) return;
      if (reply.version === before.saved.version) return this.#learn(deadEndOf(reply));
      if (reply.version < before.saved.version) return;
      this.#adopt(outboxOf(reply), deadEndOf(reply));
      this.onNews({ kind: "caught_up" });
    } catch (error) {
      const problem = problemOf(error);
      if (mayPass(problem)) this.#reread.after(problem, () => this.refresh());
      else if (problem.cause === "no_such_game" && this.#outbox === before) this.onNews({ kind: "gone", problem });
    }
  }

  /** A copy does not say whether the game is stuck. @param {Sitting["deadEnd"]} deadEnd */
  #learn(deadEnd) {
    if (deadEnd === this.deadEnd) return;
    this.deadEnd = deadEnd;
    this.onNews({ kind: "judged" });
  }

  async #sendAll() {
    this.#resend.cancel();
    this.#remedy = "";
    while (!isEmpty(this.#outbox)) {
      if (isForgotten()) return;
      const late = setTimeout(() => this.delay || this.#delayed(AWAY, { slow: true }), SLOW_MS);
      try {
        await (this.#outbox.birth ? this.#sendBirth() : this.#sendSteps());
      } catch (error) {
        const problem = problemOf(error);
        this.held = !mayPass(problem);
        if (!this.held) this.#resend.after(problem, () => this.send());
        return this.#delayed(problem);
      } finally {
        clearTimeout(late);
      }
    }
    this.#resend.succeeded();
    this.#batchSize = MOST_STEPS;
    this.delay = null;
    this.unconfirmed = false;
    this.onNews({ kind: "saved" });
  }

  async #sendBirth() {
    const { id, deal, saved, birth } = this.#outbox;
    const { moves, cursor, joined } = saved;
    try {
      await call("PUT", `/page/games/${id}`, { ...birth, record: { ...deal, moves }, cursor, joined });
      this.#keep({ ...this.#outbox, birth: null });
      this.#remedy = "born";
    } catch (error) {
      if (problemOf(error).cause !== "no_such_game" || this.#remedy === "renamed") throw error;
      // The id is another player's, as when the cookie is lost. Two tabs that hold this outbox choose the same new one.
      const unused = this.#outbox.steps.find((step) => step.id !== id);
      this.#keep({ ...this.#outbox, id: unused?.id ?? randomId() });
      this.#remedy = "renamed";
      this.onNews({ kind: "renamed", other: id });
    }
  }

  async #sendSteps() {
    const { id, saved } = this.#outbox;
    const steps = this.#outbox.steps.slice(0, this.#batchSize).map((step) => ({
      request_id: step.id,
      action: step.action,
      elapsed_ms: step.elapsed,
      joined: Boolean(step.joins),
    }));
    try {
      const reply = await call("POST", `/page/games/${id}/steps`, { version: saved.version, steps });
      this.#keep(delivered(this.#outbox, steps.length));
      this.#remedy = "";
      if (reply.version !== this.#outbox.saved.version) this.refresh();
      else if (isEmpty(this.#outbox)) this.deadEnd = deadEndOf(reply);
    } catch (error) {
      await this.#recover(error, steps.length);
    }
  }

  /** Deals with refused steps, or throws if there is nothing to be done now. @param {unknown} error @param {number} count */
  async #recover(error, count) {
    const problem = problemOf(error);
    const { id } = this;
    if (mayPass(problem)) throw error;
    if (problem.cause === "no_such_game") {
      if (this.#remedy === "born") throw new Refusal(NO_COOKIE);
      // It was deleted, or the server has another database now, which gets the game whole.
      this.#keep(forked(this.#outbox, id));
      this.onNews({ kind: "saved_anew" });
    } else if (problem.reason === "stale_version") {
      const reply = await fetchHistory(id);
      const { outcome, outbox } = reconciled(this.#outbox, outboxOf(reply));
      this.#adopt(outbox, outcome === "caught_up" ? deadEndOf(reply) : null);
      if (outcome !== "merged") this.onNews({ kind: outcome, other: id });
    } else if (count > 1) {
      // It takes all or none, and the steps before the one at fault are good.
      this.#batchSize = Math.ceil(count / 2);
    } else if (AGAINST_THE_RULES.includes(problem.reason)) {
      const reply = await fetchHistory(id);
      this.#adopt(outboxOf(reply), deadEndOf(reply));
      this.onNews({ kind: "refused", problem });
    } else throw error;
  }

  /** @param {Problem} problem */
  #delayed(problem, { slow = false } = {}) {
    this.delay = problem;
    this.slow = slow;
    this.onNews({ kind: "delayed" });
  }

  /** @param {Outbox} outbox @param {Sitting["deadEnd"]} deadEnd */
  #adopt(outbox, deadEnd) {
    this.#keep(outbox);
    this.game.follow(lineOf(outbox));
    this.#clock.take();
    this.deadEnd = deadEnd;
  }

  /** @param {Outbox} outbox */
  #keep(outbox) {
    this.#outbox = outbox;
    this.durable = remember(this.#key, isEmpty(outbox) ? null : outbox);
  }
}
