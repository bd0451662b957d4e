// Keeps an open dialog true as games arrive, settings change and the date moves on.

import { element, setText } from "../../browser/dom.js";
import { dayAt } from "../../deals/days.js";
import { resultsOf } from "../../history/results.js";
import { games, sync } from "../../sync/current-player.js";
import { settings } from "../../sync/settings.js";
import { language, t } from "../../texts/texts.js";

// A timer set for midnight would be late after the device has slept, or has changed its time zone.
const CHECK_EVERY_MS = 1000;

/**
 * Calls `show` with the player's games, now and after each change, until the dialog closes.
 * @param {HTMLDialogElement} dialog @param {(played: import("../../history/results.js").PlayedGame[]) => void} show
 */
export function followGames(dialog, show) {
  const bar = element("progress");
  const words = element("span");
  const arriving = element("label", "arriving", words, bar);
  dialog.querySelector(".sheet")?.before(arriving);

  let [isReading, isStale] = [false, false];
  async function read() {
    isStale = true;
    if (isReading) return;
    isReading = true;
    try {
      while (isStale && dialog.open) {
        isStale = false;
        show(resultsOf(await games.summaries()));
      }
    } finally {
      isReading = false;
    }
  }

  function showDownload() {
    const { download } = sync;
    arriving.hidden = !download;
    if (!download) return;
    const [done, total] = [download.done, download.total].map((count) => count.toLocaleString(language()));
    setText(words, t("statistics.arriving", { done, total }));
    Object.assign(bar, { max: download.total || 1, value: download.done });
  }

  const circumstances = () => `${dayAt(new Date())} ${settings.figures_from}`;
  let shownFor = circumstances();
  function check() {
    if (shownFor === circumstances()) return;
    shownFor = circumstances();
    read();
  }

  const timer = setInterval(check, CHECK_EVERY_MS);
  games.addEventListener("change", read);
  sync.addEventListener("change", showDownload);
  document.addEventListener("visibilitychange", check);
  dialog.addEventListener("close", () => {
    clearInterval(timer);
    games.removeEventListener("change", read);
    sync.removeEventListener("change", showDownload);
    document.removeEventListener("visibilitychange", check);
  });
  showDownload();
  read();
}
