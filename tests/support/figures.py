"""What the page makes of a player's documents, worked out in Node."""

from tests.support.node import run_js

_REPORTS = """
import { selectGames, figuresOf, periodsOf } from "./history/statistics.js";
import { resultsOf } from "./history/results.js";
import { summaryOf } from "./history/summary.js";
const played = resultsOf(data.documents.filter((game) => !game.deleted).map(summaryOf));
return data.choices.map(({ edges = [], ...choice }) => {
  const games = selectGames(played, { game: "fate", ...choice });
  return { figures: figuresOf(games), periods: periodsOf(games, edges), games };
});
"""


def reports(documents, *choices):
    """For each `Choice` of history/statistics.js, with any chart `edges`: its `figures`, `periods` and `games`."""
    return run_js(_REPORTS, {"documents": list(documents), "choices": choices})
