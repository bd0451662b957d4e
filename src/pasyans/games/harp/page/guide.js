// Harp's guide.

import { figure, labelled, movePair, pile, sign } from "../../../page/dialogs/guide/pictures.js";
import { guideText } from "../../../page/dialogs/guide/texts.js";

/** A safe card, and the tops of the foundations that make it so. @type {import("../../../page/core/game-description.js").Picture} */
function safePicture(text) {
  const tops = ["4H", "4H", "4S", "6S", "5C", "4C"].map((top) => pile(top, "foundation"));
  const scene = [pile("5H", "column", 1), sign("arrow"), labelled(guideText("foundations"), ...tops)];
  return figure("guide-strip", scene, text("picture"));
}

/** @type {import("../../../page/core/game-description.js").Guide} */
export default {
  emblem: "JC QH KS",
  layout: {
    columns: "TD AC 7C QD 2H KS 6H JC 9D".split(" ").map((face, hidden) => "- ".repeat(hidden) + face),
    stock: 59,
  },
  rules: [
    ["build", movePair({ from: "- 7S", to: "- 8H" }, { from: "- 7D", to: "- 8H" })],
    ["group", movePair({ from: "- KS QH JC", size: 3, to: "" }, { from: "- 9H 8S 7D", size: 3, to: "- TC" })],
    ["gap", movePair({ from: "- KD", to: "" }, { from: "- QS", to: "" })],
    [
      "home",
      movePair({ from: "- 5H", to: "4H", target: "foundation" }, { from: "- 5D", to: "4H", target: "foundation" }),
    ],
    [
      "stock",
      movePair(
        { from: "9C", source: "waste", to: "", target: "stock" },
        { from: "9C", source: "waste", to: "-", target: "stock" },
      ),
    ],
    "win",
  ],
  variants: { groups: ["any", "king"], redeals: [3, 2, 1, 0] },
  strategy: ["waste", "hidden", "on_kings", "kings", "which_king", "wait", "redeal"],
  questions: ["klondike", "passes", "lost", "undo"],
  controls: ["move", "hold", "seen", "undo", ["home", safePicture], "right_click", "rewind", "finish", "share", "keys"],
};
