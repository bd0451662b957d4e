// The figures, each with a label that says which games it covers.

import { element, withData } from "../../browser/dom.js";
import { clockTime, language, t } from "../../texts/texts.js";
import { definition } from "../parts.js";

/** @import { Figures } from "../../history/statistics.js" */

/** The few that the statistics lead with. @param {Figures} figures */
export function mainFigures({ played, won, lost, streak, best_streak, under_way }) {
  return [
    list("totals", { played, won, lost, streak, best_streak }, percentage(won, played)),
    ...(under_way ? [element("small", "", t("statistics.under_way", { count: under_way }))] : []),
  ];
}

/** @param {Figures} figures */
export function otherFigures(figures) {
  const { given_up, fewest_moves, won_without_undo, won_without_help, won_with_hints, won_with_solver } = figures;
  const best_time = figures.best_time_ms === null ? null : clockTime(figures.best_time_ms);
  const wins = { won_without_undo, won_without_help, won_with_hints, won_with_solver };
  return list("records", { given_up, best_time, fewest_moves, ...wins });
}

/** @param {string} className @param {Record<string, number | string | null>} values */
function list(className, values, share = "") {
  return element("dl", className, ...Object.entries(values).map(([name, value]) => figure(name, value, share)));
}

/** @param {string} name @param {number | string | null} value @param {string} share */
function figure(name, value, share) {
  const covers = element("small", "", t(`statistics.${name}.covers`, { share }));
  const dd = element("dd", value === null ? "none" : "", value?.toLocaleString(language()) ?? t("statistics.none"));
  return withData(definition([t(`statistics.${name}`), " ", covers], dd), { figure: name });
}

/** Rounding never makes it 0% or 100%. @param {number} part @param {number} whole */
function percentage(part, whole) {
  const share = part === 0 || part === whole ? Math.sign(part) : Math.min(Math.max(part / whole, 0.01), 0.99);
  return share.toLocaleString(language(), { style: "percent" });
}
