"""The loop that trains either network: threads play a round of games, while the optimizer learns from the last.

Each task has a seed of its own, and plays with the weights of a fixed round, so neither clock nor threads matter.
"""

import math
import os
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple, Protocol

import numpy as np

from pasyans.engine.jit import Packed
from pasyans.engine.network import FeatureSet
from tuning.optimizer import LossFunction, Optimizer, count_uses, quantize

_TASKS = 16  # In a round.
_USES = 4  # Of a sample, on average.
_FIRST_RATE, _LAST_RATE = 0.05, 0.006
_SMOOTHING = 0.2  # The games use a running mean of the weights, which is steadier than the latest.
_AVERAGED_SHARE = 0.25  # The result is the mean over this last share of the run, which is steadier still.
_REPORTS = 20


class Played(NamedTuple):
    samples: Packed
    counted: int  # Games that show how strong the network is.
    won: int  # Of those. One that is all but won counts.


class Training(Protocol):
    features: FeatureSet
    loss_function: LossFunction
    sample: np.dtype[np.void]
    kept: int  # Samples.
    games: int
    games_in_a_task: int

    def play(self, weights: Packed, games: int, random: np.random.Generator, done: float) -> Played:
        """Any thread may call it. `done` is the share of the run that has passed."""

    def choose(self, rows: Packed, samples: Packed, places: Packed, random: np.random.Generator) -> Packed:
        """Given random places among the recent samples, readies as many samples and returns where they are."""


def train(training: Training, games: int, seed: int, threads: int | None) -> Packed:
    random, rounds = np.random.default_rng(seed), math.ceil(games / (_TASKS * training.games_in_a_task))
    optimizer = Optimizer(training.features, training.loss_function, random)
    result = mean = optimizer.rows()
    samples, uses = np.zeros(training.kept, training.sample), np.zeros(training.features.rows, np.int64)
    written = averaged = counted = won = 0
    with ThreadPoolExecutor(threads or os.cpu_count()) as pool:

        def begin(round_: int) -> list[Future[Played]]:
            weights, tasks = quantize(mean), range(_TASKS * round_, _TASKS * min(round_ + 1, rounds))
            shares = [(games + task) // (_TASKS * rounds) for task in tasks]
            seeds = [np.random.default_rng([seed, task]) for task in tasks]
            return [
                pool.submit(training.play, weights, *task, round_ / rounds) for task in zip(shares, seeds, strict=True)
            ]

        playing = begin(0)
        for round_ in range(1, rounds + 1):
            tasks, playing, before, done = playing, begin(round_), written, round_ / rounds
            for played in map(Future.result, tasks):
                samples[np.arange(written, written + len(played.samples)) % training.kept] = played.samples
                count_uses(played.samples.ravel(), uses)
                written, counted, won = written + len(played.samples), counted + played.counted, won + played.won
            optimizer.damp_frequent(uses / max(written, 1))
            recent = min(written, training.kept, 3 * (written - before) + written // 2)
            places = (written - 1 - random.integers(max(recent, 1), size=_USES * (written - before))) % training.kept
            rate = _FIRST_RATE * (_LAST_RATE / _FIRST_RATE) ** done
            optimizer.train(samples, training.choose(mean, samples, places, random), rate, written)
            mean = mean + (optimizer.rows() - mean) * max(_SMOOTHING, 5 / (round_ + 4))
            averaged = averaged + 1 if done > 1 - _AVERAGED_SHARE else 1
            result = result + (mean - result) / averaged
            if _REPORTS * round_ // rounds > _REPORTS * (round_ - 1) // rounds:
                print(f"{done:.0%}: {written:,} samples; {won:,} of the latest {counted:,} games went well", flush=True)
                counted = won = 0
    # Most rows that no game met stand for nothing possible, and zeros take little room in the file.
    return quantize(result * (uses > 0)[:, None])
