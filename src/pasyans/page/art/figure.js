// Parts that the court figures share. The origin is between the eyes and the head turns to the right.
// A figure ends on the line from (-36, 28) to (36, 44), where it meets its other half under the sash.

import { band, beads, both, define, flat, group, line, oval, shape, use } from "./pen.js";

/** @import { Colour } from "./pen.js" */

/** @typedef {{body: string, head: string, held: string}} Figure */

const ROBE = "M-7 11C-15 16-33 14-36 28L36 44V32C35 15 16 16 7 11Z";

export const figureDefs = [
  `<pattern id="art-brocade" width="7" height="8" patternUnits="userSpaceOnUse">`,
  line("gold", 0.3, "M0 0C0 2.4 3.5 1.6 3.5 4S0 5.6 0 8M7 0C7 2.4 3.5 1.6 3.5 4S7 5.6 7 8", 'opacity=".6"'),
  flat(
    "gold",
    "M3.5-1.4l1 1.4-1 1.4-1-1.4zM3.5 6.6l1 1.4-1 1.4-1-1.4zM0 2.6l1 1.4-1 1.4-1-1.4zM7 2.6l1 1.4-1 1.4-1-1.4z",
  ),
  "</pattern>",
  define(
    "slender",
    shape("skin", "M-4.4 8Q-4 14-6.4 17L0 23 6.4 17Q4.4 14 4.8 8Z"),
    flat("ginger", "M-4.1 10V12.4Q0 16.6 4.5 14.8V10Z", 0.25),
    shape("skin", "M-10-4C-8-12 8-12 10.4-4L10.3 0C10.6 4 9.4 7.6 7 10.6C5.2 12.8 3.4 14 1.6 14C-2 14-9 9.4-10 2Z"),
    flat("blush", oval(-4.2, 5, 2.9, 2.3) + oval(7.4, 4.8, 1.8, 2.1), 0.42),
  ),
  define(
    "skin",
    shape("skin", "M-5.4 8V19L1 23 5.8 19V8Z"),
    flat("ginger", "M-5.2 10V13Q0 18 5.6 15.6V10Z", 0.3),
    shape("skin", "M-10-11H10C10.8-6 10.4-3 10.3 0C11 4 10 8 7.6 11.2C6 13.3 4 14.6 1.6 14.6C-3 14.6-9.4 10-10 3Z"),
    flat("blush", oval(-4.6, 5.4, 3.1, 2.5) + oval(7.7, 5.2, 2, 2.3), 0.42),
  ),
].join("");

/** Gold-woven cloth. @param {Colour} colour @param {string} d */
export const brocade = (colour, d = ROBE) => `${flat(colour, d)}<path fill="url(#art-brocade)" d="${d}"/>`;

/** A plain robe under a brocade mantle that is open at the front. @param {Colour} outer @param {Colour} inner */
export const mantle = (outer, inner) =>
  brocade(outer) +
  shape(inner, "M-7 11L-14 14L-11 33L12 38L14 14L7 11Z") +
  band("gold", 2.6, "M-14 15.4L-12 33M14 15.4L12.5 38") +
  beads("claret", 1.1, 2.4, "M-14 16L-12 33M14 16L12.5 38");

/** Jewels in gold settings. @param {Colour} colour @param {number} size @param {number} step @param {string} d */
export const gems = (colour, size, step, d) => beads("ivory", size + 1, step, d) + beads(colour, size, step, d);

/** A fur roll: overlapping dots give it a soft edge. @param {Colour} colour @param {number} width @param {string} d */
export const fur = (colour, width, d) =>
  beads("ink", width + 0.9, 2.6, d) +
  beads(colour, width, 2.6, d) +
  (colour === "ivory"
    ? line("ink", 2, d, 'stroke-dasharray=".8 3.3" stroke-linecap="butt"')
    : line("ink", width / 2, d, 'stroke-dasharray=".3 1.5" stroke-linecap="butt" opacity=".4"'));

/**
 * @param {{iris: Colour, gaze?: number, lid?: number, lashes?: boolean}} look
 *   `gaze` moves the irises sideways; a smaller `lid` narrows the eyes
 */
function eyes({ iris, gaze = 0.3, lid = 2.3, lashes = false }) {
  const upper = `M-2.7 .2Q-.2-${lid} 2.4 .6`;
  /** @param {number} x */
  const eye = (x) =>
    flat("ivory", `${upper}Q-.2 2.2-2.7 .2`) +
    flat(iris, oval(x, 0.2, 1.3, 1.2)) +
    flat("ink", oval(x, 0.15, 0.72)) +
    line("ink", 0.65, upper + (lashes ? "M-2.7 .2l-.7-.5" : ""));
  return group("translate(-3.4)", eye(gaze)) + group("translate(6.3) scale(-.88 1)", eye(-gaze));
}

/** @param {Parameters<typeof eyes>[0]} look @param {string} brows @param {string} nose */
export const face = (look, brows, nose) =>
  use(look.lashes ? "slender" : "skin") + eyes(look) + brows + line("brown", 0.5, nose);

export const NOSES = {
  fine: "M3.1 0C3.1 2.4 3.9 3.8 4 5Q3.4 6.2 1.4 5.8",
  straight: "M3.2-1.5C3.2 1.5 4.6 3.8 4.6 5.4Q3.4 6.8 .8 5.9",
  broad: "M3-1C3 2 5 3.4 4.9 5.2Q4 7 1 6.2Q0 5.6 .6 4.8",
};

export const BROWS = {
  arched: "M-6.8-2.8Q-3.8-5.2-.8-3.4M4-3.4Q6.8-5 9.2-2.9",
  level: "M-6.8-2.7Q-4-4.4-.6-3.2M3.8-3.2Q6.8-4.3 9.2-2.8",
  stern: "M-7-3Q-4.6-4.8-.4-2.6M3.6-2.6Q7-4.7 9.4-3.1",
};

/** @param {Colour} colour */
export const lips = (colour, width = 1) =>
  group(
    `translate(2 9.2) scale(${width} 1)`,
    flat(colour, both("M0-.6Q.9-1.3 2.8-.3Q1.8 1.8 0 1.7")),
    line("claret", 0.35, both("M0 .3Q1.6 .3 3-.4")),
  );

/** A moustache that is drawn for one side only. @param {Colour} colour @param {string} half */
export const moustache = (colour, half) => group("translate(2.2 6.6)", shape(colour, both(half)));

/** A forearm and a fist closed round the line x = 26. @param {Colour} sleeve */
export const hand = (sleeve) =>
  shape(sleeve, "M31 31L24.6 36L26 42L36 44V37Q35 34 31 31Z") +
  shape("gold", "M23.4 34L31 29.4L33 32.6L25.4 37.4Z") +
  beads("claret", 0.9, 1.9, "M25.8 35.2L31.4 31.8") +
  shape(
    "skin",
    "M24 25.4C22.2 25.4 21.8 27 22.4 27.8C21.6 28.8 22 29.6 22.6 30C22 31.2 22.6 32 23.4 32.2C23.6 34 26 33.8 27 33L30.4 30.8C31.2 28 29.8 25.2 27.6 24.4C26 23.8 24.6 24 24 25.4Z",
  ) +
  line("brown", 0.35, "M24 25.5Q25.6 26.2 27.2 26M22.6 27.8H26M22.8 30H26M23.6 32H26");
