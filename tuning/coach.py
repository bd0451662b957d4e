"""Teaches the coach's network by self-play, and rewrites its weights. docs/engine.md has the method."""

import argparse
from itertools import count
from pathlib import Path

import numba
import numpy as np

from pasyans import deal
from pasyans.core.registry import GAMES, has_engine
from pasyans.engine.coach.playout import SAMPLE
from pasyans.engine.dispatch import load_hooks
from pasyans.engine.jit import Packed
from pasyans.engine.native import weights_file, weights_of
from pasyans.engine.network import UNITS
from pasyans.engine.weights import write_weights
from tuning.optimizer import Optimizer, backward, blank_weights, forward, quantize
from tuning.self_play import SelfPlayer

TRAINING_SAMPLE = np.dtype([("position", SAMPLE), ("target", "f4"), ("is_last", "?")], align=True)
DEAL_NUMBERS = (10**7, 10**9)  # Far from the deals that figures are reported for.
KEPT_SAMPLES, NEW_SAMPLES, USES, STRETCH = 600_000, 8192, 4, 16
SMOOTHING = 0.15  # The player uses a running mean of the weights, which is steadier than the latest.
AVERAGED_SHARE = 0.6  # What is saved is the mean over this last share of the run, which is steadier still.
OTHER_RULES = 0.25
LAPSES = (0, 0, 15, 30, 60, 100)  # In the first part of a game, one of these tells how many plans in 100 are careless.
WIN_TARGET = 0.995  # A win's value, short of 1 so that the odds stay finite.


@numba.njit(fastmath=True, error_model="numpy")
def cross_entropy_loss(rows: Packed, samples: Packed, order: Packed, gradients: Packed) -> float:
    """Of the estimated chance of a win, against each sample's target."""
    units, loss = np.empty((1, UNITS), np.float32), 0.0
    for index in order:
        position, target = samples[index]["position"], samples[index]["target"]
        log_odds = forward(rows, position, units)
        loss += np.log1p(np.exp(-abs(log_odds))) + max(log_odds, 0) - target * log_odds
        backward(rows, position, units, 2 * (1 / (1 + np.exp(-log_odds)) - target), gradients)
    return loss


@numba.njit(fastmath=True, error_model="numpy")
def td_targets(rows: Packed, samples: Packed, ends: Packed, td_lambda: float) -> Packed:
    """TD(λ): for a stretch before each of `ends`, sets each target to a blend of later estimates. Returns where."""
    units, order = np.empty((1, UNITS), np.float32), np.empty((len(ends), STRETCH), np.int64)
    for index, end in enumerate(ends):
        target = 0.0
        for back in range(STRETCH + 1):
            sample = samples[(end - back) % len(samples)]
            estimate = 1 / (1 + np.exp(-forward(rows, sample["position"], units)))
            if back:
                # What followed careless play says nothing of the coach's chances.
                target = (
                    estimate if sample["position"]["is_cut_off"] else sample["target"] if sample["is_last"] else target
                )
                sample["target"], order[index, back - 1] = target, (end - back) % len(samples)
            target = estimate + td_lambda * (target - estimate) * (back > 0)
    return order.ravel()


