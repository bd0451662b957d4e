// The figures, each with a label that says which games it covers.

import { element } from "../ui/dom.js";
import { clockTime, language, t } from "../ui/texts.js";

/** @typedef {import("../history/figures.js").Figures} Figures */

/** @param {Figures} figures */
export function figureLists(figures) {
  const { played, won, lost, given_up, under_way, streak, best_streak, fewest_moves, won_without_undo } = figures;
  const best_time = figures.best_time_ms === null ? null : clockTime(figures.best_time_ms);
  const share = percentage(won, played);
  return [
    list("totals", { played, won, lost, given_up }, share),
    ...(under_way ? [element("small", "", t("statistics.under_way", { count: under_way }))] : []),
    list("records", { streak, best_streak, best_time, fewest_moves, won_without_undo }),
  ];
}

/** @param {Figures} figures */
export const winsByHelp = ({ won_without_help, won_with_hints, won_with_solver }) =>
  list("records", { won_without_help, won_with_hints, won_with_solver });

/** @param {string} className @param {Record<string, number | string | null>} values */
function list(className, values, share = "") {
  return element("dl", className, ...Object.entries(values).map(([name, value]) => figure(name, value, share)));
}

/** @param {string} name @param {number | string | null} value @param {string} share */
function figure(name, value, share) {
  const covers = element("small", "", t(`statistics.${name}.covers`, { share }));
  const made = element(
    "div",
    "",
    element("dt", "", t(`statistics.${name}`), " ", covers),
    element("dd", value === null ? "none" : "", value?.toLocaleString(language()) ?? t("statistics.none")),
  );
  made.dataset.figure = name;
  return made;
}

/** Rounding never makes it 0% or 100%. @param {number} part @param {number} whole */
function percentage(part, whole) {
  const share = part === 0 || part === whole ? Math.sign(part) : Math.min(Math.max(part / whole, 0.01), 0.99);
  return share.toLocaleString(language(), { style: "percent" });
}
