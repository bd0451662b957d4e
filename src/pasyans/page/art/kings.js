// Four tsars.

import { BROWS, brocade, face, fur, gems, hand, lips, mantle, moustache, NOSES } from "./figure.js";
import { band, beads, both, flat, group, line, oval, pearls, shape } from "./pen.js";

/** @import { Colour } from "./pen.js" */

const COLLAR = "M-19 18.6Q-13 28 0 28T20 18";
const RIM = "M-10.4-8.4Q0-10.8 10.6-8.4";
const DROOPING = "M0 0C2-1 5 .4 7.4 5C4 5 1.6 3.6 0 1.8";
const CURLED = "M0 0C2-.8 3.6 1.2 5.4 1.2Q7 1.2 7.8-.2C8 4 2.6 4.2 0 1.7";

/** The barmy, a tsar's broad jewelled collar. @param {Colour} cloth @param {Colour} stones */
const barmy = (cloth, stones) =>
  shape(cloth, both("M0 11L8 11.4L25.6 17C21 29 10 33.6 0 33.6")) +
  gems(stones, 3, 5.4, "M-19.6 19Q-13 28.6 0 28.6T19.6 19") +
  pearls(1.2, "M-25 17.4C-21 29-10 33.6 0 33.6S21 29 25 17.4");

/** @param {Colour} colour */
const locks = (colour) =>
  shape(colour, both("M0-10L11-9C15-4 13 2 15.4 7C17 12 12 15 8 13L0 12")) +
  line("ink", 0.3, both("M12-3Q11.6 3 13.4 8Q14 11 11.6 11.4"));

/** A beard, from the cheek line round the given lower edge. @param {Colour} colour @param {string} edge */
const beard = (colour, edge) =>
  shape(colour, `M10.4 1C9.6 6 7 7.6 2 7.4C-4 8.6-8.4 6-9-2L-9.6-7L-11-7L-10.4-2${edge}Z`);

/** @param {number} y */
const cross = (y) => band("gold", 1.1, `M0 ${y}v-4.4M-1.7 ${y - 2.7}h3.4`);

