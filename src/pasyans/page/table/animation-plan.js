// How each card travels between two positions. One routine serves moves, undos, deals and catching up.

import { isColumn, WHOLE_SUIT } from "../core/position.js";

/** @import { Flight } from "./card-view.js" */

/** @typedef {{from: string, fromIndex: number, to: string, index: number}} Journey */

const OPENING_DEAL_MS = 1000;
const ROW_STEP_MS = 45;
const COLLECT_STEP_MS = 32;
const COLLECT_PAUSE_MS = 60;

/** Row by row, as a dealer would. @param {Journey[]} journeys @returns {Flight[]} */
export function openingDeal(journeys) {
  const order = [...journeys].sort((a, b) => a.index - b.index || Number(a.to) - Number(b.to));
  return journeys.map((journey) => ({
    delay: (OPENING_DEAL_MS * order.indexOf(journey)) / journeys.length,
    layer: journey.index,
  }));
}

/** @param {Journey} journey @param {import("../core/layout.js").Point} [via] where it joins its suit before that leaves @returns {Flight} */
export function flightOf({ from, fromIndex, to, index }, via) {
  if (from === to) return {};
  if (to !== "home" && from !== "home") {
    return { layer: index, delay: from === "stock" && isColumn(to) ? (Number(to) - 1) * ROW_STEP_MS : 0 };
  }
  // A suit travels card by card from the top. Those still waiting keep the order in which they lay.
  const turn = to === "home" ? index % WHOLE_SUIT : WHOLE_SUIT - 1 - (fromIndex % WHOLE_SUIT);
  const wait = turn * COLLECT_STEP_MS;
  const layers = { waitingLayer: WHOLE_SUIT - turn, layer: WHOLE_SUIT + 1 + turn };
  return to === "home" && via ? { ...layers, via, rest: COLLECT_PAUSE_MS + wait } : { ...layers, delay: wait };
}
