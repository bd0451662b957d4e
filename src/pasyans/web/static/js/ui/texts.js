// The player's language, and the texts in it.

import { recall, remember } from "../sync/storage.js";
import { all } from "./dom.js";

/** @typedef {Record<string, string | Record<string, string>>} Catalogue a text with a count has a form for each plural */

const LANGUAGES = ["en", "ru"];

/** @type {Record<string, Catalogue>} */
const catalogues = {};
let current = "en";
let plurals = new Intl.PluralRules(current);

export const language = () => current;

/** All languages load at once, so that the switch works while the server is away. */
export async function loadTexts() {
  await Promise.all(
    LANGUAGES.map(async (code) => {
      catalogues[code] = await (await fetch(`/texts/${code}.json`)).json();
    }),
  );
  const wishes = [
    new URLSearchParams(location.search).get("lang"),
    recall("language"),
    ...navigator.languages.map((tag) => tag.split("-")[0].toLowerCase()),
  ];
  use(String(wishes.find((wish) => LANGUAGES.includes(String(wish))) ?? current));
}

/** @param {string} code */
export function chooseLanguage(code) {
  remember("language", code);
  const address = new URL(location.href);
  address.searchParams.delete("lang");
  history.replaceState(null, "", address);
  use(code);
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
  for (const node of all("[data-label]")) node.ariaLabel = node.title = t(String(node.dataset.label));
  for (const node of all("[data-language]")) node.ariaPressed = String(node.dataset.language === code);
}
