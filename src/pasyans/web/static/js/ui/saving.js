// Tells the player when moves have not reached the server, and when they have.

import { AWAY, HOSTED } from "../sync/api.js";
import { byId } from "./dom.js";
import { note, shownNote } from "./notes.js";
import { explain, t } from "./texts.js";

const badge = byId("unsaved");
let warning = "";
let toldOf = "";

/** What has happened, and what becomes of the moves. @param {import("../sync/api.js").Problem} problem @param {boolean} held */
function words(problem, held) {
  if (problem.cause === AWAY.cause) return t(HOSTED ? "note.unsaved.offline" : "note.unsaved.away");
  // The server's own words for this tell the player to try again, which the page does by itself.
  const why =
    problem.reason === "busy"
      ? t(problem.details?.seconds ? "note.unsaved.rate" : "note.unsaved.busy")
      : explain(problem);
  return `${why} ${t(held ? "note.unsaved.held" : "note.unsaved.kept")}`;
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
    const why = words(delay, held);
    warning = durable ? why : `${why} ${t("note.unsaved.fragile")}`;
    note(warning);
  };
  badge.onclick = tell;
  // A slow connection would otherwise interrupt every move.
  if (slow || toldOf === delay.cause) return;
  toldOf = delay.cause;
  tell();
}
