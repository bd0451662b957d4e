// The dialog of the deal of the day: today's deal, the streak, and a calendar of earlier days.

import { gameTabs, Loader } from "../statistics/parts.js";
import { problemOf } from "../sync/api.js";
import { openDialog } from "../ui/dialogs.js";
import { button, element } from "../ui/dom.js";
import { note, shownNote } from "../ui/notes.js";
import { explain, t } from "../ui/texts.js";
import { badge, Calendar, named } from "./calendar.js";
import { dayAt, marksOf, streaks, written } from "./days.js";

/** @type {import("./days.js").Mark[]} */
const MARKS = ["won", "late", "begun"];

/** @param {import("../game/rules.js").Kind} kind the game to show first @param {import("../ui/lobby.js").Lobby} lobby */
export function openDaily(kind, lobby) {
  const today = dayAt(new Date());
  const loader = new Loader();
  const calendar = new Calendar(today, play);
  const games = gameTabs(kind, (chosen) => {
    kind = chosen;
    load();
  });
  const [current, best] = [element("dd"), element("dd")];
  const figures = element(
    "dl",
    "",
    element("div", "", element("dt", "", t("daily.streak")), current),
    element("div", "", element("dt", "", t("daily.best")), best),
  );
  // The dialog may have been open since before midnight.
  const playToday = button("button primary", () => play(dayAt(new Date())));
  playToday.autofocus = true;
  const problem = Object.assign(element("p", "problem"), { role: "alert" });
  const legend = MARKS.map((mark) => element("li", "", badge(mark), t(`daily.mark.${mark}`)));
  const dialog = openDialog(
    { id: "daily", title: t("action.daily") },
    element("div", "summary", games, loader.trouble, figures, playToday, problem),
    calendar.node,
    element(
      "div",
      "small-print",
      element("ul", "", ...legend),
      element("small", "", `${t("daily.about")} ${t("daily.rule")}`),
    ),
  );
  load();

  function load() {
    // Marks left on show would pass for those of the other game.
    show(null);
    loader.load(`daily/${kind}`, {}, show);
  }

  /** @param {Parameters<typeof marksOf>[0] | null} played null while it is not known */
  function show(played) {
    const marks = marksOf(played ?? []);
    const found = streaks(marks, today);
    current.textContent = played ? t("daily.days", { count: found.current }) : "—";
    best.textContent = played ? t("daily.days", { count: found.best }) : "—";
    const mark = marks.get(today);
    playToday.textContent = t(`daily.play.${mark === "won" ? "again" : (mark ?? "new")}`);
    problem.textContent = "";
    calendar.show(marks);
  }

  /** @param {number} day */
  async function play(day) {
    try {
      const shown = await lobby.dealOfTheDay(kind, written(day), () => dialog.open);
      // The way back to a displaced game matters more.
      if (shown && !shownNote()) note(t("daily.opened", { day: named(day, { day: "numeric", month: "long" }) }));
    } catch (error) {
      problem.textContent = explain(problemOf(error));
      problem.scrollIntoView({ block: "nearest" });
    }
  }
}
