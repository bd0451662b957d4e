"""The coach's network learns by self-play, with TD(λ), how often it goes on to win."""

import threading

import numba
import numpy as np

from pasyans import deal
from pasyans.core.registry import GAMES
from pasyans.engine.binding import board_of
from pasyans.engine.coach.self_play import CUT_OFF, GOES_ON, LOST, SAMPLE, WON
from pasyans.engine.dispatch import engine_module, load_hooks
from pasyans.engine.jit import Packed
from pasyans.engine.network import UNITS
from tuning.optimizer import backward, forward
from tuning.self_play import SelfPlayer
from tuning.training import Played

_STRETCH = 16  # Samples that get their targets together.
_OTHER_RULES = 0.2
_WIN_TARGET = 0.995  # A win's value, short of 1 so that the odds stay finite.
_LOSS_CREDIT = 0.1  # A lost game is worth this share of its heuristic, so that the coach fights on.
_BEGINNER = 0.08  # For this share of the run the heuristic counts for more, since a beginner would never win.


class CoachTraining:
    sample, kept = SAMPLE, 3_000_000

    def __init__(self, game: str) -> None:
        self._game, self._hooks, self._local = game, load_hooks(game, "coach"), threading.local()
        self._plan = engine_module(game, "training").COACH
        self.features, self.loss_function = self._hooks.features, cross_entropy_loss
        self.games, self.games_in_a_task = self._plan.games, self._plan.games_in_a_task

    def play(self, weights: Packed, games: int, random: np.random.Generator, done: float) -> Played:
        if not hasattr(self._local, "player"):
            self._local.player = SelfPlayer(self._game, weights)
        player, plan, inexperience = self._local.player, self._plan, max(1 - done / _BEGINNER, 0)
        budget = int(plan.first_budget * (plan.last_budget / plan.first_budget) ** done**2)
        weight = player.params.heuristic_weight + int(60 * inexperience)
        player.engine.weights = weights
        player.set_params(player.params._replace(budget=budget, max_positions=4 * budget, heuristic_weight=weight))
        default, *others = GAMES[self._game].variants()
        rules = others[random.integers(len(others))] if others and random.random() < _OTHER_RULES else default
        given = [games, int(random.integers(2**62)), plan.careless_plans, plan.draws_to_a_sample]
        count, careful, won = player.engine.call("play_to_learn", given, board_of(deal(rules, 1)))
        samples, credit = player.memory["samples"][:count].copy(), _LOSS_CREDIT + 0.7 * inexperience
        outcomes = credit * np.maximum(samples["heuristic"] / self._hooks.max_heuristic, 0)
        samples["target"] = np.select([samples["ending"] == WON, samples["ending"] == LOST], [_WIN_TARGET, outcomes])
        return Played(samples, careful, won) if rules == default else Played(samples, 0, 0)

    def choose(self, rows: Packed, samples: Packed, places: Packed, random: np.random.Generator) -> Packed:
        return random.permutation(td_targets(rows, samples, places[::_STRETCH], self._plan.td_lambda))


@numba.njit(fastmath=True, error_model="numpy", nogil=True)
def cross_entropy_loss(rows: Packed, samples: Packed, order: Packed, gradients: Packed) -> None:
    """Of the estimated chance of a win, against each sample's target."""
    units = np.empty((1, UNITS), np.float32)
    for index in order:
        chance = 1 / (1 + np.exp(-forward(rows, samples[index], units)))
        backward(rows, samples[index], units, 2 * (chance - samples[index]["target"]), gradients)


@numba.njit(fastmath=True, error_model="numpy", nogil=True)
def td_targets(rows: Packed, samples: Packed, ends: Packed, td_lambda: float) -> Packed:
    """TD(λ): for a stretch before each of `ends`, sets each target to a blend of later estimates. Returns where."""
    units, order, count = np.empty((1, UNITS), np.float32), np.empty(len(ends) * _STRETCH, np.int64), 0
    for end in ends:
        target = 0.0
        for back in range(_STRETCH + 1):
            sample = samples[(end - back) % len(samples)]
            if not sample["count"]:
                break
            estimate = 1 / (1 + np.exp(-forward(rows, sample, units)))
            if sample["ending"] == CUT_OFF or not back:  # What followed says nothing of the coach's chances.
                target = estimate
                continue
            if sample["ending"] == GOES_ON:
                sample["target"] = target
            order[count], count = (end - back) % len(samples), count + 1
            target = estimate + td_lambda * (sample["target"] - estimate)
    return order[:count]
