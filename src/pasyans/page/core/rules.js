// Plays moves by the rules of a position's game. Python is the authority, and a differential test holds this to it.

import { columnsOf, formatMove, isColumn, isHome, parseMove, WHOLE_SUIT } from "./position.js";
import { gameNamed, gameOf } from "./registry.js";

/** @import { Card, Deal, Position, Transfer } from "./position.js" */

/** @param {Card[]} cards @param {boolean} up */
const turned = (cards, up) => cards.map((card) => ({ ...card, up }));

/** @param {Deal} deal */
const redealsOf = ({ game, rules }) => gameNamed(game).redeals?.(rules) ?? 0;

/** @param {Deal} deal @returns {Position} */
export function opening(deal) {
  let id = 0;
  /** @type {Position["piles"]} */
  const piles = {};
  deal.layout.columns.forEach((faces, index) => {
    piles[index + 1] = faces.map((face, depth) => ({ id: id++, face, up: depth === faces.length - 1 }));
  });
  piles.stock = deal.layout.stock.map((face) => ({ id: id++, face, up: false })).reverse();
  for (const pile of gameNamed(deal.game).piles) piles[pile] = [];
  return { deal, piles, redeals: redealsOf(deal) };
}

/** The code of the rule that forbids a readable move, or null. @param {Position} position @param {string} move */
export const brokenRule = (position, move) => gameOf(position).brokenRule(position, move);

/** The same, for the rules of the columns that every game has. @param {Position} position @param {Transfer} transfer */
export function brokenColumnRule({ piles }, { from, to, size }) {
  if ([from, to].some((pile) => isColumn(pile) && !piles[pile])) return "no_such_column";
  if (!isColumn(from)) return null;
  if (!piles[from].length) return "empty_column";
  if (size > piles[from].length) return "too_few_cards";
  if (!piles[from].at(-size)?.up) return "face_down";
  return from === to ? "same_column" : null;
}

/** @param {Position} position @returns {string[]} */
export function legal(position) {
  const columns = columnsOf(position);
  const moves = ["d", "r"];
  for (const from of ["waste", ...columns]) {
    const most = from === "waste" ? 1 : position.piles[from].filter((card) => card.up).length;
    for (let size = 1; size <= most; size++)
      moves.push(...["f", ...columns].map((to) => formatMove({ from, to, size })));
  }
  return moves.filter((move) => !brokenRule(position, move));
}

/** @param {Position} position */
export const isWon = ({ piles }) => Object.keys(piles).every((pile) => !piles[pile].length || isHome(pile));

/** @param {Position} position @returns {"playing" | "won" | "lost"} */
export function status(position) {
  if (isWon(position)) return "won";
  if (!brokenRule(position, "d") || !brokenRule(position, "r")) return "playing";
  return legal(position).length ? "playing" : "lost";
}

/** Makes a legal move. @param {Position} position @param {string} move @returns {Position} */
export function play(position, move) {
  const moved = playAlone(position, move);
  return gameOf(moved).automaticMoves?.(moved).reduce(playAlone, moved) ?? moved;
}

/** A legal move without those that follow it by themselves. @param {Position} position @param {string} move @returns {Position} */
export function playAlone(position, move) {
  const piles = { ...position.piles };
  /** @param {string} from @param {number} size */
  const take = (from, size) => {
    const left = piles[from].slice(0, -size);
    const taken = piles[from].slice(-size);
    piles[from] = isColumn(from) ? [...left.slice(0, -1), ...turned(left.slice(-1), true)] : left;
    return taken;
  };
  /** @param {string} to @param {Card[]} cards */
  const put = (to, cards) => {
    piles[to] = [...piles[to], ...turned(cards, to !== "stock")];
  };

  if (move === "r") put("stock", take("waste", piles.waste.length).reverse());
  else if (move === "d") for (const pile of gameOf(position).stockDealsTo(position)) put(pile, take("stock", 1));
  else {
    const { from, to, size } = endsOf(position, move);
    put(to, isHome(to) ? take(from, size).reverse() : take(from, size));
  }
  return { ...position, piles, redeals: position.redeals - Number(move === "r") };
}

/** The piles between which a legal move goes, and how many cards it takes. @param {Position} position @param {string} move */
export function endsOf(position, move) {
  if (move === "d" || move === "r") return { from: "stock", to: "stock", size: Number(move === "d") };
  const { from, to, size } = parseMove(move);
  if (to !== "f") return { from, to, size };
  const home = String(gameOf(position).homeFor(position, position.piles[from].slice(-1)[0]));
  return { from, to: home, size: home === "home" ? WHOLE_SUIT : size };
}

/** Whether the stock's cards go to a waste. Such a draw changes no column, so many may pass quickly. @param {Position} position */
export const drawsToWaste = (position) => gameOf(position).stockDealsTo(position).includes("waste");

/** After a redeal, every card of the stock has been drawn once. @param {Position} position */
export const isStockSeen = ({ deal, piles, redeals }) => !piles.stock.length || redeals < redealsOf(deal);

/** @param {Position} position */
export const isAllSeen = (position) =>
  isStockSeen(position) && columnsOf(position).every((column) => position.piles[column][0]?.up ?? true);
