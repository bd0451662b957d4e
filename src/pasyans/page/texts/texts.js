// The player's language, and the texts in it.

import { all, aria, setText, withData } from "../browser/dom.js";
import { RELEASE, ROOT } from "../browser/release.js";
import { dropLanguageFromAddress, languageInAddress } from "../links/address.js";
import { MODE } from "../sync/api.js";
import { changeSetting, settings } from "../sync/settings.js";

/** @typedef {Record<string, string | Record<string, string>>} Catalogue a text with a count has a form for each plural */

export const LANGUAGES = { ru: "Русский", en: "English" };

/** @type {Record<string, Catalogue>} */
const catalogues = {};
let current = "en";
let plurals = new Intl.PluralRules(current);

export const language = () => current;

/** With the browser's country, since "en" alone would give everyone American dates and hours. */
export const locale = () => navigator.languages.find((tag) => new RegExp(`^${current}-[A-Z]{2}$`).test(tag)) ?? current;

/** The address comes first, then the player's setting, then the browser's. @param {string[]} among */
function preferredLanguage(among) {
  const wishes = [
    languageInAddress(),
    settings.language,
    ...navigator.languages.map((tag) => tag.split("-")[0].toLowerCase()),
    current,
  ];
  return wishes.map(String).find((wish) => among.includes(wish)) ?? among[0];
}

/** Whether the player's language has yet to be loaded. Only that one is. */
export const lacksTexts = () => !catalogues[preferredLanguage(Object.keys(LANGUAGES))];

/** @param {string} [code] */
export async function loadTexts(code = preferredLanguage(Object.keys(LANGUAGES))) {
  catalogues[code] ??= await (await fetch(`${RELEASE}texts/${code}.json`)).json();
}

/** They are a third of all texts, so the table does not wait for them. */
export async function loadGuideTexts() {
  const code = current;
  if (!catalogues[code]["guide.contents"])
    Object.assign(catalogues[code], await (await fetch(`${RELEASE}texts/${code}-guide.json`)).json());
}

/** Those that can be had. */
export async function everyCatalogue() {
  await Promise.allSettled(Object.keys(LANGUAGES).map((code) => loadTexts(code)));
  return Object.values(catalogues);
}

/** @param {string} code */
export function chooseLanguage(code) {
  dropLanguageFromAddress();
  changeSetting("language", code);
}

/**
 * `count` picks the plural form. With `game`, that game's own text comes before the shared one.
 * @param {string} key @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const entry = catalogues[current][`game.${values.game}.${key}`] ?? catalogues[current][key];
  if (entry === undefined) console.error(`No text for ${key}`);
  const text = typeof entry === "object" ? entry[plurals.select(Number(values.count))] : (entry ?? key);
  return text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** Gives it a text that follows a change of language. @template {HTMLElement} Node @param {Node} node @param {string} key */
export function withText(node, key) {
  setText(node, t(key));
  return withData(node, { text: key });
}

/** The server's refusal, in the player's language. @param {import("../core/refusal.js").Problem} problem */
export function errorMessage({ cause, details = {}, move }) {
  const key =
    MODE === "serve" && `error.${cause}.hosted` in catalogues[current] ? `error.${cause}.hosted` : `error.${cause}`;
  const message = t(key, details) + ("nearest" in details ? ` ${t("error.nearest", details)}` : "");
  return move ? t("error.at_move", { move, message }) : message;
}

export function applyLanguage() {
  current = preferredLanguage(Object.keys(catalogues));
  plurals = new Intl.PluralRules(current);
  document.documentElement.lang = current;
  document.querySelector("link[rel=manifest]")?.setAttribute("href", `${ROOT}manifests/${current}.webmanifest`);
  document.querySelector("meta[name=apple-mobile-web-app-title]")?.setAttribute("content", t("app.name"));
  for (const node of all("[data-text]")) node.textContent = t(String(node.dataset.text));
  for (const node of all("[data-name]")) aria(node, { label: t(String(node.dataset.name)) });
  for (const node of all("[data-tip]")) node.title = t(String(node.dataset.tip));
}

/** With its thousands set apart. @param {number} count */
export const formatCount = (count) => count.toLocaleString(current);

/** As "7:05", or "1:07:05". @param {number} milliseconds */
export function clockTime(milliseconds) {
  const total = Math.floor(milliseconds / 1000);
  const [hours, minutes, seconds] = [Math.floor(total / 3600), Math.floor(total / 60) % 60, total % 60];
  const two = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds)}`;
}

/** The moves of a win, and its time if it took any. @param {number} count @param {number} milliseconds */
export function describeScore(count, milliseconds) {
  const moves = t("count.moves", { count });
  return milliseconds >= 1000 ? t("ending.won.detail", { moves, time: clockTime(milliseconds) }) : moves;
}

/** Such as "groups from a king, one redeal". @param {string} game @param {import("../core/position.js").Options} rules */
export const describeRules = (game, rules) =>
  Object.entries(rules)
    .map(([name, value]) => t(`option.${name}.${value}.short`, { game }))
    .join(", ");

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
