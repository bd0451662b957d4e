// The deck's public face. A card is a few plain paths in its suit's colour, from deck.css, and at most two pictures.
// The pictures are images: as elements, their hundreds of shapes would slow every frame.

import { ACE_PIPS, inlay, wreath } from "./aces.js";
import { bust, court } from "./courts.js";
import { rankGlyph } from "./glyphs.js";
import { placed } from "./pen.js";
import { pips } from "./pips.js";
import { pip, SUITS } from "./suits.js";

/**
 * @typedef {"full" | "compact" | "large"} Style for a desktop, for a phone, and in large print
 * @typedef {{style: Style, russian: boolean, ratio: number}} Print `russian` gives Т В Д К for A J Q K. `ratio` is of
 *   height to width: a full face has 1.4, and the others may be taller
 */

const FULL_RANK = { x: 12.6, left: 4, top: 4, height: 19 };
const INDEX_TOP = 5;
const LARGEST_RANK = 44;

/** On a card 100 wide. A taller card has room for a larger one. @param {Print} print */
const rankHeight = ({ style, ratio }) => (style === "large" ? LARGEST_RANK : 34 + 18 * (ratio - 1.4));

/** @typedef {{rank: string, suit: string, middle: string, under?: string, over?: string}} Face path data, and images */

/** Kept, so that each is drawn once and stays loaded. @type {Map<string, HTMLImageElement>} */
const pictures = new Map();

/** @param {string} name @param {() => string} draw @param {number} [height] */
function picture(name, draw, height = 140) {
  const image = pictures.get(name) ?? new Image();
  if (!image.src) {
    const size = `width="100" height="${height}" viewBox="0 0 100 ${height}"`;
    const drawing = `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${draw()}</svg>`;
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

/** Rank and suit side by side, over one large pip or a bust. @param {string} card @param {Print} print @returns {Face} */
function plainFace(card, print) {
  const [rank, suit] = card;
  const [size, height] = [rankHeight(print), Math.round(100 * print.ratio)];
  // Q and Д have tails, which must also fit in the strip that a covered card shows.
  const box = { x: 13 + size / 5, left: 14 - size / 5, top: INDEX_TOP, height: rank === "Q" ? 0.92 * size : size };
  const [sign, foot] = [Math.min(size, 43), INDEX_TOP + size];
  const index = { rank: rankGlyph(rank, print.russian, box), suit: pip(suit, 95 - sign / 2, foot - size / 2, sign) };
  if (!isCourt(rank)) return { ...index, middle: pip(suit, 50, (foot + height) / 2 + 1, 0.2 * height + 41) };
  const draw = () => bust(card, height, (height - foot) / 101);
  return { ...index, middle: "", under: picture(`${card} ${size} ${height}`, draw, height) };
}

/** @type {Map<string, DocumentFragment>} */
const printed = new Map();

/** @param {string} key @param {() => string} markup called once for each key */
function copyOf(key, markup) {
  const fragment =
    printed.get(key) ?? Object.assign(document.createElement("template"), { innerHTML: markup() }).content;
  printed.set(key, fragment);
  return document.importNode(fragment, true);
}

/** @param {string} card @param {number} height @param {string} paths */
const inSuitColour = (card, height, paths) =>
  `<svg viewBox="0 0 100 ${height}" aria-hidden="true" class="art-suit-${card[1]}" fill="currentColor">${paths}</svg>`;

/**
 * The printed side of a card, on a transparent ground.
 * @param {string} card rank ("A23456789TJQK") and suit ("CDHS"), such as "TD" @param {Print} print
 */
export const cardFace = (card, print) =>
  copyOf(`${card} ${print.style} ${print.russian} ${print.ratio}`, () => {
    const face = print.style === "full" ? fullFace(card, print.russian) : plainFace(card, print);
    const paths = `<path d="${face.middle}"/><path class="rank" d="${face.rank}"/><path class="suit" d="${face.suit}"/>`;
    return (face.under ?? "") + inSuitColour(card, Math.round(100 * print.ratio), paths) + (face.over ?? "");
  });

/** Rank and suit alone, for a small square. @param {string} card @param {Print} print */
export const tileFace = (card, { russian }) =>
  copyOf(`${card} tile ${russian}`, () => {
    const rank = rankGlyph(card[0], russian, { x: 29, left: 6, top: 5, height: card[0] === "Q" ? 47 : 51 });
    return inSuitColour(card, 100, `<path d="${rank}"/><path d="${pip(card[1], 73, 76, 43)}"/>`);
  });

/**
 * Shrinks a face's index, if need be, into the strip that the next card leaves bare.
 * @param {Element} face @param {Print} print @param {number} strip in hundredths of the card's width
 */
export function squeezeIndex(face, print, strip) {
  const [top, foot] = print.style === "full" ? [4, 25] : [INDEX_TOP, INDEX_TOP + rankHeight(print) + 0.5];
  const scale = Math.min(1, (0.93 * strip) / (foot - top));
  const lift = Math.min(0, (strip - scale * (foot - top)) / 2 - scale * top);
  face.querySelectorAll(".rank, .suit").forEach((half, right) => {
    if (strip > foot + 1) half.removeAttribute("transform");
    else half.setAttribute("transform", `translate(${(right ? 94 : 6) * (1 - scale)} ${lift}) scale(${scale})`);
  });
}

/** A suit's shape in the current text colour. @param {string} suit one of "CDHS" */
export const suitIcon = (suit) =>
  `<svg viewBox="-52 -52 104 104" aria-hidden="true"><path fill="currentColor" d="${SUITS[suit]}"/></svg>`;
