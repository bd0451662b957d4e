import { placed } from "./pen.js";

/**
 * Suit outlines, centred in a box of 100. The club is cut deep and the diamond is kept narrow,
 * so that suits of one colour differ by silhouette at phone size.
 * @type {Record<string, string>}
 */
export const SUITS = {
  C: "M0-50C13-50 22-41 22-29C22-19 15-12 7-1C14-7 21-10 28-10C41-10 49 0 49 12C49 25 40 34 28 34C17 34 9 27 4 16C4 33 9 43 19 50H-19C-9 43-4 33-4 16C-9 27-17 34-28 34C-40 34-49 25-49 12C-49 0-41-10-28-10C-21-10-14-7-7-1C-15-12-22-19-22-29C-22-41-13-50 0-50Z",
  D: "M0-51Q18-23 41 0Q18 23 0 51Q-18 23-41 0Q-18-23 0-51Z",
  H: "M0 48C-10 29-47 7-47-20C-47-36-37-46-24-46C-12-46-3-38 0-27C3-38 12-46 24-46C37-46 47-36 47-20C47 7 10 29 0 48Z",
  S: "M0-51C11-31 43-14 43 11C43 24 35 32 24 32C15 32 8 28 4 21C5 35 9 43 18 50H-18C-9 43-5 35-4 21C-8 28-15 32-24 32C-35 32-43 24-43 11C-43-14-11-31 0-51Z",
};

/** As path data. @param {string} suit @param {number} x @param {number} y @param {number} size negative turns it over */
export const pip = (suit, x, y, size) => placed(SUITS[suit], x, y, size / 100);
