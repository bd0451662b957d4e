"""Solves positions, learns from the wins, and rewrites the game's solver.bin. docs/engine.md has the method."""

import argparse
import time
from itertools import count
from pathlib import Path

import numpy as np

from pasyans import Fate, Harp
from pasyans.engine.codes import NEVER
from pasyans.engine.game import game_of
from pasyans.engine.native import weights_file
from pasyans.engine.weights import write_weights
from tuning.learning import Learner, whole_numbers
from tuning.lessons import won_searches
from tuning.pairs import SIDE, collect, rank
from tuning.searches import Searcher
from tuning.weights import blank_weights, load_weights

KEPT_PAIRS, NEW_PAIRS, USES = 400_000, 5000, 3
# Few pairs come from each win, or the network learns the deals by heart.
PAIRS_FOR_A_ROOT_STATE = 1.5
RATE, LAST_RATE = 0.03, 0.006
SMOOTHING = 0.1  # The search uses a running mean of the weights, which is steadier than the latest.


def tune(name: str, minutes: float, afresh: bool, seed: int, out: Path | None) -> None:
    chance, game = np.random.default_rng(seed), game_of(name)
    learner = Learner(game.facts, rank, chance, None if afresh else load_weights(name, "solver", game.facts.rows))
    mean, weights = learner.rows(), blank_weights(game.facts.rows)
    weights[:] = whole_numbers(mean)
    # One long, steady try, so that hard wins come with all the states that misled the search.
    steady = game.manner._replace(first_try=NEVER, noise=4, relax_after=NEVER)
    searches = won_searches(Searcher(steady, weights), name, chance)
    pairs, written, wins = np.zeros((KEPT_PAIRS, 2), SIDE), 0, 0
    started, losses = time.monotonic(), []
    for round_ in count(1):
        before = written
        while written < before + NEW_PAIRS:
            run, wins = next(searches), wins + 1
            tries = int(PAIRS_FOR_A_ROOT_STATE * run.states**0.5)
            written = collect(run.table, run.nodes, run.steps, pairs, written, tries)
        losses.append(learner.loss(pairs, np.arange(before, written, 4) % KEPT_PAIRS))
        done = (time.monotonic() - started) / (60 * minutes)
        if afresh or written > 10 * NEW_PAIRS:  # Good weights would be spoilt by so few deals.
            order = chance.integers(min(written, KEPT_PAIRS), size=USES * NEW_PAIRS)
            learner.learn(pairs, order, RATE * (LAST_RATE / RATE) ** done if afresh else LAST_RATE)
            mean += (learner.rows() - mean) * max(SMOOTHING, afresh / round_)
            weights[:] = whole_numbers(mean)
        if round_ % 40 == 0 or done >= 1:
            print(f"{done:.0%}: {wins:,} wins, loss on unseen pairs {np.mean(losses[-40:]):.3f}", flush=True)
            write_weights(out or weights_file(name, "solver"), weights)
        if done >= 1:
            return


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tuning", description=__doc__)
    parser.add_argument("game", choices=[Harp.game, Fate.game])
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--afresh", action="store_true", help="start from nothing, as after a change of the facts")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, help="write the weights to this file instead")
    given = parser.parse_args()
    tune(given.game, given.minutes, given.afresh, given.seed, given.out)


if __name__ == "__main__":
    main()
