"""The calendar's marks and the streak of days."""

import os
from datetime import date, datetime, timedelta

import pytest

from pasyans import Fate, Harp
from pasyans.deal_lists import CYCLE, daily_number, lists_for_page
from tests.support.node import run_js
from tests.support.past import Past, milliseconds, win

_CALENDAR = """
import { dayAt, isoDate } from "./deals/days.js";
import { loadLists } from "./deals/lists.js";
import { marksOf, streaks } from "./history/daily-marks.js";
import { resultsOf } from "./history/results.js";
import { summaryOf } from "./history/summary.js";
globalThis.fetch = async () => new Response(data.lists);
await loadLists();
const marks = marksOf(resultsOf(data.documents.map(summaryOf)), "fate");
const { current, best } = streaks(marks, dayAt(new Date(data.now)));
return [Object.fromEntries([...marks].map(([day, mark]) => [isoDate(day), mark])), current, best];
"""


def march(day, hour=12):
    return datetime(2026, 3, day, hour)


@pytest.fixture
def past():
    return Past()


def play(past, outcome, deal_day, at, rules=None, **facts):
    past.add(outcome, rules, daily_number(Fate(), date(2026, 3, deal_day)), at, **facts)


def calendar(past, now, zone="UTC"):
    """The marks by day of the month, the current streak and the best."""
    data = {"documents": past.documents, "now": milliseconds(now), "lists": lists_for_page().decode()}
    marks, current, best = run_js(_CALENDAR, data, env=os.environ | {"TZ": zone})
    return {day.removeprefix("2026-03-0"): mark for day, mark in marks.items()}, current, best


def test_a_mark_shows_whether_the_win_was_the_players_own(past):
    play(past, "won", 1, march(1), helped=["hint"])
    play(past, None, 2, march(2, 11), moves="", helped=["solver"])
    play(past, "won", 2, march(2), origin="restart")
    play(past, "won", 3, march(4), helped=["hint", "autoplay"])
    play(past, "won", 4, march(7))
    play(past, "won", 5, march(7), helped=["solver"])
    play(past, "lost", 6, march(7))
    marks = {"1": "won", "2": "helped", "3": "helped", "4": "late", "5": "late_helped", "6": "begun"}
    assert calendar(past, march(7)) == (marks, 0, 3)


@pytest.mark.parametrize("zone", ["Europe/London", "Pacific/Auckland", "Pacific/Pago_Pago"])
def test_what_was_won_in_london_stays_in_every_time_zone(past, zone):
    for day in (1, 2):
        play(past, "won", day, march(2, 20), day="2026-03-02")
    assert calendar(past, march(2, 21), zone) == ({"1": "won", "2": "won"}, 2, 2)


def test_a_journey_back_over_the_date_line_takes_no_day_away(past):
    play(past, "won", 2, march(2, 10), day="2026-03-02")
    play(past, "won", 3, march(2, 12), day="2026-03-03")
    assert calendar(past, march(2, 23), "Pacific/Honolulu") == ({"2": "won", "3": "won"}, 2, 2)


def test_the_players_own_date_decides_and_without_one_the_last_time_zone_does(past):
    play(past, "won", 1, march(2, 20), day="2026-03-03")
    play(past, "won", 2, march(4, 11))
    play(past, "won", 3, march(5, 12))
    assert calendar(past, march(9))[0] == {"1": "late", "2": "won", "3": "late"}


def test_a_mark_once_earned_stays_through_later_play_and_the_next_round_of_the_list(past):
    play(past, "won", 1, march(1))
    play(past, "won", 1, march(1, 13), helped=["solver"])
    play(past, "lost", 1, march(8))
    again = march(1) + timedelta(CYCLE)
    assert calendar(past, again)[0] == {"1": "won"}
    past.documents[0]["lines"].append(win(milliseconds(again), ["d", "d"]))
    assert calendar(past, again) == ({"1": "won", again.date().isoformat(): "helped"}, 1, 1)


def test_only_the_players_own_games_of_the_days_deal_and_rules_count(past):
    play(past, "won", 1, march(1), origin="import")
    play(past, "won", 1, march(1), Fate(suits=1))
    play(past, "won", 1, march(1), Harp())
    play(past, None, 1, march(1), cursor=0)
    past.add("won", number=617, at=march(1))
    assert calendar(past, march(1)) == ({}, 0, 0)


def test_a_streak_is_current_while_its_next_deal_can_be_won_in_time(past):
    for day in (2, 1):
        play(past, "won", day, march(2))
    play(past, "won", 30, march(30))  # By a wrong clock.
    assert [calendar(past, march(day))[1:] for day in (4, 5)] == [(2, 2), (0, 2)]
