// Where cards lie in their piles, and boxes. Arithmetic only.

import { isColumn, SUITS, WHOLE_SUIT } from "../core/rules.js";

/**
 * @typedef {{x: number, y: number, scale?: number}} Point `scale` enlarges a card that lies there
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {import("./layouts.js").Frame} Frame
 */

const FATE_ROW = 7;
// In pixels: what a covered card shows of itself at the least, and the last card of a column that runs off the table.
const TIGHTEST_UP = { low: 12.5, upright: 11.1, wide: 11.1 };
const LEAST_OF_LAST = 28;
// In card widths: what a covered card shows to keep its index whole, and what it shows while there is room.
const WHOLE_INDEX = { full: 0.273, compact: 0.476, large: 0.532 };
const ROOMY_UP = { low: 0, upright: 0.8, wide: 0 };
// In card heights, for a face-down card while there is room.
const ROOMY_DOWN = { low: 0.3, upright: 0.7, wide: 0.22 };
// Room is kept for this many steps of that size: Harp is dealt that deep, and Fate soon gets there.
/** @type {Record<string, number>} */
const ROOMY_STEPS = { harp: 8, fate: 5 };

/**
 * Each card's offset from its pile's corner.
 * @param {Frame} frame @param {string} pile @param {import("../core/rules.js").Card[]} cards
 * @param {number} floor which no column may pass @returns {Point[]}
 */
export function spread(frame, pile, cards, floor) {
  if (isColumn(pile)) return spreadColumn(frame, pile, cards, floor);
  const fanned = (/** @type {number} */ steps) => ({ x: steps * frame.fan.x, y: steps * frame.fan.y });
  return cards.map((_, index) => {
    const shown = frame.fan.fromEnd ? frame.fan.cards : Math.min(cards.length, frame.fan.cards);
    if (pile === "waste") return fanned(Math.max(0, shown - cards.length + index));
    if (pile === "home") return homeOffset(frame, Math.floor(index / WHOLE_SUIT));
    if (pile !== "stock") return { x: 0, y: 0 };
    // One packet for each deal to come. The short last one lies deepest.
    const short = cards.length % FATE_ROW || FATE_ROW;
    if (frame.gameName === "fate") return fanned(Math.floor((index + FATE_ROW - short) / FATE_ROW));
    const thickness = Math.floor(index / 10) * frame.width * 0.009;
    return { x: -thickness, y: -thickness };
  });
}

/** The marks on the felt under a pile, from the pile's corner. @param {Frame} frame @param {string} pile @returns {Box[]} */
export function slotsOf(frame, pile) {
  const { scale = 1 } = frame.piles[pile];
  const card = { x: 0, y: 0, width: scale * frame.width, height: scale * frame.height };
  if (pile === "home") return [...SUITS].map((_, suit) => ({ ...card, ...homeOffset(frame, suit) }));
  return [pile === "waste" && frame.fan.fromEnd ? { ...card, x: (frame.fan.cards - 1) * frame.fan.x } : card];
}

/** @param {Frame} frame @param {number} suit how many were collected before it */
const homeOffset = ({ suitStep = { x: 0, y: 0 } }, suit) => ({ x: suit * suitStep.x, y: suit * suitStep.y });

/**
 * A tall column tightens its face-down cards first, then the others. It reaches into the board only to keep its indexes
 * whole. Past the floor, its last card slides off the table.
 * @param {Frame} frame @param {string} pile @param {{up: boolean}[]} cards @param {number} floor
 */
function spreadColumn({ gameName, board, piles, width, height, ratio, shape, face }, pile, cards, floor) {
  const [room, easyRoom] = [floor, Math.min(floor, board.y)].map((bottom) => bottom - piles[pile].y - height);
  const down = cards.filter((card) => !card.up).length;
  const covered = Math.max(0, cards.length - down - 1);
  const wholeUp = Math.min(WHOLE_INDEX.large, (WHOLE_INDEX[face] * ratio) / 1.4) * width;
  const easyUp = Math.max(wholeUp, (face === "full" ? 0.5 : 1) * ROOMY_UP[shape] * width);
  const easyDown = Math.min(ROOMY_DOWN[shape] * height, (board.y - piles[pile].y - height) / ROOMY_STEPS[gameName]);
  const downStep = Math.max(2.5, 0.03 * height, Math.min(easyDown, (easyRoom - covered * easyUp) / (down || 1)));
  const stepIn = (/** @type {number} */ length) => (length - down * downStep) / (covered || 1);
  const tightest = Math.min(TIGHTEST_UP[shape], stepIn(room + height - LEAST_OF_LAST));
  const upStep = Math.max(tightest, Math.min(wholeUp, stepIn(room)), Math.min(easyUp, stepIn(easyRoom)));
  return cards.map((_, index) => ({ x: 0, y: Math.min(index, down) * downStep + Math.max(0, index - down) * upStep }));
}

/** @param {Box} a @param {Box} b */
export function overlap(a, b) {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, across) * Math.max(0, down);
}

/** @param {Box} box @param {Point} point @param {number} [margin] */
export function holds(box, { x, y }, margin = 0) {
  return (
    x >= box.x - margin && x <= box.x + box.width + margin && y >= box.y - margin && y <= box.y + box.height + margin
  );
}

/** The smallest box round them all. @param {Box[]} boxes @returns {Box} */
export function around(boxes) {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}
