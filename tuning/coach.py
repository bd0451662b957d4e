"""Teaches the coach's network by self-play, and rewrites its weights. docs/engine.md has the method."""

import argparse
from itertools import count
from pathlib import Path

import numba
import numpy as np

from pasyans import VARIANTS, Fate, Harp, deal
from pasyans.engine.coach.outlook import outlook_of
from pasyans.engine.coach.play import ENTRY
from pasyans.engine.compiling import Packed
from pasyans.engine.native import weights_file
from pasyans.engine.net import UNITS
from pasyans.engine.weights import write_weights
from tuning.learning import Learner, backward, forward, whole_numbers
from tuning.players import Player
from tuning.weights import blank_weights, load_weights

LESSON = np.dtype([("entry", ENTRY), ("chance", "f4"), ("is_last", "?")], align=True)
NUMBERS = (10**7, 10**9)  # Far from the deals that figures are reported for.
KEPT, NEW, USES, STRETCH = 600_000, 8192, 4, 16
SMOOTHING = 0.15  # The player uses a running mean of the weights, which is steadier than the latest.
SETTLING = 0.6  # What is saved is the mean over this last share of the run, which is steadier still.
OTHER_RULES = 0.2
SURE = 0.995  # A win's value, short of 1 so that the odds stay finite.


@numba.njit(fastmath=True, error_model="numpy")
def foretell(rows: Packed, lessons: Packed, order: Packed, slopes: Packed) -> float:
    """The critic: the cross-entropy of the chance of a win."""
    units, loss = np.empty((1, UNITS), np.float32), 0.0
    for index in order:
        entry, chance = lessons[index]["entry"], lessons[index]["chance"]
        odds = forward(rows, entry, units)
        loss += np.log1p(np.exp(-abs(odds))) + max(odds, 0) - chance * odds
        backward(rows, entry, units, 2 * (1 / (1 + np.exp(-odds)) - chance), slopes)
    return loss


@numba.njit(fastmath=True, error_model="numpy")
def reckon(rows: Packed, lessons: Packed, ends: Packed, foresight: float) -> Packed:
    """TD(λ): sets each chance to a blend of the later ones, for a stretch before each of `ends`. Returns where."""
    units, order = np.empty((1, UNITS), np.float32), np.empty((len(ends), STRETCH), np.int64)
    for index, end in enumerate(ends):
        chance = 0.0
        for back in range(STRETCH + 1):
            lesson = lessons[(end - back) % len(lessons)]
            if back:
                chance = lesson["chance"] if lesson["is_last"] else chance
                lesson["chance"], order[index, back - 1] = chance, (end - back) % len(lessons)
            guess = 1 / (1 + np.exp(-forward(rows, lesson["entry"], units)))
            chance = guess + foresight * (chance - guess) * (back > 0)
    return order.ravel()


def tune(given: argparse.Namespace) -> None:
    chance, outlook = np.random.default_rng(given.seed), outlook_of(given.game)
    start = None if given.afresh else load_weights(given.game, "coach", outlook.facts.rows, given.start)
    learner = Learner(outlook.facts, foretell, chance, start)
    mean, weights = learner.rows(), blank_weights(outlook.facts.rows)
    weights[:] = whole_numbers(mean)
    player = Player(given.game, weights)
    default, *others = (rules for rules in VARIANTS if rules.game == given.game)
    lessons, written, wins = np.zeros(KEPT, LESSON), 0, []
    kept, settled = mean, 1
    told, done, games = 0.0, 0.0, 0
    for round_ in count(1):
        before = written
        # A beginner never wins, so a lost game is worth a share of its merit: at first a large one.
        youth = max(1 - 1.5 * done, 0) * given.afresh
        comfort, thrift = 0.1 + 0.7 * youth, outlook.habits.thrift + int(60 * youth)
        while written < before + NEW:
            rules = others[chance.integers(len(others))] if chance.random() < OTHER_RULES else default
            habits = outlook.habits._replace(budget=given.budget, thrift=thrift, most=8 * given.budget)
            won, diary, _ = player.play(deal(rules, int(chance.integers(*NUMBERS))), habits)
            outcome = SURE if won else comfort * max(diary[-1]["merit"] / outlook.most_merit, 0)
            places = np.arange(written, written + len(diary)) % KEPT
            lessons["entry"][places], lessons["chance"][places] = diary, outcome
            lessons["is_last"][places] = places == places[-1]
            written, games = written + len(diary), games + 1
            wins += [won] * (rules == default)
        if round_ == 1:
            rows = np.concatenate([entry["facts"][: entry["count"]] for entry in lessons["entry"][:NEW]])
            learner.steady(np.bincount(rows, minlength=outlook.facts.rows) / NEW)
        done = games / given.games
        if given.afresh or written > 10 * NEW:  # Good weights would be spoilt by so few games.
            recent = min(written, KEPT, 3 * NEW + written // 2)
            ends = written - 1 - chance.integers(recent - STRETCH, size=USES * NEW // STRETCH)
            order = chance.permutation(reckon(mean, lessons, ends, given.foresight))
            learner.learn(lessons, order, given.rate * (given.last_rate / given.rate) ** done)
            mean += (learner.rows() - mean) * max(SMOOTHING, 5 * given.afresh / (round_ + 4))
            weights[:] = whole_numbers(mean)
        settled = settled + 1 if done > 1 - SETTLING else 1
        kept = kept + (mean - kept) / settled
        if done >= told + 0.1 or done >= 1:
            print(f"{done:.0%}: {games:,} games, {np.mean(wins):.1%} of the latest won", flush=True)
            write_weights(given.out or weights_file(given.game, "coach"), whole_numbers(kept))
            told, wins = told + 0.1, []
        if done >= 1:
            return


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tuning.coach", description=__doc__)
    parser.add_argument("game", choices=[Harp.game, Fate.game])
    parser.add_argument("--games", type=int, default=50_000)
    parser.add_argument("--afresh", action="store_true", help="start from nothing, as after a change of the facts")
    parser.add_argument("--budget", type=int, default=1000, help="positions to look at for each plan")
    parser.add_argument("--foresight", type=float, default=0.5, help="the λ of TD(λ)")
    parser.add_argument("--rate", type=float, default=0.016, help="0.05 suits a fresh start")
    parser.add_argument("--last-rate", type=float, default=0.004)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="go on from the weights in this file")
    parser.add_argument("--out", type=Path, help="write the weights to this file instead")
    tune(parser.parse_args())


if __name__ == "__main__":
    main()
