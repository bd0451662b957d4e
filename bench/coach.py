"""The coach's win rate beside a greedy player's, the time for a hint, and the time for a review. A core a game."""

import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import quantiles
from typing import NamedTuple, TypeVar

from bench.careless import careless
from bench.greedy import greedy_wins
from bench.report import aim, heading, row
from pasyans import Fate, Harp, Record, Rules, coach, deal, solve
from pasyans.coach import review
from pasyans.survey.tally import Tally

DEALS, REVIEWS = 500, 30
HINT_SECONDS, REVIEW_SECONDS = 0.2, 5
_CARELESS_MOVES = 400
_YARDSTICK_STATES = 10_000

Result = TypeVar("Result")


class Game(NamedTuple):
    name: str
    rules: Rules
    aim: float


GAMES = (Game("Harp", Harp(), 0.7), Game("Finger of Fate", Fate(), 0.4))


def _for_both(work: Callable[[Rules], Result]) -> list[tuple[Game, Result]]:
    with ProcessPoolExecutor(len(GAMES), get_context("spawn")) as pool:
        return list(zip(GAMES, pool.map(work, [game.rules for game in GAMES]), strict=True))


def _yardstick(rules: Rules, number: int) -> float:
    """The solver's time for a fixed effort, which tells how fast the machine is just now."""
    solution = solve(deal(rules, number), states=_YARDSTICK_STATES)
    return solution.seconds


def _follow_hints(rules: Rules) -> tuple[int, int, list[float], list[float]]:
    """The coach's wins, the greedy player's, the time of each hint, and the yardstick's."""
    review.prepare(rules)
    won, greedy, times, yardstick = 0, 0, [], []
    for number in range(1, DEALS + 1):
        started = time.perf_counter()
        for advice, _ in coach.follow(deal(rules, number)):
            times.append(time.perf_counter() - started)
            won += advice.reason == "won"
            started = time.perf_counter()
        greedy += greedy_wins(deal(rules, number))
        yardstick.append(_yardstick(rules, number))
    return won, greedy, times, yardstick


def _rate(won: int) -> str:
    low, high = Tally(won, DEALS - won).interval
    return f"{won} of {DEALS}, {won / DEALS:.1%} ({low:.1%} to {high:.1%})"


def run(_: Path) -> None:
    for game, (won, greedy, times, yardstick) in _for_both(_follow_hints):
        heading(f"{game.name}, by hints alone")
        row(f"The solver, with {_YARDSTICK_STATES:,} states at most", yardstick, yardstick)
        row(f"A hint, of {len(times):,}; the slowest took {1000 * max(times):.0f} ms", times, yardstick)
        print(f"  The coach wins {_rate(won)}\n  A greedy player wins {_rate(greedy)}")
        aim(f"{game.aim:.0%} won", won >= game.aim * DEALS)
        aim(f"95% of hints in {HINT_SECONDS} s", quantiles(times, n=20)[-1] <= HINT_SECONDS)


def _review_games(rules: Rules) -> tuple[list[review.Review], list[float], list[float]]:
    review.prepare(rules)
    reviews, times, yardstick = [], [], []
    for number in range(1, REVIEWS + 1):
        record = careless(Record.deal(rules, number), _CARELESS_MOVES, seed=number)
        started = time.perf_counter()
        reviews.append(review.review(record))
        times.append(time.perf_counter() - started)
        yardstick.append(_yardstick(rules, number))
    return reviews, times, yardstick


def run_reviews(_: Path) -> None:
    for game, (reviews, times, yardstick) in _for_both(_review_games):
        heading(f"{game.name}, {REVIEWS} careless games")
        row(f"The solver, with {_YARDSTICK_STATES:,} states at most", yardstick, yardstick)
        row(f"A review; the slowest took {max(times):.2f} s", times, yardstick)
        blamed = [found for found in reviews if found.losing_move]
        print(f"  A move is named in {len(blamed)}, and proved in {sum(found.proved for found in blamed)}")
        aim(f"every review in {REVIEW_SECONDS} s", max(times) <= REVIEW_SECONDS)
