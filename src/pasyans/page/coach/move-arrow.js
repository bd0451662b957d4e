// Shows moves on the table without making them: a plan as numbered arrows, and perhaps another move beside it.

import { aria, svg } from "../browser/dom.js";
import { clamp } from "../core/layout.js";
import { endsOf } from "../core/rules.js";
import { around, slotsOf } from "../table/geometry.js";
import { endsOfSteps, indexBoxes, topBox } from "./arrow-ends.js";
import { ArrowRouter, pointsOn } from "./arrow-routes.js";
import { stepsOf } from "./plan-steps.js";

/** @import { Box, Point } from "../core/layout.js" */
/** @import { Table } from "../table/table.js" */

/**
 * @typedef {object} OtherLine
 * @property {string} move
 * @property {string[]} [rest] the moves that go with it, where one gesture makes several
 * @property {"bad" | "own"} tone "own" is for a move of the player's that is not at fault
 */

const OTHER_LABELS = { bad: "✕", own: "?" };
// The arrows of the steps after these are faint, or a long plan is a tangle.
const CLEAR_STEPS = 3;

const drawing = svg("svg", { id: "pointer" });
aria(drawing, { hidden: true });
/** The table that has moves on it. @type {Table | null} */
let marked = null;
/** What the drawing was made from. */
let drawnFrom = "";

/**
 * A tap follows the plan's first move. With no plan and no other move, nothing is shown.
 * @param {Table} table @param {string[]} plan legal from the table's position
 * @param {OtherLine | null} [other] legal in that position too
 * @param {{hasHook?: boolean}} [options] without the hook, `data-move`, the plan is no hint to a program
 */
export function showPlan(table, plan, other = null, { hasHook = true } = {}) {
  const move = plan[0] ?? other?.move;
  if (!move && table !== marked) return;
  marked = move ? table : null;
  const { position } = table;
  const { from, to, size } = move ? endsOf(position, move) : { from: "", to: "", size: 0 };
  table.cards.mark("shown", size ? position.piles[from].slice(-size) : []);
  table.piles.mark("goal", to === "home" ? [] : [to]);
  table.onShow = () => {
    const stands = move && table.position === position;
    table.suggestion = (stands && plan[0]) || null;
    if (!stands) return drawing.remove();
    draw(table, plan, other?.move === plan[0] && !other?.rest?.length ? null : other);
    drawing.dataset.tone = plan.length ? "plain" : other?.tone;
    if (hasHook) drawing.dataset.move = move;
    else delete drawing.dataset.move;
    table.overlay(drawing);
  };
  table.onShow();
}

/** @param {Table} table @param {string[]} plan @param {OtherLine | null} other */
function draw(table, plan, other) {
  const [first, ...later] = arrowsOf(table, plan).map((arrow, index, all) => ({
    ...arrow,
    kind: index ? "later" : "first",
    isDistant: index >= CLEAR_STEPS,
    label: all.length > 1 ? String(index + 1) : "",
  }));
  const others = arrowsOf(table, other ? [other.move, ...(other.rest ?? [])] : []).map((arrow, index, all) => ({
    ...arrow,
    kind: String(other?.tone),
    isDistant: false,
    label: other && first && index === all.length - 1 ? OTHER_LABELS[other.tone] : "",
  }));
  // In the order in which they get the best places.
  const arrows = [...(first ? [first] : []), ...others, ...later];
  const [{ ranks, suits }, stock, { width, caption, panel }] = [indexBoxes(table), topBox(table, "stock"), table.frame];
  const indexes = [...ranks, ...suits];
  const source = JSON.stringify([arrows, indexes, stock, table.floor]);
  if (source === drawnFrom) return;
  drawnFrom = source;

  const words = [messagesOf(table), caption, ...(panel ? [panel] : [])];
  const router = new ArrowRouter(roomOf(table), ranks, [...suits, ...words], width);
  const curves = arrows.map(({ ends }) => ends && router.route(ends));
  const lines = arrows.map(({ kind, move, isDistant }, index) => {
    const curve = curves[index];
    if (curve)
      return line(isDistant ? `${kind} distant` : kind, arrow(curve, Math.max(10, 0.22 * width)) + dot(curve.from));
    return kind === "later" ? svg("g") : line(move === "d" ? `${kind} draw` : kind, ring(stock, move === "d"));
  });
  const radius = clamp(10.5, 0.21 * width, 15);
  const badges = arrows.flatMap(({ kind, label }, index) => {
    const places = curves[index] ? pointsOn(curves[index]) : placesOn(stock, radius, kind === "later");
    return label ? badge(kind, label, router.placeBadge(places, radius), radius) : [];
  });
  // The first step is painted last, over the others.
  drawing.replaceChildren(
    faintOver(table.frame.shape === "upright" ? indexes : [...indexes, messagesOf(table)], curves[0]?.to),
    svg("g", { mask: "url(#indexes)" }, ...lines.reverse()),
    ...badges.reverse(),
  );
}

