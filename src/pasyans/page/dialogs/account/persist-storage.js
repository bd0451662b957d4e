// On a site the browser holds the only copy of the games. This asks it to keep them, and leads Safari to the home screen.

import { aria, button, byId, element } from "../../browser/dom.js";
import { pickFile } from "../../browser/files.js";
import { restoreLostFocus } from "../../browser/focus.js";
import { readStored, writeStored } from "../../browser/local-storage.js";
import { games, onGamesChange } from "../../sync/current-player.js";
import { t, withText } from "../../texts/texts.js";
import { closeDialog } from "../../widgets/dialog.js";
import { problemLine } from "../../widgets/fields.js";
import { storageWarning } from "../../widgets/save-status.js";
import { exportButton } from "./export.js";
import { importFile } from "./import.js";
import { openAccountDialog, paragraph, row, statusLine } from "./parts.js";

/** @import { Router } from "./parts.js" */

const ASKED = "persist.1";
const OFFERED = "home-screen.1";
const MAX_NOTES = 3;
const NOTES_APART_MS = 5 * 24 * 3_600_000;

// Only the user agent shows which browser drops stored data, and which asks the player.
// Every browser on an iPhone or iPad is Safari inside, and an iPad calls itself a Mac.
const isSafari = /(iPhone|iPad|Macintosh).*AppleWebKit(?!.*Chrome)/.test(navigator.userAgent);
const isMac = /Macintosh/.test(navigator.userAgent) && !navigator.maxTouchPoints;
const isInstalled = Boolean(Object(navigator).standalone) || matchMedia("(display-mode: standalone)").matches;
const asksThePlayer = /Firefox\//.test(navigator.userAgent);
const INSTALL_TO = isMac ? "dock" : "home";

const playedGames = async () => (await games.summaries()).filter(({ began }) => began);
// Plain HTTP has no `navigator.storage`.
const persist = () => navigator.storage?.persist().catch(() => false);

/** @param {Router} router */
export async function askToPersistStorage(router) {
  const offer = button("keeping", () => (isInstalled ? showImport(router) : showSteps()));
  withText(offer, isInstalled ? "keeping.bring" : `keeping.${INSTALL_TO}.title`);
  let [hasAsked, hasPlayed] = [asksThePlayer && Boolean(readStored(ASKED)), false];

  async function checkGames() {
    const played = await playedGames();
    if (isSafari && !(isInstalled && played.length)) byId("choices").before(offer);
    else offer.remove();
    if (!played.length || games.storageProblem) return;
    // Other browsers decide without asking. Firefox's question makes sense once a game is over, and is put only once.
    const isOver = played.length > 1 || played[0].lines.some(({ won, dead_end }) => won || dead_end);
    if (!hasAsked && (isOver || !asksThePlayer)) {
      hasAsked = true;
      writeStored(ASKED, true);
      persist();
    }
    if (hasPlayed) return;
    hasPlayed = true;
    if (isSafari && !isInstalled) offerHomeScreen();
  }

  // A long history is not looked through at every move.
  onGamesChange(() => (hasAsked && hasPlayed) || checkGames());
  await checkGames();
}

/** It waits for an answer, as the next move would put a passing note away unread. */
function offerHomeScreen() {
  const { count = 0, at = 0 } = Object(readStored(OFFERED));
  if (count >= MAX_NOTES || Math.abs(Date.now() - at) < NOTES_APART_MS) return;
  /** @param {string} key @param {string} className @param {() => void} [then] */
  const answer = (key, className, then) => {
    const run = () => {
      writeStored(OFFERED, { count: count + 1, at: Date.now() });
      bar.remove();
      restoreLostFocus();
      then?.();
    };
    return withText(button(className, run), key);
  };
  const buttons = [answer("keeping.not_now", "button"), answer("keeping.how", "button primary", showSteps)];
  const text = withText(element("p"), `keeping.${INSTALL_TO}.note`);
  const bar = aria(element("div", "bar", text, element("div", "buttons", ...buttons)), { role: "status" });
  bar.id = "home-screen-offer";
  byId("messages").append(bar);
}

/** The app that Safari makes has storage of its own, so the games go across in a file. */
async function showSteps() {
  writeStored(OFFERED, { count: MAX_NOTES });
  document.getElementById("home-screen-offer")?.remove();
  const [status, problem] = [statusLine(), problemLine()];
  const buttons = row(exportButton(t("account.export"), status, problem));
  const save = element("li", "", t("keeping.export"), buttons, status, problem);
  const add = element("li", "", t(`keeping.${INSTALL_TO}.add`));
  const steps = (await playedGames()).length
    ? [save, add, element("li", "", t("keeping.import"))]
    : [add, element("li", "", t("keeping.play_there"))];
  const done = row(button("button primary", closeDialog, t("account.done")));
  const title = t(`keeping.${INSTALL_TO}.title`);
  openAccountDialog("home-screen", title, paragraph(t("keeping.why")), element("ol", "", ...steps), done);
}

/** @param {Router} router */
function showImport(router) {
  const pick = button("button primary", () => pickFile((file) => importFile(file, router)), t("keeping.pick"));
  openAccountDialog("from-safari", t("keeping.bring"), paragraph(t("keeping.bring.about")), row(pick));
}

/** How safe the games are here, and what the player can do about it. @param {Router} router */
export async function describeStorage(router) {
  if (games.storageProblem) return [paragraph(storageWarning(), "problem")];
  const explain = (/** @type {string} */ key) => paragraph(`${t("keeping.only_here")} ${t(key)}`);
  if (isSafari && !isInstalled)
    return [explain("keeping.why"), row(button("button primary", showSteps, t(`keeping.${INSTALL_TO}.title`)))];
  if (isSafari || (await navigator.storage?.persisted())) return [explain("keeping.kept")];
  const ask = button("button", () => persist()?.then(router.openAccount), t("keeping.ask"));
  return [explain("keeping.at_risk"), asksThePlayer && navigator.storage && row(ask)];
}
