// From what a player asks for to the cards. Python is the authority, and a differential test holds this to it.

import { Refusal } from "./refusal.js";
import { gameNamed, gameNames } from "./registry.js";
import { FIRST_LONG_NUMBER } from "./shuffle.js";
import { foldValue, nearest, normalize, quote } from "./spelling.js";

/** @import { Deal, Options } from "./position.js" */

/**
 * @typedef {object} DealRequest what the new-deal dialog or an address asks for
 * @property {string} game
 * @property {Record<string, unknown>} [rules] as given, for `readRules`
 * @property {string} [number] as given, for `readNumber`
 */

// Long enough that a player never meets a deal twice, short enough to read out.
const [FIRST_RANDOM, PAST_RANDOM] = [100_000, 1_000_000_000];
const NUMBER_SIGN = /^(?:(?:deal|раскладка) ?)?(?:[#№]|n[oº°]?[.]?)? ?/;
// With this prefix, PySolFC uses the generator of the small numbers for a number of any size.
const OLD_GENERATOR = /^ms ?/;
const THOUSANDS = /^[1-9]\d{0,2}([.,'’_])\d{3}(?:\1\d{3}){0,5}$/;

/** @param {string} game @param {Options} rules from `readRules` @param {string} number from `readNumber` @returns {Deal} */
export const dealOf = (game, rules, number) => ({
  game,
  rules,
  number,
  layout: gameNamed(game).layOut(BigInt(number), rules),
});

export const randomNumber = () => String(FIRST_RANDOM + Math.floor(Math.random() * (PAST_RANDOM - FIRST_RANDOM)));

/** Such as "617" for "№ 0617". @param {string} text */
export function readNumber(text) {
  let digits = normalize(text).replace(NUMBER_SIGN, "");
  const hasPrefix = OLD_GENERATOR.test(digits);
  digits = digits.replace(OLD_GENERATOR, "");
  const mark = THOUSANDS.exec(digits)?.[1];
  if (mark) {
    const groups = digits.split(mark);
    digits = groups.join("");
    const couldBeFraction = ".,".includes(mark) && groups.length === 2;
    if (couldBeFraction) throw refusal("bad_number", "ambiguous_number", { value: quote(text), number: digits });
  }
  digits = digits.replaceAll(" ", "");
  const number = /^\d{1,40}$/.test(digits) && /^0*([1-9]\d{0,19})$/.exec(digits)?.[1];
  if (!number) throw refusal("bad_number", "bad_number", { value: quote(text) });
  if (hasPrefix && BigInt(number) >= FIRST_LONG_NUMBER)
    throw refusal("bad_number", "other_shuffle", { value: quote(text), number });
  return number;
}

/** With every option spelt out, the usual value where none is given. @param {string} game @param {Record<string, unknown>} [options] @returns {Options} */
export function readRules(game, options = {}) {
  const given = new Map();
  for (const [written, value] of Object.entries(options)) {
    const option = normalize(written).replace(/[- ]/g, "_");
    if (given.has(option)) throw refusal("bad_rules", "repeated_key", { value: quote(option) });
    given.set(option, value);
  }
  for (const option of given.keys())
    if (!Object.hasOwn(gameNamed(game).options, option)) throw unknownOption(game, option);
  const rules = Object.entries(gameNamed(game).options).map(([option, choices]) => {
    const value = given.has(option) ? given.get(option) : choices[0];
    const meant = choices.find((choice) => foldValue(choice) === foldValue(value));
    if (meant !== undefined) return [option, meant];
    throw refusal("bad_rules", "option_value", { option, value: quote(value), known: choices.map(quote).join(", ") });
  });
  return Object.fromEntries(rules);
}

/** @param {string} game @param {Record<string, unknown>} rules */
export const isStandard = (game, rules) =>
  Object.entries(rules).every(([option, value]) => gameNamed(game).options[option]?.[0] === value);

/** The name of the game and the value of each option, joined by hyphens. @param {string} game @param {Options} rules */
export const variantOf = (game, rules) =>
  [game, ...Object.keys(gameNamed(game).options).map((option) => rules[option])].join("-");

/** @param {string} game @param {string} option */
function unknownOption(game, option) {
  const owner = gameNames().find((other) => Object.hasOwn(gameNamed(other).options, option));
  if (owner) return refusal("bad_rules", "option_of_another_game", { option, owner, game });
  const names = Object.keys(gameNamed(game).options);
  const guess = nearest(option, names);
  const details = { value: quote(option), known: names.join(", "), ...(guess && { nearest: quote(guess) }) };
  return refusal("bad_rules", "unknown_option", details);
}

/** @param {string} reason @param {string} cause @param {Record<string, string>} details */
const refusal = (reason, cause, details) => new Refusal({ reason, cause, details });
