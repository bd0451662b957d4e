// Tells the player where the games are being kept, whenever that is not both here and on the server.

import { byId, setText } from "../browser/dom.js";
import { AWAY, MODE } from "../sync/api.js";
import { games, sync } from "../sync/current-player.js";
import { errorMessage, formatCount, t, withText } from "../texts/texts.js";
import { note, shownNote } from "./notes.js";

/** @import { GameSession } from "../history/session.js" */

// A reply that takes longer shows the sign, but interrupts nobody.
const SLOW_MS = 1500;

const badge = byId("unsaved");
/** The last warning, and the causes that the player has heard of since all was last saved. */
let warning = "";
const warnedOf = new Set();
let warnedOfStorage = false;
let slowTimer = 0;
let isSlow = false;

/** @param {GameSession | null} session the game on the screen */
export function showSaveStatus(session) {
  const refused = session && sync.refused.get(session.id);
  const isSignedOut = session && !games.shows(session.profile);
  const isHere = !games.unsaved.length;
  // For tests: where the last move is safe.
  document.body.dataset.saved =
    isHere && !(MODE === "site" || sync.behind || refused || isSignedOut) ? "server" : isHere ? "device" : "no";
  showDownload(byId("download"), "note.downloading");
  if (!sync.behind) {
    clearTimeout(slowTimer);
    [slowTimer, isSlow] = [0, false];
  } else {
    slowTimer ||= setTimeout(() => {
      isSlow = true;
      const moves = games.storageProblem ? "note.unsaved.fragile" : "note.unsaved.kept";
      showBadge("note.unsaved", () => note(`${whatHappened(AWAY)} ${t(moves)}`));
    }, SLOW_MS);
  }

  const problem = refused || (sync.behind && sync.problem);
  if (isSignedOut) warn("signed_out", () => t("note.signed_out.playing"));
  else if (problem) warn(problem.cause, () => warningOf(problem, Boolean(refused)));
  else if (!isSlow) showAllSaved(Boolean(session));
}

/** @param {string} cause @param {() => string} describe */
function warn(cause, describe) {
  const show = () => {
    warning = describe();
    note(warning);
  };
  showBadge("note.unsaved", show);
  if (!warnedOf.has(cause)) show();
  warnedOf.add(cause);
}

/** Why the browser is not keeping the games, in words. */
export const storageWarning = () => `${t(`note.storage.${games.storageProblem}`)} ${t("note.storage.meanwhile")}`;

/** @param {boolean} atTable */
function showAllSaved(atTable) {
  if (sync.behind) return;
  if (games.storageProblem) showBadge("note.storage", () => note(storageWarning()));
  else badge.hidden = true;
  // Any other note matters more.
  if (warning && !sync.refused.size && ["", warning].includes(shownNote())) note(t("note.saved"));
  warning = "";
  warnedOf.clear();
  if (!games.storageProblem || warnedOfStorage || !atTable || shownNote()) return;
  warnedOfStorage = true;
  note(storageWarning());
}

/** @param {string} key of its text @param {() => void} explain */
function showBadge(key, explain) {
  withText(/** @type {HTMLElement} */ (badge.querySelector("[data-text]")), key);
  badge.hidden = false;
  badge.onclick = explain;
}

/** @param {import("../core/refusal.js").Problem} problem @param {boolean} isFinal whether trying again is of no use */
function warningOf(problem, isFinal) {
  if (games.storageProblem) return `${whatHappened(problem, true)} ${t("note.unsaved.fragile")}`;
  // Under `play` the words for a silent server say it all.
  if (problem.cause === "server_away") return t("note.unsaved.away");
  return `${whatHappened(problem)} ${t(isFinal ? "note.unsaved.held" : "note.unsaved.kept")}`;
}

/** @param {import("../core/refusal.js").Problem} problem @param {boolean} [briefly] */
function whatHappened(problem, briefly = false) {
  if (problem.cause === AWAY.cause)
    return t(MODE === "serve" || briefly ? "note.unsaved.offline" : "note.unsaved.slow");
  if (problem.reason !== "busy") return errorMessage(problem);
  // The server's own words tell the player to try again, which the page does by itself.
  return t(problem.cause.startsWith("too_many") ? "note.unsaved.rate" : "note.unsaved.busy");
}

/** How far a first sync has come. @param {HTMLElement} holder of a text and a progress bar @param {string} key of the text */
export function showDownload(holder, key) {
  const { download } = sync;
  if (holder.hidden === Boolean(download)) holder.hidden = !download;
  if (!download) return;
  const [text, bar] = holder.children;
  setText(text, t(key, { done: formatCount(download.done), total: formatCount(download.total) }));
  Object.assign(bar, { max: download.total, value: download.done });
}
