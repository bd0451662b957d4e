// A game open in this tab: it is played at once, and its steps follow to the server, in order, when they can.

import { Clock } from "../game/clock.js";
import { Game } from "../game/game.js";
import { isMove } from "../game/line.js";
import { AWAY, call, fetchHistory, problemOf, randomId } from "./api.js";
import { keepLap, keptLap } from "./laps.js";
import { delivered, forked, isEmpty, lineOf, outboxOf, reconciled, unsentTime } from "./outbox.js";
import { keysFrom, recall, remember } from "./storage.js";

/**
 * @typedef {import("./outbox.js").Outbox} Outbox
 * @typedef {import("./api.js").Problem} Problem
 * @typedef {{kind: "saved" | "delayed" | "caught_up"} | {kind: "forked", other: string}
 *   | {kind: "refused", problem: Problem} | {kind: "left", line: import("../game/line.js").Line}} News
 */

const OUTBOX = "outbox.1.";
const RETRY_MS = 1000;
const SLOW_MS = 1500;

/** Takes over the outboxes that other pages left. If one still lives, no harm: a step sent twice counts once. */
export function leftBehind() {
  return keysFrom(OUTBOX).flatMap((key) => {
    const outbox = /** @type {Outbox | null} */ (recall(key));
    return outbox ? [new Sitting(outbox, key)] : [];
  });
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
  #retry = 0;

  /** @param {Outbox} outbox @param {string} [formerKey] */
  constructor(outbox, formerKey) {
    this.#outbox = outbox;
    this.game = new Game(outbox.deal, lineOf(outbox));
    this.#clock = new Clock(keptLap(this.id, this.#version));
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

  /** The version that the game will have once every step is delivered. */
  get #version() {
    return this.#outbox.saved.version + this.#outbox.steps.length;
  }

  /** @param {boolean} atTable */
  runClock(atTable) {
    this.#clock.run(atTable);
    if (!atTable && this.#clock.lap) keepLap(this.id, this.#version, this.#clock.lap);
  }

  /** @param {import("../game/line.js").Action} action a legal one @param {boolean} [joins] the move before */
  act(action, joins = false) {
    const step = { id: randomId(), action, elapsed: this.#clock.take(), ...(joins && { joins }) };
    this.game.act(action, joins);
    if (action === "undo") this.deadEnd = null;
    this.#keep({ ...this.#outbox, steps: [...this.#outbox.steps, step] });
    if (!this.delay) this.send();
  }

  /** Asks for a line that the game has just left to be kept. @param {import("../game/line.js").Line} line */
  keepAside(line) {
    this.onNews({ kind: "left", line });
  }

  /** Resolves when all is delivered, or at the first failure, after which it keeps trying. */
  async send() {
    if (isEmpty(this.#outbox)) return;
    this.#sending ??= this.#sendAll().finally(() => {
      this.#sending = null;
    });
    await this.#sending;
  }

  /** Picks up what another tab or device has played. */
  async refresh() {
    const before = this.#outbox;
    if (!isEmpty(before)) return;
    const reply = await fetchHistory(this.id).catch(() => null);
    if (!reply || this.#outbox !== before || reply.version <= before.saved.version) return;
    this.#adopt(outboxOf(reply), deadEndOf(reply));
    this.onNews({ kind: "caught_up" });
  }

  async #sendAll() {
    clearTimeout(this.#retry);
    while (!isEmpty(this.#outbox)) {
      const late = setTimeout(() => this.#delayed(AWAY, { slow: true }), SLOW_MS);
      try {
        await (this.#outbox.birth ? this.#sendBirth() : this.#sendStep());
      } catch (error) {
        this.#delayed(problemOf(error));
        this.#retry = setTimeout(() => this.send(), RETRY_MS);
        return;
      } finally {
        clearTimeout(late);
      }
    }
    this.delay = null;
    this.onNews({ kind: "saved" });
  }

  async #sendBirth() {
    const { id, deal, saved, birth } = this.#outbox;
    const { moves, cursor, joined } = saved;
    await call("PUT", `/page/games/${id}`, { ...birth, record: { ...deal, moves }, cursor, joined });
    this.#keep({ ...this.#outbox, birth: null });
  }

  async #sendStep() {
    const { id, saved, steps } = this.#outbox;
    const { id: request_id, action, elapsed, joins } = steps[0];
    const body = {
      version: saved.version,
      request_id,
      elapsed_ms: elapsed,
      ...(isMove(action) && { move: action, joined: joins }),
    };
    try {
      const reply = await call("POST", `/games/${id}/${isMove(action) ? "moves" : action}`, body);
      this.#keep(delivered(this.#outbox));
      if (reply.version !== this.#outbox.saved.version) this.refresh();
      else if (isEmpty(this.#outbox)) this.deadEnd = deadEndOf(reply);
    } catch (error) {
      await this.#recover(error);
    }
  }

  /** Deals with a refused step, or throws if it should simply be sent again later. @param {unknown} error */
  async #recover(error) {
    const problem = problemOf(error);
    const { id } = this;
    if (problem.cause === "no_such_game") {
      // The server has another database now. It gets the game whole.
      this.#keep(forked(this.#outbox, id));
    } else if (problem.reason === "stale_version") {
      const reply = await fetchHistory(id);
      const { outcome, outbox } = reconciled(this.#outbox, outboxOf(reply));
      this.#adopt(outbox, outcome === "caught_up" ? deadEndOf(reply) : null);
      if (outcome !== "merged") this.onNews({ kind: outcome, other: id });
    } else if (["illegal_move", "nothing_to_undo", "nothing_to_redo"].includes(problem.reason)) {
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
