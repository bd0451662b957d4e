// The player's settings. A change applies at once, and waits in the browser until a server has it: on a site, for good.

import { readStored, writeStored } from "../browser/local-storage.js";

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

/**
 * `figures_from` is the order from which games count in the statistics.
 * @typedef {{[Name in keyof typeof SETTINGS]: (typeof SETTINGS)[Name][number]} & {figures_from: number}} Settings
 */

const UNSENT = "settings.1";
const LAST_KNOWN = "chosen.1";
const CHOICES = /** @type {Record<string, unknown[]>} */ (SETTINGS);
const USUAL = {
  ...Object.fromEntries(Object.entries(CHOICES).map(([name, [usual]]) => [name, usual])),
  figures_from: 0,
};

/** @type {(() => void)[]} */
const listeners = [];

/** The first release kept the language in the browser alone. */
export const unsentSettings = () => known({ language: readStored("language"), ...Object(readStored(UNSENT)) });

export const settings = /** @type {Settings} */ ({
  ...USUAL,
  ...known(Object(readStored(LAST_KNOWN))),
  ...unsentSettings(),
});

/** @param {() => void} listener */
export const onSettingsChange = (listener) => listeners.push(listener);

/** @param {string} name @param {unknown} value */
export function changeSetting(name, value) {
  writeStored(UNSENT, { ...unsentSettings(), ...known({ [name]: value }) });
  apply({ ...settings, ...unsentSettings() }, { always: true });
}

/** @param {Record<string, unknown>} sent @param {object} all as the server has them now */
export function receiveSettings(sent, all) {
  const left = Object.entries(unsentSettings()).filter(([name, value]) => sent[name] !== value);
  writeStored("language", null);
  writeStored(UNSENT, left.length ? Object.fromEntries(left) : null);
  apply({ ...USUAL, ...known(all), ...unsentSettings() });
}

/**
 * Unsent settings wait with their player's games. The theme and the like stay until the server gives the next player's.
 * @param {string | null} from a profile that has been left @param {string} to @param {boolean} isDeleted
 */
export function handOverSettings(from, to, isDeleted) {
  const unsent = unsentSettings();
  if (from && !isDeleted && Object.keys(unsent).length) writeStored(`${UNSENT}.${from}`, unsent);
  writeStored(UNSENT, { ...(from ? {} : unsent), ...Object(readStored(`${UNSENT}.${to}`)) });
  writeStored(`${UNSENT}.${to}`, null);
  receiveSettings({}, isDeleted ? {} : { ...settings, ...(from && { figures_from: 0 }) });
}

/** @param {string} name @param {unknown} value */
export function isSetting(name, value) {
  if (name === "figures_from") return Number.isSafeInteger(value);
  return Object.hasOwn(CHOICES, name) && CHOICES[name].includes(value);
}

/** @param {object} values @returns {Partial<Settings>} */
function known(values) {
  return Object.fromEntries(Object.entries(values).filter(([name, value]) => isSetting(name, value)));
}

/** @param {Partial<Settings>} values */
function apply(values, { always = false } = {}) {
  const before = JSON.stringify(settings);
  writeStored(LAST_KNOWN, Object.assign(settings, values));
  if (always || JSON.stringify(settings) !== before) for (const listener of listeners) listener();
}
