// Where piles and cards lie on a table of a given size. Arithmetic only.

import { FOUNDATIONS, isColumn, WHOLE_SUIT } from "../game/rules.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Box
 * @typedef {object} Frame
 * @property {import("../game/rules.js").Kind} kind
 * @property {number} width of a card
 * @property {number} height of a card
 * @property {Record<string, Point>} piles
 * @property {number} floor no column reaches below it
 * @property {Box} caption what is left in the stock
 * @property {boolean} low there is no height for a top row, and the waste fans downwards
 * @property {boolean} upright the stock lies under the columns, within a thumb's reach
 */

const CARD_RATIO = 1.4;
const WIDEST_COMPACT_CARD = 64;
const LOW_TABLE = 460;
const FATE_ROW = 7;
const FANNED = 3;

/** @param {Frame} frame */
export const isCompact = (frame) => frame.width <= WIDEST_COMPACT_CARD;

/** @param {string[]} names @param {(index: number) => Point} place */
const placed = (names, place) => Object.fromEntries(names.map((name, index) => [name, place(index)]));

/** @param {number} count @param {number} x @param {number} y @param {number} pitch */
const columnsFrom = (count, x, y, pitch) =>
  placed([..."123456789".slice(0, count)], (index) => ({ x: x + index * pitch, y }));

/**
 * The largest card with which a table `across` cards wide and `down` cards tall fits, and that table's corner.
 * @param {{width: number, height: number}} room @param {number} across @param {number} down
 */
function fit(room, across, down) {
  const margin = Math.max(3, Math.min(room.width, room.height) * (room.width < 600 ? 0.008 : 0.022));
  const width = Math.floor(Math.min((room.width - 2 * margin) / across, room.height / down / CARD_RATIO));
  const top = Math.max(8, margin);
  return { width, height: width * CARD_RATIO, left: (room.width - across * width) / 2, top, floor: room.height - top };
}

/** @param {Frame["kind"]} kind @param {{width: number, height: number}} room @returns {Frame} */
export function arrange(kind, room) {
  const upright = room.width < room.height;
  const low = !upright && room.height < LOW_TABLE;
  const wide = kind === "fate" ? fateWide : low ? harpLow : harpWide;
  return { kind, upright, low, ...(upright ? (kind === "fate" ? fateUpright : harpUpright) : wide)(room) };
}

/** @typedef {(room: {width: number, height: number}) => Omit<Frame, "kind" | "upright" | "low">} Arrangement */

/** @type {Arrangement} */
function harpWide(room) {
  const { width, height, left, top, floor } = fit(room, 12.13, 5.1);
  const [pitch, first, below] = [1.16 * width, left + 1.85 * width, top + 1.14 * height];
  const piles = {
    stock: { x: left, y: top },
    waste: { x: left + pitch, y: top },
    ...placed(FOUNDATIONS, (index) => ({ x: first + (index + 1) * pitch, y: top })),
    ...columnsFrom(9, first, below, pitch),
  };
  return { width, height, floor, piles, caption: { x: left, y: below - 0.04 * height, width: 1.75 * width, height } };
}

/** A phone on its side has no height to spare for a top row. @type {Arrangement} */
function harpLow(room) {
  const { width, height, left, top, floor } = fit(room, 13.5, 4.45);
  const [pitch, first] = [1.08 * width, left + 1.5 * width];
  const right = first + 9 * pitch + 0.2 * width;
  const piles = {
    stock: { x: left, y: top },
    waste: { x: left, y: top + 1.1 * height },
    ...placed(FOUNDATIONS, (index) => ({ x: right + (index % 2) * pitch, y: top + (index >> 1) * 1.06 * height })),
    ...columnsFrom(9, first, top, pitch),
  };
  return { width, height, floor, piles, caption: { x: left, y: top + 2.82 * height, width: 1.45 * width, height } };
}

