// The guide to Finger of Fate.

import { element } from "../../../page/browser/dom.js";
import { figure, movePair, pile } from "../../../page/dialogs/guide/pictures.js";

const SPADES = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS";

/** @param {string[]} columns @returns {import("../../../page/core/game-description.js").Picture} */
const dealPicture = (columns) => (text) =>
  figure(
    "guide-strip",
    [element("span", "guide-row", ...columns.map((faces) => pile(faces, "column", 1)))],
    text("picture"),
  );

/** @type {import("../../../page/core/game-description.js").Guide} */
export default {
  emblem: "JH QH KH",
  layout: { columns: "KH 4C 9S JD 2S 8H QC".split(" ").map((face) => `- - ${face}`), stock: 31 },
  rules: [
    ["build", movePair({ from: "- 8H", to: "- 9S" }, { from: "- 7S", to: "- 9S" })],
    ["run", movePair({ from: "- 8S 7S 6S", size: 3, to: "- 9D" }, { from: "- 8S 7H 6S", size: 3, to: "- 9D" })],
    ["gap", movePair({ from: "- 5D 4D", size: 2, to: "" }, { from: "- 5D 4C", size: 2, to: "" })],
    ["deal", dealPicture(["- - KH 3D", "- 5C 4C JS", "- - 9S 8D", "6H", "- 2S TC", "- 8H 7H AD", "- - QC 5S"])],
    [
      "suit",
      movePair(
        { from: SPADES, size: 13, to: "", target: "away" },
        { from: SPADES.replace("7S", "7H"), size: 13, to: "", target: "away" },
      ),
    ],
    "win",
  ],
  variants: { suits: [1, 2, 4], empty_deal: [true, false], collect: ["manual", "auto"] },
  strategy: ["hidden", "match", "high", "room", "king", "fill", "last"],
  questions: ["spider", "mixed", "covered", "gone"],
  controls: ["move", "mixed", "undo", "rewind", "finish", "share", "keys"],
};
