// What a link names, in path or fragment form, whatever a sentence or another site has stuck to it.

import { dealOf, readNumber, readRules } from "../core/deal.js";
import { gameNamed, gameNames } from "../core/registry.js";
import { replay } from "../core/replay.js";
import { opening } from "../core/rules.js";
import { foldValue, nearest, normalize } from "../core/spelling.js";

/**
 * @typedef {object} DealAddress
 * @property {"deal"} kind
 * @property {import("../core/deal.js").DealRequest & {rules: Record<string, unknown>}} dealRequest
 * @property {string} [moves] as given, for `readMoves`
 * @property {string} [id] of the game that it stands for in the browser that wrote it
 * @typedef {{kind: "start"} | {kind: "nowhere"} | {kind: "game", id: string} | DealAddress} Address
 */

// Other sites' additions that could pass for a misspelt option, by their name or by a value such as 1.
const TRACKERS = /^(\w|si|igsh|mode|amp|ref|from|source|share|app_absent|(utm|is|fb|vk)_\w+|_\w+|\w*id)$/;
const HAS_WORD = /[\p{L}\p{N}]/u;

/** @param {string} text a path or a fragment, with its query @returns {Address} */
export function readLink(text) {
  const [path, ...query] = unescaped(text)
    .replace(/^[/#!]+/, "")
    .split(/&amp;|[?&]/);
  const [first, second, ...rest] = path
    .split("/")
    .filter((part) => HAS_WORD.test(part))
    .map(withoutTrailingText);
  if (!first) return { kind: "start" };
  if (first === "games" && second && !rest.length) return { kind: "game", id: second };
  const game = gameNames().find((gameName) => gameName === first.toLowerCase());
  if (!game || rest.length) return { kind: "nowhere" };
  const { moves, game: id, ...others } = Object.fromEntries(query.map(nameAndValue));
  const options = Object.entries(others).filter(([name, value]) => isMeantAsOption(name, value));
  const rules = Object.fromEntries(options.map(([name, value]) => [name, typed(value)]));
  return { kind: "deal", dealRequest: { game, rules, number: second }, moves, id };
}

/** @param {import("../core/deal.js").DealRequest} dealRequest one with a number */
export const readDeal = ({ game, rules, number = "" }) => dealOf(game, readRules(game, rules), readNumber(number));

/** @param {string} text @returns {string[]} */
export const splitMoves = (text) => normalize(text).match(/[^ ,;]+/g) ?? [];

/** Refuses the first that is unreadable or illegal. @param {import("../core/position.js").Deal} deal @param {string} text */
export function readMoves(deal, text) {
  const moves = splitMoves(text);
  replay(opening(deal), moves);
  return moves;
}

/**
 * With only the options that are not the usual ones. It ends in a letter or a digit, so no messenger cuts it short.
 * @param {import("../core/position.js").Deal} deal one with a number @param {{moves?: string[], id?: string}} [extras]
 */
export function fragmentOf({ game, number, rules }, { moves = [], id } = {}) {
  const changed = Object.entries(rules).filter(([name, value]) => value !== gameNamed(game).options[name][0]);
  const query = changed.map(([name, value]) => `${name}=${value}`);
  if (moves.length) query.push(`moves=${moves.join(",")}`);
  if (id) query.push(`game=${id}`);
  return `#${game}/${number}${query.length ? `?${query.join("&")}` : ""}`;
}

/** What cannot be decoded stays as it is, to be refused by name. @param {string} text */
function unescaped(text) {
  return text.replace(/(%[\da-f]{2})+/gi, (codes) => {
    try {
      return decodeURIComponent(codes);
    } catch {
      return codes;
    }
  });
}

/** @param {string} part */
const withoutEndMarks = (part) => (HAS_WORD.test(part.charAt(0)) ? part.replace(/[^\p{L}\p{N}]+$/u, "") : part);

/** Also without the next sentence, if no space came before it. @param {string} part */
const withoutTrailingText = (part) => withoutEndMarks(part.replace(/([a-z\d])[.,;:!)\]}"'»”’…#](?! ?\d)[^=]*$/i, "$1"));

/** @param {string} pair @returns {[string, string]} */
function nameAndValue(pair) {
  const [written, ...rest] = pair.replaceAll("+", " ").split("=");
  const [name, value] = [normalize(written), rest.join("=")];
  // Words after the moves could be more moves.
  return [name, name === "moves" ? withoutEndMarks(value) : withoutTrailingText(value)];
}

/** To drop a mistyped option would deal other cards, so it goes on to be refused. @param {string} name @param {string} value */
function isMeantAsOption(name, value) {
  if (TRACKERS.test(name)) return false;
  const options = gameNames().flatMap((game) => Object.entries(gameNamed(game).options));
  const isKnownValue = options.some(([, values]) => values.map(foldValue).includes(foldValue(value)));
  return isKnownValue || Boolean(nearest(name, [...options.map(([option]) => option), "moves"]));
}

/** @param {string} value */
const typed = (value) => (/^(true|false|0|[1-9]\d?)$/.test(value) ? JSON.parse(value) : value);
