// Shows a move on the table without making it: its cards, its place, and an arrow between them.

import { aria } from "../browser/dom.js";
import { isColumn, WHOLE_SUIT } from "../core/position.js";
import { endsOf } from "../core/rules.js";
import { boxAt, slotsOf } from "../table/geometry.js";

/** @import { Box, Point } from "../core/layout.js" */
/** @import { Table } from "../table/table.js" */

// Down a card, as a share of its height: clear of the rank and suit at its top.
const ANCHOR = 0.68;
const STEEP = 0.7;

const drawing = document.createElementNS("http://www.w3.org/2000/svg", "svg");
drawing.id = "pointer";
aria(drawing, { hidden: true });
/** The table that has a move on it. @type {Table | null} */
let marked = null;

/**
 * @param {Table} table @param {string | null | undefined} move legal in the table's position; with none, nothing is shown
 * @param {"plain" | "bad"} [tone]
 */
export function showMoveArrow(table, move, tone = "plain") {
  if (!move && table !== marked) return;
  marked = move ? table : null;
  const { position } = table;
  const { from, to, size } = move ? endsOf(position, move) : { from: "", to: "", size: 0 };
  table.cards.mark("shown", size ? position.piles[from].slice(-size) : []);
  table.piles.mark("goal", to === "home" ? [] : [to]);
  table.onShow = () => {
    const stands = move && table.position === position;
    table.suggestion = stands && tone === "plain" ? move : null;
    if (!stands) return drawing.remove();
    const { width } = table.frame;
    const path =
      from === to
        ? ring(topBox(table, from), move === "d")
        : arrow(anchor(table, from, to), anchor(table, to, from), width);
    if (drawing.firstElementChild?.getAttribute("d") !== path) drawing.replaceChildren(stroke(path), stroke(path));
    Object.assign(drawing.dataset, { move, tone });
    table.overlay(drawing);
  };
  table.onShow();
}

/** @param {string} path */
function stroke(path) {
  const line = document.createElementNS(drawing.namespaceURI, "path");
  line.setAttribute("d", path);
  return line;
}

/** The top card of a pile, or its empty place; for collected suits, the next place. @param {Table} table @param {string} pile */
function topBox(table, pile) {
  if (pile === "home") return slotsOf(table.frame, pile)[table.position.piles.home.length / WHOLE_SUIT];
  return boxAt(table.frame, table.viewsOf({ pile, index: -1 })[0]?.spot ?? table.frame.piles[pile]);
}

/**
 * An end of the arrow. One that comes from above stops at the card's edge, or it would cross the rank or the suit.
 * @param {Table} table @param {string} pile @param {string} otherEnd @returns {Point}
 */
function anchor(table, pile, otherEnd) {
  const { x, y, width, height } = topBox(table, pile);
  const other = topBox(table, otherEnd);
  const fromAbove = y - other.y > STEEP * Math.abs(x - other.x) && y - other.y > height;
  const level = y + (fromAbove ? 0 : ANCHOR * height);
  // The last card of a crowded column lies partly under its number.
  return { x: x + width / 2, y: isColumn(pile) ? Math.min(level, table.floor - 4) : level };
}

/** A ring that asks for a press on the card. @param {Box} card @param {boolean} withArrow */
function ring({ x, y, width, height }, withArrow) {
  const radius = 0.36 * width;
  const half = (/** @type {number} */ across) => `a${radius} ${radius} 0 0 0 ${across} 0`;
  const [middle, level] = [x + width / 2, y + height / 2];
  const inside = withArrow
    ? arrow({ x: middle, y: level - radius / 2 }, { x: middle, y: level + radius / 2 }, width)
    : "";
  return `M${middle - radius} ${level}${half(2 * radius)}${half(-2 * radius)}${inside}`;
}

/** It sags towards bare felt; down a column it runs straight, between the ranks and the suits. @param {Point} from @param {Point} to @param {number} card its width */
function arrow(from, to, card) {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(across, down);
  const sag = (across / length) * Math.min(0.3, (1.3 * card) / length);
  const bend = { x: from.x + across / 2 - sag * down, y: from.y + down / 2 + sag * across };
  const back = Math.atan2(bend.y - to.y, bend.x - to.x);
  const barb = Math.max(10, 0.22 * card);
  const [left, right] = [back - 0.55, back + 0.55].map(
    (angle) => `${to.x + barb * Math.cos(angle)} ${to.y + barb * Math.sin(angle)}`,
  );
  return `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}M${left}L${to.x} ${to.y} ${right}`;
}
