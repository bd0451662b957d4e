"""The coach's win rate, its odds and the processor time for a hint; and how often a review pins a loss to one move."""

import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path
from statistics import quantiles
from typing import NamedTuple, TypeVar

from bench.calibration import print_calibration
from bench.careless import careless
from bench.report import aim, heading, row, share
from pasyans import Fate, Harp, Record, Rules, coach, deal, solve
from pasyans.coach import review
from pasyans.engine.binding import warm_up
from pasyans.engine.codes import PARTS

DEALS, REVIEWS = 1000, 30
HINT_SECONDS, REVIEW_SECONDS = 0.2, 30
_CARELESS_MOVES = 400
_YARDSTICK_STATES = 10_000

Result = TypeVar("Result")


class Game(NamedTuple):
    name: str
    rules: Rules
    aim: float


GAMES = (Game("Harp", Harp(), 0.83), Game("Finger of Fate", Fate(), 0.48))


def _on_two_cores(work: Callable[[Rules, int], Result], rules: Rules, deals: int) -> tuple[list[Result], list[float]]:
    """Also the times of a small search after each deal, which tell how fast the machine was just then."""
    warm_up(rules.game, PARTS)
    with ProcessPoolExecutor(2, get_context("spawn"), warm_up, (rules.game, PARTS)) as pool:
        results, yardstick = zip(*pool.map(partial(_with_yardstick, work, rules), range(1, deals + 1)), strict=True)
    return list(results), list(yardstick)


def _with_yardstick(work: Callable[[Rules, int], Result], rules: Rules, number: int) -> tuple[Result, float]:
    result, started = work(rules, number), time.process_time()
    solve(deal(rules, number), states=_YARDSTICK_STATES)
    return result, time.process_time() - started


def _follow_hints(rules: Rules, number: int) -> tuple[bool, list[float], list[float]]:
    """Whether the coach wins, and the time and the odds of each hint."""
    won, ticks, odds = False, [time.process_time()], []
    for advice, _ in coach.follow(deal(rules, number)):
        won = advice.reason == "won"
        ticks.append(time.process_time())
        odds.append(advice.odds)
    return won, [end - start for start, end in pairwise(ticks)], odds


def run(_: Path) -> None:
    for game in GAMES:
        played, yardstick = _on_two_cores(_follow_hints, game.rules, DEALS)
        won, times = sum(is_won for is_won, *_ in played), [seconds for _, each, _ in played for seconds in each]
        heading(f"{game.name}, by hints alone")
        row(f"The solver, with {_YARDSTICK_STATES:,} states at most", yardstick, yardstick)
        row(f"A hint, of {len(times):,}; the slowest took {1000 * max(times):.0f} ms", times, yardstick)
        print(f"  The coach wins {share(won, DEALS)}", flush=True)
        print_calibration([(odds, float(is_won)) for is_won, _, said in played for odds in said if 0 < odds < 1])
        aim(f"{game.aim:.0%} won", won >= game.aim * DEALS)
        aim(f"95% of hints in {HINT_SECONDS} s", quantiles(times, n=20)[-1] <= HINT_SECONDS)


def _review_a_game(rules: Rules, number: int) -> tuple[bool | None, float]:
    """Whether the loss is pinned to one move; None if the game can still be won, or never could."""
    record = careless(Record.deal(rules, number), _CARELESS_MOVES, seed=number)
    started = time.perf_counter()
    found = review.solver_account(record, seconds=REVIEW_SECONDS)
    has_no_fault = found.winnable_through == len(record.moves) or found.start == "unwinnable"
    return None if has_no_fault else found.proved, time.perf_counter() - started


def run_reviews(_: Path) -> None:
    for game in GAMES:
        reviewed, yardstick = _on_two_cores(_review_a_game, game.rules, REVIEWS)
        times = [seconds for _, seconds in reviewed]
        heading(f"{game.name}, {REVIEWS} careless games")
        row(f"The solver, with {_YARDSTICK_STATES:,} states at most", yardstick, yardstick)
        row(f"A review; the slowest took {max(times):.2f} s", times, yardstick)
        lost = [is_pinned for is_pinned, _ in reviewed if is_pinned is not None]
        print(f"  Lost games that are pinned to one move: {share(sum(lost), len(lost))}")
        aim(f"nine in ten, in {REVIEW_SECONDS} s", sum(lost) >= 0.9 * len(lost))
