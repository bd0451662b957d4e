// Games over time: a bar for each of the player's own days or months, with the wins at its foot.

import { aria, element } from "../../browser/dom.js";
import { locale, t } from "../../texts/texts.js";

/** @import { Period } from "../../history/statistics.js" */

/** @typedef {"days" | "months"} Span */

/**
 * `start` is the local midnight that begins a period, counted from the present one.
 * @type {Record<Span, {bars: number, start: (today: Date, offset: number) => Date, tick: Intl.DateTimeFormatOptions,
 *   name: Intl.DateTimeFormatOptions}>}
 */
const SPANS = {
  days: {
    bars: 14,
    start: (today, offset) => new Date(today.getFullYear(), today.getMonth(), today.getDate() + offset),
    tick: { day: "numeric" },
    name: { day: "numeric", month: "long" },
  },
  months: {
    bars: 12,
    start: (today, offset) => new Date(today.getFullYear(), today.getMonth() + offset),
    tick: { month: "short" },
    name: { month: "long", year: "numeric" },
  },
};

// As a share of the tallest bar. A lower part has no room for its number.
const LOWEST_NUMBERED = 0.1;

/** When each period begins, and the last one ends. @param {Span} span */
export function edgesOf(span) {
  const { bars, start } = SPANS[span];
  const today = new Date();
  return Array.from({ length: bars + 1 }, (_, index) => start(today, index + 1 - bars));
}

/** @param {Span} span @param {Date[]} edges @param {Period[]} periods */
export function chart(span, edges, periods) {
  const [tick, name] = [SPANS[span].tick, SPANS[span].name].map((style) => new Intl.DateTimeFormat(locale(), style));
  const tallest = Math.max(1, ...periods.map(({ played }) => played));
  const bars = periods.map((period, index) => {
    const text = t("statistics.chart.period", { period: name.format(edges[index]), ...period });
    const label = element("span", "tick", tick.format(edges[index]).slice(0, 3));
    const drawn = aria(element("div", "", bar(period, tallest), label), { hidden: true });
    if (period.played) drawn.title = text;
    return element("li", "", drawn, element("span", "unseen", text));
  });
  const sum = (/** @type {keyof Period} */ part) => periods.reduce((total, period) => total + period[part], 0);
  const total = { played: sum("played"), won: sum("won") };
  const summary = t(total.played ? "statistics.chart.total" : "statistics.chart.empty", total);
  const range = element("small", "", name.formatRange(edges[0], edges[periods.length - 1]));
  const caption = element("figcaption", "", summary, " ", range);
  const won = element("small", "won", t("statistics.won"));
  const notWon = element("small", "not-won", t("statistics.chart.not_won"));
  const legend = aria(element("p", "key", won, notWon), { hidden: true });
  return element("figure", `chart ${span}`, caption, element("ol", "", ...bars), legend);
}

/** @param {Period} period @param {number} tallest */
function bar({ played, won }, tallest) {
  const parts = Object.entries({ "not-won": played - won, won }).filter(([, count]) => count);
  const drawn = parts.map(([className, count]) => {
    const hasRoom = count / tallest >= LOWEST_NUMBERED;
    const part = element("span", className, element("b", "", hasRoom ? String(count) : ""));
    part.style.height = `${(100 * count) / tallest}%`;
    return part;
  });
  return element("div", "stack", ...drawn);
}
