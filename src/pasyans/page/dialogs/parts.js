// What the dialogs that load after the table have in common.

import { element } from "../browser/dom.js";
import { problemOf } from "../core/refusal.js";
import { currentDay } from "../deals/days.js";
import { resultsOf } from "../history/results.js";
import { games, oneReadAtATime, sync } from "../sync/current-player.js";
import { settings } from "../sync/settings.js";
import { errorMessage, t } from "../texts/texts.js";
import { choiceField } from "../widgets/fields.js";
import { showDownload } from "../widgets/save-status.js";

/** @import { PlayedGame } from "../history/results.js" */

// A timer set for midnight would be late after the device has slept, or has changed its time zone.
const CHECK_EVERY_MS = 1000;

/** A row of choices whose heading is for a screen reader alone. @type {typeof choiceField} */
export function tabs(field, choose) {
  const made = choiceField(field, choose);
  made.children[0].className = "unseen";
  return made;
}

/** @param {string[]} values @param {string} chosen @param {(gameName: string) => void} choose */
export const gameTabs = (values, chosen, choose) =>
  tabs({ name: "game", legend: t("label.game"), values, chosen, label: (gameName) => t(`game.${gameName}`) }, choose);

/** One row of a `dl`. @param {(Node | string)[]} term @param {HTMLElement} dd */
export const definition = (term, dd) => element("div", "", element("dt", "", ...term), dd);

/** @param {HTMLElement} problem a `problemLine` @param {unknown} error a `Refusal` */
export function showError(problem, error) {
  problem.textContent = errorMessage(problemOf(error));
  problem.scrollIntoView({ block: "nearest" });
}

/**
 * Calls `draw` with the player's games, and again as games arrive and the date moves on, until the dialog closes.
 * @param {HTMLDialogElement} dialog @param {(played: PlayedGame[]) => void} draw
 * @returns {() => void} draws again with the same games, once they have been read
 */
export function followGames(dialog, draw) {
  /** @type {PlayedGame[] | null} */
  let played = null;
  const read = oneReadAtATime(async () => {
    if (!dialog.open) return;
    played = resultsOf(await games.summaries());
    draw(played);
  });

  const arriving = element("label", "arriving", element("span"), element("progress"));
  dialog.querySelector(".sheet")?.before(arriving);
  const showArriving = () => showDownload(arriving, "statistics.arriving");

  const circumstances = () => `${currentDay()} ${settings.figures_from}`;
  let shownFor = circumstances();
  function check() {
    if (shownFor === circumstances()) return;
    shownFor = circumstances();
    read();
  }

  const timer = setInterval(check, CHECK_EVERY_MS);
  games.addEventListener("change", read);
  sync.addEventListener("change", showArriving);
  document.addEventListener("visibilitychange", check);
  dialog.addEventListener("close", () => {
    clearInterval(timer);
    games.removeEventListener("change", read);
    sync.removeEventListener("change", showArriving);
    document.removeEventListener("visibilitychange", check);
  });
  showArriving();
  read();
  return () => played && draw(played);
}
