"""Samples the shipped lists of deals."""

import csv
import random
from datetime import date
from hashlib import sha256

import pytest

from pasyans import VARIANTS, Fate, Harp, deal
from pasyans.deal_lists import CYCLE, GRADES, daily_file, daily_number, daily_numbers, grades_file, winnable
from tests.support.games import variant_name, wins
from tuning.catalogue import write_daily
from tuning.grades import SEEDS, grades_of
from tuning.proofs import winning_line
from tuning.self_play import STRENGTHS, SelfPlayer

each_game = pytest.mark.parametrize("rules", [Harp(), Fate()], ids=["harp", "fate"])


def sample(numbers, count):
    return random.Random(5).sample(numbers, count)


def unproved(rules, numbers):
    return [number for number in numbers if not wins(deal(rules, number), winning_line(rules, number) or ())]


@pytest.mark.parametrize("rules", VARIANTS, ids=variant_name)
def test_a_winnable_deal_has_a_line_that_wins_under_its_own_rules(rules):
    """Twenty for each game's default rules, and over twenty for its changed ones."""
    numbers = winnable(rules)
    assert len(set(numbers)) == len(numbers) >= 100
    assert min(numbers) > 100_000
    assert unproved(rules, sample(numbers, 20 if rules.is_default else 3)) == []


def test_a_lost_deal_is_not_listed():
    assert winning_line(Fate(), 801033) is None


@each_game
def test_a_simple_player_wins_clearly_more_of_the_easy_deals(rules):
    """It is none of those that graded them, and has three tries at each deal."""
    player = SelfPlayer(rules.game)

    def wins_among(grade):
        openings = [deal(rules, number) for number in sample(winnable(rules, grade), 50)]
        seeds = [max(SEEDS) + later for later in (1, 2, 3)]
        noisy = [player.params._replace(budget=100, noise=50, seed=seed) for seed in seeds]
        return sum(player.play(opening, params)[0] for opening in openings for params in noisy)

    easy, hard = wins_among("easy"), wins_among("hard")
    assert easy >= max(hard + 10, 2 * hard)


@each_game
def test_grades_follow_the_wins_that_were_counted(rules):
    rows = list(csv.DictReader(grades_file(rules.game, "winnable").read_text().splitlines()))
    totals = [sum(int(row[strength]) for strength in STRENGTHS) for row in rows]
    assert [row["grade"] for row in rows] == grades_of(totals)
    assert {int(row["number"]) for row in rows} <= set(winnable(rules))
    assert min(len(winnable(rules, grade)) for grade in GRADES) >= 50


@pytest.mark.parametrize(
    ("totals", "grades"),
    [
        ([5, 0, 9, 1, 4, 8], "medium hard easy hard medium easy"),
        ([0, 0, 0, 0, 1, 2, 3, 9], "hard hard hard hard medium medium easy easy"),
        ([9, 9, 9, 9, 8, 0], "easy easy easy easy medium hard"),
    ],
)
def test_grades_are_near_to_thirds_and_never_split_a_tie(totals, grades):
    assert grades_of(totals) == grades.split()


def test_wins_that_hardly_differ_give_no_grades():
    with pytest.raises(ValueError, match="three grades"):
        grades_of([0, 0, 1, 1])


@pytest.mark.parametrize(
    ("rules", "checksum", "numbers"),
    [
        (Harp(), "6e28df7382a0da99", [700001, 700362, 701841, 700001, 701841, 700323, 700206]),
        (Fate(), "4110ef52d950b2ac", [800001, 800368, 801873, 800001, 801873, 800328, 800210]),
    ],
    ids=["harp", "fate"],
)
def test_the_daily_deals_are_frozen(rules, checksum, numbers):
    """Never update these: a date has the same deal in every release."""
    listed = daily_numbers(rules)
    assert (len(set(listed)), sha256(" ".join(map(str, listed)).encode()).hexdigest()[:16]) == (CYCLE, checksum)
    days = ("2026-01-01", "2026-12-25", "2031-01-01", "2031-01-02", "2025-12-31", "0001-01-01", "9999-12-31")
    assert [daily_number(rules, date.fromisoformat(day)) for day in days] == numbers


@each_game
def test_daily_deals_are_winnable_and_in_no_catalogue(rules):
    assert unproved(rules, sample(daily_numbers(rules), 10)) == []
    assert set(daily_numbers(rules)).isdisjoint(winnable(rules))


def test_the_rebuild_leaves_a_daily_list_alone():
    written = daily_file("fate").stat().st_mtime_ns
    write_daily(Fate())
    assert daily_file("fate").stat().st_mtime_ns == written
