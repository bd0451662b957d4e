// From what a player asks for to the cards. Python is the authority, and a differential test holds this to it.

import { Refusal } from "./refusal.js";
import { CHOICES, KINDS } from "./rules.js";
import { FIRST_LONG_NUMBER, shuffled } from "./shuffle.js";
import { nearest, plain, quote, spelt } from "./spelling.js";

/**
 * @typedef {import("./rules.js").Options} Options
 * @typedef {import("./rules.js").Layout} Layout
 * @typedef {object} DealRequest what the new-deal dialog or an address asks for
 * @property {string} game
 * @property {Record<string, unknown>} [rules] as given, for `readRules`
 * @property {string} [number] as given, for `readNumber`
 * @property {string} [pick] where there is no number: "any", "winnable" or a grade
 */

const RANKS = [..."A23456789TJQK"];
const DECK_BY_SUIT = [..."CSHD"].flatMap((suit) => RANKS.map((rank) => rank + suit));
const DECK_BY_RANK = RANKS.flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
/** By how many suits are in play. @type {Record<string, Record<string, string>>} */
const SUIT_CHANGES = { 4: {}, 2: { C: "S", D: "H" }, 1: { C: "S", D: "S", H: "S" } };

// Long enough that a player never meets a deal twice, short enough to read out.
const [FIRST_RANDOM, PAST_RANDOM] = [100_000, 1_000_000_000];
const NUMBER_SIGN = /^(?:(?:deal|раскладка) ?)?(?:[#№]|n[oº°]?[.]?)? ?/;
// With this prefix, PySolFC uses the generator of the small numbers for a number of any size.
const OLD_GENERATOR = /^ms ?/;
const THOUSANDS = /^[1-9]\d{0,2}([.,'’_])\d{3}(?:\1\d{3}){0,5}$/;

/** @type {Record<string, (number: bigint, rules: Options) => Layout>} */
const LAYOUTS = {
  harp(number) {
    const stock = shuffled([...DECK_BY_SUIT, ...DECK_BY_SUIT], number);
    /** @type {string[][]} */
    const columns = Array.from({ length: 9 }, () => []);
    // The face-down rows shorten; the face-up row is whole.
    for (const first of [1, 2, 3, 4, 5, 6, 7, 8, 0]) {
      for (const column of columns.slice(first)) column.push(...stock.splice(0, 1));
    }
    return { columns, stock };
  },
  fate(number, { suits }) {
    const deck = shuffled(number < FIRST_LONG_NUMBER ? DECK_BY_RANK : DECK_BY_SUIT, number);
    const cards = deck.map(([rank, suit]) => rank + (SUIT_CHANGES[String(suits)][suit] ?? suit));
    const columns = Array.from({ length: 7 }, (_, first) => [cards[first], cards[first + 7], cards[first + 14]]);
    return { columns, stock: cards.slice(21) };
  },
};

/** @param {string} game @param {Options} rules from `readRules` @param {string} number from `readNumber` @returns {import("./rules.js").Deal} */
export const dealOf = (game, rules, number) => ({ game, rules, number, layout: LAYOUTS[game](BigInt(number), rules) });

export const randomNumber = () => String(FIRST_RANDOM + Math.floor(Math.random() * (PAST_RANDOM - FIRST_RANDOM)));

/** Such as "617" for "№ 0617". @param {string} text */
export function readNumber(text) {
  let digits = plain(text).replace(NUMBER_SIGN, "");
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
    const option = plain(written).replace(/[- ]/g, "_");
    if (given.has(option)) throw refusal("bad_rules", "repeated_key", { value: quote(option) });
    given.set(option, value);
  }
  for (const option of given.keys()) if (!Object.hasOwn(CHOICES[game], option)) throw unknownOption(game, option);
  const rules = Object.entries(CHOICES[game]).map(([option, choices]) => {
    const value = given.has(option) ? given.get(option) : choices[0];
    const meant = choices.find((choice) => spelt(choice) === spelt(value));
    if (meant !== undefined) return [option, meant];
    throw refusal("bad_rules", "option_value", { option, value: quote(value), known: choices.map(quote).join(", ") });
  });
  return Object.fromEntries(rules);
}

/** @param {string} game @param {Record<string, unknown>} rules */
export const isStandard = (game, rules) =>
  Object.entries(rules).every(([option, value]) => CHOICES[game][option]?.[0] === value);

/** Such as "harp-king-3". @param {string} game @param {Options} rules */
export const variantOf = (game, rules) =>
  [game, ...Object.keys(CHOICES[game]).map((option) => rules[option])].join("-");

/** @param {string} game @param {string} option */
function unknownOption(game, option) {
  const owner = KINDS.find((other) => Object.hasOwn(CHOICES[other], option));
  if (owner) return refusal("bad_rules", "option_of_another_game", { option, owner, game });
  const names = Object.keys(CHOICES[game]);
  const guess = nearest(option, names);
  const details = { value: quote(option), known: names.join(", "), ...(guess && { nearest: quote(guess) }) };
  return refusal("bad_rules", "unknown_option", details);
}

/** @param {string} reason @param {string} cause @param {Record<string, string>} details */
const refusal = (reason, cause, details) => new Refusal({ reason, cause, details });
