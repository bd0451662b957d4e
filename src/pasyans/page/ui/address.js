// The page's addresses, read and written.

import { KINDS } from "../game/rules.js";

/**
 * @typedef {{place: "start"} | {place: "nowhere"} | {place: "game", id: string}
 *   | {place: "deal", wish: import("../game/deal.js").Wish & {rules: Record<string, unknown>}}} Address
 */

// What other sites add to a link that is shared through them. Any other unknown name is an error, as in a record.
const NOT_OPTIONS = /^(lang|utm_\w+|\w*clid)$/;

let isOnDialogEntry = Boolean(history.state?.dialog);

/** @returns {Address} */
export function readAddress() {
  const [first, second, ...rest] = location.pathname.split("/").filter(Boolean);
  if (!first) return { place: "start" };
  if (first === "games" && second && !rest.length) return { place: "game", id: second };
  const game = KINDS.find((kind) => kind === first);
  if (!game || rest.length) return { place: "nowhere" };
  const options = [...new URLSearchParams(location.search)].filter(([name]) => !NOT_OPTIONS.test(name));
  const rules = Object.fromEntries(options.map(([name, value]) => [name, typed(value)]));
  return { place: "deal", wish: { game, rules, number: second && unescaped(second) } };
}

/** What cannot be decoded stays as it is, to be refused as a number. @param {string} part */
function unescaped(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** @param {string} value */
const typed = (value) => (/^(true|false|0|[1-9]\d?)$/.test(value) ? JSON.parse(value) : value);

/** @param {string} id @param {"push" | "replace"} how "push" lets the browser's Back return to what showed before */
export const showAddress = (id, how) => goTo(`/games/${id}`, how, null);

/**
 * `/` opens the last game, so the entry in the browser's history says that it held the first screen.
 * @param {"push" | "replace" | "stay"} how "stay" keeps an address that did not open
 */
export function showStartAddress(how) {
  if (how !== "stay") goTo("/", how, { start: true });
  else if (!isAtStart()) history.replaceState({ start: true }, "");
}

/** Whether Back, Forward or a reload has come to where the first screen was. */
export const isAtStart = () => Boolean(history.state?.start);

/** @param {string} path @param {"push" | "replace"} how @param {object | null} state */
function goTo(path, how, state) {
  const lang = new URLSearchParams(location.search).get("lang");
  const address = `${path}${lang ? `?${new URLSearchParams({ lang })}` : ""}`;
  const isNew = location.pathname !== path || isAtStart() !== Boolean(state);
  if (how === "push" && isNew && !history.state?.dialog) history.pushState(state, "", address);
  else history.replaceState(isNew ? state : history.state, "", address);
  isOnDialogEntry = Boolean(history.state?.dialog);
}

/** Gives Back something to close. The entry outlasts its dialog, and the next dialog or game takes it over. */
export function markDialog() {
  if (!history.state?.dialog) history.pushState({ ...history.state, dialog: true }, "");
  isOnDialogEntry = true;
}

/** To be asked once after each Back or Forward: whether it has left such an entry. */
export function leftDialogEntry() {
  const was = isOnDialogEntry;
  isOnDialogEntry = Boolean(history.state?.dialog);
  return was && !isOnDialogEntry;
}

/** @param {import("../game/rules.js").Deal} deal one with a number */
export function linkTo({ game, number, rules }) {
  const query = new URLSearchParams(Object.entries(rules).map(([name, value]) => [name, String(value)]));
  return `${location.origin}/${game}/${number}?${query}`;
}
