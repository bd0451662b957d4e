// The lines under a win that say what it earned.

import { element } from "../browser/dom.js";
import { problemOf } from "../core/refusal.js";
import { currentDay } from "../deals/days.js";
import { loadLists } from "../deals/lists.js";
import { earnedBy } from "../history/achievements.js";
import { resultsOf } from "../history/results.js";
import { games } from "../sync/current-player.js";
import { settings } from "../sync/settings.js";
import { dayName } from "../texts/deal-name.js";
import { t } from "../texts/texts.js";
import { dayBadge, icon } from "../widgets/icons.js";

/** @type {Record<string, string>} */
const ICONS = { days: "daily", streak: "flame", first_win: "star", best_time: "star", fewest_moves: "star" };

/** @param {import("../history/session.js").GameSession} session a won one */
export async function achievementItems({ id, wonLine }) {
  if (!wonLine) return [];
  // Without the lists, no deal counts as a day's.
  await loadLists().catch(problemOf);
  const circumstances = { today: currentDay(), from: settings.figures_from };
  return earnedBy(resultsOf(await games.summaries()), { id, steps: wonLine.steps }, circumstances).map(item);
}

/** @param {import("../history/achievements.js").Achievement} achievement */
function item(achievement) {
  if (achievement.name === "day") {
    const { mark, day } = achievement;
    return element("li", "", dayBadge(mark), t(`earned.day.${mark}`, { day: dayName(day, "long") }));
  }
  const [picture, text] = [ICONS[achievement.name], t(`earned.${achievement.name}`, achievement)];
  return picture ? element("li", "", icon(picture), text) : element("li", "remark", text);
}
