"""Hands out a survey's deals in batches, and writes down what comes back."""

from collections.abc import Callable
from concurrent.futures import Future, as_completed
from itertools import chain, islice

from pasyans.core.errors import PasyansError
from pasyans.survey.cluster import Cluster
from pasyans.survey.counts import VerdictCounts
from pasyans.survey.local_pool import LocalPool
from pasyans.survey.plan import BatchResult, Plan, solve_batch
from pasyans.survey.results_file import ResultsFile

_LARGEST_BATCH = 64

Workers = LocalPool | Cluster


def survey(
    plan: Plan, deals: range, results: ResultsFile, workers: Workers, on_progress: Callable[[VerdictCounts], None]
) -> VerdictCounts:
    """Solves the deals that the file lacks, and counts the whole range."""
    totals, under_way = results.count(deals), set[Future[BatchResult]]()
    unsolved = (number for number in deals if number not in results)
    handed_back: list[int] = []
    while left := deals.stop - deals.start - totals.deals:
        try:
            capacity = workers.capacity()
            # Batches shrink towards the end, so that the workers finish together.
            size = max(1, min(_LARGEST_BATCH, left // (2 * capacity)))
            while len(under_way) < capacity and (numbers := list(islice(chain(handed_back, unsolved), size))):
                del handed_back[:size]
                under_way.add(workers.executor.submit(solve_batch, plan, numbers))
            under_way.remove(done := next(as_completed(under_way)))
            outcomes, untried = done.result()
        except PasyansError:
            raise
        except Exception as error:  # Dask's failures have no common class.
            raise workers.explain(error) from error
        handed_back += untried
        results.add(outcomes)
        totals = totals.plus(outcome.verdict for outcome in outcomes)
        on_progress(totals)
    return totals
