// Where the player stands with today's deals. It reads every game, so the first screen fills it in once it is up.

import { gameNames } from "../core/registry.js";
import { dailyGrade } from "../deals/lists.js";
import { marksOf, streaks } from "../history/daily-marks.js";
import { resultsOf } from "../history/results.js";
import { games } from "../sync/current-player.js";

/** For each game that has them, in order. @param {number} today */
export async function dailyStatus(today) {
  const played = resultsOf(await games.summaries());
  return Promise.all(
    gameNames("daily").map(async (gameName) => {
      // This also loads the lists, which the marks need.
      const grade = await dailyGrade(gameName, today);
      const marks = marksOf(played, gameName);
      return { grade, mark: marks.get(today), streak: streaks(marks, today).current };
    }),
  );
}
