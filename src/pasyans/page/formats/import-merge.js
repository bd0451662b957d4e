// Fits an imported game to the copy that is here, so that nothing is there twice. It mirrors `store/import_merge.py`.
// Release 0.1 gave an imported game a new id if its own was taken, and named no writers, so its lines are compared by their moves.

import { canonical, continues, joinSteps, playable, stepCount } from "../history/document.js";
import { dealKey } from "../history/summary.js";
import { refusal } from "./checks.js";

/** @import { GameDocument, StoredLine } from "../history/document.js" */
/** @import { Profiles } from "../history/profiles.js" */

/** @typedef {StoredLine} Line */

const isRelease01Writer = (/** @type {string} */ writer) => /^r\d+$/.test(writer);
const hasNoWriters = (/** @type {Line} */ { steps }) => Object.keys(steps).every(isRelease01Writer);
const isFromRelease01 = (/** @type {GameDocument} */ { lines }) =>
  lines.some(({ steps }) => Object.keys(steps).some(isRelease01Writer));
/** @param {GameDocument} a @param {GameDocument} b */
const isSameDeal = (a, b) => dealKey(a) === dealKey(b) && canonical(a.rules) === canonical(b.rules);

/** The copy under the id that its game has here, with only the lines that add to it. @param {Profiles} profiles @param {GameDocument} copy */
export async function fitToStored(profiles, copy) {
  const candidates = isFromRelease01(copy) ? await candidatesFor(profiles, copy) : [];
  // A line that an import of release 0.1 forked off shares its game's `created_at`, but not its origin.
  const stored =
    (await profiles.game(profiles.current.id, copy.id)) ?? candidates.find(({ origin }) => origin === copy.origin);
  if (!stored || "deleted" in stored) return copy;
  if (!isSameDeal(stored, copy)) throw refusal("id_is_another_deal");
  const known = [stored, ...candidates].flatMap(({ lines }) => lines);
  const lines = copy.lines
    .filter((line) => !known.some((other) => contains(other, line)))
    .map((line) => asContinuation(line, stored));
  // That release did not note when help was taken.
  const help = isFromRelease01(copy) ? { ...copy.help, ...stored.help } : copy.help;
  const { id, fork_of } = stored;
  return { ...copy, id, fork_of, help, lines: lines.length ? lines : stored.lines.slice(0, 1) };
}

/** The games of that deal that were begun at the same moment. @param {Profiles} profiles @param {GameDocument} copy */
async function candidatesFor(profiles, copy) {
  const { id: profile } = profiles.current;
  const rows = await profiles.tables.latest("deal", [profile, dealKey(copy)], Infinity);
  const begun = rows.filter(({ text }) => JSON.parse(String(text)).created_at === copy.created_at);
  const games = await Promise.all(begun.map(({ id }) => profiles.game(profile, String(id))));
  return /** @type {GameDocument[]} */ (games).filter((game) => isSameDeal(game, copy));
}

/** @param {Line} line @param {Line} copy */
function contains(line, copy) {
  if (hasNoWriters(copy)) return supersedes(line, copy);
  if (continues(line, copy)) return !copy.won;
  return canonical(line.steps) === canonical(copy.steps) && supersedes(line, copy);
}

/** Whether no move up to the cursor, win, undo or time at the table of `earlier` would be lost. @param {Line} later @param {Line} earlier */
function supersedes(later, earlier) {
  if (earlier.won && !(later.won && later.at === earlier.at)) return false;
  const further = stepCount(later.steps) - stepCount(earlier.steps);
  if (!further) return later.moves === earlier.moves && later.cursor === earlier.cursor;
  const { moves } = playable(later);
  const standing = playable(earlier).moves.slice(0, earlier.cursor);
  const hasScore = later.undos >= earlier.undos && later.elapsed_ms >= earlier.elapsed_ms;
  return further > 0 && hasScore && standing.every((move, index) => move === moves[index]);
}

/** With steps that continue those of the game's lines that it supersedes, and add up to the same version. @param {Line} line @param {GameDocument} game */
function asContinuation(line, game) {
  const earlier = game.lines.filter((other) => hasNoWriters(line) && supersedes(line, other));
  if (!earlier.length) return line;
  const [steps, writer] = [joinSteps(earlier.map(({ steps }) => steps)), String(Object.keys(line.steps).at(-1))];
  steps[writer] = (steps[writer] ?? 0) + Math.max(1, stepCount(line.steps) - stepCount(steps));
  return { ...line, steps };
}
