// Finger of Fate, as the page knows it.

import { columnsOf } from "../../../page/core/position.js";
import { registerGame } from "../../../page/core/registry.js";
import { t } from "../../../page/texts/texts.js";
import { layouts } from "./layouts.js";
import rules from "./rules.js";
import { runLength } from "./sequences.js";

/** All but the optional parts, which a variant could not use. @type {import("../../../page/core/game-description.js").GameDescription} */
export const fate = {
  ...rules,
  sample: ["KS", "QS", "JS", "TS", "9S"],
  layouts,
  usualDepth: 5,
  stockCaption(position) {
    const count = Math.ceil(position.piles.stock.length / columnsOf(position).length);
    const keys = count ? ["count.deals", count > 1 ? "stock.last_is_short" : "stock.last"] : [];
    return keys.map((key) => t(key, { count, game: position.deal.game }));
  },
  style: "fate",
  shadedCards: (column) => column.length - runLength(column),
};

registerGame({
  ...fate,
  hasEngine: true,
  hasDealLists: true,
  hasExercises: true,
  lesson: () => import("./lesson.js"),
  guide: () => import("./guide.js"),
});
