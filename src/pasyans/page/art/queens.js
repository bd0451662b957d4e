// Four tsaritsas, each in a different cut of kokoshnik.

import { BROWS, brocade, face, gems, hand, lips, mantle, NOSES } from "./figure.js";
import { band, beads, both, fanned, flat, group, line, mirrored, oval, pearls, round, shape } from "./pen.js";

/** @import { Colour } from "./pen.js" */

const BROW_LINE = "M-11.6-2C-11-14 11.6-14 12-2";
const PETAL = both("M0-12.6Q3.4-17 0-21");

/** @param {Colour} colour */
const veil = (colour) =>
  shape(colour, both("M0-8L16-4C17 6 20 12 25 19L0 22")) + line("blue", 0.3, both("M15 4Q16 11 20 17"), 'opacity=".5"');

/** @param {Colour} colour */
const backHair = (colour) => shape(colour, both("M0-10L11-8C14 0 12.6 8 4 12L0 12"));

/** Hair parted in the middle, under a pearl-edged band. @param {Colour} colour */
const parting = (colour) =>
  shape(colour, "M1.6-9C-1-5.6-7-6-9 1L-10 4L-11.6 1C-13-15 13-15 12 1L10.4 3C9.6-6 4-5.6 1.6-9Z") +
  band("gold", 2.4, BROW_LINE) +
  pearls(1.4, BROW_LINE);

/** Ryasny, the strings of pearls that hang at the temples. @param {Colour} drop */
const pendants = (drop) => mirrored(pearls(1.3, "M13 0V10"), shape(drop, "M13 10.4c3 4 0 4.4 0 4.4s-3-.4 0-4.4z"));

/** @param {Colour} colour @param {Colour} stones */
const yoke = (colour, stones) =>
  shape(colour, both("M0 20.4Q5 20 6 15L9 12.6L18 15.4C16 25 8 29.6 0 29.6")) +
  gems(stones, 2, 4.3, "M-12.4 17.6Q-9 25 0 25T12.8 17") +
  pearls(1.3, "M-17.6 15.6C-16 25-8 29.6 0 29.6S16 25 17.6 15.6M-6 15.6Q-5 20.4 0 20.4T6 15");

// Drawn from the tip upwards, so that each plait overlaps the one below.
const BRAID = [7, 6, 5, 4, 3, 2, 1, 0]
  .map((i) =>
    group(
      `translate(${round(-9.8 - i * 0.5 - i * i * 0.09)} ${round(5 + i * 3.3)}) rotate(${8 + i * 3})`,
      shape("blond", "M2.4 0C4 3 1.6 5.4-1 6C-1.6 3 0 1 2.4 0ZM-2.4-1.6C0-.6 1.6 1.4 1 4.4C-1.6 3.8-4 1.4-2.4-1.6Z"),
    ),
  )
  .join("");

/** The blade of a kokoshnik, with a gold rim. @param {Colour} colour @param {string} half */
const kokoshnik = (colour, half) =>
  flat(colour, both(half)) + band("gold", 1.8, both(half)) + beads("ivory", 1.1, 2, both(half));

/** @param {Colour} iris @param {Colour} brows @param {number} gaze @param {number} lid */
const beauty = (iris, brows, gaze, lid) =>
  face({ iris, gaze, lid, lashes: true }, line(brows, 0.6, BROWS.arched), NOSES.fine) + lips("red", 0.92);

