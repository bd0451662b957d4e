// Harp, as the page knows it.

import { registerGame } from "../../../page/core/registry.js";
import { isWon } from "../../../page/core/rules.js";
import { t } from "../../../page/texts/texts.js";
import { note } from "../../../page/widgets/notes.js";
import { layouts } from "./layouts.js";
import rules, { safeMoves } from "./rules.js";
import { SeenCards } from "./seen-cards.js";

/** All but the optional parts, which a variant could not use. @type {import("../../../page/core/game-description.js").GameDescription} */
export const harp = {
  ...rules,
  sample: ["KH", "QS", "JD", "TC", "9H"],
  layouts,
  usualDepth: 8,
  stockCaption: ({ deal, redeals }) => [
    t(redeals ? "count.redeals" : "stock.no_redeals", { count: redeals, game: deal.game }),
  ],
  style: "harp",
  gapIcon: "crown",
  makePanel: () => new SeenCards(),
  tools: [
    {
      name: "safe",
      key: "a",
      icon: "home",
      isUsable: (position) => safeMoves(position).length > 0,
      use({ position }) {
        const moves = safeMoves(position);
        if (!moves.length && !isWon(position)) note(t("note.none_safe", { game: position.deal.game }));
        return moves;
      },
    },
    { name: "seen", key: "s", use: ({ panel }) => void panel?.focus() },
  ],
};

registerGame({
  ...harp,
  hasEngine: true,
  hasDealLists: true,
  hasExercises: true,
  lesson: () => import("./lesson.js"),
  guide: () => import("./guide.js"),
});