/** @param {Table} table @param {string[]} moves */
function arrowsOf(table, moves) {
  const steps = stepsOf(table.position, moves);
  return endsOfSteps(table, steps).map((ends, index) => ({ move: steps[index].moves[0], ends }));
}

/** What all the piles and the messages span. @param {Table} table */
const roomOf = ({ frame }) =>
  around([frame.board, ...Object.keys(frame.piles).flatMap((pile) => slotsOf(frame, pile))]);

/** @param {Table} table @returns {Box} */
const messagesOf = ({ frame: { board }, floor }) => ({ ...board, y: floor, height: board.y + board.height - floor });

/** A mask through which ranks and words show, where an arrow has to cross them. @param {Box[]} boxes @param {Point} [head] it stays whole */
function faintOver(boxes, head) {
  const whole = { x: 0, y: 0, width: "100%", height: "100%" };
  return svg(
    "mask",
    { id: "indexes", maskUnits: "userSpaceOnUse", ...whole },
    svg("rect", { ...whole, fill: "#fff" }),
    ...boxes.map((box) => svg("rect", { ...box, rx: 3, fill: "#444" })),
    ...(head ? [svg("circle", { cx: head.x, cy: head.y - 4, r: 11, fill: "#fff" })] : []),
  );
}

/** @param {string} kind @param {string} d */
const line = (kind, d) => svg("g", { class: kind }, svg("path", { class: "rim", d }), svg("path", { d }));

/** @param {string} kind @param {string} label @param {Point} middle @param {number} r */
function badge(kind, label, { x, y }, r) {
  const text = svg("text", { x, y, dy: "0.35em", "font-size": (label.length > 1 ? 1.2 : 1.5) * r }, label);
  return svg("g", { class: `step-badge ${kind}` }, svg("circle", { cx: x, cy: y, r }), text);
}

/** For a badge on the stock, which has no arrow. @param {Box} card @param {number} radius @param {boolean} inMiddle */
function placesOn({ x, y, width, height }, radius, inMiddle) {
  const corners = [y + radius, y + height - radius].flatMap((level) =>
    [x + radius, x + width - radius].map((across) => ({ x: across, y: level })),
  );
  return inMiddle ? [{ x: x + width / 2, y: y + height / 2 }, ...corners].reverse() : corners;
}

/** A ring that asks for a press on the card. @param {Box} card @param {boolean} withArrow */
function ring({ x, y, width, height }, withArrow) {
  const radius = 0.36 * width;
  const half = (/** @type {number} */ across) => `a${radius} ${radius} 0 0 0 ${across} 0`;
  const bend = { x: x + width / 2, y: y + height / 2 };
  const [from, to] = [-radius / 2, radius / 2].map((down) => ({ x: bend.x, y: bend.y + down }));
  const inside = withArrow ? arrow({ from, bend, to }, Math.max(10, 0.22 * width)) : "";
  return `M${bend.x - radius} ${bend.y}${half(2 * radius)}${half(-2 * radius)}${inside}`;
}

/** @param {import("./arrow-routes.js").Curve} curve @param {number} barb its length */
function arrow({ from, bend, to }, barb) {
  const back = Math.atan2(bend.y - to.y, bend.x - to.x);
  const [left, right] = [back - 0.55, back + 0.55].map(
    (angle) => `${to.x + barb * Math.cos(angle)} ${to.y + barb * Math.sin(angle)}`,
  );
  return `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}M${left}L${to.x} ${to.y} ${right}`;
}

/** It shows which card an arrow leaves. @param {Point} middle */
const dot = ({ x, y }) => `M${x - 1} ${y}a1 1 0 0 0 2 0a1 1 0 0 0 -2 0`;