def tune(arguments: argparse.Namespace) -> None:
    random, hooks = np.random.default_rng(arguments.seed), load_hooks(arguments.game, "coach")
    start = None if arguments.afresh else weights_of(arguments.game, "coach", arguments.start)
    optimizer = Optimizer(hooks.features, cross_entropy_loss, random, start)
    mean, weights = optimizer.rows(), blank_weights(hooks.features.rows)
    weights[:] = quantize(mean)
    player = SelfPlayer(arguments.game, weights)
    default, *others = GAMES[arguments.game].variants()
    samples, written, wins = np.zeros(KEPT_SAMPLES, TRAINING_SAMPLE), 0, []
    saved, averaged, budget = mean, 1, arguments.budget
    reported, done, games, plans_in_a_game = 0.0, 0.0, 0, 1.0
    for round_ in count(1):
        before = written
        # A beginner never wins, so a lost game is worth a share of its heuristic: at first a large one.
        inexperience = max(1 - 1.5 * done, 0) * arguments.afresh
        loss_credit, weight = 0.1 + 0.7 * inexperience, hooks.params.heuristic_weight + int(60 * inexperience)
        params = hooks.params._replace(budget=budget, heuristic_weight=weight, max_positions=8 * budget)
        while written < before + NEW_SAMPLES:
            rules = others[random.integers(len(others))] if others and random.random() < OTHER_RULES else default
            number, lapses = int(random.integers(*DEAL_NUMBERS)), int(random.choice(LAPSES))
            careless = int(random.integers(plans_in_a_game)) + 1 if lapses else 0, lapses
            won, ends_of_plans, _ = player.play(deal(rules, number), params._replace(seed=number), lapses=careless)
            if not len(ends_of_plans):
                continue
            plans_in_a_game = plans_in_a_game if lapses else max(len(ends_of_plans), plans_in_a_game * 0.99)
            outcome = WIN_TARGET if won else loss_credit * max(ends_of_plans[-1]["heuristic"] / hooks.max_heuristic, 0)
            places = np.arange(written, written + len(ends_of_plans)) % KEPT_SAMPLES
            samples["position"][places], samples["target"][places] = ends_of_plans, outcome
            samples["is_last"][places] = places == places[-1]
            written, games = written + len(ends_of_plans), games + 1
            wins += [won] * (rules == default and not lapses)
        if round_ == 1:
            rows = np.concatenate([each["features"][: each["count"]] for each in samples["position"][:NEW_SAMPLES]])
            optimizer.damp_frequent(np.bincount(rows, minlength=hooks.features.rows) / NEW_SAMPLES)
        done = games / arguments.games
        if arguments.afresh or written > 10 * NEW_SAMPLES:  # Good weights would be spoilt by so few games.
            recent = min(written, KEPT_SAMPLES, 3 * NEW_SAMPLES + written // 2)
            ends = written - 1 - random.integers(recent - STRETCH, size=USES * NEW_SAMPLES // STRETCH)
            order = random.permutation(td_targets(mean, samples, ends, arguments.td_lambda))
            optimizer.train(samples, order, arguments.rate * (arguments.last_rate / arguments.rate) ** done)
            mean += (optimizer.rows() - mean) * max(SMOOTHING, 5 * arguments.afresh / (round_ + 4))
            weights[:] = quantize(mean)
        averaged = averaged + 1 if done > 1 - AVERAGED_SHARE else 1
        saved = saved + (mean - saved) / averaged
        if done >= reported + 0.1 or done >= 1:
            print(f"{done:.0%}: {games:,} games, {np.mean(wins):.1%} of the latest won", flush=True)
            write_weights(arguments.out or weights_file(arguments.game, "coach"), quantize(saved))
            reported, wins = reported + 0.1, []
        if done >= 1:
            return


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tuning.coach", description=__doc__)
    parser.add_argument("game", choices=list(filter(has_engine, GAMES)))
    parser.add_argument("--games", type=int, default=50_000)
    parser.add_argument("--afresh", action="store_true", help="start from nothing, as after a change of the features")
    parser.add_argument("--budget", type=int, default=1000, help="positions to look at for each plan")
    about_lambda = "the λ of TD(λ); near 1 the network learns games by heart, and wins far fewer"
    parser.add_argument("--lambda", dest="td_lambda", type=float, default=0.5, help=about_lambda)
    parser.add_argument("--rate", type=float, default=0.016, help="0.05 suits a fresh start")
    parser.add_argument("--last-rate", type=float, default=0.004)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="go on from the weights in this file")
    parser.add_argument("--out", type=Path, help="write the weights to this file instead")
    tune(parser.parse_args())


if __name__ == "__main__":
    main()
