// A few deals of each game, fetched ahead for when the server is out of reach. The page cannot shuffle by itself.

import { CHOICES } from "../game/rules.js";
import { call } from "../sync/api.js";
import { recall, remember } from "../sync/storage.js";
import { inTurn } from "../sync/turns.js";
import { pickFor } from "./picks.js";

/**
 * @typedef {import("../game/rules.js").Deal} Deal
 * @typedef {import("../sync/shelf.js").Wish} Wish
 * @typedef {{pick: string, deals: Deal[]}} Spares all under the same rules
 */

const IN_HAND = 5;

/** @param {string} game */
export const sparesOf = (game) => /** @type {Spares} */ (recall(`spares.1.${game}`) ?? { pick: "any", deals: [] });

/** @param {string} game @param {Spares} spares */
const keep = (game, spares) => remember(`spares.1.${game}`, spares);

/** Whether a deal has the rules asked for; those not named are the usual ones. @param {Deal} deal @param {Wish} wish */
export function hasRules(deal, { game, rules }) {
  const asked = {
    ...Object.fromEntries(Object.entries(CHOICES[deal.game]).map(([name, [usual]]) => [name, usual])),
    ...rules,
  };
  return deal.game === game && Object.entries(asked).every(([name, value]) => deal.rules[name] === value);
}

/** A graded deal is a winnable one too, and anything will do for "any". @param {Wish} wish */
export function sparesFor(wish) {
  const { pick, deals } = sparesOf(wish.game);
  const wanted = pickFor(wish);
  const suits = wanted === pick || wanted === "any" || (wanted === "winnable" && pick !== "any");
  return suits && !wish.number ? deals.filter((deal) => hasRules(deal, wish)) : [];
}

/** @param {Wish} wish @returns {Promise<Deal | undefined>} */
export const takeSpare = (wish) =>
  inTurn("spares", () => {
    const [deal, ...deals] = sparesFor(wish);
    if (deal) keep(wish.game, { ...sparesOf(wish.game), deals });
    return deal;
  });

/** Fills the hand, and changes it if the player's rules or pick have changed. Fails as `call` does. @param {Wish} wish */
export async function topUp(wish) {
  const { game, rules = {} } = wish;
  const pick = pickFor(wish);
  const held = () => (sparesOf(game).pick === pick ? sparesFor(wish) : []);
  if (held().length >= IN_HAND) return;
  const query = new URLSearchParams({ rules: JSON.stringify(rules), pick });
  const fetched = /** @type {Deal[]} */ (await call("GET", `/page/spares/${game}?${query}`));
  await inTurn("spares", () => {
    const byNumber = new Map([...held(), ...fetched].map((deal) => [deal.number, deal]));
    keep(game, { pick, deals: [...byNumber.values()].slice(0, IN_HAND) });
  });
}
