// The players who have used this browser. Each has a profile that holds their games, and only the current one shows.

import { canonical, merge } from "./document.js";
import { randomId } from "./ids.js";
import { summaryOf } from "./summary.js";

/** @import { GameDocument, Stored } from "./document.js" */
/** @import { Summary } from "./summary.js" */

/**
 * @typedef {object} Profile
 * @property {string} id made here, so that games can be kept before the server has named their player
 * @property {string | null} player
 * @property {string} cursor how far the server's changes have been fetched
 * @property {string} [newcomer] the secret that makes it a player, until the server has once recognised it
 * @property {string} [mergedInto] a tab that still writes to it is led there
 * @property {true} [erased] a tab that still writes to it is ignored
 * @property {boolean} [lost] whether the server knows nothing of its player, as when its database was replaced
 * @typedef {object} State
 * @property {string} current
 * @property {Record<string, Profile>} all
 * @property {number} order the highest seen
 * @property {number} [skew] from this device's clock to the one that the player's devices share
 */

/** One transaction's view of the profiles and their games. */
export class Profiles {
  /** The games that it has changed; null for a deleted one. @type {{profile: string, id: string, summary: Summary | null}[]} */
  changes = [];

  /** @param {import("./tables.js").Tables} tables @param {State} state */
  constructor(tables, state) {
    this.tables = tables;
    this.state = state;
    if (!state.current) this.switchTo(null);
  }

  /** @param {import("./tables.js").Tables} tables @param {State} known to this tab, should the storage have been cleared under it */
  static async read(tables, known) {
    const row = await tables.get("state", ["profiles"]);
    const stored = /** @type {State} */ (row ? JSON.parse(String(row.text)) : { ...known, all: {} });
    for (const profile of Object.values(known.all)) stored.all[profile.id] ??= { ...profile, cursor: "" };
    return new Profiles(tables, stored);
  }

  write() {
    this.tables.put("state", { id: "profiles", text: JSON.stringify(this.state) });
  }

  get current() {
    return this.state.all[this.state.current];
  }

  get others() {
    return otherProfiles(this.state);
  }

  /** @param {string} profile @param {string} id @returns {Promise<Stored | undefined>} */
  async game(profile, id) {
    const row = await this.tables.get("games", [profile, id]);
    return row && JSON.parse(String(row.text));
  }

  /**
   * Merges in a change that the server has yet to hear of.
   * @param {string} profile @param {Stored} game @param {string} [meta] what a file said of it, where no server keeps that
   */
  async add(profile, game, meta) {
    const { id, erased } = resolveProfile(this.state, profile);
    if (erased) return;
    const row = await this.tables.get("games", [id, game.id]);
    this.#put(id, merge(row ? JSON.parse(String(row.text)) : game, game), true, row?.meta ?? meta);
  }

  /** Merges in what the server is known to have. @param {string} profile @param {Stored} game */
  async confirm(profile, game) {
    const key = [profile, game.id];
    const [stored, row] = await Promise.all([this.game(profile, game.id), this.tables.get("summaries", key)]);
    if (!stored || !row) return this.#put(profile, game, false);
    const merged = merge(stored, game);
    const text = canonical(merged);
    const unsent = Boolean(row.unsent) && text !== canonical(game);
    if (text !== canonical(stored)) this.#put(profile, merged, unsent);
    else if (row.unsent && !unsent) this.tables.put("summaries", { ...row, unsent: 0 });
  }

  /** Sets the current profile aside for that player's. @param {string | null} player null for one yet to come */
  switchTo(player) {
    const profile = this.#of(player) ?? { id: randomId(), player, cursor: "", newcomer: randomId(20) };
    this.state.all[profile.id] = profile;
    this.state.current = profile.id;
  }

  /** Gives a profile's games to a player, who may lack any of them. @param {Profile} profile @param {string} player */
  async assign(profile, player) {
    await this.move(profile, this.#of(player, profile) ?? Object.assign(profile, { player, cursor: "" }));
  }

  /** The games become unsent. @param {Profile} profile @param {Profile} target */
  async move(profile, target) {
    const rows = await this.tables.all("games", [profile.id]);
    await Promise.all(rows.map((row) => this.add(target.id, JSON.parse(String(row.text)))));
    if (target !== profile) await this.#empty(profile, { mergedInto: target.id });
    if (this.state.current === profile.id) this.state.current = target.id;
  }

  /** @param {Profile} profile */
  async erase(profile) {
    await this.#empty(profile, { erased: true });
    if (this.state.current === profile.id) this.switchTo(null);
  }

  /** @param {Profile} profile @param {Partial<Profile>} mark */
  async #empty({ id }, mark) {
    for (const row of await this.tables.all("summaries", [id])) {
      this.tables.delete("summaries", [id, row.id]);
      this.tables.delete("games", [id, row.id]);
    }
    this.state.all[id] = { id, player: null, cursor: "", ...mark };
  }

  /** @param {string | null} player @param {Profile} [except] */
  #of(player, except) {
    return Object.values(this.state.all).find((profile) => player && profile.player === player && profile !== except);
  }

  /** @param {string} profile @param {Stored} game @param {boolean} unsent @param {string | number} [meta] */
  #put(profile, game, unsent, meta) {
    const { id } = game;
    const row = { profile, id, unsent: Number(unsent), order: 0 };
    this.tables.put("games", { profile, id, text: JSON.stringify(game), ...(meta && "lines" in game && { meta }) });
    if ("deleted" in game) {
      this.tables.put("summaries", row);
      this.changes.push({ profile, id, summary: null });
      return;
    }
    const summary = summaryOf(game);
    const order = lastOrder(game);
    this.tables.put("summaries", { ...row, order, kind: game.game, deal: summary.deal, text: JSON.stringify(summary) });
    this.state.order = Math.max(this.state.order, order, ...Object.values(game.help));
    this.changes.push({ profile, id, summary });
  }
}

/** When it was last moved, or else dealt. @param {GameDocument} game */
export const lastOrder = ({ lines }) => Math.max(...lines.map((line) => line.order));

/** The profiles that wait for their players. @param {State} state */
export const otherProfiles = ({ all, current }) =>
  Object.values(all).filter(({ id, mergedInto, erased }) => id !== current && !mergedInto && !erased);

/** The profile that now holds that one's games. @param {State} state @param {string} id @returns {Profile} */
export function resolveProfile(state, id) {
  const profile = state.all[id];
  return profile.mergedInto ? resolveProfile(state, profile.mergedInto) : profile;
}
