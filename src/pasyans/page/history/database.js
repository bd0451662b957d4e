// Runs one transaction at a time. If the browser refuses storage, or is full, the tables go on in memory.

import { INDEXES, TABLES } from "./tables.js";

/** @import { Key, Row, Table, Transaction } from "./tables.js" */

const NAMES = /** @type {Table[]} */ (Object.keys(TABLES));

export class Database {
  /** Why nothing more will outlive this tab, if that is so. @type {"refused" | "full" | null} */
  storageProblem = null;
  #storage;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {Transaction} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** `work` may be run more than once. @type {Transaction} */
  transaction = (mode, work) => {
    const result = this.#queue.then(async () => {
      try {
        return await this.#storage(mode, work);
      } catch (error) {
        if (this.storageProblem) throw error;
        await this.#moveToMemory(error);
        return this.#storage(mode, work);
      }
    });
    this.#queue = result.catch(() => {});
    return result;
  };

  /** @param {unknown} error */
  async #moveToMemory(error) {
    const reading = this.#storage("readonly", (tables) => Promise.all(NAMES.map((name) => tables.all(name, []))));
    const rows = await reading.catch(() => []);
    this.storageProblem = Object(error).name === "QuotaExceededError" ? "full" : "refused";
    this.#storage = inMemory();
    await this.#storage("readwrite", async (tables) => {
      for (const [index, name] of NAMES.entries()) for (const row of rows[index] ?? []) tables.put(name, row);
    });
  }
}

/** @returns {Transaction} */
export function inMemory() {
  const maps = Object.fromEntries(NAMES.map((name) => [name, /** @type {Map<string, Row>} */ (new Map())]));
  /** @param {Table} table @param {string[]} fields @param {Key} start */
  const select = (table, fields, start) =>
    [...maps[table].values()].filter((row) => start.every((value, index) => row[fields[index]] === value));
  return (_, work) =>
    work({
      get: async (table, key) => maps[table].get(String(key)),
      put: (table, row) => maps[table].set(String(TABLES[table].map((field) => row[field])), row),
      delete: (table, key) => maps[table].delete(String(key)),
      all: async (table, start) => select(table, TABLES[table], start),
      latest: async (index, start, limit) =>
        select("summaries", INDEXES[index], start)
          .sort((a, b) => Number(b.order) - Number(a.order))
          .slice(0, limit),
    });
}
