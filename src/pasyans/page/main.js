// Starts the page, and joins its parts.

import { listenToKeys } from "./play/keys.js";
import { AWAY, HOSTED } from "./sync/api.js";
import { keepRelease } from "./sync/release.js";
import { firstSettings, loadSettings, onSettingsChange, settings } from "./sync/settings.js";
import { isForgotten } from "./sync/storage.js";
import { loadTheRest, performer } from "./ui/actions.js";
import { redrawChooser } from "./ui/chooser.js";
import { closeDialog, openedDialog } from "./ui/dialogs.js";
import { all } from "./ui/dom.js";
import { icon } from "./ui/icons.js";
import { Lobby } from "./ui/lobby.js";
import { applyLook } from "./ui/look.js";
import { clearNote, note } from "./ui/notes.js";
import { remindOfRecovery } from "./ui/reminder.js";
import { Screen } from "./ui/screen.js";
import { guardAgainstDoubleClicks } from "./ui/slips.js";
import { applyLanguage, chooseLanguage, explain, lacksTexts, loadTexts } from "./ui/texts.js";
import { onWaking } from "./ui/waking.js";

// Long enough for the opening deal to land first.
const REST_WAITS_MS = 1400;

for (const node of all("[data-icon]")) node.prepend(icon(String(node.dataset.icon)));
await Promise.all([loadTexts(), firstSettings()]);
// The settings may have named another language. Failing that, the first one serves.
await loadTexts().catch(() => {});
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
  if (lacksTexts()) loadTexts().then(applySettings, () => {});
}

/** @param {string} code */
async function switchLanguage(code) {
  try {
    await loadTexts(code);
  } catch {
    closeDialog();
    return note(explain(AWAY));
  }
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

function welcomeBack() {
  catchUp();
  if (HOSTED && screen.sitting) lobby.lookForNewerGames();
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
document.addEventListener("visibilitychange", () => document.hidden || welcomeBack());
if (HOSTED) onWaking(welcomeBack);
for (const type of ["focus", "online"]) window.addEventListener(type, catchUp);
for (const type of ["storage", "pageshow"]) window.addEventListener(type, () => isForgotten() && location.replace("/"));
window.addEventListener("popstate", () => lobby.followHistory());
window.addEventListener("beforeunload", (event) => lobby.shelf.atRisk && !isForgotten() && event.preventDefault());

if (["/join", "/recover"].includes(location.pathname)) await (await import("./account/arrival.js")).arrive();
await lobby.followAddress();
setTimeout(() => Promise.all([loadTheRest(), lobby.stockUp()]).then(keepRelease), REST_WAITS_MS);
if (HOSTED) setTimeout(() => remindOfRecovery(() => perform("account")), REST_WAITS_MS);