/** @type {Arrangement} */
function harpUpright(room) {
  const { width, height, left, top, floor } = fit(room, 9.48, 6.4);
  const [pitch, row] = [1.06 * width, floor - height];
  const piles = {
    stock: { x: left + 0.2 * width, y: row },
    waste: { x: left + 1.5 * width, y: row },
    ...placed(FOUNDATIONS, (index) => ({ x: left + (index + 0.5) * pitch, y: top })),
    ...columnsFrom(9, left, top + 1.2 * height, pitch),
  };
  const caption = { x: left + 4.7 * width, y: row, width: 4.7 * width, height };
  return { width, height, floor: row - 0.12 * height, piles, caption };
}

/** @type {Arrangement} */
function fateWide(room) {
  const { width, height, left, top, floor } = fit(room, 11.2, 4.5);
  const piles = {
    stock: { x: left, y: top },
    home: { x: left + 10.2 * width, y: top },
    ...columnsFrom(7, left + 1.68 * width, top, 1.14 * width),
  };
  return { width, height, floor, piles, caption: { x: left, y: top + 1.5 * height, width: 1.6 * width, height } };
}

/** @type {Arrangement} */
function fateUpright(room) {
  const { width, height, left, top, floor } = fit(room, 7.42, 5.6);
  const row = floor - height;
  const piles = {
    stock: { x: left + 0.1 * width, y: row },
    home: { x: left + 5.3 * width, y: row },
    ...columnsFrom(7, left, top, 1.07 * width),
  };
  const caption = { x: left + 1.85 * width, y: row, width: 3.4 * width, height };
  return { width, height, floor: row - 0.12 * height, piles, caption };
}

/**
 * Each card's offset from its pile's corner.
 * @param {Frame} frame @param {string} pile @param {import("../game/rules.js").Card[]} cards @returns {Point[]}
 */
export function spread(frame, pile, cards) {
  if (isColumn(pile)) return spreadColumn(frame, pile, cards);
  return cards.map((_, index) => {
    if (pile === "waste") {
      const step = Math.max(0, index - Math.max(0, cards.length - FANNED));
      // A compact face has its suit at the top right, which must stay in sight.
      if (frame.low) return { x: 0, y: step * 0.32 * frame.height };
      return { x: step * frame.width * (frame.upright && isCompact(frame) ? 0.94 : 0.26), y: 0 };
    }
    if (pile === "home") return homeOffset(frame, Math.floor(index / WHOLE_SUIT));
    if (pile !== "stock") return { x: 0, y: 0 };
    if (frame.kind === "harp") {
      const thickness = Math.floor(index / 10) * frame.width * 0.009;
      return { x: -thickness, y: -thickness };
    }
    // One packet for each deal to come. The short last one lies deepest.
    const packet = Math.floor((index + FATE_ROW - (cards.length % FATE_ROW || FATE_ROW)) / FATE_ROW);
    return frame.upright ? { x: packet * 0.14 * frame.width, y: 0 } : { x: 0, y: packet * 0.1 * frame.height };
  });
}

/** @param {Frame} frame @param {number} suit how many were collected before it */
export function homeOffset(frame, suit) {
  return frame.upright ? { x: suit * 0.34 * frame.width, y: 0 } : { x: 0, y: suit * 0.34 * frame.height };
}

/** A tall column tightens its face-down cards first. @param {Frame} frame @param {string} pile @param {{up: boolean}[]} cards */
function spreadColumn(frame, pile, cards) {
  const room = frame.floor - frame.piles[pile].y - frame.height;
  const down = cards.filter((card) => !card.up).length;
  const covered = Math.max(0, cards.length - down - 1);
  const [easyUp, easyDown] = (isCompact(frame) ? [0.4, 0.18] : [0.195, 0.1]).map((share) => share * frame.height);
  const tightestDown = Math.max(2, 0.025 * frame.height);
  const downStep = Math.max(tightestDown, Math.min(easyDown, (room - covered * easyUp) / (down || 1)));
  const upStep = Math.min(easyUp, (room - down * downStep) / (covered || 1));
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
