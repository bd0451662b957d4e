"""What the search asks of a game. Each call is bound at compile time, by the type of the game's `table`.

A `table` holds what never changes during a search, and scratch space; a `state` is one packed position.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numba
import numpy as np
from numba.extending import overload

from pasyans.rules.position import Position
from pasyans.solver.compiling import OPTIONS, Packed, inner

HOME = 15  # A move's target, beside the columns.
NO_MOVE = -1
MOST_MOVES = 384


class Game(NamedTuple):
    table: np.dtype[np.void]
    stages: int
    pack: Callable[[Position, int], tuple[Packed, Packed]]
    """The table and the state, given a position and the cuts that are on."""
    weights: Callable[[], Packed]
    spell: Callable[[Position, list[int]], list[str]]
    """Packed moves in the players' notation."""
    list_moves: Callable[[Packed, Packed, Packed, bool], int]
    """Fills an array and returns the count. The flag asks for all at once, with none put off to a later state."""
    forced_move: Callable[[Packed, Packed], int]
    """A move that can never do harm, or NO_MOVE."""
    make_move: Callable[[Packed, Packed, int], None]
    is_won: Callable[[Packed, Packed], bool]
    identify: Callable[[Packed, Packed], tuple[int, int]]
    """A hash, or 0 for a state that is never met twice, and a time: of two states with one hash, the earlier serves."""
    stage_of: Callable[[Packed, Packed], int]
    family_of: Callable[[Packed, Packed], int]
    """A hash shared by states that differ in little that matters."""
    describe: Callable[[Packed, Packed, Packed], tuple[int, int]]
    """Lists facts for the network, and returns their count and a rough cost for the network to correct."""
    intent_of: Callable[[Packed, Packed, int], int]
    """Which card goes onto which, whatever their columns; 0 for a move that moves no card."""


_GAMES: dict[object, Game] = {}


def register(game: Game) -> Game:
    _GAMES[numba.from_dtype(game.table)] = game
    return game


def _of_the_game(name: str) -> Callable[..., Any]:
    def call(table: Packed, *arguments: Packed) -> Packed:
        raise NotImplementedError(f"{name} is for compiled code")

    def bind(table: Packed, *arguments: Packed) -> Packed:
        function = getattr(_GAMES[table], name)
        return lambda table, *arguments: function(table, *arguments)

    call.__name__ = call.__qualname__ = name
    overload(call, jit_options=OPTIONS | {"forceinline": True}, strict=False)(bind)
    return call


list_moves = _of_the_game("list_moves")
forced_move = _of_the_game("forced_move")
make_move = _of_the_game("make_move")
is_won = _of_the_game("is_won")
identify = _of_the_game("identify")
stage_of = _of_the_game("stage_of")
family_of = _of_the_game("family_of")
describe = _of_the_game("describe")
intent_of = _of_the_game("intent_of")


@inner
def pack_move(source: int, target: int, size: int) -> int:
    return source | target << 8 | size << 12


@inner
def unpack_move(move: int) -> tuple[int, int, int]:
    return move & 255, move >> 8 & 15, move >> 12 & 255


def read_move(move: int) -> tuple[int, int, int]:
    """`unpack_move`, for Python."""
    parts: tuple[int, int, int] = unpack_move.py_func(move)  # type: ignore[attr-defined]
    return parts


@inner
def play(table: Packed, state: Packed, move: int) -> None:
    """Makes a move, if one is given, and then all that are forced."""
    if move == NO_MOVE:
        move = forced_move(table, state)
    while move != NO_MOVE:
        make_move(table, state, move)
        move = forced_move(table, state)
