// The deck's public face. A card is a few plain paths in its suit's colour, from deck.css, and at most two pictures.
// The pictures are images: as elements, their hundreds of shapes would slow every frame.

import { ACE_PIPS, inlay, wreath } from "./aces.js";
import { bust, court } from "./courts.js";
import { rankGlyph } from "./glyphs.js";
import { group, placed } from "./pen.js";
import { pips } from "./pips.js";
import { pip, SUITS } from "./suits.js";

/** @typedef {"full" | "compact" | "large"} Style for a desktop, for a phone, and in large print */

/** The top and the foot of each style's index, on a card 140 tall. @type {Record<Style, [number, number]>} */
const INDEX_SPAN = { full: [4, 25], compact: [5, 40], large: [5, 49] };
const FULL_RANK = { x: 12.6, left: 4, top: 4, height: 19 };
const COMPACT_RANK = { x: 20, left: 7, top: 5.2, height: 34 };
// Q and Д have tails, which must also fit in the strip that a covered card shows.
const COMPACT_QUEEN = { ...COMPACT_RANK, top: 5, height: 31.8 };
const LARGE_RANK = { x: 22, left: 5, top: 5, height: 44 };
const LARGE_QUEEN = { ...LARGE_RANK, height: 40 };

/** @typedef {{rank: string, suit: string, middle: string, under?: string, over?: string}} Face path data, and images */

/** Kept, so that each is drawn once and stays loaded. @type {Map<string, HTMLImageElement>} */
const pictures = new Map();

/** @param {string} name @param {() => string} draw */
function picture(name, draw) {
  const image = pictures.get(name) ?? new Image();
  if (!image.src) {
    const drawing = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140">${draw()}</svg>`;
    image.src = URL.createObjectURL(new Blob([drawing], { type: "image/svg+xml" }));
    pictures.set(name, image);
  }
  return `<img src="${image.src}" alt="">`;
}

/** @param {string} rank */
const isCourt = (rank) => "JQK".includes(rank);

/** @param {string} card @param {boolean} russian @returns {Face} */
function fullFace(card, russian) {
  const [rank, suit] = card;
  const index = { rank: rankGlyph(rank, russian, FULL_RANK), suit: pip(suit, 86.4, 13.8, 18.5) };
  const small = pip(suit, 12.6, 32.6, 11.5);
  // Number cards leave the fourth corner empty: one more suit there would read as a pip.
  const corners = small + placed(index.rank + small + (isCourt(rank) ? index.suit : ""), 100, 140, -1);
  if (isCourt(rank)) return { ...index, middle: corners, under: picture(card, () => court(card)) };
  if (rank !== "A") return { ...index, middle: corners + pips(rank, suit) };
  const [under, over] = [picture(`wreath ${suit}`, () => wreath(suit)), picture(`inlay ${suit}`, () => inlay(suit))];
  return { ...index, middle: corners + pip(suit, ...ACE_PIPS[suit]), under, over };
}

/** @param {string} card @param {boolean} russian @returns {Face} */
function compactFace(card, russian) {
  const [rank, suit] = card;
  const glyph = rankGlyph(rank, russian, rank === "Q" ? COMPACT_QUEEN : COMPACT_RANK);
  const index = { rank: glyph, suit: pip(suit, 76.5, 22.3, 34) };
  if (!isCourt(rank)) return { ...index, middle: pip(suit, 50, 91, 68) };
  return { ...index, middle: "", under: picture(`compact ${card}`, () => bust(card)) };
}

/** @param {string} card @param {boolean} russian @returns {Face} */
function largeFace(card, russian) {
  const [rank, suit] = card;
  const glyph = rankGlyph(rank, russian, rank === "Q" ? LARGE_QUEEN : LARGE_RANK);
  const index = { rank: glyph, suit: pip(suit, 75.5, 27, 42) };
  if (!isCourt(rank)) return { ...index, middle: pip(suit, 50, 96, 72) };
  return {
    ...index,
    middle: "",
    under: picture(`large ${card}`, () => group("translate(5 17) scale(.9 .88)", bust(card))),
  };
}

const FACES = { full: fullFace, compact: compactFace, large: largeFace };

/** @type {Map<string, DocumentFragment>} */
const printed = new Map();

/**
 * The printed side of a card, on a transparent ground.
 * @param {string} card rank ("A23456789TJQK") and suit ("CDHS"), such as "TD"
 * @param {{style: Style, russian: boolean}} print `russian` gives Т В Д К for A J Q K
 */
export function cardFace(card, { style, russian }) {
  const key = `${card} ${style} ${russian}`;
  let face = printed.get(key);
  if (!face) {
    const { rank, suit, middle, under = "", over = "" } = FACES[style](card, russian);
    const paths = `<path d="${middle}"/><path class="rank" d="${rank}"/><path class="suit" d="${suit}"/>`;
    const template = document.createElement("template");
    template.innerHTML = `${under}<svg viewBox="0 0 100 140" aria-hidden="true" class="art-suit-${card[1]}" fill="currentColor">${paths}</svg>${over}`;
    face = template.content;
    printed.set(key, face);
  }
  return document.importNode(face, true);
}

/**
 * Shrinks a face's index, if need be, into the strip that the next card leaves bare.
 * @param {Element} face @param {Style} style @param {number} strip in hundredths of the card's width
 */
export function squeezeIndex(face, style, strip) {
  const [top, foot] = INDEX_SPAN[style];
  const scale = Math.min(1, (0.9 * strip) / (foot - top));
  const lift = Math.min(0, (strip - scale * (foot - top)) / 2 - scale * top);
  face.querySelectorAll(".rank, .suit").forEach((half, right) => {
    if (strip > foot + 1) half.removeAttribute("transform");
    else half.setAttribute("transform", `translate(${(right ? 94 : 6) * (1 - scale)} ${lift}) scale(${scale})`);
  });
}

/**
 * A suit shape in the current text colour.
 * @param {string} suit one of "CDHS"
 * @returns {string}
 */
export function suitIcon(suit) {
  return `<svg viewBox="-52 -52 104 104" aria-hidden="true"><path fill="currentColor" d="${SUITS[suit]}"/></svg>`;
}
