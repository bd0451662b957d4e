// The deck's public face: cards as SVG strings that refer to `sharedArt`. Colours come from deck.css.

import { ace, aceDefs } from "./aces.js";
import { bust, court, courtDefs } from "./courts.js";
import { glyphDefs, rankGlyph } from "./glyphs.js";
import { group, HALF_TURN } from "./pen.js";
import { pips } from "./pips.js";
import { pip, SUITS, suitDefs } from "./suits.js";

const FULL_RANK = { x: 12.6, left: 4, top: 4, height: 19 };
const COMPACT_RANK = { x: 20, left: 7, top: 5.2, height: 34 };
// Q and Д have tails, which must also fit in the strip that a covered card shows.
const COMPACT_QUEEN = { ...COMPACT_RANK, top: 5, height: 31.8 };

/** @param {string} rank */
const isCourt = (rank) => "JQK".includes(rank);

/** @param {string} card @param {boolean} russian */
function fullFace(card, russian) {
  const [rank, suit] = card;
  const picture = isCourt(rank) ? court(card) : rank === "A" ? ace(suit) : pips(rank, suit);
  /** @param {string} className */
  const corner = (className) => rankGlyph(rank, russian, FULL_RANK, className) + pip(suit, 12.6, 32.6, 11.5);
  /** @param {string} className */
  const topSuit = (className) => pip(suit, 86.4, 13.8, 18.5, className);
  // Number cards leave the fourth corner empty: one more suit there would read as a pip.
  return picture + corner("rank") + topSuit("suit") + group(HALF_TURN, corner(""), isCourt(rank) ? topSuit("") : "");
}

/** @param {string} card @param {boolean} russian */
function compactFace(card, russian) {
  const [rank, suit] = card;
  return (
    (isCourt(rank) ? bust(card) : pip(suit, 50, 91, 68)) +
    rankGlyph(rank, russian, rank === "Q" ? COMPACT_QUEEN : COMPACT_RANK, "rank") +
    pip(suit, 76.5, 22.3, 34, "suit")
  );
}

/**
 * The printed side of a card, on a transparent ground.
 * @param {string} card rank ("A23456789TJQK") and suit ("CDHS"), such as "TD"
 * @param {{compact?: boolean, russian?: boolean}} [options] the phone face; Т В Д К for A J Q K
 * @returns {string}
 */
export function cardFace(card, { compact = false, russian = false } = {}) {
  const face = (compact ? compactFace : fullFace)(card, russian);
  return `<svg viewBox="0 0 100 140" aria-hidden="true" class="art-suit-${card[1]}" fill="currentColor">${face}</svg>`;
}

/**
 * A suit shape in the current text colour. It does not need `sharedArt`.
 * @param {string} suit one of "CDHS"
 * @returns {string}
 */
export function suitIcon(suit) {
  return `<svg viewBox="-52 -52 104 104" aria-hidden="true"><path fill="currentColor" d="${SUITS[suit]}"/></svg>`;
}

/** Insert once per page. Do not hide it with `display: none`, which turns off its patterns and clips. */
export const sharedArt = `<svg class="art-shared" width="0" height="0" aria-hidden="true"><defs>${glyphDefs}${suitDefs}${aceDefs}${courtDefs}</defs></svg>`;
