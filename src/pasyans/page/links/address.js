// The page's addresses, read and written.

import { MODE } from "../sync/api.js";
import { fragmentOf, readLink } from "./parse.js";

/** @import { GameSession } from "../history/session.js" */

/** A file server knows only the page's own path, so there every address is a fragment. */
export const HOME = MODE === "site" ? location.pathname : "/";
const LANGUAGE = /([?&])lang=([a-z]*)/i;

let isOnDialogEntry = Boolean(history.state?.dialog);

/** A fragment that names nothing gives way to a path that does. */
export function readAddress() {
  const fragment = readLink(location.hash);
  const isNamed = fragment.kind === "deal" || fragment.kind === "game";
  return isNamed || location.pathname === HOME ? fragment : readLink(location.pathname + location.search);
}

/** Without the query. */
export const currentAddress = () => location.pathname + location.hash;

/** On a site it names the deal too, so a copy from the address bar is of use to a friend. @param {GameSession} session */
export function addressOf({ id, game: { deal } }) {
  if (MODE !== "site") return `/games/${id}`;
  return HOME + (deal.number ? fragmentOf(deal, { id }) : `#games/${id}`);
}

/** @param {GameSession} session @param {"push" | "replace"} how "push" lets the browser's Back return to what showed before */
export const showAddress = (session, how) => goTo(addressOf(session), how, null);

export const languageInAddress = () => LANGUAGE.exec(location.href)?.[2];

export function dropLanguageFromAddress() {
  history.replaceState(history.state, "", location.href.replace(LANGUAGE, "$1").replace(/\?(?=#|$)/, ""));
}

/**
 * The page's own address opens the last game, so the entry in the browser's history says that it held the first screen.
 * @param {"push" | "replace" | "stay"} how "stay" keeps an address that did not open
 */
export function showStartAddress(how) {
  if (how !== "stay") goTo(HOME, how, { start: true });
  else if (!isAtStart()) history.replaceState({ start: true }, "");
}

/** Whether Back, Forward or a reload has come to where the first screen was. */
export const isAtStart = () => Boolean(history.state?.start);

/** @param {string} place @param {"push" | "replace"} how @param {object | null} state */
function goTo(place, how, state) {
  const address = new URL(location.origin + place);
  const lang = languageInAddress();
  address.search = lang ? `lang=${lang}` : "";
  const isNew = currentAddress() !== place || isAtStart() !== Boolean(state);
  if (how === "push" && isNew && !history.state?.dialog) history.pushState(state, "", address);
  else history.replaceState(isNew ? state : history.state, "", address);
  isOnDialogEntry = Boolean(history.state?.dialog);
}

/** Gives Back something to close. The entry outlasts its dialog, and the next dialog or game takes it over. */
export function pushDialogEntry() {
  if (!history.state?.dialog) history.pushState({ ...history.state, dialog: true }, "");
  isOnDialogEntry = true;
}

/** To be asked once after each Back or Forward: whether it has left such an entry. */
export function leftDialogEntry() {
  const was = isOnDialogEntry;
  isOnDialogEntry = Boolean(history.state?.dialog);
  return was && !isOnDialogEntry;
}
