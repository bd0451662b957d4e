"""What the planner asks of a game, beyond the packed moves that it shares with the solver.

A `sight` is a number that tells which cards had not been seen when the plan was begun.
"""

import importlib
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numba

from pasyans.engine.compiling import Packed, by_table
from pasyans.engine.game import Game
from pasyans.engine.net import Facts

MOST_POSITIONS = 100_000


class Habits(NamedTuple):
    """How a player thinks. A worth is the logarithm of the odds of a win, in 1024ths."""

    budget: int
    """Positions to look at."""
    patience: int
    """A move leads one level further for each so much that it is worth less than the best beside it."""
    toll: int
    """The worth that each move takes from a plan."""
    thrift: int
    """The worth of a point of merit. It decides where the odds are alike, as in a game that is as good as won."""
    noise: int = 0
    """How far a worth may be misjudged, in a way that depends on the seed."""
    seed: int = 0
    most: int = MOST_POSITIONS
    """Positions to look at before it is said that nothing helps."""


class Outlook(NamedTuple):
    habits: Habits
    facts: Facts
    most_merit: int
    look: Callable[[Packed, Packed, int], int]
    """The present sight, given an earlier one; at first, 0 if the stock has been seen and -1 if not."""
    is_turning: Callable[[Packed, Packed, int], bool]
    """Whether an unseen card has been uncovered. No plan goes past that."""
    awaits_cards: Callable[[Packed, Packed, int], bool]
    """Whether the stock holds unseen cards."""
    may_draw: Callable[[Packed, Packed], bool]
    draw: Callable[[Packed, Packed], None]
    seen_moves: Callable[[Packed, Packed, int, Packed], int]
    """Lists the moves that need no unseen card, and returns their count."""
    sure_move: Callable[[Packed, Packed], int]
    """A move that is made without thought, or NO_MOVE."""
    tell: Callable[[Packed, Packed, int, Packed], tuple[int, int, int]]
    """Lists facts for the network, and returns their count, the headway and the merit, which is a rough score.

    Headway never falls, and only a move that cannot be taken back raises it.
    """
    effects_of: Callable[[Packed, Packed, int, Packed], int]
    """For a board, a player's move and the board after it: a bit for each of the `EFFECTS` that only this game has."""


OUTLOOKS: dict[object, Outlook] = {}


def register(game: Game, outlook: Outlook) -> Outlook:
    OUTLOOKS[numba.from_dtype(game.table)] = outlook
    return outlook


def outlook_of(game: str) -> Outlook:
    outlook: Outlook = importlib.import_module(f"pasyans.games.{game}.engine.coach").OUTLOOK
    return outlook


_of_the_game = partial(by_table, OUTLOOKS)
habits_of = _of_the_game("habits")
effects_of = _of_the_game("effects_of")
look = _of_the_game("look")
is_turning = _of_the_game("is_turning")
awaits_cards = _of_the_game("awaits_cards")
may_draw = _of_the_game("may_draw")
draw = _of_the_game("draw")
seen_moves = _of_the_game("seen_moves")
sure_move = _of_the_game("sure_move")
tell = _of_the_game("tell")
