// Sends the games that changed here to the server, and fetches those that changed there. docs/design.md describes sync.

import { problemOf, Refusal } from "../core/refusal.js";
import { merge } from "../history/document.js";

/** @import { Problem } from "../core/refusal.js" */
/** @import { Stored } from "../history/document.js" */
/** @import { Profile, Profiles } from "../history/profiles.js" */

/**
 * @typedef {{player: string | null, cursor: string, games?: Stored[], meta?: object, settings?: object,
 *   newcomer?: string}} SyncRequest
 * @typedef {{player: string | null, former: "unknown" | "renamed" | "deleted" | "other" | "lost", clock?: number}} Mismatch
 * @typedef {{player: string, cursor: string, games: Stored[], remaining: number, settings?: object,
 *   clock?: number, refused: {id: string, error: Problem}[]}} Changes
 * @typedef {object} Connection
 * @property {(request: SyncRequest) => Promise<Changes | Mismatch>} send fails only with a `Refusal`
 * @property {number} longestWait between tries, in milliseconds
 * @property {{unsent(): object, receive(sent: object, all: object): void}} settings
 */

const MAX_GAMES = 100;
const MAX_LETTERS = 300_000;
const FIRST_WAIT_MS = 1000;
const WAIT_GROWTH = 1.6;
const NO_COOKIE = { reason: "not_found", cause: "no_cookie" };

/** Fires "change" whenever one of its fields may have changed. */
export class Sync extends EventTarget {
  /** It is "waiting" from a failure until the next try. @type {"idle" | "syncing" | "waiting"} */
  state = "idle";
  /** Why the last try failed, until one succeeds. @type {Problem | null} */
  problem = null;
  /** Whether this device has changes that the server lacks, refused games apart. */
  behind = false;
  /** In games, while more are coming than one reply holds. @type {{done: number, total: number} | null} */
  download = null;
  /** Why the server would not keep a game, by its id. @type {Map<string, Problem>} */
  refused = new Map();
  /** What a file said of its game, as JSON, by the game's id. Only the server keeps it. @type {Map<string, string>} */
  metas = new Map();
  /** Resolves when the latest games have come, or cannot. @type {Promise<void>} */
  started;

  #start = () => {};
  /** @type {Promise<void>} */
  #running = Promise.resolve();
  #again = false;
  #wantsSettings = true;
  /** Refused games, which are not offered again until they change or the player comes back. @type {Set<string>} */
  #skipped = new Set();
  /** Set-aside profiles that the server has been asked about, each with the player who was signed in. @type {Set<string>} */
  #asked = new Set();
  #failures = 0;
  #timer = 0;
  #store;
  #connection;

  /** @param {import("../history/game-store.js").GameStore} store @param {Connection | null} connection with none, it stays idle */
  constructor(store, connection) {
    super();
    this.#store = store;
    this.#connection = /** @type {Connection} */ (connection);
    this.started = new Promise((resolve) => {
      this.#start = resolve;
    });
    if (!connection) this.#start();
    store.addEventListener("change", (event) => {
      const { ids, source, left } = /** @type {import("../history/game-store.js").ChangeEvent} */ (event);
      if (left) this.#forgetPlayer();
      if (source !== "here") return;
      for (const id of ids) this.#skipped.delete(id);
      this.push();
    });
  }

