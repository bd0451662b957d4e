"""Hands out a survey's deals in batches, and writes down what comes back."""

from collections import deque
from collections.abc import Callable
from itertools import islice
from typing import Protocol

from pasyans.survey.counts import VerdictCounts
from pasyans.survey.plan import Plan, Report
from pasyans.survey.results_file import ResultsFile

_LARGEST_BATCH = 64


class Workers(Protocol):
    """Whatever runs `solve_batch` elsewhere. Any failure is a PasyansError."""

    def capacity(self) -> int:
        """How many batches may be under way: at least one."""

    def submit(self, plan: Plan, numbers: list[int]) -> None: ...

    def collect(self) -> Report:
        """Waits for any one batch."""

    def close(self) -> None:
        """Abandons the batches under way."""


def survey(
    plan: Plan, deals: range, results: ResultsFile, workers: Workers, on_progress: Callable[[VerdictCounts], None]
) -> VerdictCounts:
    """Solves the deals that the results lacks, and counts the whole range."""
    totals, under_way = results.count(deals), 0
    fresh = (number for number in deals if number not in results)
    waiting: deque[int] = deque()
    while left := deals.stop - deals.start - totals.deals:
        capacity = workers.capacity()
        # Batches shrink towards the end, so that the workers finish together.
        size = max(1, min(_LARGEST_BATCH, left // (2 * capacity)))
        while under_way < capacity:
            waiting += islice(fresh, max(0, size - len(waiting)))
            if not waiting:
                break
            workers.submit(plan, [waiting.popleft() for _ in range(min(size, len(waiting)))])
            under_way += 1
        outcomes, untried = workers.collect()
        under_way -= 1
        waiting += untried
        results.add(outcomes)
        totals = totals.plus(outcome.verdict for outcome in outcomes)
        on_progress(totals)
    return totals
