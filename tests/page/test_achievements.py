"""What a win has earned."""

from datetime import date, datetime

from pasyans import Fate, Harp
from pasyans.deal_lists import daily_number, lists_for_page
from tests.support.node import run_js
from tests.support.past import Past, milliseconds

_AT_EACH_WIN = """
import { loadLists } from "./deals/lists.js";
import { earnedBy } from "./history/achievements.js";
import { resultsOf } from "./history/results.js";
import { summaryOf } from "./history/summary.js";
globalThis.fetch = async () => new Response(data.lists);
await loadLists();
const wins = data.documents.filter(({ game, lines }) => game === "fate" && lines[0].won);
const earned = ({ id, lines: [line] }, documents) => {
  const circumstances = { today: Math.floor(line.at / 864e5), from: data.start };
  const found = earnedBy(resultsOf(documents.map(summaryOf)), { id, steps: line.steps }, circumstances);
  return found.map(({ name, mark, count }) => [name, mark ?? count ?? []].flat().join(":")).join(" ");
};
const until = (win) => data.documents.slice(0, data.documents.indexOf(win) + 1);
return [wins.map((win) => earned(win, until(win))), wins.map((win) => earned(win, data.documents))];
"""


def earned(past, start=0):
    """For each win: as it was made, and as it is looked at after all the games."""
    return run_js(_AT_EACH_WIN, {"documents": past.documents, "start": start, "lists": lists_for_page().decode()})


def test_records_and_streaks_are_the_statistics_own():
    past = Past()
    past.add("won", Harp(), elapsed_ms=1, move_count=1)
    past.add("won", number=1, elapsed_ms=500, move_count=100)
    past.add("won", elapsed_ms=500, move_count=100)
    past.add("won", elapsed_ms=400, move_count=110)
    past.add("lost")
    past.add("won", elapsed_ms=450, move_count=90)
    past.add("won", elapsed_ms=9, move_count=9, helped=["hint"])
    past.add("won", elapsed_ms=9, move_count=9, origin="import")
    past.add("won", number=1, elapsed_ms=450, move_count=95)
    past.add("won", elapsed_ms=300, move_count=100)
    then, now = earned(past)
    assert then == [
        "first_win",
        "streak:2",
        "streak:3 best_time",
        "fewest_moves",
        "streak:2 helped",
        "imported",
        "repeated",
        "streak:4 best_time",
    ]
    assert now == ["first_win", "", "", "fewest_moves", "helped", "imported", "repeated", "streak:4 best_time"]


def test_the_coach_s_win_is_no_first_win_and_fresh_figures_set_no_record_against_old_ones():
    past = Past()
    past.add("won", helped=["autoplay"], at=datetime(2025, 1, 1))
    past.add("won", elapsed_ms=500, at=datetime(2025, 1, 2))
    past.add("won", elapsed_ms=400, at=datetime(2025, 1, 4))
    assert earned(past, milliseconds(datetime(2025, 1, 3)))[0] == ["helped", "", ""]


def test_a_day_is_earned_once_with_the_calendar_s_mark():
    past = Past()
    for deal_day, day, hour, facts in (
        (1, 1, 9, {}),
        (2, 2, 9, {"helped": ["solver"]}),
        (2, 2, 10, {}),
        (3, 3, 9, {"origin": "import"}),
        (3, 3, 10, {"rules": Fate(suits=1)}),
        (3, 4, 9, {}),
        (4, 7, 9, {}),
    ):
        number = daily_number(Fate(), date(2026, 3, deal_day))
        past.add("won", number=number, at=datetime(2026, 3, day, hour), day=f"2026-03-0{day}", **facts)
    days = [" ".join(part for part in words.split() if part.startswith("day")) for words in earned(past)[0]]
    assert days == ["day:won", "day:helped days:2", "", "", "", "day:won days:3", "day:late"]