/** @type {Record<string, import("./figure.js").Figure>} */
export const QUEENS = {
  S: {
    body: veil("steel") + brocade("navy"),
    head: [
      kokoshnik("navy", "M0-28Q2-22 5.6-20.6Q9-21 12-24Q11.6-18 14-15.6Q17-14.6 21-15.6Q17-10 19.6-4Q15-3 12 1L0 1"),
      fanned([-62, -31, 0, 31, 62], shape("ivory", both("M0-13L1.9-16.4L0-20"))),
      backHair("raven"),
      beauty("blue", "ink", -0.5, 2),
      yoke("blue", "navy"),
      parting("raven"),
      pendants("blue"),
    ].join(""),
    held: [
      group(
        "translate(26 25)",
        fanned(
          [-36, 36, -18, 18, 0],
          shape("ivory", both("M0 0L3-15Q3-19 0-20")),
          flat("blue", oval(0, -15, 1.4, 2.2)),
        ),
        fanned([-36, 36, -18, 18, 0], line("bronze", 0.6, "M0 0V-11")),
      ),
      hand("ivory"),
    ].join(""),
  },
  H: {
    body: mantle("red", "ivory"),
    head: [
      kokoshnik("red", "M0-25C15-25 23-14 19 -1L12 2L0 2"),
      group(
        "translate(0 -1.6)",
        fanned([-75, -50, -25, 0, 25, 50, 75], flat("gold", PETAL)),
        fanned([-62.5, -37.5, -12.5, 12.5, 37.5, 62.5], flat("ivory", oval(0, -18.4, 0.9))),
      ),
      backHair("blond"),
      beauty("blue", "brown", -0.3, 2.5),
      yoke("gold", "red"),
      BRAID,
      parting("blond"),
    ].join(""),
    held: [
      band("green", 0.9, "M26 30Q25 18 27.4 8"),
      shape("green", "M26 20Q27 13 33.6 13Q33 19 26 20ZM26 17Q20 17 19.6 11Q25 11.6 26 17Z"),
      group(
        "translate(28 4.4)",
        fanned([0, 72, 144, 216, 288], shape("red", both("M0 0C6-3 4-7.6 0-6.4"))),
        fanned([36, 156, 276], shape("blush", both("M0 0C5.4-1 3-4.6 0-4"))),
        shape("gold", oval(0, 0, 1.5)),
      ),
      hand("ivory"),
    ].join(""),
  },
  D: {
    body: veil("ivory") + brocade("red"),
    head: [
      kokoshnik("claret", "M0-29C4-22 19-21 19.6-8Q19-1 12 2L0 2"),
      mirrored(line("gold", 0.8, "M2.4-14C4-22 12-19 10-15.6Q8-14 7.4-16.4M11-11C15-16 19-8 15.4-6.6Q13.6-7 14.6-9")),
      shape("gold", both("M0-24L3.2-18.4L0-13")),
      flat("red", both("M0-21.4L1.7-18.4L0-15.6")),
      backHair("ginger"),
      beauty("green", "brown", 0.4, 2.3),
      yoke("gold", "green"),
      parting("ginger"),
      pendants("red"),
    ].join(""),
    held: [
      shape(
        "gold",
        "M26 23C21 19 23 16 21.6 13L23 13.6C20 7 22 1 26-2C28-4 30-5 30-7C35-2 36 4 33 10L34.6 9.6C33 15 29 16 26 23Z",
      ),
      shape("red", "M27.4 13C22 8 25 2 29.4-2C33 3 33 9 27.4 13Z"),
      flat("gold", oval(28.2, 6.6, 2.1, 2.9)),
      flat("navy", oval(28.2, 7, 1.2, 1.7)),
      line("claret", 0.6, "M26 30Q25.6 20 27.4 13M26.4 18L24 15M26.4 18L30.4 14.4"),
      hand("ivory"),
    ].join(""),
  },
  C: {
    body: veil("ivory") + mantle("navy", "ivory"),
    head: [
      kokoshnik("blue", "M0-26.6C4-26.6 7-24.6 7.6-22C13-24 18-20 16.6-14.4C22-12 22-4 17-2L12 1L0 1"),
      group(
        "translate(0 -2)",
        fanned([-72, -37, 0, 37, 72], gems("navy", 3, 9, "M0-17h1"), flat("gold", both("M0-13.6L2.4-10L0-9"))),
      ),
      backHair("brown"),
      beauty("brown", "brown", 0.6, 2.3),
      yoke("gold", "blue"),
      parting("brown"),
      mirrored(band("gold", 0.6, oval(12, 7, 2.3)), shape("ivory", oval(12, 10.4, 1.1))),
    ].join(""),
    held: [
      band("gold", 1.7, "M26 30L27 16"),
      group(
        "translate(28 8) rotate(6)",
        shape("gold", both("M0-11C2-8 6.6-7 6.6 0C6.6 6 2 7.6 0 11")),
        shape("steel", oval(0, 0, 4.4, 6)),
        line("ivory", 0.9, "M-2.4 0L1-3.6M-1.4 2.6L2.4-1.4"),
      ),
      hand("blue"),
    ].join(""),
  },
};
