// Drawing helpers. Colours are classes (see deck.css), because the page forbids inline styles.

/**
 * @typedef {"ink" | "ivory" | "gold" | "bronze" | "red" | "claret" | "navy" | "blue" | "steel" | "green"
 *   | "skin" | "blush" | "brown" | "ginger" | "blond" | "silver" | "raven" | "tint"} Colour
 */

/** @param {number} n */
export const round = (n) => Math.round(n * 1000) / 1000;

/** A filled shape with the outline of its group. @param {Colour} colour @param {string} d */
export const shape = (colour, d) => `<path class="art-${colour}" fill="currentColor" d="${d}"/>`;

/** A filled shape with no outline. @param {Colour} colour @param {string} d */
export const flat = (colour, d, opacity = 1) =>
  `<path class="art-${colour}" fill="currentColor" fill-opacity="${opacity}" stroke="none" d="${d}"/>`;

/** @param {Colour} colour @param {number} width @param {string} d */
export const line = (colour, width, d, extra = "") =>
  `<path class="art-${colour}" fill="none" stroke="currentColor" stroke-width="${width}" ${extra} d="${d}"/>`;

/** A thick line with an outline. @param {Colour} colour @param {number} width @param {string} d */
export const band = (colour, width, d) => line("ink", round(width + 0.9), d) + line(colour, width, d);

/**
 * Dots along a path: round caps on empty dashes make a whole row cost one node.
 * @param {Colour} colour @param {number} size @param {number} step @param {string} d
 */
export const beads = (colour, size, step, d) => line(colour, size, d, `stroke-dasharray="0 ${step}"`);

/** A string of outlined pearls. @param {number} size @param {string} d */
export const pearls = (size, d) =>
  beads("ink", round(size + 0.7), round(size + 0.35), d) + beads("ivory", size, round(size + 0.35), d);

/** Path data of an ellipse. @param {number} x @param {number} y @param {number} rx */
export const oval = (x, y, rx, ry = rx) => `M${x} ${round(y - ry)}a${rx} ${ry} 0 1 0 .01 0z`;

/**
 * Path data plus its mirror image about x = 0.
 * @param {string} d absolute M, L, C, S, Q and Z only, so that the numbers come in x y pairs
 */
export const both = (d) => d + d.replace(/(-?[\d.]+) ?(-?[\d.]+)/g, (_, x, y) => ` ${-x} ${y}`);

/** @param {string} transform @param {string[]} parts */
export const group = (transform, ...parts) => `<g transform="${transform}">${parts.join("")}</g>`;

/** The parts and their mirror image about x = 0. @param {string[]} parts */
export const mirrored = (...parts) => parts.join("") + group("scale(-1 1)", ...parts);

/** The parts, repeated at each angle about the origin. @param {number[]} angles @param {string[]} parts */
export const fanned = (angles, ...parts) => angles.map((angle) => group(`rotate(${angle})`, ...parts)).join("");

/** @param {string} id @param {string[]} parts */
export const define = (id, ...parts) => `<g id="art-${id}">${parts.join("")}</g>`;

/** @param {string} id */
export const use = (id, transform = "", className = "") =>
  `<use href="#art-${id}"${transform && ` transform="${transform}"`}${className && ` class="${className}"`}/>`;

/** @param {number} x @param {number} y @param {number} scale */
export const at = (x, y, scale) => `translate(${round(x)} ${round(y)}) scale(${round(scale)})`;

/** The transform that turns the top half of a card into the bottom half. */
export const HALF_TURN = "rotate(180 50 70)";
