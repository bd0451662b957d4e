// The tables in IndexedDB.

import { pause } from "../browser/pause.js";
import { INDEXES, TABLES } from "./tables.js";

const NAME = "pasyans";
const VERSION = 1;
// Some versions of Safari never answer.
const OPENING_MS = 8000;
// While the site's data is being cleared, a new connection is closed too.
const RETRY_PAUSES_MS = [0, 50, 200, 750];

/** @type {Promise<IDBDatabase> | null} */
let connection = null;
/** @type {IDBTransaction | null} */
let latest = null;
/** While the page is frozen for the Back button, until it is shown again. @type {Promise<unknown> | null} */
let frozen = null;

// Safari freezes a transaction with its page, and the next page would wait behind it for ever.
addEventListener("pagehide", ({ persisted }) => {
  if (!persisted) return;
  frozen = new Promise((resolve) => addEventListener("pageshow", resolve, { once: true })).then(() => {
    frozen = null;
  });
  try {
    latest?.abort();
  } catch {
    // It has ended, or is being committed.
  }
});

/** @type {import("./tables.js").Transaction} */
export async function inIndexedDB(mode, work) {
  for (const milliseconds of RETRY_PAUSES_MS) {
    try {
      return await transact(mode, work);
    } catch (error) {
      if (!["InvalidStateError", "UnknownError", "AbortError"].includes(Object(error).name)) throw error;
      // The connection is lost when the site's data is cleared, and on iOS while the page sleeps.
      connection = null;
      if (milliseconds) await pause(milliseconds);
    }
  }
  return transact(mode, work);
}

/** @type {import("./tables.js").Transaction} */
async function transact(mode, work) {
  connection ??= connect();
  const database = await connection;
  if (frozen) await frozen;
  const transaction = database.transaction(Object.keys(TABLES), mode, { durability: "strict" });
  latest = transaction;
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new DOMException("", "AbortError"));
  });
  const working = work(tablesOf(transaction)).catch((error) => {
    if (!transaction.error) transaction.abort();
    throw transaction.error ?? error;
  });
  return (await Promise.all([working, committed]))[0];
}

/** @returns {Promise<IDBDatabase>} */
async function connect() {
  const request = indexedDB.open(NAME, VERSION);
  request.onupgradeneeded = () => {
    for (const [table, keyPath] of Object.entries(TABLES)) {
      const store = request.result.createObjectStore(table, { keyPath });
      if (table === "summaries") for (const [index, path] of Object.entries(INDEXES)) store.createIndex(index, path);
    }
  };
  /** @type {Promise<never>} */
  const silence = new Promise((_, reject) => setTimeout(reject, OPENING_MS, new DOMException("", "TimeoutError")));
  const database = await Promise.race([resultOf(request), silence]);
  database.onversionchange = () => database.close();
  return database;
}

/** @template Result @param {IDBRequest<Result>} request @returns {Promise<Result>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** An array sorts after every string and number. @param {import("./tables.js").Key} start */
const beginningWith = (start) => IDBKeyRange.bound(start, [...start, []]);

/** @param {IDBTransaction} transaction @returns {import("./tables.js").Tables} */
function tablesOf(transaction) {
  return {
    get: (table, key) => resultOf(transaction.objectStore(table).get(key)),
    put: (table, row) => transaction.objectStore(table).put(row),
    delete: (table, key) => transaction.objectStore(table).delete(key),
    all: (table, start) => resultOf(transaction.objectStore(table).getAll(beginningWith(start))),
    async latest(index, start, limit) {
      const request = transaction.objectStore("summaries").index(index).openCursor(beginningWith(start), "prev");
      const rows = [];
      for (let cursor = await resultOf(request); cursor; cursor = await resultOf(request)) {
        if (rows.push(cursor.value) === limit) break;
        cursor.continue();
      }
      return rows;
    },
  };
}
