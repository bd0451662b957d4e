"""`python -m tuning` on a few games: it learns, and its seed alone decides the result."""

import numpy as np
import pytest

from pasyans import Fate, deal
from pasyans.engine.dispatch import load_hooks
from pasyans.engine.native import weights_of
from pasyans.engine.network import UNITS
from tuning.__main__ import main
from tuning.coach import CoachTraining
from tuning.searcher import Searcher

DEALS = [deal(Fate(), number) for number in range(200_001, 200_101)]


@pytest.fixture
def train(tmp_path):
    def run(game, network, games, seed=0, threads=2):
        out = tmp_path / f"{len(list(tmp_path.iterdir()))}.bin"
        main([game, network, f"--games={games}", f"--seed={seed}", f"--threads={threads}", f"--out={out}"])
        return weights_of(game, network, out)

    return run


def test_the_coach_learns_to_judge_positions_much_as_the_shipped_one_does(train):
    shipped = weights_of("fate", "coach")
    samples = CoachTraining("fate").play(shipped, 50, np.random.default_rng(1), 0.5).samples

    def values(weights):
        rows = [weights.reshape(-1, UNITS)[each["features"][: each["count"]]].astype(int) for each in samples]
        return [output @ np.maximum(np.sum(inputs, axis=0), 0) for output, *inputs in rows]

    assert np.corrcoef(values(train("fate", "coach", 3000)), values(shipped))[0, 1] > 0.6


def test_the_solver_learns_to_search_less(train):
    def states(weights):
        searcher = Searcher(load_hooks("fate", "solver").params, weights)
        return sum(searcher.search(each, 5000).states for each in DEALS)

    weights = train("fate", "solver", 400)
    assert states(weights) < 0.9 * states(0 * weights)


def test_the_seed_decides_the_weights_and_the_threads_do_not(train):
    one, same, other = (train("harp", "coach", 40, seed, threads) for seed, threads in ((1, 1), (1, 3), (2, 3)))
    assert len(one) == UNITS * load_hooks("harp", "coach").features.rows
    assert (one == same).all()
    assert (one != other).any()


@pytest.mark.parametrize("wrong", [{"games": 0}, {"games": -5}, {"seed": -1}, {"threads": 0}])
def test_a_bad_count_is_refused_and_writes_nothing(train, wrong, tmp_path, capsys):
    with pytest.raises(SystemExit):
        train("fate", "coach", **{"games": 1} | wrong)
    assert "or more" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
