"""What the search asks of a game. Each call is bound at compile time, by the type of the game's `table`.

A `table` holds what never changes during a search, and scratch space; a `state` is one packed position.
"""

import importlib
from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import NamedTuple

import numba
import numpy as np

from pasyans.engine.board import NO_MOVE
from pasyans.engine.compiling import Packed, by_table, inner
from pasyans.engine.net import Facts

MOST_MOVES = 384
STUCK, POSSIBLE, HARMLESS = range(3)  # A lift in the relaxed game. After a harmless one, no other need be tried.
LOST = -1  # In place of a rough cost.


class Manner(NamedTuple):
    """How a game is best searched. None of it can change a verdict. Costs are in the units of `net.COST_BITS`."""

    crowding: int
    """The cost of each doubling of a family's states, beyond the first eight."""
    staleness: int
    """The cost of each doubling of the times that a move has been tried in one setting."""
    noise: int
    dive: int
    """A stage keeps its turn while some child costs no more than this above its parent."""
    relax_after: int
    """The relaxed game halves the speed, so it looks only at the start until so many states have been made."""
    thrift: int
    """For a node, the relaxed game may then take back one lift for every so many states made."""
    first_try: int
    """After so many states the search starts afresh with other noise, and each time goes half as far again."""


class Game(NamedTuple):
    table: np.dtype[np.void]
    state: np.dtype[np.void]
    stages: int
    manner: Manner
    facts: Facts
    pack: Callable[[Packed, Packed, Packed, int], None]
    """Writes the table and the state of a board, with these cuts on."""
    spell: Callable[[Packed, Packed, int, Packed], int]
    """Writes a packed move as those that a player makes, and returns their count."""
    play_on_board: Callable[[Packed, Packed, int], None]
    """Makes a player's move that is known to be legal."""
    is_stock_seen: Callable[[Packed, Packed], bool]
    """Whether a player could know the order of a board's stock."""
    is_dealt_to: Callable[[Packed, Packed, int], bool]
    """Whether the stock has a card for this column of a board."""
    list_moves: Callable[[Packed, Packed, Packed, bool], int]
    """Fills an array and returns the count. The flag asks for all at once, with none put off to a later state."""
    forced_move: Callable[[Packed, Packed], int]
    """A move that can never do harm, or NO_MOVE."""
    make_move: Callable[[Packed, Packed, int], None]
    is_won: Callable[[Packed, Packed], bool]
    identify: Callable[[Packed, Packed], tuple[int, int]]
    """A hash, or 0 for a state that is never met twice, and a time: of two states with one hash, the earlier serves."""
    stage_of: Callable[[Packed, Packed], int]
    describe: Callable[[Packed, Packed, Packed], tuple[int, int]]
    """Lists facts for the network, and returns their count and a rough cost for it to correct, or LOST."""
    kinds_of: Callable[[Packed, Packed], tuple[int, int]]
    """Two hashes that similar states share, a family and a setting. Only for the state that was last described."""
    pile_up: Callable[[Packed, Packed, Packed], int]
    """Lays out the relaxed game, and returns the number of its piles."""
    lift: Callable[[Packed, Packed, int, int], int]
    """Whether a pile's top can be lifted after so many lifts. If so, it writes the next tallies."""
    length_of: Callable[[Packed, Packed, int], int]
    """What a move adds to the line that a player sees."""
    intent_of: Callable[[Packed, Packed, int], int]
    """Which card goes onto which, whatever their columns; 0 for a move that moves no card."""


_GAMES: dict[object, Game] = {}


def assemble(manner: Manner, packing: ModuleType, moves: ModuleType, estimate: ModuleType, relaxed: ModuleType) -> Game:
    """A game from the modules of its folder, each of whose functions has the name of its field."""
    functions = vars(packing) | vars(moves) | vars(estimate) | vars(relaxed)
    game = Game(
        table=moves.TABLE,
        state=moves.STATE,
        stages=moves.STAGES,
        manner=manner,
        facts=estimate.FACTS,
        **{name: functions[name] for name in Game._fields if name in functions},
    )
    _GAMES[numba.from_dtype(game.table)] = game
    return game


def game_of(name: str) -> Game:
    game: Game = importlib.import_module(f"pasyans.games.{name}.engine.solver").GAME
    return game


_of_the_game = partial(by_table, _GAMES)
manner_of = _of_the_game("manner")
pack = _of_the_game("pack")
spell = _of_the_game("spell")
play_on_board = _of_the_game("play_on_board")
is_stock_seen = _of_the_game("is_stock_seen")
is_dealt_to = _of_the_game("is_dealt_to")
list_moves = _of_the_game("list_moves")
forced_move = _of_the_game("forced_move")
make_move = _of_the_game("make_move")
is_won = _of_the_game("is_won")
identify = _of_the_game("identify")
stage_of = _of_the_game("stage_of")
kinds_of = _of_the_game("kinds_of")
describe = _of_the_game("describe")
pile_up = _of_the_game("pile_up")
lift = _of_the_game("lift")
length_of = _of_the_game("length_of")
intent_of = _of_the_game("intent_of")


@inner
def play(table: Packed, state: Packed, move: int) -> None:
    """Makes a move, if one is given, and then all that are forced."""
    if move == NO_MOVE:
        move = forced_move(table, state)
    while move != NO_MOVE:
        make_move(table, state, move)
        move = forced_move(table, state)
