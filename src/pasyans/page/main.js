// Starts the page, and joins its parts.

import { actionRunner, loadDialogs } from "./app/actions.js";
import { cacheRelease } from "./app/offline.js";
import { Router } from "./app/router.js";
import { listenToKeys } from "./app/shortcuts.js";
import { redrawStartScreen } from "./app/start-screen.js";
import { all } from "./browser/dom.js";
import { problemOf } from "./core/refusal.js";
import { listEvents, loadLists } from "./deals/lists.js";
import { AWAY, MODE } from "./sync/api.js";
import { games, loadGames } from "./sync/current-player.js";
import { onSettingsChange, settings } from "./sync/settings.js";
import { closeDialog, openedDialog } from "./widgets/dialog.js";
import { icon } from "./widgets/icons.js";
import "./browser/has-keyboard.js";
import { GameScreen } from "./app/game-screen.js";
import { guardAgainstDoubleClicks } from "./browser/double-click.js";
import { onUserReturn } from "./browser/user-return.js";
import { applyLanguage, chooseLanguage, errorMessage, lacksTexts, loadTexts, t } from "./texts/texts.js";
import { clearNote, note } from "./widgets/notes.js";
import { applyTheme } from "./widgets/theme.js";

// Long enough for the opening deal to land first.
const REST_WAITS_MS = 1400;

for (const node of all("[data-icon]")) node.prepend(icon(String(node.dataset.icon)));
const screen = new GameScreen();
const router = new Router(screen);
// The lists show whether a deal is a daily one. No game waits for them.
const askForLists = () => loadLists().catch(problemOf);
askForLists();
await Promise.all([loadTexts(), loadGames()]);
// The settings that came with the games may name another language. If it does not load, the first one stays.
await loadTexts().catch(() => {});
guardAgainstDoubleClicks();

const perform = actionRunner(screen, router);
router.openAccount = () => perform("account");

function applySettings() {
  applyTheme();
  applyLanguage();
  screen.redraw();
  redrawStartScreen();
  if (settings.live_verdict) perform("live");
  if (lacksTexts()) loadTexts().then(applySettings, () => {});
}

/** @param {string} code */
async function switchLanguage(code) {
  try {
    await loadTexts(code);
  } catch {
    closeDialog();
    return note(errorMessage(AWAY));
  }
  chooseLanguage(code);
  clearNote();
  applySettings();
  if (openedDialog()) await perform("settings");
  all(`[data-language=${code}]`).at(-1)?.focus();
}

/** Not while another bar shows, or while the games are only in memory and a reload would lose them. */
function offerUpdate() {
  const isBusy = all("#messages > :not(#note, #home-screen-offer, :empty, [hidden])").length > 0;
  if (MODE === "site" && !games.storageProblem && !isBusy)
    note(t("keeping.newer"), { label: t("keeping.newer.load"), run: () => location.reload() });
}

applySettings();
onSettingsChange(applySettings);
listEvents.addEventListener("load", () => {
  screen.update();
  redrawStartScreen();
});
listenToKeys(screen, perform);

document.addEventListener("click", (event) => {
  const { action, game, forGame, language } = /** @type {Element} */ (event.target).closest("button")?.dataset ?? {};
  if (action || game) closeDialog();
  if (action) perform(action, forGame);
  if (game) router.switchTo(game);
  if (language) switchLanguage(language);
});
// A clicked button leaves the focus on the table, so that Space still draws.
document.addEventListener("mousedown", (event) => {
  if (/** @type {Element} */ (event.target).closest("#screen button")) event.preventDefault();
});
document.addEventListener("visibilitychange", () => document.hidden || router.catchUp());
if (MODE === "serve") onUserReturn(() => router.catchUp());
for (const type of ["focus", "online"]) window.addEventListener(type, () => router.catchUp());
window.addEventListener("online", askForLists);
window.addEventListener("popstate", () => router.followHistory());

if (["/join", "/recover"].includes(location.pathname))
  await (await import("./dialogs/account/join-link.js")).openJoinLink();
await router.followAddress();
setTimeout(
  () => Promise.all([loadDialogs(), askForLists(), games.summaries()]).then(() => cacheRelease(offerUpdate)),
  REST_WAITS_MS,
);
if (MODE === "site")
  import("./dialogs/account/persist-storage.js").then(
    ({ askToPersistStorage }) => askToPersistStorage(router),
    () => {},
  );
if (MODE === "serve")
  import("./app/recovery-reminder.js").then(
    ({ remindOfRecovery }) => setTimeout(remindOfRecovery, REST_WAITS_MS, router.openAccount),
    () => {},
  );
