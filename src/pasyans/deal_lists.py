"""Winnable, graded and daily deals. They come from the lists in a game's `deals/`, so they need no solver and no wait.

`python -m tuning.catalogue` writes the lists. A date means the same deal forever, so the daily ones never change.
"""

import csv
import json
from datetime import date
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Literal, TypeAlias

from pasyans.core.errors import PasyansError, unknown_name
from pasyans.core.position import Rules
from pasyans.core.registry import GAMES, folder_of, has_deal_lists

GradedList: TypeAlias = Literal["winnable", "daily"]

GRADES = ("easy", "medium", "hard")
FIRST_DAY = date(2026, 1, 1)
CYCLE = 1827  # Days; five years.


def winnable(rules: Rules, grade: str | None = None) -> tuple[int, ...]:
    """Numbers proved winnable under exactly these rules: all of them, or those of one grade."""
    _require_lists(rules.game)
    if grade is None:
        return _read_numbers(winnable_file(rules))
    if grade not in GRADES:
        raise unknown_name("bad_record", "unknown_grade", grade, GRADES)
    if not rules.is_default:
        raise PasyansError("bad_rules", "grade_needs_default_rules")
    return graded(rules.game, "winnable", grade)


def daily_numbers(rules: Rules) -> tuple[int, ...]:
    """From the first day on."""
    _require_lists(rules.game)
    if not rules.is_default:
        raise PasyansError("bad_rules", "daily_needs_default_rules")
    return _read_numbers(daily_file(rules.game))


def daily_number(rules: Rules, day: date) -> int:
    """The list repeats, before the first day too."""
    return daily_numbers(rules)[(day - FIRST_DAY).days % CYCLE]


@cache
def graded(game: str, deals: GradedList, grade: str) -> tuple[int, ...]:
    rows = csv.DictReader(grades_file(game, deals).read_text(encoding="ascii").splitlines())
    return tuple(int(row["number"]) for row in rows if row["grade"] == grade)


def lists_for_page() -> bytes:
    """All the lists as JSON. Each number is given as its distance from the one before, which compresses well."""
    lists: dict[str, tuple[int, ...]] = {}
    for game in filter(has_deal_lists, GAMES):
        lists |= {f"winnable/{_variant_name(game, rules)}": winnable(rules) for rules in GAMES[game].variants()}
        lists[f"daily/{game}"] = daily_numbers(GAMES[game]())
        lists |= {f"{grade}/{game}": graded(game, "winnable", grade) for grade in GRADES}
        lists |= {f"{grade}/daily-{game}": graded(game, "daily", grade) for grade in GRADES}
    gaps = {name: [after - before for before, after in pairwise((0, *numbers))] for name, numbers in lists.items()}
    return json.dumps(gaps, separators=(",", ":")).encode()


def winnable_file(rules: Rules) -> Path:
    return folder_of(rules.game) / "deals" / f"{_variant_name('winnable', rules)}.txt"


def daily_file(game: str) -> Path:
    return folder_of(game) / "deals" / "daily.txt"


def grades_file(game: str, deals: GradedList) -> Path:
    return folder_of(game) / "deals" / f"{deals}-grades.csv"


def _variant_name(prefix: str, rules: Rules) -> str:
    return "-".join([prefix, *map(str, rules.options.values())]).lower()


def _require_lists(game: str) -> None:
    if not has_deal_lists(game):
        raise PasyansError("not_found", "no_deal_lists", game=game)


@cache
def _read_numbers(file: Path) -> tuple[int, ...]:
    return tuple(map(int, file.read_text(encoding="ascii").split()))
