// Harp's lesson.

/** @type {import("../../../page/core/game-description.js").Lesson} */
export default {
  columns: [
    "|8H",
    "8D|7S",
    "3H 6D|9C",
    "5S TH 2D|4S",
    "AS|KD QC JH",
    "9D 6C 3S|JD",
    "7H KS 5D TS|4C",
    "AH 9S 6H 2S JC|QH",
    "3D 8C 7D 4H KC TC|4S",
  ],
  stock: "TD 5H 3C 6S 2H",
  tasks: [
    { move: "2-1" },
    { move: "1-3x2", refusal: "error.group_needs_king" },
    { move: "1-2" },
    { move: "1-3" },
    { move: "5-1x3" },
    { move: "5-f" },
    { move: "d" },
  ],
};
