"""Grades winnable deals by how often fair players win them."""

from collections.abc import Sequence
from itertools import combinations

from pasyans import Rules, deal
from tuning.self_play import STRENGTHS, wins

SEEDS = (1, 2, 3)


def wins_by_strength(rules: Rules, number: int) -> list[int]:
    opening = deal(rules, number)
    return [sum(wins(opening, strength, seed) for seed in SEEDS) for strength in STRENGTHS]


def grades_of(totals: Sequence[int], scale: Sequence[int] = ()) -> list[str]:
    """As near to thirds as can be, while deals that were won equally often share a grade.

    With a `scale`, it is those totals that are cut into thirds, so that a grade means the same in both lists.
    """
    scale = scale or totals
    bounds = list(combinations(sorted(set(scale))[1:], 2))
    if not bounds:
        raise ValueError("The players' wins do not tell three grades apart. Grade more deals.")

    def split(wins: Sequence[int], medium_from: int, easy_from: int) -> list[str]:
        return ["easy" if total >= easy_from else "medium" if total >= medium_from else "hard" for total in wins]

    def unevenness(pair: tuple[int, int]) -> int:
        grades = split(scale, *pair)
        return sum(grades.count(grade) ** 2 for grade in set(grades))

    return split(totals, *min(bounds, key=unevenness))
