// Bends arrows, and places their badges, so that they cover as little as they can. Arithmetic only.

import { holds, overlap } from "../table/geometry.js";

/** @import { Box, Point } from "../core/layout.js" */

/** @typedef {import("./arrow-ends.js").Ends & {bend: Point}} Curve a quadratic one */

// As multiples of the usual sag towards bare felt. Of two that are as good, the earlier is taken.
const SAGS = [1, 1.7, 0.4, 2.5, -0.6, 3.3, -1.4];
const SAMPLES = 24;
// In pixels: lines nearer than this are hard to tell apart.
const APART = 7;

export class ArrowRouter {
  /** Points along the arrows so far. @type {Point[]} */
  #drawn = [];
  /** The arrows' heads and the badges so far. @type {Box[]} */
  #marks = [];
  #room;
  #ranks;
  #readable;
  #card;

  /** @param {Box} room to stay within @param {Box[]} ranks @param {Box[]} others that are less harm to cover @param {number} card its width */
  constructor(room, ranks, others, card) {
    this.#room = room;
    this.#ranks = ranks;
    this.#readable = [...ranks, ...others];
    this.#card = card;
  }

  /** @param {import("./arrow-ends.js").Ends} ends @returns {Curve} */
  route({ from, to }) {
    const [across, down] = [to.x - from.x, to.y - from.y];
    const length = Math.hypot(across, down) || 1;
    const usual = (Math.sign(across || 1) * Math.max(0.25, Math.abs(across) / length) * this.#sagOf(length)) / length;
    const curves = SAGS.map((times) => {
      const sag = times * usual;
      return { from, to, bend: { x: from.x + across / 2 - sag * down, y: from.y + down / 2 + sag * across } };
    });
    const best = cheapest(curves, (curve, index) => 0.6 * index + sum(pointsOn(curve), (point) => this.#costAt(point)));
    this.#drawn.push(...pointsOn(best));
    this.#marks.push(square(to, 0.2 * this.#card));
    return best;
  }

  /** The earliest of the places that is free. @param {Point[]} places @param {number} radius @returns {Point} */
  placeBadge(places, radius) {
    const best = cheapest(places, (place, index) => {
      const box = square(place, radius);
      const covered = (/** @type {Box[]} */ boxes) => sum(boxes, (other) => overlap(box, other));
      const outside = box.width * box.height - overlap(box, this.#room);
      const crossing = this.#drawn.filter((point) => !places.some((own) => isNear(own, point, 1)) && holds(box, point));
      const area = 20 * covered(this.#ranks) + 2 * covered(this.#readable) + 8 * (covered(this.#marks) + outside);
      return 3 * index + 10 * crossing.length + area;
    });
    this.#marks.push(square(best, radius));
    return best;
  }

  /** @param {number} length */
  #sagOf(length) {
    return Math.min(0.3 * length, 1.3 * this.#card);
  }

  /** @param {Point} point */
  #costAt(point) {
    if (!holds(this.#room, point)) return 10;
    const isOnLine = this.#drawn.some((other) => isNear(point, other, APART));
    return Number(this.#readable.some((box) => holds(box, point, 2))) + 0.7 * Number(isOnLine);
  }
}

/** From its tail to its head. @param {Curve} curve @returns {Point[]} */
export const pointsOn = ({ from, bend, to }) =>
  Array.from({ length: SAMPLES + 1 }, (_, index) => {
    const share = index / SAMPLES;
    const [a, b, c] = [(1 - share) ** 2, 2 * share * (1 - share), share ** 2];
    return { x: a * from.x + b * bend.x + c * to.x, y: a * from.y + b * bend.y + c * to.y };
  });

/** @param {Point} a @param {Point} b @param {number} distance */
const isNear = (a, b, distance) => Math.hypot(a.x - b.x, a.y - b.y) < distance;

/** @param {Point} middle @param {number} half @returns {Box} */
const square = ({ x, y }, half) => ({ x: x - half, y: y - half, width: 2 * half, height: 2 * half });

/** @template Item @param {Item[]} items @param {(item: Item) => number} value */
const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);

/** @template Item @param {Item[]} items @param {(item: Item, index: number) => number} cost */
function cheapest(items, cost) {
  const costs = items.map(cost);
  return items[costs.indexOf(Math.min(...costs))];
}
