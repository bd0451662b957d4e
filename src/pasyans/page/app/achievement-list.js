// The lines under a win that say what it earned.

import { element } from "../browser/dom.js";
import { dayAt } from "../deals/days.js";
import { dailyDays } from "../deals/lists.js";
import { earnedBy } from "../history/achievements.js";
import { resultsOf } from "../history/results.js";
import { games } from "../sync/current-player.js";
import { settings } from "../sync/settings.js";
import { dayName } from "../texts/deal-name.js";
import { t } from "../texts/texts.js";
import { badge } from "../widgets/day-badge.js";
import { icon } from "../widgets/icons.js";

/** @type {Record<string, string>} */
const ICONS = { days: "daily", streak: "flame", first_win: "star", best_time: "star", fewest_moves: "star" };

/** @param {import("../history/session.js").GameSession} session a won one */
export async function earningsOf({ id, document, game }) {
  // After an undo and a redo the table is on a later line, and the win belongs to the first with these moves.
  const line = document.lines.find(({ won, moves }) => won && moves === game.made.join(" "));
  if (!line) return [];
  const dayOf = await dailyDays(game.deal.game).catch(() => () => null);
  const circumstances = { dayOf, today: dayAt(new Date()), from: settings.figures_from };
  return earnedBy(resultsOf(await games.summaries()), { id, steps: line.steps }, circumstances).map(item);
}

/** @param {import("../history/achievements.js").Earning} earning */
function item(earning) {
  if (earning.name === "day")
    return element(
      "li",
      "",
      badge(earning.mark),
      t(`earned.day.${earning.mark}`, { day: dayName(earning.day, "long") }),
    );
  const [picture, words] = [ICONS[earning.name], t(`earned.${earning.name}`, earning)];
  return picture ? element("li", "", icon(picture), words) : element("li", "remark", words);
}
