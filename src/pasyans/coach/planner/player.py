"""A fair player as Python holds it: its weights and memory, and its plans in the players' notation."""

import importlib
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np

from pasyans.coach.planner.outlook import Habits, Outlook
from pasyans.coach.planner.play import ENTRY, MOST_ENTRIES, play
from pasyans.coach.planner.search import MOST_STEPS, NO_PLAN, Desk, new_desk
from pasyans.coach.veil import is_stock_seen
from pasyans.rules.games import deal
from pasyans.rules.position import Position, Rules
from pasyans.solver.compiling import Packed, announced
from pasyans.solver.cuts import switches
from pasyans.solver.engine import game_for, game_of
from pasyans.solver.game import NEVER
from pasyans.solver.net import load_weights

MOST_POSITIONS = 100_000

_MOST_SURE_MOVES = 104
_CUTS = switches(["earlier-stock"])  # A plan's worth depends on how far the stock is drawn.
_THINKING = threading.Lock()

_ready: set[str] = set()


def outlook_of(game: str) -> Outlook:
    outlook: Outlook = importlib.import_module(f"pasyans.coach.planner.{game}").OUTLOOK
    return outlook


def weights_file(game: str) -> Path:
    return Path(__file__).with_name(f"{game}.npz")


@cache
def weights_of(game: str) -> Packed:
    return load_weights(weights_file(game), outlook_of(game).facts.rows)


class Player:
    """Not for two threads at once."""

    def __init__(self, game: str, weights: Packed | None = None, most: int = MOST_POSITIONS) -> None:
        self.outlook, self._most = outlook_of(game), most
        self._weights = weights_of(game) if weights is None else weights
        self._line, self._diary = np.zeros(MOST_STEPS + _MOST_SURE_MOVES, np.int32), np.zeros(MOST_ENTRIES, ENTRY)
        self._desk: Desk | None = None

    def plan(self, position: Position, habits: Habits | None = None) -> list[str] | None:
        """Empty to draw unseen cards, and None if nothing helps."""
        _, length, _ = self._play(position, habits or self.outlook.habits, plans=1)
        return None if length == NO_PLAN else game_of(position.rules.game).spell(position, self._line[:length].tolist())

    def play_out(self, position: Position, habits: Habits) -> tuple[bool, Packed]:
        """Whether it wins, and its diary, which the next game overwrites."""
        won, _, entries = self._play(position, habits, NEVER)
        return won, self._diary[:entries]

    def _play(self, position: Position, habits: Habits, plans: int) -> tuple[bool, int, int]:
        table, state = game_for(position).pack(position, _CUTS)
        desk = self._desk = self._desk or new_desk(state.dtype, self._most)
        desk.states[0], desk.mind["habits"], desk.mind["sight"] = state, habits, 0 if is_stock_seen(position) else -1
        return play(table, self._weights, desk, self._line, self._diary, plans)


@cache
def player_of(game: str) -> Player:
    return Player(game)


def best_plan(position: Position) -> list[str] | None:
    with _THINKING:
        return player_of(position.rules.game).plan(position)


def wins(position: Position, **habits: int) -> bool:
    with _THINKING:
        player = player_of(position.rules.game)
        return player.play_out(position, player.outlook.habits._replace(**habits))[0]


def prepare(rules: Rules, on_compile: Callable[[], object]) -> None:
    if rules.game not in _ready:
        with announced(on_compile):
            best_plan(deal(rules, 1))
        _ready.add(rules.game)
