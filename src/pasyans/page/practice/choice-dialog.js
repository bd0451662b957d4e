// The choice of what to practise: the player's own mistakes, or a level of the exercises.

import { aria, button, element, setText, withData } from "../browser/dom.js";
import { hasKeyboard } from "../browser/has-keyboard.js";
import { followGames } from "../dialogs/parts.js";
import { BackgroundAnalysis } from "../dialogs/statistics/background-analysis.js";
import { keptAnalysis } from "../engine/analyses.js";
import { t } from "../texts/texts.js";
import { openDialog } from "../widgets/dialog.js";
import { icon } from "../widgets/icons.js";
import { dueMistakes } from "./schedule.js";

/** @import { Level } from "./exercises.js" */

/** @param {import("./practice.js").Practice} practice */
export function openChoice(practice) {
  /** @type {import("./schedule.js").Mistake[]} */
  let due = [];
  const status = element("small", "", "\u00a0");
  const start = () => due.length && practice.startMistakes(due);
  const own = aria(card("mistakes", start, icon("review"), status), { disabled: true });
  const levels = practice.levels.map((level, index) => levelCard(level, index, () => practice.startLevel(level)));
  const dialog = openDialog(
    { id: "practice", title: t("action.practice") },
    own,
    element("div", "rows", element("h3", "", t("practice.exercises")), ...levels),
    element("small", "", t("practice.mistakes.note")),
    hasKeyboard() && element("small", "", t("practice.keys")),
  );
  levels[practice.levels.indexOf(practice.currentLevel)].classList.add("current");

  const redraw = followGames(dialog, (played) => {
    const lines = practice.linesIn(played);
    analysis.follow(lines);
    due = dueMistakes(lines);
    const hasAny = lines.some(({ document, line }) => keptAnalysis(document.id, line)?.mistakes.length);
    const state = due.length ? "due" : analysis.isWorking ? "working" : hasAny ? "done" : "none";
    setText(status, t(`practice.mistakes.${state}`, { count: due.length }));
    aria(withData(own, { state }), { disabled: due.length ? null : "true" });
  });
  const analysis = new BackgroundAnalysis(dialog, redraw);
}

/** @param {Level} level @param {number} index @param {() => unknown} start */
function levelCard({ name, rows, solvedCount, isComplete }, index, start) {
  const stars = element("span", "stars", ...Array.from({ length: index + 1 }, () => icon("star")));
  const status = element("small", "", t("practice.progress", { solved: solvedCount, total: rows.length }));
  const done = element("i");
  done.style.width = `${(100 * solvedCount) / rows.length}%`;
  return card(name, start, isComplete ? icon("crown") : stars, status, element("span", "meter", done));
}

/** @param {string} name @param {() => unknown} start @param {Element} picture @param {HTMLElement[]} details */
function card(name, start, picture, ...details) {
  const title = element("b", "", t(`practice.${name}`));
  const made = button("raised course", start, element("span", "emblem", picture), title, " ", ...details);
  return withData(made, { course: name });
}
