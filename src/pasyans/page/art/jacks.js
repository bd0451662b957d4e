// A warrior, a gusli player, a falconer and a strelets.

import { BROWS, brocade, face, fur, hand, mantle, moustache, NOSES } from "./figure.js";
import { band, beads, both, flat, group, line, oval, shape } from "./pen.js";

/** @import { Colour } from "./pen.js" */

const SMILE = line("claret", 0.5, "M-1 8.8Q2 10.4 4.9 8.7") + line("blush", 0.9, "M.8 10.7Q2 11.1 3.2 10.6");

/** Hair cut round at the jaw. @param {Colour} colour */
const bob = (colour) =>
  shape(colour, both("M0-10L11-9C14-4 14.6 3 13.4 8Q10 10.6 0 10")) + line("ink", 0.3, both("M11.4-3Q12.6 3 11.6 8"));

/** @param {Colour} colour */
const forelock = (colour) =>
  shape(
    colour,
    "M-10.6-10H10.6Q11.6-5 10.4-2Q9-4 8-6.6Q5-4.6 2-6.8Q-2-4.6-5-6.4Q-7-4-8.6-3.4Q-8.6 1-10 3Q-12-3-10.6-10Z",
  );

/** The kozyr, a kaftan's standing collar. @param {Colour} colour */
const kozyr = (colour) =>
  shape(colour, both("M0 21.4Q5 18 6 12.6L11.6 9.6L12 17Q7 22 0 23")) +
  beads("ivory", 1.1, 1.9, both("M10.2 12.4L10.3 16.2Q7 19.6 3 21"));

/** Rows of braid that close a kaftan. */
const FROGS = band("gold", 1.3, "M-8.6 25H9M-8 28.6H8.4M-7 32.2H8") + beads("ivory", 1.7, 3.6, "M.2 25V33");

