// The list of past games, the latest first, a page at a time.

import { button, element, setText, showOnly } from "../../browser/dom.js";
import { gameNames } from "../../core/registry.js";
import { ownLine } from "../../history/accuracy.js";
import { games } from "../../sync/current-player.js";
import { t } from "../../texts/texts.js";
import { openDialog } from "../../widgets/dialog.js";
import { followGames, gameTabs } from "../parts.js";
import { accuracyOf, BackgroundAnalysis } from "./background-analysis.js";
import { noGames } from "./parts.js";
import { rowOf } from "./past-row.js";

const PAGE_SIZE = 20;

/** @param {string} gameName the game to show first @param {import("./past-row.js").Actions} actions */
export function openPastGames(gameName, actions) {
  let limit = PAGE_SIZE;
  /** By what they show. A row that has not changed stays, with its focus and its question. @type {Map<string, HTMLElement>} */
  let rows = new Map();
  const list = element("ol", "rows games");
  const empty = noGames("past");
  const more = button("button", showMore, t("past.more"));
  list.hidden = empty.hidden = more.hidden = true;
  const gameChoice = gameTabs(gameNames(), gameName, (chosen) => {
    [gameName, limit] = [chosen, PAGE_SIZE];
    redraw();
  });

  /** @param {import("../../history/results.js").PlayedGame[]} played */
  function draw(played) {
    const listed = played.filter(({ game }) => game === gameName).sort((a, b) => a.moved - b.moved);
    const today = new Date().toDateString();
    const focused = [...list.children].findIndex((row) => row.contains(document.activeElement));
    const shown = listed.slice(-limit).reverse();
    rows = new Map(
      shown.map((game) => {
        const key = JSON.stringify([today, game]);
        return [key, rows.get(key) ?? rowOf(game, actions, () => games.remove(game.ids))];
      }),
    );
    showOnly(list, [...rows.values()]);
    showAccuracies(shown.map(ownLine));
    list.hidden = !listed.length;
    empty.hidden = !list.hidden;
    more.hidden = listed.length <= limit;
    if (focused >= 0 && !list.contains(document.activeElement)) focusRow(Math.min(focused, rows.size - 1));
  }

  /** They arrive one by one, and are put into rows that stay. @param {ReturnType<typeof ownLine>[]} lines one for each row */
  function showAccuracies(lines) {
    analysis.follow(lines.flatMap((line) => line ?? []));
    for (const [index, line] of lines.entries()) {
      const [accuracy, place] = [line && accuracyOf(line), list.children[index].querySelector(".accuracy")];
      if (place) setText(place, accuracy === undefined ? "" : t("accuracy.of_game", { accuracy }));
    }
  }

  /** The keyboard goes on from the first game that is new. */
  function showMore() {
    limit += PAGE_SIZE;
    redraw();
    focusRow(limit - PAGE_SIZE);
  }

  /** @param {number} index */
  function focusRow(index) {
    const target = list.children[index]?.querySelector(".ways button") ?? dialog.querySelector(".sheet");
    /** @type {HTMLElement} */ (target).focus();
  }

  const dialog = openDialog({ id: "past", title: t("past.title"), wide: true }, gameChoice, empty, list, more);
  const redraw = followGames(dialog, draw);
  const analysis = new BackgroundAnalysis(dialog, redraw);
}
