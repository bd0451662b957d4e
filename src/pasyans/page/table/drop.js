// Where a dragged card lands.

import { columnsOf } from "../core/position.js";
import { boxAt, overlap } from "./geometry.js";

/** @import { Point } from "../core/layout.js" */

// To take the card, a pile must have these shares of it, and of what any other place has of it.
const MIN_OF_CARD = 0.12;
const MIN_OF_RIVAL = 0.4;

/**
 * On a pile that takes it, if enough of it is there, or else on the one that it covers most, which will refuse it.
 * With neither, it is being put back.
 * @param {import("./table.js").Table} table
 * @param {{pile: string, from: Point, at: Point, targets: import("../core/position.js").Target[]}} card
 * @returns {{to: string, pile?: string} | undefined} with `pile` if it is taken
 */
export function dropTarget(table, { pile, from, at, targets }) {
  const card = boxAt(table.frame, at);
  const least = Math.max(
    MIN_OF_CARD * card.width * card.height,
    MIN_OF_RIVAL * overlap(card, boxAt(table.frame, from)),
  );
  const places = ["f", ...columnsOf(table.position), "stock", ...(table.position.piles.waste ? ["waste"] : [])]
    .filter((to) => to !== pile)
    .map((to) => ({ to, pile: targets.find((target) => target.to === to)?.pile, area: overlap(card, table.zone(to)) }))
    .filter(({ area }) => area > least)
    .sort((a, b) => b.area - a.area);
  return places.find((place) => place.pile && place.area >= MIN_OF_RIVAL * places[0].area) ?? places[0];
}
