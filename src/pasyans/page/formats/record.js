// Reads a file of game records in the page, as `server/routes/files.py` does where there is a server.

import { canonical } from "../history/document.js";
import { idFor } from "../history/ids.js";
import { checkMeta, checkRecord, refusal } from "./checks.js";
import { tryParse } from "./json.js";
import { entriesOf, kindOf } from "./reading.js";

const LARGEST_META = 100_000;

/** The first, and whether there are more. Fails only with a `Refusal`. @param {Blob} file */
export async function readRecord(file) {
  const entries = entriesOf(file);
  const [first, second, kind] = await Promise.all([entries.next(), entries.next(), kindOf(file)]).catch(() => {
    throw refusal("file_gone");
  });
  if (first.done) throw refusal("no_records");
  if (kind === "foreign") throw refusal("foreign_file");
  if (kind !== "record") throw refusal("not_an_export");
  const { text, number } = first.value;
  const value = tryParse(text);
  if (value === undefined) throw refusal("record_unreadable", { line: number });
  const { deal, moves } = checkRecord(value);
  const record = { ...deal, moves };
  return { id: idFor(canonical(record)), record, meta: checkMeta(text, LARGEST_META), count: second.done ? 1 : 2 };
}
