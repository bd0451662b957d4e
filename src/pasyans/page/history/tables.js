// What the browser stores, and what is asked of whatever stores it.

/** The fields that make each table's key. A state record lists the profiles; a profile holds one player's games. */
export const TABLES = { state: ["id"], games: ["profile", "id"], summaries: ["profile", "id"] };

/** Indexes of the summaries, so that opening a game takes no longer as the history grows. */
export const INDEXES = {
  unsent: ["profile", "unsent", "order"],
  recent: ["profile", "kind", "order"],
  deal: ["profile", "deal", "order"],
};

/**
 * @typedef {keyof typeof TABLES} Table
 * @typedef {(string | number)[]} Key
 * @typedef {Record<string, string | number>} Row documents are kept as JSON text, which is quicker to read than objects
 * @typedef {object} Tables
 * @property {(table: Table, key: Key) => Promise<Row | undefined>} get
 * @property {(table: Table, row: Row) => void} put
 * @property {(table: Table, key: Key) => void} delete
 * @property {(table: Table, start: Key) => Promise<Row[]>} all those whose keys begin so
 * @property {(index: keyof typeof INDEXES, start: Key, limit: number) => Promise<Row[]>} latest the highest order first
 * @typedef {"readonly" | "readwrite"} Mode
 * @typedef {<Result>(mode: Mode, work: (tables: Tables) => Promise<Result>) => Promise<Result>} Transaction
 *   `work` may wait for the tables and nothing else
 */