  /** After a change on this device. While the server is away, it waits for the next try. */
  push() {
    if (!this.#connection) return;
    this.behind = true;
    if (this.state === "waiting") this.#dispatchChange();
    else this.run();
  }

  /** For when the player comes back: the settings may have changed too. */
  refresh() {
    this.#wantsSettings = true;
    this.#skipped.clear();
    return this.run();
  }

  /** Resolves when nothing is left to send or fetch, or at the first failure, after which it keeps trying. */
  run() {
    this.#again = true;
    const isAskedToWait = this.state === "waiting" && this.problem?.seconds;
    if (this.#connection && this.state !== "syncing" && !isAskedToWait) this.#running = this.#exchangeAll();
    return this.#running;
  }

  async #exchangeAll() {
    clearTimeout(this.#timer);
    this.state = "syncing";
    this.#dispatchChange();
    try {
      while (this.#again) {
        this.#again = false;
        if (await this.#exchange()) this.#again = true;
      }
      [this.state, this.problem, this.behind, this.#failures] = ["idle", null, false, 0];
    } catch (error) {
      this.state = "waiting";
      this.problem = problemOf(error);
      // Scattered, so that pages do not all fall on the server as it comes back.
      const longest = Math.min(FIRST_WAIT_MS * WAIT_GROWTH ** this.#failures++, this.#connection.longestWait);
      const wait = 1000 * (this.problem.seconds ?? 0) + longest * (0.5 + Math.random() / 2);
      this.#timer = setTimeout(() => {
        this.#again = true;
        this.#running = this.#exchangeAll();
      }, wait);
    } finally {
      this.#start();
      this.#dispatchChange();
    }
  }

  /** @returns {Promise<boolean>} whether there is more to do */
  async #exchange() {
    const { profile, others, games, more } = await this.#outgoing();
    const settings = this.#connection.settings.unsent();
    const hasSettings = Object.keys(settings).length > 0;
    const asksSettings = hasSettings || this.#wantsSettings;
    this.behind = games.length > 0 || hasSettings || (this.behind && this.#again);
    const { player, cursor, newcomer } = profile;
    const metas = [...this.metas].filter(([id]) => games.some((game) => game.id === id));
    const meta = metas.length ? { meta: Object.fromEntries(metas) } : {};
    // Someone who only looks is made no player.
    const request = player ? { games, ...meta, ...(asksSettings && { settings }) } : this.behind ? { newcomer } : {};
    const askedAt = this.#store.now();
    const reply = await this.#connection.send({ player, cursor, ...request });
    if (reply.clock) await this.#store.setClock(reply.clock, askedAt);
    if ("former" in reply) return this.#changePlayer(profile, reply);

    if ((await this.#receive(profile, games, reply)) && reply.settings) {
      this.#wantsSettings = false;
      this.#connection.settings.receive(settings, reply.settings);
    }
    const done = (this.download?.done ?? 0) + reply.games.length;
    this.download = reply.remaining ? { done, total: done + reply.remaining } : null;
    this.problem = null;
    this.#start();
    this.#dispatchChange();
    return (await this.#askAbout(others, reply.player)) || more || reply.remaining > 0;
  }

  #outgoing() {
    return this.#store.read(async (profiles) => {
      const { current: profile, others } = profiles;
      const rows = await profiles.tables.latest("unsent", [profile.id, 1], MAX_GAMES + 1 + this.#skipped.size);
      const ids = rows.map(({ id }) => String(id)).filter((id) => !this.#skipped.has(id));
      const games = [];
      for (let letters = 0; games.length < Math.min(ids.length, MAX_GAMES); ) {
        const game = /** @type {Stored} */ (await profiles.game(profile.id, ids[games.length]));
        letters += JSON.stringify(game).length;
        if (games.length && letters > MAX_LETTERS) break;
        games.push(game);
      }
      return { profile, others, games, more: games.length < ids.length };
    });
  }

  /** @param {Profile} asked @param {Stored[]} sent @param {Changes} reply @returns {Promise<boolean>} whether it is still that player's page */
  async #receive(asked, sent, reply) {
    for (const { id } of sent) {
      this.refused.delete(id);
      this.metas.delete(id);
    }
    for (const { id, error } of reply.refused) {
      this.refused.set(id, error);
      this.#skipped.add(id);
    }
    const held = new Map(sent.filter(({ id }) => !this.refused.has(id)).map((game) => [game.id, game]));
    for (const game of reply.games) held.set(game.id, merge(held.get(game.id) ?? game, game));
    if (!held.size && reply.cursor === asked.cursor && !asked.newcomer) return asked.id === this.#store.profile;
    await this.#ifUnchanged(asked, async (profiles, profile) => {
      await Promise.all([...held.values()].map((game) => profiles.confirm(profile.id, game)));
      // Another tab may have fetched further, or the storage may have been cleared.
      if (profile.cursor === asked.cursor) profile.cursor = reply.cursor;
      delete profile.newcomer;
      delete profile.lost;
    });
    this.#store.markSynced(asked.id, [...held.values()]);
    return asked.id === this.#store.profile;
  }

  /** @param {Profile} asked @param {Mismatch} reply @returns {Promise<boolean>} whether there is more to do */
  async #changePlayer(asked, { player, former }) {
    if (former === "unknown" && !player) return false;
    const isAway = former === "other" || former === "lost";
    // The server made the player, and has not once seen its cookie.
    const refusesCookies = isAway && !player && asked.newcomer;
    await this.#ifUnchanged(asked, async (profiles, profile) => {
      if (refusesCookies) profile.player = null;
      else if (former === "deleted") await profiles.erase(profile);
      else if (!isAway && player) await profiles.assign(profile, player);
      else {
        profile.lost = former === "lost";
        if (profile === profiles.current) profiles.switchTo(player);
      }
    });
    if (refusesCookies) throw new Refusal(NO_COOKIE);
    this.#wantsSettings = true;
    return true;
  }

  /**
   * The player of a profile that was set aside may since have joined this one, or deleted everything.
   * @param {Profile[]} others @param {string} player @returns {Promise<boolean>} whether it asked about one
   */
  async #askAbout(others, player) {
    const profile = others.find(({ id }) => !this.#asked.has(`${id} ${player}`));
    if (!profile) return false;
    const reply = await this.#connection.send({ player: profile.player, cursor: "" });
    this.#asked.add(`${profile.id} ${player}`);
    const former = "former" in reply ? reply.former : "renamed";
    if (reply.player === player) await this.#changePlayer(profile, { player, former });
    return true;
  }

  /**
   * Another tab may have had the same news first.
   * @param {Profile} asked @param {(profiles: Profiles, profile: Profile) => Promise<void>} work
   */
  #ifUnchanged(asked, work) {
    return this.#store.update("server", async (profiles) => {
      const profile = profiles.state.all[asked.id];
      if (profile.player === asked.player && !profile.erased && !profile.mergedInto) await work(profiles, profile);
    });
  }

  #forgetPlayer() {
    this.refused.clear();
    this.#skipped.clear();
    this.download = null;
    this.#wantsSettings = true;
  }

  #dispatchChange() {
    this.dispatchEvent(new Event("change"));
  }
}
