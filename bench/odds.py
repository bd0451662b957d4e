"""The coach's odds and marks, held to games that it plays out on reshuffled cards; and its accuracy's order.

Those games would take hours with trials, so they go without, and so do the odds. `coach` checks the odds with trials.
"""

import random
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from statistics import mean, median, stdev
from typing import NamedTuple, TypeVar

from bench.calibration import print_calibration
from bench.coach import GAMES
from bench.players import PLAYERS, careless_game, human_like_game
from bench.report import aim
from pasyans import VARIANTS, Position, Rules, analyse, hint
from pasyans.core.history import positions_along
from pasyans.engine.binding import warm_up
from tests.support.games import variant_name
from tests.support.unseen import with_unseen_cards_shuffled
from tuning.self_play import SelfPlayer

POSITIONS, PLAYOUTS, ERROR = 60, 200, 0.06
VARIANT_POSITIONS, VARIANT_PLAYOUTS = 15, 40
MARKED_GAMES, PAIRS = 32, 20

Result = TypeVar("Result")


class Sample(NamedTuple):
    odds: float
    won: float
    is_reliable: bool


def _for_deals(work: Callable[[Rules, int], Result], rules: Rules, count: int) -> list[Result]:
    warm_up(rules.game, ["coach"])
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        return list(pool.map(partial(work, rules), range(1, count + 1)))


_player_of = cache(SelfPlayer)


def _share_won(position: Position, playouts: int, move: str | None = None) -> float:
    """At the planner's full budget, after `move` if there is one. Each call gets the same shuffles."""
    player = _player_of(position.rules.game)
    shuffled = [with_unseen_cards_shuffled(position, seed) for seed in range(playouts)]
    wins = {start: player.play(start.play(move) if move else start, player.params)[0] for start in set(shuffled)}
    return mean(wins[start] for start in shuffled)


def _sample(playouts: int, rules: Rules, number: int) -> Sample:
    """A random position of a game, by each kind of player in turn. Those with no hint would be too easy to judge."""
    record = list(PLAYERS.values())[number % len(PLAYERS)](rules, number)
    positions = positions_along(record.opening, record.moves)
    random.Random(number).shuffle(positions)
    position, player = next(position for position in positions if hint(position).move), _player_of(rules.game)
    player.set_params(player.params._replace(trials=0, trial_gain=0))
    advice = player.hint(position)
    return Sample(advice.odds, _share_won(position, playouts), advice.is_reliable)


def _error(samples: Iterable[Sample]) -> str:
    errors = [100 * (odds - won) for odds, won, _ in samples]
    sizes = list(map(abs, errors))
    return f"{mean(sizes):4.1f} ± {stdev(sizes) / len(sizes) ** 0.5:.1f} points off, {mean(errors):+4.1f} on balance"


def run(_: Path) -> None:
    for game in GAMES:
        samples = _for_deals(partial(_sample, PLAYOUTS), game.rules, POSITIONS)
        print(
            f"\n{game.name}: the odds of {POSITIONS} positions, against {PLAYOUTS} games from each\n  {_error(samples)}"
        )
        print_calibration([sample[:2] for sample in samples])
        aim(f"at most {100 * ERROR:.0f} points off", mean(abs(odds - won) for odds, won, _ in samples) <= ERROR)


def run_variants(_: Path) -> None:
    print(f"\nThe odds of {VARIANT_POSITIONS} positions, against {VARIANT_PLAYOUTS} games from each")
    for rules in (rules for rules in VARIANTS if not rules.is_default):
        samples = _for_deals(partial(_sample, VARIANT_PLAYOUTS), rules, VARIANT_POSITIONS)
        shown = "" if samples[0].is_reliable else "; no percentage is shown"
        won = mean(each.won for each in samples)
        print(f"  {variant_name(rules):<22}{won:>4.0%} won, {_error(samples)}{shown}", flush=True)


def _try_a_mark(rules: Rules, number: int) -> tuple[float, float] | None:
    """The cost of a random one of a game's mistakes, and how much more often the coach wins without it."""
    record = (careless_game, human_like_game)[number % 2](rules, number)
    if not (mistakes := analyse(record).mistakes):
        return None
    mistake = random.Random(number).choice(mistakes)
    before, played = positions_along(record.opening, record.moves)[mistake.move - 1], record.moves[mistake.move - 1]
    return mistake.cost, _share_won(before, PLAYOUTS, mistake.better[0]) - _share_won(before, PLAYOUTS, played)


def run_marks(_: Path) -> None:
    for game in GAMES:
        marks = [mark for mark in _for_deals(_try_a_mark, game.rules, MARKED_GAMES) if mark]
        held, (said, found) = sum(gain > 0 for _, gain in marks), map(mean, zip(*marks, strict=True))
        print(f"\n{game.name}: a mark from each of the {len(marks)} games in {MARKED_GAMES} that had one")
        failed = sum(gain < 0 for _, gain in marks)
        print(f"  The better move wins more of {PLAYOUTS} games for {held}, and fewer for {failed}")
        print(f"  The mean cost is {100 * said:.1f} points as marked, and {100 * found:.1f} as played out")
        aim("nine marks in ten hold", held >= 0.9 * len(marks))


def _accuracies(rules: Rules, number: int) -> dict[str, int]:
    return {name: analyse(play(rules, number)).accuracy for name, play in PLAYERS.items()}


def run_accuracy(_: Path) -> None:
    for game in GAMES:
        deals = _for_deals(_accuracies, game.rules, PAIRS)
        ahead = sum(deal["the coach"] > deal["careless"] for deal in deals)
        medians = ", ".join(f"{name} {median(deal[name] for deal in deals):.0f}" for name in PLAYERS)
        print(f"\n{game.name}: the median accuracy in {PAIRS} deals is {medians}")
        aim(f"the coach above careless play in nine deals of ten ({ahead} of {PAIRS})", ahead >= 0.9 * PAIRS)
