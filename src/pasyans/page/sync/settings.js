// The player's settings. A change applies at once, and waits in the browser until the server has it.

import { call, mayPass, problemOf, soon } from "./api.js";
import { Retry } from "./retry.js";
import { isForgotten, recall, remember } from "./storage.js";

/** Each with its default value first. */
export const SETTINGS = {
  language: ["auto", "ru", "en"],
  theme: ["auto", "light", "dark"],
  felt: ["green", "blue", "wine", "slate"],
  large_print: [false, true],
  four_colours: [false, true],
  indices: ["auto", "latin", "russian"],
  speed: ["normal", "slow", "fast", "off"],
  left_handed: [false, true],
  sounds: [false, true],
  timer: [true, false],
  select_first: [false, true],
  auto_home: [false, true],
  light_fits: [false, true],
  live_verdict: [false, true],
};

/** @typedef {{[Name in keyof typeof SETTINGS]: (typeof SETTINGS)[Name][number]}} Settings */

const UNSENT = "settings.1";
const LAST_KNOWN = "chosen.1";
const USUAL = Object.fromEntries(Object.entries(SETTINGS).map(([name, [usual]]) => [name, usual]));

/** @type {(() => void)[]} */
const listeners = [];
// The first release kept the language in the browser alone.
let unsent = known({ language: recall("language"), ...Object(recall(UNSENT)) });
let sending = false;
let changes = 0;
const [resend, reread] = [new Retry(), new Retry()];

export const settings = /** @type {Settings} */ ({ ...USUAL, ...known(Object(recall(LAST_KNOWN))), ...unsent });

/** @param {() => void} listener */
export const onSettingsChange = (listener) => listeners.push(listener);

/** As the page opens. It waits long for the server only if it has never heard from it. */
export const firstSettings = () => (recall(LAST_KNOWN) ? soon(loadSettings()).catch(problemOf) : loadSettings());

/** Picks up what another tab or device has set. With the server away, what is known stands. */
export async function loadSettings() {
  if (reread.barred) return;
  const before = changes;
  try {
    const stored = await call("GET", "/page/settings");
    reread.succeeded();
    if (before === changes) apply({ ...USUAL, ...known(stored), ...unsent });
  } catch (error) {
    reread.after(problemOf(error), loadSettings);
  }
  send();
}

/** @param {string} name @param {unknown} value */
export function changeSetting(name, value) {
  changes++;
  unsent = { ...unsent, ...known({ [name]: value }) };
  remember(UNSENT, unsent);
  apply(unsent);
  send();
}

/** @param {object} values @returns {Partial<Settings>} */
function known(values) {
  const choices = /** @type {Record<string, unknown[]>} */ (SETTINGS);
  return Object.fromEntries(Object.entries(values).filter(([name, value]) => choices[name]?.includes(value)));
}

/** @param {Partial<Settings>} values */
function apply(values) {
  const before = JSON.stringify(settings);
  if (JSON.stringify(Object.assign(settings, values)) !== before) for (const listener of listeners) listener();
  remember(LAST_KNOWN, settings);
}

async function send() {
  if (sending || resend.barred) return;
  sending = true;
  try {
    while (Object.keys(unsent).length && !isForgotten()) {
      const sent = unsent;
      await call("PATCH", "/page/settings", sent);
      if (unsent !== sent) continue;
      changes++;
      unsent = {};
      for (const key of [UNSENT, "language"]) remember(key, null);
    }
    resend.succeeded();
  } catch (error) {
    if (mayPass(problemOf(error))) resend.after(problemOf(error), send);
  }
  sending = false;
}
