// Finds the deal in what was pasted into the number box: a link of any host, or the words of `messages.js`.

import { Refusal } from "../core/refusal.js";
import { gameNamed, gameNames } from "../core/registry.js";
import { normalize } from "../core/spelling.js";
import { readLink } from "./parse.js";

/** @import { DealAddress } from "./parse.js" */

/** @typedef {Record<string, unknown>} Catalogue */

const TO_ITS_END = `[^ )\\]>"»”]*`;
const ANY_LINK = /:\/\/|\/games\/|#games\//;
const NUMBER = "(\\d+(?:[ .,'’_]\\d+)*)";

/**
 * Null if the text is neither, and may be a number.
 * @param {string} pasted @param {() => Promise<Catalogue[]>} catalogues of every language, as a friend may write in another
 * @returns {Promise<DealAddress | null>}
 */
export async function readPasted(pasted, catalogues) {
  const text = normalize(pasted);
  const deal = `(?:${gameNames().join("|")})(?:/|%2f)`;
  // A fragment comes first, as a site's folder may be named like a game.
  const forms = [`(?:#|%23)/?(${deal}${TO_ITS_END})`, `(?:^|\\W|%2f)(${deal}\\d${TO_ITS_END})`];
  const link = forms.map((form) => text.match(form)?.[1]).find(Boolean);
  const address = link ? readLink(link) : null;
  if (address?.kind === "deal" && address.dealRequest.number) return address;
  for (const catalogue of /\p{L}{4}/u.test(text) ? await catalogues() : []) {
    const found = readWords(text, (key) => normalize(String(catalogue[key])));
    if (found) return found;
  }
  if (link || ANY_LINK.test(text)) throw new Refusal({ reason: "bad_number", cause: "link_without_deal" });
  return null;
}

/** @param {string} text @param {(key: string) => string} textOf @returns {DealAddress | null} */
function readWords(text, textOf) {
  const game = gameNames().find((gameName) => text.includes(textOf(`game.${gameName}`)));
  if (!game) return null;
  // An option may be a count, before or after its noun. That digit is no part of the number.
  const counts = Object.keys(gameNamed(game).options).flatMap((option) => {
    const stem =
      gameNamed(game).options[option].includes(2) &&
      textOf(`game.${game}.option.${option}.2.short`).split(" ")[1].slice(0, -1);
    const found = stem && new RegExp(`\\b(\\d)[ -]?${stem}|${stem}\\p{L}*[:=]? ?(\\d)\\b`, "u").exec(text);
    return found ? [{ option, value: Number(found[1] ?? found[2]), written: found[0] }] : [];
  });
  const rest = counts.reduce((left, { written }) => left.replace(written, ""), text);
  /** @param {string} word */
  const numberAfter = (word) =>
    new RegExp(`(?:^|\\P{L})${word}[ ,:·»"]*(?:[#№] ?|no\\. ?)?${NUMBER}`, "u").exec(rest)?.[1];
  const number = numberAfter(textOf("deal.numbered").split(" ")[0]) ?? numberAfter(textOf(`game.${game}`));
  if (!number) return null;
  const named = Object.entries(gameNamed(game).options).flatMap(([option, values]) =>
    values
      .filter((value) => text.includes(textOf(`game.${game}.option.${option}.${value}.short`)))
      .map((value) => [option, value]),
  );
  // Our own messages name every option, so this one was cut or changed.
  if (text.includes(textOf("share.rules")) && named.length !== Object.keys(gameNamed(game).options).length)
    throw new Refusal({ reason: "bad_number", cause: "rules_unreadable" });
  const moves = text.split(textOf("share.moves"))[1]?.split(".")[0];
  const rules = Object.fromEntries([...named, ...counts.map(({ option, value }) => [option, value])]);
  return { kind: "deal", dealRequest: { game, number, rules }, moves };
}
