// Starts the page, and joins its parts.

import { listenToKeys } from "./play/keys.js";
import { loadSettings, onSettingsChange, settings } from "./sync/settings.js";
import { loadTheRest, performer } from "./ui/actions.js";
import { redrawChooser } from "./ui/chooser.js";
import { closeDialog, openedDialog } from "./ui/dialogs.js";
import { all } from "./ui/dom.js";
import { icon } from "./ui/icons.js";
import { Lobby } from "./ui/lobby.js";
import { applyLook } from "./ui/look.js";
import { clearNote } from "./ui/notes.js";
import { Screen } from "./ui/screen.js";
import { guardAgainstDoubleClicks } from "./ui/slips.js";
import { applyLanguage, chooseLanguage, loadTexts } from "./ui/texts.js";

// Long enough for the opening deal to land first.
const REST_WAITS_MS = 1400;

for (const node of all("[data-icon]")) node.prepend(icon(String(node.dataset.icon)));
await Promise.all([loadTexts(), loadSettings()]);
guardAgainstDoubleClicks();

const screen = new Screen();
const lobby = new Lobby(screen);
const perform = performer(screen, lobby);

function applySettings() {
  applyLook();
  applyLanguage();
  screen.redraw();
  redrawChooser();
  if (settings.live_verdict) perform("live");
}

/** @param {string} code */
function switchLanguage(code) {
  chooseLanguage(code);
  clearNote();
  applySettings();
  if (openedDialog()) perform("menu");
  all(`[data-language=${code}]`).at(-1)?.focus();
}

function catchUp() {
  screen.sitting?.refresh();
  loadSettings();
}

applySettings();
onSettingsChange(applySettings);
listenToKeys(screen, perform);

document.addEventListener("click", (event) => {
  const { action, game, language } = /** @type {Element} */ (event.target).closest("button")?.dataset ?? {};
  if (action || game) closeDialog();
  if (action) perform(action);
  if (game) lobby.switchTo(game);
  if (language) switchLanguage(language);
});
// A clicked button leaves the focus on the table, so that Space still draws.
document.addEventListener("mousedown", (event) => {
  if (/** @type {Element} */ (event.target).closest("#screen button")) event.preventDefault();
});
document.addEventListener("visibilitychange", () => document.hidden || catchUp());
window.addEventListener("focus", catchUp);
window.addEventListener("popstate", () => lobby.followHistory());
window.addEventListener("beforeunload", (event) => lobby.shelf.atRisk && event.preventDefault());

if (["/join", "/recover"].includes(location.pathname)) await (await import("./account/arrival.js")).arrive();
await lobby.followAddress();
setTimeout(loadTheRest, REST_WAITS_MS);
