import csv

import pytest

from pasyans import Fate, Harp
from pasyans.deal_lists import daily_numbers, grades_file
from tuning.grades import grades_of
from tuning.self_play import STRENGTHS


def rows_of(game, deals):
    rows = list(csv.DictReader(grades_file(game, deals).read_text().splitlines()))
    return rows, [sum(int(row[strength]) for strength in STRENGTHS) for row in rows]


@pytest.mark.parametrize("rules", [Harp(), Fate()], ids=["harp", "fate"])
def test_every_daily_deal_is_graded_on_the_winnable_deals_scale(rules):
    (rows, totals), (_, scale) = rows_of(rules.game, "daily"), rows_of(rules.game, "winnable")
    assert tuple(int(row["number"]) for row in rows) == daily_numbers(rules)
    assert [row["grade"] for row in rows] == grades_of(totals, scale)


def test_a_scale_is_cut_into_thirds_in_place_of_the_totals():
    assert grades_of([4, 5, 6, 9], scale=[0, 1, 2, 3, 6, 7]) == ["medium", "medium", "easy", "easy"]
