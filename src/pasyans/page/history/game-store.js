// The current player's games, as this tab sees them.

import { canonical, merge, newDocument } from "./document.js";
import { otherProfiles, Profiles, resolveProfile } from "./profiles.js";

/** @import { GameDocument, Stamp, Stored } from "./document.js" */
/** @import { Profile, State } from "./profiles.js" */
/** @import { Summary } from "./summary.js" */
/** @import { Mode, Row } from "./tables.js" */

/**
 * @typedef {{profile: Profile, game: Stored}} Unsaved
 * @typedef {"here" | "tab" | "server"} Source
 */

// A smaller change of the skew is not worth a write.
const SKEW_WORTH_KEEPING_MS = 500;
const LAST_FEW = 20;

/** Games have changed, or the whole profile has. */
export class ChangeEvent extends Event {
  /** @param {string[]} ids @param {Source} source @param {"other" | "deleted" | null} left why the last profile was left, if it was */
  constructor(ids, source, left) {
    super("change");
    this.ids = ids;
    this.source = source;
    this.left = left;
  }
}

/** Fires "change" once a change is stored, and "saving" as it begins. */
export class GameStore extends EventTarget {
  /** @type {State} */
  #state = { current: "", all: {}, order: 0 };
  #order = 0;
  /** Changes that would be lost with this tab, by profile and id. @type {Map<string, Unsaved>} */
  #unsaved = new Map();
  /** Those of them that are not in the database either. @type {Set<Unsaved>} */
  #unwritten = new Set();
  /** @type {Promise<void> | null} */
  #writing = null;
  /** Read when first wanted, as a game opens without them. @type {Map<string, Summary> | null} */
  #summaries = null;
  #database;
  #otherTabs;

  /**
   * @param {import("./database.js").Database} database
   * @param {Pick<BroadcastChannel, "postMessage" | "onmessage">} otherTabs @param {() => number} [now]
   */
  constructor(database, otherTabs, now = () => Date.now()) {
    super();
    this.#database = database;
    this.#otherTabs = otherTabs;
    this.now = now;
    otherTabs.onmessage = ({ data }) => this.#readOtherTabsChanges(data);
  }

