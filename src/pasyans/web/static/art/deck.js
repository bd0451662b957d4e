// The deck's public face: cards as SVG strings that refer to `sharedArt`. Colours come from deck.css.

import { ace, aceDefs } from "./aces.js";
import { bust, court, courtDefs } from "./courts.js";
import { glyphDefs, rankGlyph } from "./glyphs.js";
import { group, HALF_TURN } from "./pen.js";
import { pips } from "./pips.js";
import { pip, SUITS, suitDefs } from "./suits.js";

/** @typedef {"full" | "compact" | "large"} Style for a desktop, for a phone, and in large print */

/** The top and the foot of each style's index, on a card 140 tall. @type {Record<Style, [number, number]>} */
const INDEX_SPAN = { full: [4, 25], compact: [5, 40], large: [5, 49] };
const FULL_RANK = { x: 12.6, left: 4, top: 4, height: 19 };
const COMPACT_RANK = { x: 20, left: 7, top: 5.2, height: 34 };
// Q and Д have tails, which must also fit in the strip that a covered card shows.
const COMPACT_QUEEN = { ...COMPACT_RANK, top: 5, height: 31.8 };
const LARGE_RANK = { x: 22, left: 5, top: 5, height: 44 };
const LARGE_QUEEN = { ...LARGE_RANK, height: 40 };

/** The two halves of an index, which `squeezeIndex` can shrink. @param {string} left @param {string} right */
const index = (left, right) => `<g class="index">${left}</g><g class="index">${right}</g>`;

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
  return (
    picture + index(corner("rank"), topSuit("suit")) + group(HALF_TURN, corner(""), isCourt(rank) ? topSuit("") : "")
  );
}

/** @param {string} card @param {boolean} russian */
function compactFace(card, russian) {
  const [rank, suit] = card;
  const glyph = rankGlyph(rank, russian, rank === "Q" ? COMPACT_QUEEN : COMPACT_RANK, "rank");
  return (isCourt(rank) ? bust(card) : pip(suit, 50, 91, 68)) + index(glyph, pip(suit, 76.5, 22.3, 34, "suit"));
}

/** @param {string} card @param {boolean} russian */
function largeFace(card, russian) {
  const [rank, suit] = card;
  const glyph = rankGlyph(rank, russian, rank === "Q" ? LARGE_QUEEN : LARGE_RANK, "rank");
  const picture = isCourt(rank) ? group("translate(5 17) scale(.9 .88)", bust(card)) : pip(suit, 50, 96, 72);
  return picture + index(glyph, pip(suit, 75.5, 27, 42, "suit"));
}

const FACES = { full: fullFace, compact: compactFace, large: largeFace };

/**
 * The printed side of a card, on a transparent ground.
 * @param {string} card rank ("A23456789TJQK") and suit ("CDHS"), such as "TD"
 * @param {{style: Style, russian: boolean}} print `russian` gives Т В Д К for A J Q K
 * @returns {string}
 */
export function cardFace(card, { style, russian }) {
  const face = FACES[style](card, russian);
  return `<svg viewBox="0 0 100 140" aria-hidden="true" class="art-suit-${card[1]}" fill="currentColor">${face}</svg>`;
}

/**
 * Shrinks a face's index, if need be, into the strip that the next card leaves bare.
 * @param {Element} face @param {Style} style @param {number} strip in hundredths of the card's width
 */
export function squeezeIndex(face, style, strip) {
  const [top, foot] = INDEX_SPAN[style];
  const scale = Math.min(1, (0.9 * strip) / (foot - top));
  const lift = Math.min(0, (strip - scale * (foot - top)) / 2 - scale * top);
  face.querySelectorAll(".index").forEach((half, right) => {
    if (strip > foot + 1) half.removeAttribute("transform");
    else half.setAttribute("transform", `translate(${(right ? 94 : 6) * (1 - scale)} ${lift}) scale(${scale})`);
  });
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