/** @type {Record<string, import("./figure.js").Figure>} */
export const JACKS = {
  S: {
    body: [
      brocade("navy"),
      shape("steel", "M-7 11L-17 15L-15 32L16 39L17 15L7 11Z"),
      beads(
        "blue",
        1.2,
        2,
        "M-15 18H16M-14 20.4H16M-15 22.8H16M-14 25.2H16M-14 27.6H16M-13 30H16M-12 32.4H16M3 34.8H16",
      ),
      band("gold", 2, "M-17 16L-15 32M17 16L16 39"),
    ].join(""),
    head: [
      shape("steel", both("M0-8L12-8C14 0 14 8 16 15Q9 22 0 22")),
      beads("navy", 0.9, 1.7, both("M11.6-3Q12 8 13.8 14.6Q8 20 0 20M10 8L11.4 13.6Q9 17 5 17.6")),
      face({ iris: "blue", gaze: 0.6, lid: 2.1 }, line("brown", 0.9, BROWS.stern), NOSES.straight),
      shape("navy", "M-6 15Q0 19 6.4 15V20L.6 24-6 20Z"),
      SMILE,
      moustache("brown", "M0 .2C2-.4 4 .8 5.6 3.4Q2 3 0 1.3"),
      shape("red", "M0-29.4Q5-31 11-28L7-26.6 9.4-24.4Q4-26.6 0-25.6Z"),
      shape("steel", both("M0-29.6C.6-19 11.6-20 12-7L0-7")),
      flat("ivory", "M-1-22C-4-18-9-17-9.6-10H-6.6C-6-16-3-18-1-22Z"),
      line("blue", 0.4, "M.6-23Q6.6-15 6.6-9M0-23V-9"),
      band("gold", 3, "M-11-7Q0-9.6 11.2-7"),
      beads("navy", 1.4, 3.18, "M-11-7Q0-9.6 11.4-7"),
    ].join(""),
    held: [
      band("brown", 1.5, "M26 8V30"),
      shape("blue", "M26 11Q33 9 41 13L36 14.6 39.6 19Q32 16 26 18Z"),
      group(
        "translate(26)",
        shape("steel", both("M0-8Q1-2 3.6 3L1 8L0 8")),
        line("ink", 0.3, "M0-5V7"),
        shape("gold", oval(0, 9, 2.2, 1.5)),
      ),
      hand("blue"),
    ].join(""),
  },
  H: {
    body: mantle("red", "ivory") + beads("red", 1.5, 2.2, "M-3 23V34M3.4 23V35"),
    head: [
      beads("ink", 6.4, 3.6, both("M11-6Q13.4 1 10.6 9")),
      beads("blond", 5.5, 3.6, both("M11-6Q13.4 1 10.6 9")),
      line("ginger", 0.4, both("M11.4-3Q14-3 13-.6M11.4 1Q14.4 1 13 3.6M10.6 5Q13.6 6 11.6 8")),
      face({ iris: "blue", gaze: 0.6, lid: 2.4 }, line("ginger", 0.8, BROWS.arched), NOSES.fine),
      SMILE,
      kozyr("gold"),
      forelock("blond"),
      group(
        "rotate(-8)",
        shape("red", "M-11-11C-15-24 0-28 8-24Q14-21 12.6-11Z"),
        line("claret", 0.6, "M-5-13Q-7-19-3-23M5-13Q7-18 4-23"),
        fur("brown", 5, "M-10-10Q1-12 12.4-9.4"),
        beads("ink", 3.2, 2.14, oval(-7, -15, 2.06)),
        beads("ivory", 2.5, 2.14, oval(-7, -15, 2.06)),
        shape("gold", oval(-7, -15, 1.3)),
      ),
    ].join(""),
    held: [
      shape("ginger", "M19 33L22 3Q22-2 26-1C30 1 29 8 33 12C39 17 39 25 36 36Z"),
      flat("blond", "M21.4 31L24 3Q25 0 26.4 3C27.4 7 28 11 31.6 14C36.4 18 36.4 25 34.4 33Z"),
      flat("claret", oval(28.6, 19, 2.5)),
      line("brown", 0.3, "M25 4L23 31M27 9L25.4 31M29 13L27.8 31M31.2 15L30.2 31M33.4 18L32.6 31"),
      beads("claret", 1.1, 3.2, "M25 4Q27.6 12.6 33.8 18"),
      hand("ivory"),
    ].join(""),
  },
  D: {
    body: mantle("red", "claret") + FROGS,
    head: [
      bob("brown"),
      face({ iris: "brown", gaze: 0.7 }, line("brown", 0.8, BROWS.level), NOSES.straight),
      SMILE,
      kozyr("red"),
      forelock("brown"),
      shape("red", "M-10.6-10C-10-19-5-26 3-27C7-23 10-17 11-10Z"),
      line("gold", 0.6, "M3-26Q-2-20-2-12M3-26Q5.6-19 5-12"),
      shape("ivory", "M-7-13C-11-15-13-17-13-20L-14.4-19Q-16-21-16-23Q-19-23-21-20C-22-30-5-32-4-13Z"),
      line("bronze", 0.4, "M-5.6-13C-8-22-14-28-19-24.4M-8-18.6L-11-19.6M-10.4-22L-13.6-22.4M-9-20L-9.4-23"),
      shape("claret", "M-12-6L-13.4-14Q-5-16 0-13L1.6-9.6 3.4-13Q8-15.4 13.4-14L12-6Q0-9-12-6Z"),
      beads("gold", 1.5, 2.6, "M-10.4-10.4Q-6-11.8-1-10.8M5-10.8Q8-11.4 12-10.4"),
    ].join(""),
    held: [
      shape("brown", "M30 18L37 29L33 30L27 21Z"),
      band("gold", 0.7, "M25.4 19V24M28 19V24"),
      shape("ivory", "M23 2C23-3 30-3.6 30.6 2C31 5 34 8 33.6 14L31 21C24 21 20.6 14 22.4 7Q23.4 4 23 2Z"),
      shape("brown", "M27.4 6C34 4 36 14 35.6 24C29 20 25 13 27.4 6ZM23 .4C24.6-3 30-3 30.6 2L31 5Q28 4 27.6 1Z"),
      line("blond", 0.4, "M29 10Q30 15 33.6 20M31.4 9Q33 13 33.8 16"),
      shape("gold", "M23.4 .2Q20.2 .6 20.8 4Q21.8 2.6 23.4 3Z"),
      flat("ink", oval(25.4, 1, 0.8)),
      beads("brown", 0.8, 2.4, "M24 8Q23.4 13 26 17M25.8 9.4Q25.6 14 28.4 18"),
      hand("gold"),
    ].join(""),
  },
  C: {
    body: mantle("navy", "blue") + FROGS,
    head: [
      bob("ginger"),
      face({ iris: "green", gaze: 0.1, lid: 2.2 }, line("brown", 0.9, BROWS.level), NOSES.broad),
      SMILE,
      moustache("ginger", "M0 .2C2-.6 3.6 1.2 6.4-.8C6 3 2 2.8 0 1.4"),
      kozyr("navy"),
      forelock("ginger"),
      shape("blue", "M11-11C11-22 4-27-4-26C-12-25-17-20-18-13Q-14-16-10-17L-10.6-11Z"),
      line("navy", 0.6, "M-10-17Q-7-20-2-21M5-14Q5-19 2-22"),
      shape("gold", "M-18-14.4C-15-12-16-9-15.6-7H-20.4C-20-9-21-12-18-14.4Z"),
      fur("raven", 5.6, "M-10.4-9.4Q0-11.8 10.6-9.4"),
      shape("gold", oval(3, -11, 2)),
    ].join(""),
    held: [
      band("brown", 1.6, "M26-2V30"),
      shape("steel", "M26.4-8C38-1 39 13 27 21Q31 14 29.6 8L26 6.6V1.4L29.4 .6Q29-4 26.4-8Z"),
      line("ivory", 1, "M30.4-3.4C36 3 36 11 31 16"),
      beads("navy", 0.9, 2.4, "M31 0Q32.6 6 31.4 11"),
      band("gold", 2.4, "M26 1.6V6.4"),
      hand("blue"),
    ].join(""),
  },
};
