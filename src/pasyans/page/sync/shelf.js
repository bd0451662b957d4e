// Every game open in this tab, and the ways of getting another.

import { isWon } from "../game/rules.js";
import { call, fetchHistory, mayPass, NO_COOKIE, problemOf, Refusal, randomId } from "./api.js";
import { copies, dropCopy, followServer, keepCopy, putFirst } from "./copies.js";
import { begun, branched, outboxOf } from "./outbox.js";
import { deadEndOf, leftBehind, Sitting } from "./sitting.js";

/**
 * @typedef {import("./api.js").GameReply} GameReply
 * @typedef {{game: string, rules?: object, number?: string}} Wish a deal; a random one with no number
 */

export class Shelf {
  /** The most recently shown first. @type {Sitting[]} */
  #sittings = [];
  /** By the id that they had, which the address may still name. @type {Map<string, Sitting>} */
  #renamed = new Map();
  #otherTabs = new BroadcastChannel("pasyans");
  #onNews;
  #reordering = Promise.resolve();

  /** @param {(sitting: Sitting, news: import("./sitting.js").News) => void} onNews */
  constructor(onNews) {
    this.#onNews = onNews;
    const order = copies().map(({ id }) => id);
    const place = (/** @type {Sitting} */ { id }) => (order.includes(id) ? order.indexOf(id) : order.length);
    for (const sitting of leftBehind().sort((a, b) => place(a) - place(b))) this.#add(sitting).send();
    this.#otherTabs.onmessage = ({ data: id }) => this.#find(id)?.refresh();
  }

  /** A game whose steps are waiting for the server, if there is one. */
  get delayed() {
    return this.#sittings.find((sitting) => sitting.delay && !sitting.held);
  }

  /** True if closing the tab now would lose steps. */
  get atRisk() {
    return this.#sittings.some((sitting) => sitting.delay && !sitting.durable);
  }

  /** @param {string} id */
  async open(id) {
    const known = this.#find(id) ?? this.#renamed.get(id);
    if (known) {
      known.refresh();
      return known;
    }
    try {
      const reply = await fetchHistory(id);
      const sitting = this.#find(id) ?? this.#add(new Sitting(outboxOf(reply)));
      if (sitting.outbox.saved.version === reply.version && !sitting.played) sitting.deadEnd = deadEndOf(reply);
      return sitting;
    } catch (error) {
      const kept = mayPass(problemOf(error)) && this.inHand(id);
      if (kept) return kept;
      throw error;
    }
  }

  /** @param {GameReply} made a game that the server has just stored */
  openMade({ id }) {
    return this.open(id).catch((error) => {
      throw problemOf(error).cause === "no_such_game" ? new Refusal(NO_COOKIE) : error;
    });
  }

  /** So that it is in hand when the server is not. @param {GameReply} game */
  async fetchAhead({ id, version }) {
    if (version > (this.#find(id)?.outbox.saved.version ?? -1)) await this.open(id).catch(() => {});
  }

  /** The game as far as this browser knows it, at once. It catches up when it can. @param {string | undefined} id */
  inHand(id) {
    if (!id) return undefined;
    if (!this.#find(id)) {
      for (const sitting of leftBehind(id)) this.#add(sitting).send();
    }
    const copy = this.#find(id) ? null : copies().find((outbox) => outbox.id === id);
    if (copy) this.#add(Object.assign(new Sitting(copy), { unconfirmed: true }));
    this.#find(id)?.refresh();
    return this.#find(id);
  }

  /** Makes it the game that a later visit comes back to. A look at a won one displaces nothing. @param {Sitting} sitting */
  visit(sitting) {
    if (isWon(sitting.game.position)) return;
    this.#sittings = [sitting, ...this.#sittings.filter((other) => other !== sitting)];
    putFirst(sitting.outbox);
    this.#sendVisit(sitting);
  }

  /** The latest game of each kind, the most recent first. */
  async current() {
    await this.settle();
    const current = /** @type {GameReply[]} */ (await call("GET", "/page/current"));
    if (!this.delayed) followServer(current, (id) => this.#find(id)?.unconfirmed === false);
    return current;
  }

  /** @param {Wish} wish */
  async deal(wish) {
    return this.openMade(await call("POST", "/games", { ...wish, request_id: randomId() }));
  }

  /** The player's unfinished game of that deal, or else a new one. @param {Wish} wish */
  async resume(wish) {
    await this.settle();
    return this.openMade(await call("POST", "/page/deals", wish));
  }

  /** @param {File} file */
  async openFile(file) {
    const reply = /** @type {GameReply & {records: number}} */ (await call("POST", "/page/files", file));
    return { sitting: await this.openMade(reply), records: reply.records };
  }

  /** @param {Sitting} sitting */
  restart(sitting) {
    return this.#begin(begun(sitting.outbox.deal, { origin: "restart", parent: sitting.id }));
  }

  /** @param {import("../game/rules.js").Deal} deal one that was fetched ahead */
  dealFromHand(deal) {
    const fresh = this.#begin(begun(deal, { origin: "deal" }));
    this.visit(fresh);
    return fresh;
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
  async settle() {
    await Promise.all(this.#sittings.map((sitting) => sitting.send()));
    await this.#reordering;
  }

  /** If this is lost, the game's next step does the same. @param {Sitting} sitting */
  async #sendVisit({ id, outbox, game, unconfirmed }) {
    if (!outbox.birth && !unconfirmed && !isWon(game.position))
      await call("POST", `/page/games/${id}/visit`).catch(() => {});
  }

  /** Late steps have just made this game the server's latest, which it may not be. @param {Sitting} saved */
  #reorder(saved) {
    this.#reordering = this.#reordering.then(async () => {
      const ofItsKind = this.#sittings.find(({ game }) => game.deal.game === saved.game.deal.game);
      for (const later of new Set([ofItsKind, this.#sittings[0]]))
        if (later && later !== saved) await this.#sendVisit(later);
    });
  }

  /** @param {string} id */
  #find(id) {
    return this.#sittings.find((sitting) => sitting.id === id);
  }

  /** @param {Sitting} sitting */
  #add(sitting) {
    sitting.onNews = (news) => {
      this.#hear(sitting, news);
      this.#onNews(sitting, news);
    };
    if (!this.#find(sitting.id)) keepCopy(sitting.outbox);
    this.#sittings.push(sitting);
    return sitting;
  }

  /** @param {Sitting} sitting @param {import("./sitting.js").News} news */
  #hear(sitting, news) {
    if (news.kind === "gone") {
      dropCopy(sitting.id);
      if (sitting.unconfirmed) this.#sittings = this.#sittings.filter((other) => other !== sitting);
    }
    if (news.kind === "renamed") {
      dropCopy(news.other);
      this.#renamed.set(news.other, sitting);
    }
    if (["forked", "renamed", "saved"].includes(news.kind) && sitting === this.#sittings[0]) putFirst(sitting.outbox);
    if (["caught_up", "saved"].includes(news.kind)) keepCopy(sitting.outbox);
    if (news.kind === "saved") {
      this.#otherTabs.postMessage(sitting.id);
      this.#reorder(sitting);
    }
  }
}
