// Winnable, graded and daily deals. The lists are Python's, in `deal_lists.py`.

import { isStandard, variantOf } from "../core/deal.js";
import { Refusal } from "../core/refusal.js";
import { gameNames } from "../core/registry.js";
import { dayInUtc } from "./days.js";

/** @import { Options } from "../core/position.js" */

// A date means the same deal forever.
const FIRST_DAY = dayInUtc(Date.UTC(2026, 0, 1));
const TIMEOUT_MS = 8000;
export const GRADES = ["easy", "medium", "hard"];

/** Each number is given as its distance from the one before. @type {Promise<Record<string, number[]>> | null} */
let lists = null;
/** Once the lists have come: each daily deal's place in its list, and its grade. @type {Record<string, Map<string, {place: number, grade: string}>>} */
const dailies = {};
export const listEvents = new EventTarget();

/** A failure is not remembered: the next call tries again. A success fires "load" at `listEvents`. */
export function loadLists() {
  lists ??= fetchLists().then(indexDailies, () => {
    lists = null;
    throw new Refusal({ reason: "unavailable", cause: "lists_not_loaded" });
  });
  return lists;
}

/** @param {Record<string, number[]>} all */
function indexDailies(all) {
  for (const game of gameNames("daily")) {
    const graded = GRADES.flatMap((grade) => numbersOf(all[`${grade}/daily-${game}`]).map((number) => [number, grade]));
    const grades = Object.fromEntries(graded);
    const numbers = numbersOf(all[`daily/${game}`]);
    dailies[game] = new Map(numbers.map((number, place) => [number, { place, grade: grades[number] }]));
  }
  listEvents.dispatchEvent(new Event("load"));
  return all;
}

async function fetchLists() {
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(new URL("lists.json", import.meta.url), { signal: waiting.signal });
    if (!response.ok) throw new Error(response.statusText);
    return await response.json();
  } finally {
    clearTimeout(timer);
  }
}

/** @param {string} name */
async function numbersIn(name) {
  const gaps = (await loadLists())[name];
  if (!gaps) throw new Refusal({ reason: "not_found", cause: "no_such_list" });
  return numbersOf(gaps);
}

/** @param {number[]} gaps */
function numbersOf(gaps) {
  let number = 0;
  return gaps.map((gap) => {
    number += gap;
    return String(number);
  });
}

/**
 * Any that the player has not met under these rules, or else the one met longest ago.
 * @param {string} game @param {Options} rules from `readRules` @param {string} pick "winnable" or a grade
 * @param {{game: string, rules: Options, number: string | null, lines: {order: number}[]}[]} summaries of the player's games
 */
export async function winnableNumber(game, rules, pick, summaries) {
  if (pick !== "winnable" && !isStandard(game, rules)) {
    throw new Refusal({ reason: "bad_rules", cause: "grade_needs_default_rules" });
  }
  const variant = variantOf(game, rules);
  const numbers = await numbersIn(pick === "winnable" ? `winnable/${variant}` : `${pick}/${game}`);
  const lastMet = new Map(numbers.map((number) => [number, -Infinity]));
  for (const { game: other, rules: played, number, lines } of summaries) {
    if (other !== game || !number || !lastMet.has(number) || variantOf(game, played) !== variant) continue;
    lastMet.set(number, Math.max(Number(lastMet.get(number)), ...lines.map((line) => line.order)));
  }
  const longestAgo = Math.min(...lastMet.values());
  const freshest = numbers.filter((number) => lastMet.get(number) === longestAgo);
  return freshest[Math.floor(Math.random() * freshest.length)];
}

/** The list goes round, into the past too. @param {string} game @param {number} day as in `days.js` */
export async function dailyNumber(game, day) {
  const numbers = await numbersIn(`daily/${game}`);
  return /** @type {string} */ (numbers.at((day - FIRST_DAY) % numbers.length));
}

/** @param {string} game @param {number} day */
export async function dailyGrade(game, day) {
  const number = await dailyNumber(game, day);
  return String(dailies[game].get(number)?.grade);
}

/**
 * The list goes round, so this is the last day with that deal that had begun anywhere on earth by `time`.
 * Null for a deal of no day, and until the lists have come.
 * @param {{game: string, rules: Options, number: string | null}} deal
 */
export function dailyOf({ game, rules, number }, time = Date.now()) {
  const found = dailies[game]?.get(String(number));
  if (!found || !isStandard(game, rules)) return null;
  const [first, cycle] = [FIRST_DAY + found.place, dailies[game].size];
  return { day: first + cycle * Math.floor((dayInUtc(time) + 1 - first) / cycle), grade: found.grade };
}