/** @type {Record<string, import("./figure.js").Figure>} */
export const KINGS = {
  S: {
    body: brocade("navy") + barmy("blue", "gold"),
    head: [
      locks("silver"),
      face({ iris: "blue", lid: 2 }, band("silver", 0.9, BROWS.stern), NOSES.straight),
      beard("silver", "C-13 10-9 20-3 25Q1 28 2 32C4 27 9 23 11 16Q12.6 8 10.4 1"),
      line("blue", 0.35, "M-8 10Q-7 17-2 22M-3.6 14Q-2 20 1 25M2 14V21M6 14Q6 20 3.4 25M9.4 12Q9 17 7.4 20"),
      lips("blush", 0.9),
      moustache("silver", DROOPING),
      cross(-23.4),
      shape("gold", both("M0-23.6C6-23 10.6-18 11.4-10L0-10")),
      line("bronze", 0.5, both("M1-23Q4-19 4-12M2-23Q8.6-19 9-12")),
      gems("blue", 2, 6.4, "M-6.4-15.6Q0-17.4 6.8-15.6"),
      shape("red", oval(0, -23.2, 1.5)),
      fur("brown", 6, RIM),
    ].join(""),
    held: [
      shape("steel", "M26-7L28.6-2V21H23.4V-2Z"),
      flat("ivory", "M26-6.4V21H23.7V-2Z"),
      line("ink", 0.3, "M26-2V20"),
      band("gold", 2, "M19.6 20Q26 24 32.4 20M26 22V30"),
      shape("red", oval(26, 21.6, 1.5)),
      hand("blue"),
    ].join(""),
  },
  H: {
    body: brocade("red") + fur("ivory", 8.4, COLLAR),
    head: [
      locks("brown"),
      face({ iris: "brown", gaze: -0.3 }, line("brown", 1.1, BROWS.arched), NOSES.broad),
      beard("brown", "C-13 6-12 12-9 15Q-9 20-4 20.6Q1 24.6 6 20.6Q11 19 10.6 14Q13 8 10.4 1"),
      line(
        "ginger",
        0.45,
        "M-9 8Q-9 12-6.4 14M-5 13Q-6 17-3 18M0 14Q-1 18 1 20M4.6 13.6Q6 16 4.4 18.4M9 11Q9 15 7.6 16",
      ),
      lips("blush", 1.1),
      moustache("brown", CURLED),
      cross(-23.6),
      shape("red", both("M0-24C8-24 13-20 11-10L0-10")),
      shape("gold", both("M0-22.6Q1.4-16 4.6-15.4Q7 -16 8-21Q8.6-16 11-15.6Q13.6-16.6 15-20L11.4-9L0-9")),
      shape(
        "ivory",
        oval(0, -23, 1.4) + oval(8, -21.4, 1.3) + oval(-8, -21.4, 1.3) + oval(15, -20.6, 1.3) + oval(-15, -20.6, 1.3),
      ),
      beads("red", 2.1, 7.8, "M-7.8-14Q0-16 8.2-14"),
      fur("ivory", 5, RIM),
    ].join(""),
    held: [
      band("gold", 1.9, "M26 5V30"),
      group(
        "translate(26 2)",
        shape("gold", both("M0-9Q3.6-5 1.4-1C4-5 8-2.4 6 1Q5 2.2 4 1Q2 1 2 4L0 4")),
        shape("red", oval(0, 4.6, 2.6, 2) + oval(0, 13, 1.9) + oval(0, 20, 1.9)),
      ),
      hand("claret"),
    ].join(""),
  },
  D: {
    body: brocade("red") + barmy("gold", "red"),
    head: [
      locks("ginger"),
      face({ iris: "green", gaze: 0.6, lid: 2.1 }, line("brown", 1, BROWS.level), NOSES.straight),
      beard("ginger", "C-13 10-10 21-4 28Q0 26 1.6 21Q3 26 7 27.4C11 20 13 10 10.4 1"),
      line("brown", 0.4, "M-8.6 10Q-8 18-4.4 23M-4 14Q-4 18-2.6 22M1.6 14V21M5.4 14Q6 19 6.4 23M9.4 11Q9.6 16 8.6 19"),
      lips("red", 0.9),
      moustache("ginger", CURLED),
      shape("red", oval(0, -26, 1.7, 2.4)),
      shape("gold", both("M0-24.6Q2-22 3.4-21.6L6-24L7-19L9-16L0-14")),
      shape("gold", both("M0-21Q1.4-18 3.6-17Q5.6-18 7-20.4Q8-17 10-16.4Q12-17 13.4-19L11.4-9L0-9")),
      gems("red", 2, 6.6, "M-6.6-14.6Q0-16.2 7-14.6"),
      fur("raven", 5.4, RIM),
    ].join(""),
    held: [
      group(
        "translate(26 17)",
        band("gold", 1.7, "M0-7V-17M-3.4-13H3.4"),
        shape("gold", oval(0, 0, 7.4)),
        band("red", 1.9, "M-6.4 .4Q0 3 6.4 .4M0 1V-6.4"),
        beads("ivory", 1.1, 2.16, "M-6.4 .4Q0 3 6.4 .4M0-.6V-6.4"),
      ),
      hand("claret"),
    ].join(""),
  },
  C: {
    body: mantle("navy", "blue") + fur("brown", 7, "M-15 15.6Q-14 27-7 33M15 15.6Q14 28 7 36"),
    head: [
      locks("raven"),
      face({ iris: "brown", gaze: 0.5, lid: 2 }, line("raven", 1.2, BROWS.stern), NOSES.broad),
      beard("raven", "C-12 8-10 14-6 18Q-1 22 3 27C7 21 13 12 10.4 1"),
      line("steel", 0.3, "M-8 10Q-6 15-3 17.6M-2 14Q0 19 2 22M3 14V19M7.4 13Q7 17 5 20"),
      lips("blush"),
      moustache("raven", DROOPING),
      line("steel", 0.3, "M1 7.6Q-2 8-3.4 10.2M3.4 7.6Q6.4 8 7.8 10.2"),
      cross(-24),
      shape("navy", both("M0-22C4-26 15-25 14-17L11-9L0-9")),
      band("gold", 1.6, both("M0-22C4-26 15-25 14-17L11.4-10")),
      pearls(1.2, both("M7.4-22.6Q8.4-17 6-11")),
      shape("gold", both("M0-24.6L3-19L2.4-10L0-10")),
      shape("blue", oval(0, -17.4, 1.5, 2.2)),
      fur("ivory", 5.4, RIM),
    ].join(""),
    held: [
      band("gold", 1.8, "M26 5V30"),
      group(
        "translate(26 3)",
        shape("gold", both("M0-7.6Q6.4-4 6.4 0Q6.4 4 0 8.4")),
        shape("blue", both("M0-7.6Q3.4-4 3.4 0Q3.4 4 0 8.4")),
        pearls(1.2, "M0-5V7"),
        shape("gold", oval(0, -8, 1.4) + oval(0, 9, 2.2, 1.3)),
      ),
      hand("blue"),
    ].join(""),
  },
};
