// Every game open in this tab, and the ways of getting another.

import { isWon } from "../game/rules.js";
import { call, fetchHistory, randomId } from "./api.js";
import { branched, outboxOf, restarted } from "./outbox.js";
import { deadEndOf, leftBehind, Sitting } from "./sitting.js";

/**
 * @typedef {import("./api.js").GameReply} GameReply
 * @typedef {{game: string, rules?: object, number?: string}} Wish a deal; a random one with no number
 */

export class Shelf {
  /** The most recently shown first. @type {Sitting[]} */
  #sittings = [];
  #otherTabs = new BroadcastChannel("pasyans");
  #onNews;

  /** @param {(sitting: Sitting, news: import("./sitting.js").News) => void} onNews */
  constructor(onNews) {
    this.#onNews = onNews;
    for (const sitting of leftBehind()) this.#add(sitting).send();
    this.#otherTabs.onmessage = ({ data: id }) => this.#find(id)?.refresh();
  }

  /** A game whose steps are waiting for the server, if there is one. */
  get delayed() {
    return this.#sittings.find((sitting) => sitting.delay);
  }

  /** True if closing the tab now would lose steps. */
  get atRisk() {
    return this.#sittings.some((sitting) => sitting.delay && !sitting.durable);
  }

  /** @param {string} id */
  async open(id) {
    const known = this.#find(id);
    if (known) {
      known.refresh();
      return known;
    }
    const reply = await fetchHistory(id);
    const sitting = this.#find(id) ?? this.#add(new Sitting(outboxOf(reply)));
    sitting.deadEnd = deadEndOf(reply);
    return sitting;
  }

  /** Makes it the game that a later visit comes back to. A look at a won one displaces nothing. @param {Sitting} sitting */
  visit(sitting) {
    if (isWon(sitting.game.position)) return;
    this.#sittings = [sitting, ...this.#sittings.filter((other) => other !== sitting)];
    // If this is lost, the game's next step does the same.
    if (!sitting.outbox.birth) call("POST", `/page/games/${sitting.id}/visit`).catch(() => {});
  }

  /** The latest game of each kind, the most recent first. @returns {Promise<GameReply[]>} */
  async current() {
    await this.settle();
    return call("GET", "/page/current");
  }

  /** The game of that kind last open in this tab. @param {string} kind */
  lastOf(kind) {
    return this.#sittings.find((sitting) => sitting.game.deal.game === kind);
  }

  /** @param {Wish} wish */
  async deal(wish) {
    return this.open((await call("POST", "/games", { ...wish, request_id: randomId() })).id);
  }

  /** The player's unfinished game of that deal, or else a new one. @param {Wish} wish */
  async resume(wish) {
    await this.settle();
    return this.open((await call("POST", "/page/deals", wish)).id);
  }

  /** @param {File} file */
  async openFile(file) {
    const reply = /** @type {GameReply & {records: number}} */ (await call("POST", "/page/files", file));
    return { sitting: await this.open(reply.id), records: reply.records };
  }

  /** @param {Sitting} sitting */
  restart(sitting) {
    return this.#begin(restarted(sitting.outbox));
  }

  /** @param {Sitting} sitting @param {import("../game/line.js").Line} line one that it has left */
  branch(sitting, line) {
    return this.#begin(branched(sitting.outbox, line));
  }

  /** @param {import("./outbox.js").Outbox} outbox */
  #begin(outbox) {
    const fresh = this.#add(new Sitting(outbox));
    fresh.send();
    return fresh;
  }

  /** The server knows which games are under way only once it has every step. */
  settle() {
    return Promise.all(this.#sittings.map((sitting) => sitting.send()));
  }

  /** @param {string} id */
  #find(id) {
    return this.#sittings.find((sitting) => sitting.id === id);
  }

  /** @param {Sitting} sitting */
  #add(sitting) {
    sitting.onNews = (news) => {
      if (news.kind === "saved") this.#otherTabs.postMessage(sitting.id);
      this.#onNews(sitting, news);
    };
    this.#sittings.push(sitting);
    return sitting;
  }
}
