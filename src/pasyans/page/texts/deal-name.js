// What a deal is called: by its number, or as the deal of a day.

import { currentDay, dateOf } from "../deals/days.js";
import { dailyOf } from "../deals/lists.js";
import { locale, t } from "./texts.js";

/** @import { Deal } from "../core/position.js" */

/** @param {Deal} deal */
export const numberedName = ({ number }) => (number ? t("deal.numbered", { number }) : t("deal.unnumbered"));

/** @param {Deal} deal */
export function dealName(deal) {
  const daily = dailyOf(deal);
  if (!daily) return numberedName(deal);
  const grade = t(`daily.grade.${daily.grade}`);
  if (daily.day === currentDay()) return t("deal.daily", { grade });
  return t("deal.daily.dated", { grade, day: dayName(daily.day, "short") });
}

/** @param {number} day @param {Intl.DateTimeFormatOptions} parts */
export const dateName = (day, parts) => dateOf(day).toLocaleDateString(locale(), { ...parts, timeZone: "UTC" });

/** With the year only if it is another. @param {number} day @param {"short" | "long"} month */
export function dayName(day, month) {
  const year = dateOf(day).getUTCFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return dateName(day, { day: "numeric", month, year }).replace(" ", "\u00a0");
}
