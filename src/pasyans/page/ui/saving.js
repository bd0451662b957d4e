// Tells the player when moves have not reached the server, and when they have.

import { AWAY, HOSTED } from "../sync/api.js";
import { byId } from "./dom.js";
import { note, shownNote } from "./notes.js";
import { explain, t } from "./texts.js";

const badge = byId("unsaved");
let warning = "";
let toldOf = "";

/** @param {import("../sync/api.js").Problem} problem */
function whatHappened(problem) {
  if (problem.cause === AWAY.cause) return t(HOSTED ? "note.unsaved.offline" : "note.unsaved.away");
  if (problem.reason !== "busy") return explain(problem);
  // The server's own words tell the player to try again, which the page does by itself.
  return t(problem.cause.startsWith("too_many") ? "note.unsaved.rate" : "note.unsaved.busy");
}

/**
 * @param {import("../sync/sitting.js").Sitting | undefined} delayed a game whose steps are waiting
 * @param {boolean} saved false if the player has merely left such a game
 */
export function showSaving(delayed, saved) {
  badge.hidden = !delayed;
  if (!delayed?.delay) {
    // Any other note, such as that of a fork, matters more.
    if (warning && saved && ["", warning].includes(shownNote())) note(t("note.saved"));
    warning = toldOf = "";
    return;
  }
  const { delay, slow, durable, held } = delayed;
  const tell = () => {
    const moves = !durable ? "note.unsaved.fragile" : held ? "note.unsaved.held" : "note.unsaved.kept";
    // Under `play` the words for a silent server say it all.
    warning = durable && delay.cause === "server_away" ? whatHappened(delay) : `${whatHappened(delay)} ${t(moves)}`;
    note(warning);
  };
  badge.onclick = tell;
  // A slow connection would otherwise interrupt every move.
  if (slow || toldOf === delay.cause) return;
  toldOf = delay.cause;
  tell();
}
