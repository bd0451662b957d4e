// The dialog of the deal of the day: today's deal, the streak, and a calendar of earlier days.

import { problemOf } from "../app/refusal.js";
import { followGames } from "../statistics/live.js";
import { gameTabs } from "../statistics/parts.js";
import { openDialog } from "../ui/dialogs.js";
import { button, element, setText } from "../ui/dom.js";
import { note, shownNote } from "../ui/notes.js";
import { explain, t } from "../ui/texts.js";
import { badge, Calendar, named } from "./calendar.js";
import { dayAt } from "./days.js";
import { dailyDays, dailyNumber, loadLists } from "./lists.js";
import { MARKS, marksOf, streaks } from "./marks.js";

/**
 * @typedef {import("../game/rules.js").Kind} Kind
 * @typedef {{dealOfTheDay(kind: Kind, number: string, stillWanted: () => boolean): Promise<unknown>}} Router
 */

// This module loads once the table is up. Over plain HTTP no service worker keeps the lists, and the server may go away.
loadLists().catch(problemOf);

/** @param {Kind} kind the game to show first @param {Router} router */
export function openDaily(kind, router) {
  /** Null until the games have been read. @type {import("../history/results.js").PlayedGame[] | null} */
  let played = null;
  const today = () => dayAt(new Date());
  const calendar = new Calendar(today(), play);
  const kinds = gameTabs(kind, (chosen) => {
    kind = chosen;
    draw();
  });
  const [current, best] = [element("dd"), element("dd")];
  const figures = element(
    "dl",
    "",
    element("div", "", element("dt", "", t("daily.streak")), current),
    element("div", "", element("dt", "", t("daily.best")), best),
  );
  const playToday = button("button primary", () => play(today()));
  playToday.autofocus = true;
  const problem = element("p", "problem");
  problem.setAttribute("role", "alert");
  const legend = MARKS.map((mark) =>
    element("li", "", element("span", `key-day ${mark}`, badge(mark)), t(`daily.mark.${mark}`)),
  );
  const dialog = openDialog(
    { id: "daily", title: t("action.daily") },
    element("div", "summary", kinds, figures, playToday, problem),
    calendar.node,
    element(
      "div",
      "small-print",
      element("ul", "", ...legend),
      element("small", "", `${t("daily.about")} ${t("daily.rule")}`),
    ),
  );
  show(null);
  followGames(dialog, (latest) => {
    played = latest;
    draw();
  });

  async function draw() {
    if (!played) return;
    const asked = kind;
    try {
      const dayOf = await dailyDays(asked);
      if (asked !== kind) return;
      show(marksOf(played, kind, dayOf));
      setText(problem, "");
    } catch (error) {
      show(null);
      setText(problem, explain(problemOf(error)));
    }
  }

  /** @param {Map<number, import("./marks.js").Mark> | null} marks null while they are not known */
  function show(marks) {
    const found = marks && streaks(marks, today());
    setText(current, found ? t("daily.days", { count: found.current }) : "—");
    setText(best, found ? t("daily.days", { count: found.best }) : "—");
    const mark = marks?.get(today());
    setText(playToday, t(`daily.play.${!mark ? "new" : mark === "begun" ? "begun" : "again"}`));
    calendar.show(marks ?? new Map(), today());
  }

  /** @param {number} day */
  async function play(day) {
    try {
      const shown = await router.dealOfTheDay(kind, await dailyNumber(kind, day), () => dialog.open);
      // The way back to a displaced game matters more.
      if (shown && !shownNote()) note(t("daily.opened", { day: named(day, { day: "numeric", month: "long" }) }));
    } catch (error) {
      problem.textContent = explain(problemOf(error));
      problem.scrollIntoView({ block: "nearest" });
    }
  }
}
