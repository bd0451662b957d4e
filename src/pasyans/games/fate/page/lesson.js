// The lesson of Finger of Fate.

/** @type {import("../../../page/core/game-description.js").Lesson} */
export default {
  columns: ["JD|9S", "4D|8H", "QS 3H|TD", "2S|KC QC JC TC 9C 8C 7C 6C", "|5C 4C 3C 2C", "7D 2H|KS", "AH|KH"],
  stock: "7S 3D 5H AC QH 8D JS 6S 4H 9D",
  tasks: [{ move: "2-1" }, { move: "1-3x2", refusal: "error.group_needs_one_suit" }, { move: "5-4x4" }, { move: "d" }],
};
