// Where the player stands with today's deals. It reads every game, so the first screen fills it in once it is up.

import { gameNames } from "../core/registry.js";
import { dailyDays, dailyGrade } from "../deals/lists.js";
import { marksOf, streaks } from "../history/daily-marks.js";
import { resultsOf } from "../history/results.js";
import { games } from "../sync/current-player.js";

/** For each game that has them, in order. @param {number} today */
export async function dailyStatus(today) {
  const played = resultsOf(await games.summaries());
  return Promise.all(
    gameNames("daily").map(async (gameName) => {
      const marks = marksOf(played, gameName, await dailyDays(gameName));
      return {
        grade: await dailyGrade(gameName, today),
        mark: marks.get(today),
        streak: streaks(marks, today).current,
      };
    }),
  );
}
