"""Winnable, graded and daily deals from the command line."""

import json
from datetime import UTC, date, datetime, timedelta

import pytest

from pasyans import Fate, Harp, Record
from pasyans.deal_lists import daily_number, winnable
from tests.support.server import run

LOST = 801033  # Of Finger of Fate.


def dealt(rules, *arguments, **environment):
    done = run("deal", rules.game, *arguments, "--json", **environment)
    assert done.returncode == 0, done.stderr
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert records == [Record.deal(rules, record["number"]).to_json() for record in records]
    return [int(record["number"]) for record in records]


def test_winnable_deals_are_distinct_and_need_no_solver(tmp_path):
    for module in ("numba", "numpy"):
        (tmp_path / f"{module}.py").write_text("raise SystemExit('A solver was loaded')")
    rules = Harp(redeals=0)
    numbers = dealt(rules, "--winnable", "--redeals", 0, "--count", len(winnable(rules)), PYTHONPATH=str(tmp_path))
    assert sorted(numbers) == list(winnable(rules))


def test_graded_deals_take_rules_that_only_spell_out_the_defaults():
    numbers = dealt(Fate(), "--grade", "hard", "--winnable", "--suits", 4, "--count", 50)
    assert len(set(numbers) & set(winnable(Fate(), "hard"))) == 50


def test_from_a_number_only_proved_deals_are_given():
    done = run("deal", "fate", LOST - 1, "--winnable", "--count", 2, "--json")
    assert [json.loads(line)["number"] for line in done.stdout.splitlines()] == [str(LOST - 1), str(LOST + 1)]
    assert f"Skipping deal {LOST}: it cannot be won." in done.stderr


def test_daily_deals_run_on_from_the_date():
    days = [date(2028, 2, 28), date(2028, 2, 29), date(2028, 3, 1)]
    assert dealt(Harp(), "--daily", days[0], "--count", 3) == [daily_number(Harp(), day) for day in days]


@pytest.mark.parametrize("hours", [14, -12])
def test_today_is_the_local_date(hours):
    def local_deal():
        return [daily_number(Fate(), (datetime.now(UTC) + timedelta(hours=hours)).date())]

    before = local_deal()
    assert dealt(Fate(), "--daily", "today", TZ=f"ZZZ{-hours}") in (before, local_deal())


def test_capitals_and_any_dash_are_taken():
    assert dealt(Fate(), "--grade", "Hard")[0] in winnable(Fate(), "hard")
    assert dealt(Harp(), "--daily", "2028–02–28") == [daily_number(Harp(), date(2028, 2, 28))]


def test_people_are_told_what_is_promised():
    assert "Раскладка дня за 2026-03-08; сходится" in run("deal", "harp", "--daily", "2026-03-08", LANGUAGE="ru").stdout
    assert "innable" not in run("deal", "harp", winnable(Harp())[0]).stdout


def test_a_program_gets_a_refusal_as_json():
    done = run("deal", "harp", "--grade", "easy", "--redeals", 1, "--json")
    assert (done.returncode, json.loads(done.stdout)["error"]["reason"]) == (1, "bad_rules")


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("fate --daily today --suits 2", 1, "standard rules"),
        ("harp --grade eazy", 2, 'Did you mean "easy"?'),
        ("harp --daily 2026-02-30", 2, '"2026-02-30" is neither'),
        ("harp 617 --grade easy", 2, "NUMBER and --grade"),
        ("harp 617 --daily today", 2, "NUMBER and --daily"),
        ("harp --grade easy --daily today", 2, "--grade and --daily"),
        ("harp --winnable --count 1001", 2, "only 1,000 such deals"),
        ("harp --daily today --count 1828", 2, "at most 1,827"),
        ("harp --daily 9999-12-30 --count 3", 2, "at most 2:"),
    ],
)
def test_a_wish_that_cannot_be_met_gets_one_line(arguments, status, words):
    done = run("deal", *arguments.split())
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (status, "")
    assert words in line
