// Drawing helpers.

const PALETTE = {
  ink: "#231c2b",
  ivory: "#fffaf0",
  gold: "#e9b845",
  bronze: "#b07d24",
  red: "#c9232d",
  claret: "#8a1528",
  navy: "#1f3263",
  blue: "#4672ad",
  steel: "#c3d0de",
  green: "#35735a",
  skin: "#fbdfc2",
  blush: "#ee8a7a",
  brown: "#7b4a2d",
  ginger: "#c9772f",
  blond: "#f0cd7c",
  silver: "#eceae6",
  raven: "#39303d",
  tint: "#fbf0d6",
};

/** @typedef {keyof typeof PALETTE} Colour */

/** @param {number} n */
export const round = (n) => Math.round(n * 1000) / 1000;

/** A filled shape with the outline of its group. @param {Colour} colour @param {string} d */
export const shape = (colour, d) => `<path fill="${PALETTE[colour]}" d="${d}"/>`;

/** A filled shape with no outline. @param {Colour} colour @param {string} d */
export const flat = (colour, d, opacity = 1) =>
  `<path fill="${PALETTE[colour]}" fill-opacity="${opacity}" stroke="none" d="${d}"/>`;

/** @param {Colour} colour @param {number} width @param {string} d */
export const line = (colour, width, d, extra = "") =>
  `<path fill="none" stroke="${PALETTE[colour]}" stroke-width="${width}" ${extra} d="${d}"/>`;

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
export const use = (id, transform = "") => `<use href="#art-${id}"${transform && ` transform="${transform}"`}/>`;

/** The shapes in it get a line of ink round them. @param {string[]} parts */
export const outlined = (...parts) =>
  `<g stroke="${PALETTE.ink}" stroke-width=".45" stroke-linejoin="round" stroke-linecap="round">${parts.join("")}</g>`;

/**
 * Path data, scaled and then moved. A `transform` would do the same, but each one costs the browser time in every frame.
 * @param {string} d absolute commands only, and no arcs
 * @param {number} x @param {number} y @param {number} scale negative turns it upside down
 */
export const placed = (d, x, y, scale) =>
  d.replace(/([A-Z])([^A-Z]*)/g, (_, command, numbers) => {
    const values = /** @type {string[]} */ (numbers.match(/-?[\d.]+/g) ?? []);
    const isY = (/** @type {number} */ index) => command === "V" || (command !== "H" && index % 2 === 1);
    return command + values.map((value, index) => ((isY(index) ? y : x) + scale * Number(value)).toFixed(1)).join(" ");
  });

/** @param {number} x @param {number} y @param {number} scale */
export const at = (x, y, scale) => `translate(${round(x)} ${round(y)}) scale(${round(scale)})`;

/** The transform that turns the top half of a card into the bottom half. */
export const HALF_TURN = "rotate(180 50 70)";