  /** Comes before all else. @param {Unsaved[]} [left] what closing tabs had no time to store */
  async open(left = []) {
    for (const { profile } of left) this.#state.all[profile.id] = profile;
    this.#state.current = left[0]?.profile.id ?? "";
    for (const { profile, game } of left) this.save(game, profile.id);
    await (this.#writing ?? this.update("here", async () => {}));
  }

  get profile() {
    return this.#state.current;
  }

  /** Whether that profile's games are the ones that show. @param {string} profile */
  shows(profile) {
    return resolveProfile(this.#state, profile).id === this.#state.current;
  }

  /** Whether the current profile's player is known. */
  get hasPlayer() {
    return Boolean(this.#state.all[this.profile].player);
  }

  get otherProfiles() {
    return otherProfiles(this.#state);
  }

  get storageProblem() {
    return this.#database.storageProblem;
  }

  /** @returns {Unsaved[]} */
  get unsaved() {
    return [...this.#unsaved.values()].map(({ profile, game }) => ({ profile: this.#state.all[profile.id], game }));
  }

  /** @param {number} [after] an order that it must follow @returns {Stamp} */
  stamp(after = 0) {
    const at = this.now();
    this.#order = Math.max(at + (this.#state.skew ?? 0), this.#order + 1, this.#state.order + 1, after + 1);
    return { at, order: this.#order };
  }

  /**
   * From now on, orders keep to the clock that the player's devices share. It was read at some time between the
   * request and its reply, so a late reply is no sign that this device's clock is fast.
   * @param {number} time on that clock @param {number} askedAt by `now`
   */
  async setClock(time, askedAt) {
    const [skew, most, known] = [time - this.now(), time - askedAt, this.#state.skew ?? 0];
    if (known > skew - SKEW_WORTH_KEEPING_MS && known < most + SKEW_WORTH_KEEPING_MS) return;
    await this.update("server", async ({ state }) => Object.assign(state, { skew }));
  }

  /** Changes made together, or while others are being written, are written together. @param {Stored} game */
  save(game, profile = this.profile) {
    const holder = resolveProfile(this.#state, profile);
    const key = `${holder.id} ${game.id}`;
    const before = this.#unsaved.get(key);
    const change = { profile: holder, game: merge(before?.game ?? game, game) };
    if (before) this.#unwritten.delete(before);
    this.#unwritten.add(change);
    this.#unsaved.set(key, change);
    this.#writing ??= this.#write();
    this.dispatchEvent(new Event("saving"));
    return this.#writing;
  }

  /** The help that they took stays with the deal, in a game with no moves that is never the latest. @param {string[]} ids */
  async remove(ids) {
    const { profile } = this;
    for (const game of await Promise.all(ids.map((id) => this.get(id)))) {
      if (!game || "deleted" in game || !Object.keys(game.help).length) continue;
      this.save({ ...newDocument(game, "import", { at: game.created_at, order: 0 }), help: game.help }, profile);
    }
    await Promise.all(ids.map((id) => this.save({ id, deleted: true }, profile)));
  }

  /** Takes in the games of the profiles whose players the server does not know. */
  adoptLost() {
    return this.update("here", async (profiles) => {
      for (const profile of profiles.others) if (profile.lost) await profiles.move(profile, profiles.current);
    });
  }

  /** The server has these, so closing this tab can no longer lose them. @param {string} profile @param {Stored[]} games */
  markSynced(profile, games) {
    for (const game of games) {
      const change = this.#unsaved.get(`${profile} ${game.id}`);
      const isWhole = change && canonical(merge(game, change.game)) === canonical(game);
      if (isWhole && !this.#unwritten.has(change)) this.#unsaved.delete(`${profile} ${game.id}`);
    }
  }

  /** @param {string} id */
  get(id) {
    return this.read((profiles) => profiles.game(profiles.current.id, id));
  }

  /** The document of that game that was last moved or dealt. @param {string} gameName */
  latest(gameName) {
    return this.read(async (profiles) => {
      const [row] = await profiles.tables.latest("recent", [profiles.current.id, gameName], 1);
      if (!row?.order) return undefined;
      return /** @type {GameDocument} */ (await profiles.game(profiles.current.id, String(row.id)));
    });
  }

  /** Whether a move was made in one of its last few deals. @param {string} gameName */
  async hasPlayed(gameName) {
    const rows = await this.read(({ tables, current }) => tables.latest("recent", [current.id, gameName], LAST_FEW));
    return parsed(rows).some(({ began, lines }) => began || lines.some((line) => line.move_count));
  }

  /** The games with those cards, the latest first. @param {string} deal as `dealKey` gives it */
  ofDeal(deal) {
    return this.read(async ({ tables, current }) => parsed(await tables.latest("deal", [current.id, deal], Infinity)));
  }

  async summaries() {
    const all = await this.read(
      async ({ tables, current }) => {
        if (this.#summaries && current.id === this.profile) return this.#summaries;
        return new Map(parsed(await tables.all("summaries", [current.id])).map((summary) => [summary.id, summary]));
      },
      (all) => {
        this.#summaries = all;
      },
    );
    return [...all.values()];
  }

  /** @template Result @param {(profiles: Profiles) => Promise<Result>} work @param {(result: Result) => void} [onCommit] */
  read(work, onCommit) {
    return this.#transaction("readonly", "tab", work, onCommit);
  }

  /** @template Result @param {Source} source @param {(profiles: Profiles) => Promise<Result>} work @param {(result: Result) => void} [onCommit] */
  update(source, work, onCommit) {
    return this.#transaction("readwrite", source, work, onCommit);
  }

  #write() {
    const work = async (/** @type {Profiles} */ profiles) => {
      this.#writing = null;
      const changes = [...this.#unwritten];
      for (const { profile, game } of changes) await profiles.add(profile.id, game);
      return changes;
    };
    const written = (/** @type {Unsaved[]} */ changes) => {
      for (const change of changes) this.#unwritten.delete(change);
      if (this.storageProblem) return;
      for (const [key, change] of this.#unsaved) if (changes.includes(change)) this.#unsaved.delete(key);
    };
    return this.update("here", work, written).then(() => {});
  }

  /** @param {string[]} ids */
  #readOtherTabsChanges(ids) {
    return this.read(async ({ tables, current, changes }) => {
      const rows = await Promise.all(ids.map((id) => tables.get("summaries", [current.id, id])));
      for (const row of rows)
        if (row) changes.push({ profile: current.id, id: String(row.id), summary: parsed([row])[0] ?? null });
    });
  }

  /**
   * `onCommit` runs once it is committed, before "change" fires.
   * @template Result @param {Mode} mode @param {Source} source
   * @param {(profiles: Profiles) => Promise<Result>} work @param {(result: Result) => void} [onCommit]
   */
  async #transaction(mode, source, work, onCommit) {
    const { state, changes, result } = await this.#database.transaction(mode, async (tables) => {
      const profiles = await Profiles.read(tables, this.#state);
      const result = await work(profiles);
      if (mode === "readwrite") profiles.write();
      return { state: profiles.state, changes: profiles.changes, result };
    });
    const before = this.#state.current;
    const switched = Boolean(before) && before !== state.current;
    this.#state = state;
    if (switched) this.#summaries = null;
    for (const [key, { profile }] of this.#unsaved) if (state.all[profile.id].erased) this.#unsaved.delete(key);
    const shown = changes.filter(({ profile }) => profile === state.current);
    for (const { id, summary } of shown) summary ? this.#summaries?.set(id, summary) : this.#summaries?.delete(id);
    onCommit?.(result);
    if (!switched && !changes.length) return result;
    const ids = shown.map(({ id }) => id);
    const left = !switched || this.shows(before) ? null : state.all[before].erased ? "deleted" : "other";
    if (mode === "readwrite") this.#otherTabs.postMessage(ids);
    this.dispatchEvent(new ChangeEvent(ids, source, left));
    return result;
  }
}

/** Deleted games have no summary. @param {Row[]} rows @returns {Summary[]} */
const parsed = (rows) => rows.flatMap(({ text }) => (text ? [JSON.parse(String(text))] : []));
