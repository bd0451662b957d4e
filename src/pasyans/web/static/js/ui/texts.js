// The player's language, and the texts in it.

import { changeSetting, settings } from "../sync/settings.js";
import { all } from "./dom.js";

/** @typedef {Record<string, string | Record<string, string>>} Catalogue a text with a count has a form for each plural */

export const LANGUAGES = { ru: "Русский", en: "English" };

/** @type {Record<string, Catalogue>} */
const catalogues = {};
let current = "en";
let plurals = new Intl.PluralRules(current);

export const language = () => current;

/** All languages load at once, so that the switch works while the server is away. */
export async function loadTexts() {
  await Promise.all(
    Object.keys(LANGUAGES).map(async (code) => {
      catalogues[code] = await (await fetch(`/texts/${code}.json`)).json();
    }),
  );
}

/** The address comes first, then the player's setting, then the browser's. */
export function applyLanguage() {
  const wishes = [
    new URLSearchParams(location.search).get("lang"),
    settings.language,
    ...navigator.languages.map((tag) => tag.split("-")[0].toLowerCase()),
  ];
  use(String(wishes.find((wish) => Object.hasOwn(LANGUAGES, String(wish))) ?? current));
}

/** @param {string} code */
export function chooseLanguage(code) {
  const address = new URL(location.href);
  address.searchParams.delete("lang");
  history.replaceState(history.state, "", address);
  changeSetting("language", code);
}

/** @param {string} key @param {Record<string, string | number>} [values] `count` picks the plural form */
export function t(key, values = {}) {
  const entry = catalogues[current][key] ?? key;
  const text = typeof entry === "string" ? entry : entry[plurals.select(Number(values.count))];
  return text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** The server's refusal, in the player's language. @param {import("../sync/api.js").Problem} problem */
export function explain({ cause, details = {}, move }) {
  const message = t(`error.${cause}`, details) + ("nearest" in details ? ` ${t("error.nearest", details)}` : "");
  return move ? t("error.at_move", { move, message }) : message;
}

/** @param {string} code */
function use(code) {
  current = code;
  plurals = new Intl.PluralRules(code);
  document.documentElement.lang = code;
  for (const node of all("[data-text]")) node.textContent = t(String(node.dataset.text));
  for (const node of all("[data-name]")) node.ariaLabel = t(String(node.dataset.name));
  for (const node of all("[data-tip]")) node.title = t(String(node.dataset.tip));
}

/** As "7:05", or "1:07:05". @param {number} milliseconds */
export function clockTime(milliseconds) {
  const total = Math.floor(milliseconds / 1000);
  const [hours, minutes, seconds] = [Math.floor(total / 3600), Math.floor(total / 60) % 60, total % 60];
  const two = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds)}`;
}

/** Such as "groups from a king, one redeal". @param {import("../game/rules.js").Options} rules */
export const describeRules = (rules) =>
  Object.entries(rules)
    .map(([name, value]) => t(`option.${name}.${value}.short`))
    .join(", ");

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
