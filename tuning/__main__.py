"""Solves positions, learns from the wins, and rewrites the game's solver.bin. docs/engine.md has the method."""

import argparse
import time
from itertools import count
from pathlib import Path

import numpy as np

from pasyans.core.registry import GAMES, has_engine
from pasyans.engine.codes import UNLIMITED
from pasyans.engine.dispatch import engine_module, load_hooks
from pasyans.engine.native import weights_file, weights_of
from pasyans.engine.weights import write_weights
from tuning.optimizer import Optimizer, blank_weights, quantize
from tuning.ranking import SAMPLE, collect_pairs, ranking_loss
from tuning.searcher import Searcher

KEPT_PAIRS, NEW_PAIRS, USES = 400_000, 5000, 3
# Few pairs come from each win, or the network learns the deals by heart.
PAIRS_PER_ROOT_OF_STATES = 1.5
RATE, LAST_RATE = 0.03, 0.006
SMOOTHING = 0.1  # The search uses a running mean of the weights, which is steadier than the latest.


def tune(game: str, minutes: float, afresh: bool, seed: int, out: Path | None) -> None:
    random, hooks = np.random.default_rng(seed), load_hooks(game, "solver")
    optimizer = Optimizer(hooks.features, ranking_loss, random, None if afresh else weights_of(game, "solver"))
    mean, weights = optimizer.rows(), blank_weights(hooks.features.rows)
    weights[:] = quantize(mean)
    # One long run with little noise, so that hard wins come with all the states that misled the search.
    params = hooks.params._replace(restart_after=UNLIMITED, noise=4, relax_after=UNLIMITED)
    searches = engine_module(game, "training").training_searches(Searcher(params, weights), random)
    won_searches = (search for search in searches if search.is_won)
    pairs, written, wins = np.zeros((KEPT_PAIRS, 2), SAMPLE), 0, 0
    started, losses = time.monotonic(), []
    for round_ in count(1):
        before = written
        while written < before + NEW_PAIRS:
            search, wins = next(won_searches), wins + 1
            tries = int(PAIRS_PER_ROOT_OF_STATES * search.states**0.5)
            written = collect_pairs(search.context, search.nodes, search.steps, pairs, written, tries)
        losses.append(optimizer.loss(pairs, np.arange(before, written, 4) % KEPT_PAIRS))
        done = (time.monotonic() - started) / (60 * minutes)
        if afresh or written > 10 * NEW_PAIRS:  # Good weights would be spoilt by so few deals.
            order = random.integers(min(written, KEPT_PAIRS), size=USES * NEW_PAIRS)
            optimizer.train(pairs, order, RATE * (LAST_RATE / RATE) ** done if afresh else LAST_RATE)
            mean += (optimizer.rows() - mean) * max(SMOOTHING, afresh / round_)
            weights[:] = quantize(mean)
        if round_ % 40 == 0 or done >= 1:
            print(f"{done:.0%}: {wins:,} wins, loss on unseen pairs {np.mean(losses[-40:]):.3f}", flush=True)
            write_weights(out or weights_file(game, "solver"), weights)
        if done >= 1:
            return


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tuning", description=__doc__)
    parser.add_argument("game", choices=list(filter(has_engine, GAMES)))
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--afresh", action="store_true", help="start from nothing, as after a change of the features")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, help="write the weights to this file instead")
    arguments = parser.parse_args()
    tune(arguments.game, arguments.minutes, arguments.afresh, arguments.seed, arguments.out)


if __name__ == "__main__":
    main()
