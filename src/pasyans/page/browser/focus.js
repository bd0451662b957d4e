// A screen reader takes the game's keys for itself once the focus has fallen off the page's controls.

import { byId } from "./dom.js";

/** If what had the focus has gone, the table takes it, or else the first choice of a game. */
export function restoreLostFocus() {
  const focused = document.activeElement;
  if (focused && focused !== document.body && !focused.closest("[hidden]")) return;
  const next = byId("screen").hidden ? byId("choices").querySelector("button") : byId("table");
  next?.focus({ preventScroll: true });
}
