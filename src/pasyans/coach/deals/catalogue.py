"""Winnable deals for every variant, and their grades for each game's default rules."""

import csv
from functools import cache

from pasyans.coach.deals.files import grades_file, numbers_in, winnable_file
from pasyans.core.errors import PasyansError, unknown_name
from pasyans.core.position import Rules

GRADES = ("easy", "medium", "hard")


def winnable(rules: Rules, grade: str | None = None) -> tuple[int, ...]:
    """Numbers proved winnable under these very rules: all of them, or those of one grade."""
    if grade is None:
        return numbers_in(winnable_file(rules))
    if grade not in GRADES:
        raise unknown_name("bad_record", "unknown_grade", grade, GRADES)
    if rules != type(rules)():
        raise PasyansError("bad_rules", "grade_needs_default_rules")
    return graded(rules.game, grade)


@cache
def graded(name: str, grade: str) -> tuple[int, ...]:
    """Of the list that `grades_file` knows by that name."""
    rows = csv.DictReader(grades_file(name).read_text(encoding="ascii").splitlines())
    return tuple(int(row["number"]) for row in rows if row["grade"] == grade)
