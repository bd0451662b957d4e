// The dialog of the deal of the day: today's deal, the streak, and a calendar of earlier days.

import { button, element, setText } from "../../browser/dom.js";
import { problemOf } from "../../core/refusal.js";
import { gameNames } from "../../core/registry.js";
import { currentDay } from "../../deals/days.js";
import { dailyGrade } from "../../deals/lists.js";
import { MARKS, marksOf, streaks } from "../../history/daily-marks.js";
import { errorMessage, t } from "../../texts/texts.js";
import { openDialog } from "../../widgets/dialog.js";
import { problemLine } from "../../widgets/fields.js";
import { dayBadge } from "../../widgets/icons.js";
import { definition, followGames, gameTabs, showError } from "../parts.js";
import { Calendar } from "./calendar.js";

/** @typedef {{dealOfTheDay(gameName: string, day: number, stillWanted: () => boolean): Promise<unknown>}} Router */

/** @param {string} gameName the game to show first @param {Router} router */
export function openDaily(gameName, router) {
  const calendar = new Calendar(currentDay(), play);
  const gameChoice = gameTabs(gameNames("daily"), gameName, (chosen) => {
    gameName = chosen;
    redraw();
  });
  const [current, best] = [element("dd"), element("dd")];
  const figures = element("dl", "", definition([t("daily.streak")], current), definition([t("daily.best")], best));
  const playToday = button("button primary", () => play(currentDay()));
  playToday.autofocus = true;
  const grade = element("p", "grade");
  const problem = problemLine();
  const legend = MARKS.map((mark) =>
    element("li", "", element("span", `key-day ${mark}`, dayBadge(mark)), t(`daily.mark.${mark}`)),
  );
  const about = element("small", "", `${t("daily.about")} ${t("daily.rule")} ${t("daily.help")}`);
  const dialog = openDialog(
    { id: "daily", title: t("action.daily") },
    element("div", "rows summary", gameChoice, figures, playToday, grade, problem),
    calendar.node,
    element("div", "rows small-print", element("ul", "", ...legend), about),
  );
  show(null);
  const redraw = followGames(dialog, draw);

  /** @param {import("../../history/results.js").PlayedGame[]} played */
  async function draw(played) {
    const asked = gameName;
    try {
      const todays = await dailyGrade(asked, currentDay());
      if (asked !== gameName) return;
      setText(grade, t("daily.today", { grade: t(`daily.grade.${todays}`) }));
      show(marksOf(played, gameName));
      setText(problem, "");
    } catch (error) {
      show(null);
      setText(problem, errorMessage(problemOf(error)));
    }
  }

  /** @param {Map<number, import("../../history/daily-marks.js").Mark> | null} marks null while they are not known */
  function show(marks) {
    const found = marks && streaks(marks, currentDay());
    setText(current, found ? t("daily.days", { count: found.current }) : "—");
    setText(best, found ? t("daily.days", { count: found.best }) : "—");
    const mark = marks?.get(currentDay());
    setText(playToday, t(`daily.play.${!mark ? "new" : mark === "begun" ? "begun" : "again"}`));
    calendar.show(marks ?? new Map(), currentDay());
  }

  /** @param {number} day */
  function play(day) {
    router.dealOfTheDay(gameName, day, () => dialog.open).catch((error) => showError(problem, error));
  }
}
