import random
from concurrent.futures import Future
from contextlib import closing

import pytest

from pasyans import Fate, PasyansError
from pasyans.survey.counts import VerdictCounts
from pasyans.survey.plan import BatchResult, Outcome, Plan, parse_deals
from pasyans.survey.results_file import ResultsFile
from pasyans.survey.run import survey


@pytest.mark.parametrize(
    ("won", "deals", "interval"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1))],
)
def test_the_interval_is_wilsons(won, deals, interval):
    assert VerdictCounts(won, deals - won).interval == pytest.approx(interval, abs=5e-5)


def test_undecided_deals_widen_the_interval_both_ways():
    assert VerdictCounts(80, 5, 15).interval == (VerdictCounts(80, 20).interval[0], VerdictCounts(95, 5).interval[1])
    assert VerdictCounts(unknown=9).interval == (0, 1)


def test_a_range_includes_both_ends():
    assert [parse_deals(written) for written in ("3-5", "7", f"1-{10**20 - 1}")] == [
        range(3, 6),
        range(7, 8),
        range(1, 10**20),
    ]
    assert parse_deals("1 000 – 2 000") == range(1000, 2001)


@pytest.mark.parametrize("written", ["", "5-3", "0-5", "-5", "5-", "1-2-3", "1..5", "a-b", f"1-{10**20}"])
def test_anything_else_is_no_range(written):
    with pytest.raises(PasyansError, match="not a range of deals"):
        parse_deals(written)


def test_the_budget_is_a_second_unless_states_are_given():
    assert [Plan.checked(Fate(), None, states, 512).seconds for states in (None, 5)] == [1, None]


class FickleWorkers:
    """They come and go, answer in any order, and hand back part of each batch."""

    def __init__(self, seed):
        self.chance, self.solved, self.executor = random.Random(seed), [], self

    def capacity(self):
        return self.chance.randint(1, 6)

    def submit(self, _solve, _plan, numbers):
        done, answer = self.chance.randint(1, len(numbers)), Future()
        self.solved += numbers[:done]
        answer.set_result(
            BatchResult([Outcome(number, "winnable", 0, 1, 1) for number in numbers[:done]], numbers[done:])
        )
        return answer


@pytest.mark.parametrize("seed", range(5))
def test_each_deal_is_solved_once_whatever_the_workers_do(tmp_path, seed):
    plan, workers, shown = Plan.checked(Fate(), None, None, 512), FickleWorkers(seed), []
    with closing(ResultsFile(tmp_path / "out", plan)) as results:
        survey(plan, range(100, 200), results, workers, shown.append)
        totals = survey(plan, range(1, 1001), results, workers, shown.append)
    assert (totals, shown[-1]) == (VerdictCounts(1000), VerdictCounts(1000))
    assert sorted(workers.solved) == list(range(1, 1001))
