// Cards, piles and moves, as every game has them. A game picks its piles from these kinds: columns "1" to "9", the
// "stock", a "waste" of which only the top card is free, foundations "f1" to "f8", and a "home" that takes whole suits.

/**
 * @typedef {Record<string, string | number | boolean>} Options
 * @typedef {{columns: string[][], stock: string[]}} Layout
 * @typedef {{game: string, rules: Options, number: string | null, layout: Layout}} Deal
 * @typedef {{id: number, face: string, up: boolean}} Card `id` is its place in the opening layout: twins differ
 * @typedef {Record<string, Card[]>} Piles named as in `data-pile`, each with its top card last
 * @typedef {{deal: Deal, piles: Piles, redeals: number}} Position
 * @typedef {{pile: string, index: number}} Group a card, with all that lies on it
 * @typedef {{from: string, to: string, size: number}} Transfer `to` is a column, or "f" for home
 * @typedef {{to: string, pile: string}} Target a column or "f", with the pile that would take the cards
 * @typedef {object} Step legal moves that are made, and undone, as one
 * @property {string[]} moves
 * @property {string} [warning] the key of a text that says what they have spent. It comes with an offer to undo
 * @property {undefined} [refusal]
 * @typedef {object} Refused
 * @property {string} refusal the key of a text that says why
 * @property {string[]} [blamed] the piles that are in the way
 * @property {undefined} [moves]
 * @typedef {Step | Refused} Intent what comes of a tap, a drop or a key
 */

export const RANKS = [..."A23456789TJQK"];
export const SUITS = "CDHS";
export const WHOLE_SUIT = 13;
export const FOUNDATIONS = ["f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8"];

/** @param {Card} card */
export const rank = (card) => RANKS.indexOf(card.face[0]) + 1;
/** A card as a number, the same as in the engine. @param {Card} card */
export const cardCode = (card) => 4 * rank(card) + SUITS.indexOf(card.face[1]);
/** @param {number} code */
export const faceOfCode = (code) => RANKS[(code >> 2) - 1] + SUITS[code & 3];
/** @param {string} suit */
export const isRed = (suit) => "DH".includes(suit);
/** @param {string} pile */
export const isColumn = (pile) => /^[1-9]$/.test(pile);
/** @param {string} pile */
export const isHome = (pile) => pile === "home" || FOUNDATIONS.includes(pile);
/** Each suit has two. @param {string} foundation */
export const suitOfFoundation = (foundation) => SUITS[FOUNDATIONS.indexOf(foundation) >> 1];
/** @param {Position} position */
export const columnsOf = ({ deal }) => deal.layout.columns.map((_, index) => String(index + 1));
/** The empty columns. @param {Position} position */
export const gapsOf = (position) => columnsOf(position).filter((column) => !position.piles[column].length);
/** @param {Position} position @param {Group} group */
export const cardsOf = ({ piles }, { pile, index }) => piles[pile].slice(index);

/** @param {Transfer} transfer */
export const formatMove = ({ from, to, size }) => `${from === "waste" ? "w" : from}-${to}${size > 1 ? `x${size}` : ""}`;

/** @param {string} move @returns {Transfer} */
export const parseMove = (move) => ({
  from: move[0] === "w" ? "waste" : move[0],
  to: move[2],
  size: Number(move.slice(4) || 1),
});

/** How far the game has come: in suits if they go home whole, and else in cards. @param {Position} position */
export function progressOf(position) {
  const { piles } = position;
  const count = (/** @type {string[]} */ names) => names.reduce((sum, name) => sum + piles[name].length, 0);
  const [unit, size] = piles.home ? ["suits", WHOLE_SUIT] : ["cards", 1];
  return {
    unit,
    home: count(Object.keys(piles).filter(isHome)) / size,
    total: count(Object.keys(piles)) / size,
    hidden: columnsOf(position).flatMap((column) => piles[column].filter((card) => !card.up)).length,
  };
}
