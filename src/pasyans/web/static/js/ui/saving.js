// Tells the player when moves have not reached the server, and when they have.

import { byId } from "./dom.js";
import { note, shownNote } from "./notes.js";
import { explain, t } from "./texts.js";

const badge = byId("unsaved");
let warning = "";

/** @param {import("../sync/sitting.js").Sitting | undefined} delayed a game whose steps are waiting */
export function showSaving(delayed) {
  badge.hidden = !delayed;
  if (!delayed?.delay) {
    // Any other note, such as that of a fork, matters more.
    if (warning && ["", warning].includes(shownNote())) note(t("note.saved"));
    warning = "";
    return;
  }
  const { delay, slow, durable } = delayed;
  const tell = () => {
    const why = delay.cause === "server_away" ? t("note.unsaved.away") : explain(delay);
    warning = durable ? why : `${why} ${t("note.unsaved.fragile")}`;
    note(warning);
  };
  badge.onclick = tell;
  // A slow connection would otherwise interrupt every move.
  if (!warning && !slow) tell();
}
