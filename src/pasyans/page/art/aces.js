// Aces: a large pip, inlaid with gold scrollwork, in a wreath. The origin is the middle of the card.

import { at, beads, both, define, fanned, flat, group, line, mirrored, oval, shape, use } from "./pen.js";

const LEAF = both("M0 0C3-3 2.6-6 0-9.4");

/** @param {number} x @param {number} y @param {number} angle @param {number} scale */
const leaf = (x, y, angle, scale) => use("leaf", `translate(${x} ${y}) rotate(${angle}) scale(${scale})`);

/** A tulip between two scrolls, as on Khokhloma ware. */
const TULIP =
  mirrored(
    line("gold", 1.5, "M0 14C2 2 12-4 21 0C29 4 28 17 20 17C14 17 13 9 18 8.4"),
    leaf(0, -4, 42, 1.5),
    leaf(17, -1, 10, 0.9),
    flat("ivory", oval(19.4, 10.4, 2.3) + oval(7.4, -20, 1.5)),
  ) +
  leaf(0, -5, 0, 2.3) +
  line("gold", 1.5, "M0 14V-4") +
  flat("ivory", oval(0, -3.6, 2.8));

const STAR =
  fanned([0, 180], leaf(0, -6, 0, 2.7)) +
  fanned([90, 270], leaf(0, -6, 0, 1.9)) +
  fanned([45, 135, 225, 315], leaf(0, -7, 0, 1), flat("ivory", oval(0, -19, 1.4))) +
  flat("ivory", oval(0, 0, 3.6));

/** @type {Record<string, string>} */
const INLAYS = {
  C:
    [
      [0, -28, 0],
      [28, 12, 112],
      [-28, 12, -112],
    ]
      .map(([x, y, angle]) =>
        group(
          `translate(${x} ${y}) rotate(${angle})`,
          fanned([0, 52, -52, 104, -104], leaf(0, -3, 0, 1.25)),
          line("gold", 1.5, "M0 0V29"),
          flat("ivory", oval(0, 0, 2.8)),
        ),
      )
      .join("") + flat("ivory", oval(0, 1, 2.8)),
  D: STAR,
  H:
    mirrored(
      line("gold", 1.5, "M0 27C-1 10 8 0 16-10"),
      group("translate(23 -20) rotate(36)", fanned([0, 52, -52, 104, -104], leaf(0, -3, 0, 1.2))),
      line("gold", 1.5, "M16-10L23-20"),
      leaf(4, 7, 68, 1.5),
      leaf(0.6, 19, 55, 1.1),
      flat("ivory", oval(23, -20, 2.8)),
    ) + leaf(0, 4, 0, 1.9),
  S: group("translate(0 1) scale(1.12)", TULIP),
};

const FINIAL = fanned([-55, 55], leaf(0, 0, 0, 0.7)) + leaf(0, 0, 0, 1.1);

const WREATH =
  flat("tint", oval(0, 0, 36)) +
  line("bronze", 0.5, oval(0, 0, 36)) +
  beads("bronze", 1.2, 2.513, oval(0, 0, 38.4)) +
  fanned(
    [0, 180],
    group("translate(0 -41)", FINIAL),
    mirrored(line("bronze", 0.7, "M0-41C6-40 10-40 14-41.6C18-44 14.6-48 12.4-45.6M9-40.6Q17-39 22-35.6")),
    flat("bronze", oval(0, -41, 1.4)),
  );

// The ace of spades alone has a sunburst, as the deck's signature card.
const SUNBURST =
  line("gold", 9, oval(0, 0, 29.8), 'stroke-dasharray=".5 1.4504" stroke-linecap="butt"') +
  fanned(
    [90, 270],
    group("translate(0 -40.6) scale(.62)", FINIAL),
    mirrored(leaf(4, -40.8, 88, 0.7), leaf(11, -39.6, 98, 0.55)),
  );

/** Where each pip lies on the card, and its size. @type {Record<string, [x: number, y: number, size: number]>} */
export const ACE_PIPS = { C: [50, 68, 57], D: [50, 70, 63], H: [50, 73.5, 56], S: [50, 68, 62] };

/** @param {string} drawing */
const withLeaves = (drawing) =>
  `<defs>${define("leaf", shape("gold", LEAF))}</defs><g stroke-linecap="round">${drawing}</g>`;

/** Beneath the pip. @param {string} suit */
export const wreath = (suit) => withLeaves(group(at(50, 70, 1), WREATH, suit === "S" ? SUNBURST : ""));

/** Over the pip. @param {string} suit */
export function inlay(suit) {
  const [x, y, size] = ACE_PIPS[suit];
  return withLeaves(group(at(x, y, size / 100), INLAYS[suit]));
}
