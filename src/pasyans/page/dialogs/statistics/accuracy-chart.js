// The accuracy of the latest games: a sentence, a dot for each game, and a line for their running average.

import { aria, element, withData } from "../../browser/dom.js";
import { meanAccuracy, trendOf } from "../../history/accuracy.js";
import { locale, t } from "../../texts/texts.js";
import { drawing } from "../../widgets/icons.js";
import { accuracyOf } from "./background-analysis.js";

/** @typedef {{accuracy: number, hinted: boolean, at: number}} Dot */

export const GAMES_CHARTED = 20;
const AVERAGED = 5;

/** @param {import("../../history/results.js").PlayedLine[]} lines the latest first @param {boolean} isWorking whether more are to come */
export function accuracyChart(lines, isWorking) {
  const dots = lines.flatMap((played) => {
    const accuracy = accuracyOf(played);
    return accuracy === undefined ? [] : { accuracy, hinted: Boolean(played.help), at: played.line.at };
  });
  dots.reverse();
  const trend = dots.length ? trendOf(dots) : null;
  const { direction = "none", now = 0, before = 0, counted = [] } = trend ?? {};
  // A verdict on half of the games might be taken back a moment later.
  const sentence = isWorking ? t("accuracy.working") : t(`accuracy.${direction}`, { now, before });
  const hints = dots.some(({ hinted }) => hinted) && t(trend?.countsHints ? "accuracy.hints" : "accuracy.hints.apart");
  const figure = element(
    "figure",
    "accuracy-chart",
    element("figcaption", "", sentence),
    (isWorking || trend) && plot(dots, counted),
    element("small", "", t("accuracy.about"), hints && ` ${hints}`),
  );
  return withData(figure, { trend: isWorking ? "working" : direction });
}

/** @param {Dot[]} dots @param {Dot[]} counted those that the line follows */
function plot(dots, counted) {
  const floor = Math.max(0, 10 * Math.floor(Math.min(80, ...dots.map(({ accuracy }) => accuracy)) / 10));
  const across = (/** @type {Dot} */ dot) => (100 * (dots.indexOf(dot) + 0.5)) / dots.length;
  const down = (/** @type {number} */ accuracy) => (100 * (100 - accuracy)) / (100 - floor);
  const day = new Intl.DateTimeFormat(locale(), { day: "numeric", month: "long" });
  const items = dots.map((dot) => {
    const text = t(dot.hinted ? "accuracy.dot.hinted" : "accuracy.dot", {
      day: day.format(dot.at),
      accuracy: dot.accuracy,
    });
    const mark = aria(Object.assign(element("i", dot.hinted ? "hinted" : ""), { title: text }), { hidden: true });
    Object.assign(mark.style, { left: `${across(dot)}%`, top: `${down(dot.accuracy)}%` });
    return element("li", "", mark, element("span", "unseen", text));
  });
  const averages = counted.map((dot, index) => {
    const near = counted.slice(Math.max(0, index - (AVERAGED >> 1)), index + (AVERAGED >> 1) + 1);
    return `${index ? "L" : "M"}${across(dot)} ${down(meanAccuracy(near))}`;
  });
  const line = drawing("average", 100, counted.length < AVERAGED ? "" : averages.join(""));
  line.setAttribute("preserveAspectRatio", "none");
  const scale = element("div", "scale", ...[100, floor].map((value) => element("small", "", String(value))));
  return element(
    "div",
    "plot",
    aria(scale, { hidden: true }),
    element("div", "dots", line, element("ol", "", ...items)),
  );
}
