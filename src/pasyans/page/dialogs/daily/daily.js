// The dialog of the deal of the day: today's deal, the streak, and a calendar of earlier days.

import { button, element, setText } from "../../browser/dom.js";
import { problemOf } from "../../core/refusal.js";
import { gameNames } from "../../core/registry.js";
import { dayAt } from "../../deals/days.js";
import { dailyDays, dailyGrade } from "../../deals/lists.js";
import { MARKS, marksOf, streaks } from "../../history/daily-marks.js";
import { errorMessage, t } from "../../texts/texts.js";
import { badge } from "../../widgets/day-badge.js";
import { openDialog } from "../../widgets/dialog.js";
import { followGames } from "../statistics/live.js";
import { gameTabs } from "../statistics/parts.js";
import { Calendar } from "./calendar.js";

/** @typedef {{dealOfTheDay(gameName: string, day: number, stillWanted: () => boolean): Promise<unknown>}} Router */

/** @param {string} gameName the game to show first @param {Router} router */
export function openDaily(gameName, router) {
  /** Null until the games have been read. @type {import("../../history/results.js").PlayedGame[] | null} */
  let played = null;
  const today = () => dayAt(new Date());
  const calendar = new Calendar(today(), play);
  const gameChoice = gameTabs(
    gameName,
    (chosen) => {
      gameName = chosen;
      draw();
    },
    gameNames("daily"),
  );
  const [current, best] = [element("dd"), element("dd")];
  const figures = element(
    "dl",
    "",
    element("div", "", element("dt", "", t("daily.streak")), current),
    element("div", "", element("dt", "", t("daily.best")), best),
  );
  const playToday = button("button primary", () => play(today()));
  playToday.autofocus = true;
  const grade = element("p", "grade");
  const problem = element("p", "problem");
  problem.setAttribute("role", "alert");
  const legend = MARKS.map((mark) =>
    element("li", "", element("span", `key-day ${mark}`, badge(mark)), t(`daily.mark.${mark}`)),
  );
  const dialog = openDialog(
    { id: "daily", title: t("action.daily") },
    element("div", "rows summary", gameChoice, figures, playToday, grade, problem),
    calendar.node,
    element(
      "div",
      "rows small-print",
      element("ul", "", ...legend),
      element("small", "", `${t("daily.about")} ${t("daily.rule")} ${t("daily.help")}`),
    ),
  );
  show(null);
  followGames(dialog, (latest) => {
    played = latest;
    draw();
  });

  async function draw() {
    if (!played) return;
    const asked = gameName;
    try {
      const [dayOf, todays] = await Promise.all([dailyDays(asked), dailyGrade(asked, today())]);
      if (asked !== gameName) return;
      setText(grade, t("daily.today", { grade: t(`daily.grade.${todays}`) }));
      show(marksOf(played, gameName, dayOf));
      setText(problem, "");
    } catch (error) {
      show(null);
      setText(problem, errorMessage(problemOf(error)));
    }
  }

  /** @param {Map<number, import("../../history/daily-marks.js").Mark> | null} marks null while they are not known */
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
      await router.dealOfTheDay(gameName, day, () => dialog.open);
    } catch (error) {
      problem.textContent = errorMessage(problemOf(error));
      problem.scrollIntoView({ block: "nearest" });
    }
  }
}
