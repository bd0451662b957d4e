// Positions and moves as the engine's numbers: the twin of `engine/binding.py`.

import { cardCode, faceOfCode, formatMove, parseMove } from "../core/position.js";
import { gameNamed } from "../core/registry.js";

export const NONE = -1;
const COLUMNS = [..."123456789"];
const MAX_OPTIONS = 3;
const BOARD_BYTES = 128;
/** @type {Record<string, number>} */
const PILES = { ...Object.fromEntries(COLUMNS.map((column, index) => [column, index])), waste: 9, stock: 10, f: 15 };
const pileOf = (/** @type {number} */ code) => String(Object.keys(PILES).find((pile) => PILES[pile] === code));

/** @param {import("../core/position.js").Position} position */
export function boardOf({ deal, piles, redeals }) {
  const options = Object.entries(gameNamed(deal.game).options).map(([name, choices]) =>
    choices.indexOf(deal.rules[name]),
  );
  const columns = COLUMNS.map((column) => piles[column] ?? []);
  const all = [...columns, piles.waste ?? [], [...piles.stock].reverse()];
  const down = columns.map((cards) => cards.filter((card) => !card.up).length);
  const cards = all.flat().map(cardCode);
  const board = new Uint8Array(BOARD_BYTES);
  board.set(options);
  board.set([redeals, ...down, ...all.map((pile) => pile.length), ...cards], MAX_OPTIONS);
  return board;
}

/** @param {number} code */
export const cardOf = (code) => (code ? faceOfCode(code) : "");

/** @param {string} move */
export function codeOf(move) {
  const turn = { d: { from: "stock", to: "waste", size: 1 }, r: { from: "waste", to: "stock", size: 1 } }[move];
  const { from, to, size } = turn ?? parseMove(move);
  return PILES[from] | (PILES[to] << 8) | (size << 12);
}

/** @param {number} code */
export function moveOf(code) {
  const [from, to] = [pileOf(code & 255), pileOf((code >> 8) & 15)];
  return from === "stock" ? "d" : to === "stock" ? "r" : formatMove({ from, to, size: code >> 12 });
}
