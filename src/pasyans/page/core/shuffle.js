// The twin of `core/shuffle.py`. A number means the same cards forever, so nothing here may change its result.

import { RANKS } from "./position.js";

export const FIRST_LONG_NUMBER = 32000n;
export const DECK_BY_SUIT = [..."CSHD"].flatMap((suit) => RANKS.map((rank) => rank + suit));

const WORDS = 624;

/** The cards in the order in which they are dealt. @param {string[]} deck @param {bigint} number */
export function shuffled(deck, number) {
  const cards = [...deck];
  const below = number < FIRST_LONG_NUMBER ? linearCongruential(Number(number)) : mersenneTwister(number);
  for (let index = cards.length - 1; index > 0; index--) {
    const other = below(index + 1);
    [cards[index], cards[other]] = [cards[other], cards[index]];
  }
  return cards.reverse();
}

/** @param {number} state @returns {(limit: number) => number} */
const linearCongruential = (state) => (limit) => {
  state = (Math.imul(214013, state) + 2531011) >>> 0;
  return ((state >>> 16) & 0x7fff) % limit;
};

/** MT19937, read as Python's `random()` reads it: 53 bits from two words. @param {bigint} seed @returns {(limit: number) => number} */
function mersenneTwister(seed) {
  const state = seededState(seed);
  let index = 0;
  const next = () => {
    const joined = (state[index] & 0x80000000) | (state[(index + 1) % WORDS] & 0x7fffffff);
    let word = state[(index + 397) % WORDS] ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0);
    state[index] = word;
    index = (index + 1) % WORDS;
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    return word ^ (word >>> 18);
  };
  return (limit) => Math.floor((((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53) * limit);
}

/** The reference `init_by_array`, given the seed's 32-bit words from the lowest. @param {bigint} seed */
function seededState(seed) {
  const key = [];
  for (let rest = seed; rest; rest >>= 32n) key.push(Number(rest & 0xffffffffn));
  const state = new Uint32Array(WORDS);
  const mixed = (/** @type {number} */ index, /** @type {number} */ factor) =>
    Math.imul(state[index - 1] ^ (state[index - 1] >>> 30), factor);
  state[0] = 19650218;
  for (let index = 1; index < WORDS; index++) state[index] = mixed(index, 1812433253) + index;
  for (let step = 0; step < 2 * WORDS - 1; step++) {
    const [index, place] = [1 + (step % (WORDS - 1)), step % key.length];
    if (step < WORDS) state[index] = (state[index] ^ mixed(index, 1664525)) + key[place] + place;
    else state[index] = (state[index] ^ mixed(index, 1566083941)) - index;
    if (index === WORDS - 1) state[0] = state[index];
  }
  state[0] = 0x80000000;
  return state;
}
