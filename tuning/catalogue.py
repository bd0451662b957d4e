"""Rebuilds the lists of deals in each game's deals/. docs/engine.md has the method."""

import argparse
import textwrap
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice
from multiprocessing import get_context
from pathlib import Path

from pasyans import Rules
from pasyans.core.registry import GAMES
from pasyans.deal_lists import (
    CYCLE,
    GRADES,
    GradedList,
    daily_file,
    daily_numbers,
    grades_file,
    winnable,
    winnable_file,
)
from pasyans.engine.binding import warm_up
from tuning.grades import SEEDS, grades_of, wins_by_strength
from tuning.proofs import FIRST_DAILY_NUMBER, catalogue_of, winnable_from
from tuning.self_play import STRENGTHS


def write_winnable(game: str) -> None:
    for rules in GAMES[game].variants():
        _write_numbers(winnable_file(rules), catalogue_of(rules))


def write_daily(rules: Rules) -> None:
    """Only for a game that has no list yet."""
    file = daily_file(rules.game)
    if file.exists():
        print(f"{file}: frozen, and left as it is")
    else:
        _write_numbers(file, islice(winnable_from(rules, FIRST_DAILY_NUMBER[rules.game]), CYCLE))


def write_grades(rules: Rules, count: int | None, jobs: int) -> None:
    """The daily deals are graded on the winnable deals' scale."""
    warm_up(rules.game, ["coach"])  # Or every worker would compile it.
    scale = _grade(rules, "winnable", winnable(rules)[:count], jobs)
    _grade(rules, "daily", daily_numbers(rules)[:count], jobs, scale)


def _grade(rules: Rules, name: GradedList, numbers: Sequence[int], jobs: int, scale: Sequence[int] = ()) -> list[int]:
    """Writes that list's grades, and returns how often each of its deals was won."""
    with get_context("spawn").Pool(jobs) as pool:
        wins = pool.map(partial(wins_by_strength, rules), numbers, chunksize=10)
    totals = [sum(counts) for counts in wins]
    grades = grades_of(totals, scale)
    rows = [(number, grade, *counts) for number, grade, counts in zip(numbers, grades, wins, strict=True)]
    lines = [",".join(map(str, row)) + "\n" for row in [("number", "grade", *STRENGTHS), *rows]]
    _write(grades_file(rules.game, name), "".join(lines))
    for grade in GRADES:
        own = [counts for counts, given in zip(wins, grades, strict=True) if given == grade]
        shares = [sum(column) / (len(own) * len(SEEDS)) for column in zip(*own, strict=True)]
        won = ", ".join(f"{strength} {share:.0%}" for strength, share in zip(STRENGTHS, shares, strict=False))
        print(f"{rules.game}, {name}, {grade}: {len(own)} deals, won by {won}", flush=True)
    return totals


def _write_numbers(file: Path, numbers: Iterable[int]) -> None:
    found = list(numbers)
    _write(file, textwrap.fill(" ".join(map(str, found)), 120) + "\n")
    print(f"{file}: {len(found)} deals, the last {found[-1]}", flush=True)


def _write(file: Path, content: str) -> None:
    file.parent.mkdir(exist_ok=True)
    file.write_text(content, encoding="ascii", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tuning.catalogue", description=__doc__)
    parser.add_argument("step", choices=["winnable", "grades", "daily"])
    parser.add_argument("--game", choices=list(GAMES), help="one game, not all")
    parser.add_argument("--count", type=int, help="grade only the first so many deals")
    parser.add_argument("--jobs", type=int, default=1, help="grade on so many cores")
    given = parser.parse_args()
    if given.jobs < 1 or (given.count is not None and given.count < 1):
        parser.error("--count and --jobs must be 1 or more")
    for game in [given.game] if given.game else GAMES:
        if given.step == "winnable":
            write_winnable(game)
        elif given.step == "daily":
            write_daily(GAMES[game]())
        else:
            write_grades(GAMES[game](), given.count, given.jobs)


if __name__ == "__main__":
    main()
