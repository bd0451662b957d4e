// Takes a piece of an export into a site's games, as `server/importing.py` does into a database.

import { problemOf } from "../core/refusal.js";
import { quote } from "../core/spelling.js";
import { canonical, merge, openLines } from "../history/document.js";
import { checkMeta, checkSize, isObject, refusal } from "./checks.js";
import { parseExportLine } from "./export-line.js";
import { fitToStored } from "./import-merge.js";
import { tryParse } from "./json.js";

/** @import { Problem } from "../core/refusal.js" */
/** @import { Stored } from "../history/document.js" */

/**
 * @typedef {{isKnown(name: string, value: unknown): boolean, chosen(): object, change(name: string, value: unknown): void}} Settings
 * @typedef {object} Report
 * @property {Record<string, number>} games how many were added, updated, skipped and forked
 * @property {boolean} settings_changed
 * @property {{line: number, error: Problem}[]} refused
 * @property {number} entries the lines between the first and the last
 * @property {number | null} expected how many of them the last line says there were
 */

const FORMATS = [1, 2];
const LARGEST_META = 4_000_000;

/**
 * A bad line spoils no other.
 * @param {import("../history/game-store.js").GameStore} store @param {Settings} settings
 * @param {string[]} lines the file's first, and then a few of the others @returns {Promise<Report>}
 */
export async function importPiece(store, settings, [first, ...lines]) {
  const format = tryParse(first)?.pasyans_export;
  if (format === undefined) throw refusal("not_an_export");
  if (!FORMATS.includes(format)) throw refusal("export_newer", { value: quote(format), known: Math.max(...FORMATS) });
  /** @type {Report} */
  const report = { games: {}, settings_changed: false, refused: [], entries: lines.length, expected: null };
  /** @param {number} line @param {unknown} error */
  const refuse = (line, error) => report.refused.push({ line, error: problemOf(error) });
  /** @type {{line: number, game: Stored, meta?: string}[]} */
  const copies = [];
  for (const [index, text] of lines.entries()) {
    const [line, value] = [index + 2, tryParse(text)];
    try {
      if (!isObject(value)) throw refusal("line_unreadable");
      if ("damaged" in value) throw refusal("exported_damaged", { value: quote(value.damaged) });
      if (isObject(value.end) && Number.isInteger(value.end.lines)) {
        report.entries--;
        report.expected = Number(value.end.lines);
      } else if (isObject(value.settings)) {
        const before = canonical(settings.chosen());
        for (const [key, chosen] of Object.entries(value.settings)) {
          if (settings.isKnown(key, chosen)) settings.change(key, chosen);
          else refuse(line, refusal("unknown_setting", { key: quote(key), value: quote(chosen) }));
        }
        report.settings_changed ||= before !== canonical(settings.chosen());
      } else copies.push({ line, game: parseExportLine(value), meta: checkMeta(text, LARGEST_META) });
    } catch (error) {
      refuse(line, error);
    }
  }

  const outcomes = await store.update("here", async (profiles) => {
    const outcomes = [];
    for (const { game, meta } of copies) outcomes.push(await importGame(profiles, game, meta).catch(problemOf));
    return outcomes;
  });
  for (const [index, outcome] of outcomes.entries()) {
    if (typeof outcome === "string") report.games[outcome] = (report.games[outcome] ?? 0) + 1;
    else if (outcome) report.refused.push({ line: copies[index].line, error: outcome });
  }
  report.refused.sort((a, b) => a.line - b.line);
  return report;
}

/**
 * What became of it; null for the deletion of a game that is not here.
 * @param {import("../history/profiles.js").Profiles} profiles @param {Stored} given @param {string} [meta]
 */
async function importGame(profiles, given, meta) {
  const copy = "lines" in given ? await fitToStored(profiles, given) : given;
  const held = await profiles.game(profiles.current.id, copy.id);
  const merged = merge(held ?? copy, copy);
  if ("lines" in merged) checkSize(merged);
  const isSame = canonical(merged) === canonical(held);
  if (!isSame || meta) await profiles.add(profiles.current.id, copy, meta);
  if ("deleted" in copy) return held && !isSame ? "removed" : null;
  if (!held) return "added";
  if (isSame || "deleted" in held || "deleted" in merged) return "skipped";
  return openLines(merged).length > openLines(held).length ? "forked" : "updated";
}
