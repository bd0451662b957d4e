// Pip layouts. They keep to y = 28..112, so that a covered card shows nothing but its index.

import { pip } from "./suits.js";

/** @param {number} dx @param {number[]} rows */
const columns = (dx, ...rows) => rows.flatMap((y) => [-dx, dx].map((x) => [50 + x, y]));

/** @param {number[]} rows */
const middle = (...rows) => rows.map((y) => [50, y]);

const THREE_ROWS = columns(17.5, 40, 70, 100);
const FOUR_ROWS = columns(17.5, 37, 59, 81, 103);

/** @type {Record<string, [size: number, centres: number[][]]>} */
const LAYOUTS = {
  2: [28, middle(45, 95)],
  3: [25, middle(41, 70, 99)],
  4: [22, columns(16, 44, 96)],
  5: [22, [...columns(16, 43, 97), ...middle(70)]],
  6: [21, THREE_ROWS],
  7: [19, [...THREE_ROWS, ...middle(55)]],
  8: [19, [...THREE_ROWS, ...middle(55, 85)]],
  9: [17.5, [...FOUR_ROWS, ...middle(70)]],
  T: [17.5, [...FOUR_ROWS, ...middle(48, 92)]],
};

/** As path data. @param {string} rank 2 to T @param {string} suit */
export function pips(rank, suit) {
  const [size, centres] = LAYOUTS[rank];
  return centres.map(([x, y]) => pip(suit, x, y, y > 70 ? -size : size)).join("");
}
