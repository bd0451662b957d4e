"""What a game supplies to the engine: its moves on a board, its packed positions, and its heuristics.

A `state` is one packed position. A `context` holds what never changes during a search, and scratch space.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pasyans.engine.board import NO_MOVE
from pasyans.engine.dispatch import dispatcher, hook
from pasyans.engine.intrinsics import signed
from pasyans.engine.jit import Packed, inlined
from pasyans.engine.network import FeatureSet

MAX_MOVES = 384  # From one state.
BLOCKED, POSSIBLE, DOMINANT = range(3)  # What `try_lift` answers. After a dominant lift, no other need be tried.
LOST = -1  # In place of a base cost.


class SearchParams(NamedTuple):
    """They steer the solver, and cannot change a verdict. Costs are in the units of `network.COST_BITS`."""

    cluster_penalty: int
    """Added to a state's cost for each doubling, beyond eight, of the states met in its cluster of similar ones."""
    repeat_penalty: int
    """Added for each doubling of the times that the same move has been tried in a like situation."""
    noise: int
    """The largest random cost."""
    dive_margin: int
    """The search stays in a stage while some child costs less than this above its parent."""
    relax_after: int
    """Until this many states are made, the relaxed game checks only the first."""
    nodes_per_check: int
    """After that it checks one node in so many, or every node while it finds them lost."""
    states_per_backtrack: int
    """At each later node, the relaxed game may backtrack once for every so many states made."""
    restart_after: int
    """After this many states the search restarts with other noise. Each run is half as long again as the last."""


class GameHooks(NamedTuple):
    """A game's `engine/solver.py` registers these. Each function takes the context, then the argument in brackets."""

    context: np.dtype[np.void]
    state: np.dtype[np.void]
    stages: int
    params: SearchParams
    features: FeatureSet
    play_on_board: Callable[[Packed, Packed, int], None]
    """(board) Makes a player's move that is known to be legal."""
    is_stock_seen: Callable[[Packed, Packed], bool]
    """(board) Whether a player could know the order of the stock."""
    is_dealt_to: Callable[[Packed, Packed, int], bool]
    """(board) Whether the stock will deal a card onto this column."""
    pack: Callable[[Packed, Packed, Packed, int], None]
    """(state) Writes the context and the state, given a board and a mask of pruning rules."""
    expand_move: Callable[[Packed, Packed, int, Packed], int]
    """(state) Writes a packed move into an array as the moves that a player makes, and returns their count."""
    list_moves: Callable[[Packed, Packed, Packed, bool], int]
    """(state) Fills an array and returns the count. Unless the flag is set, it may defer some moves to a child."""
    forced_move: Callable[[Packed, Packed], int]
    """(state) A move that can never do harm, or NO_MOVE."""
    make_move: Callable[[Packed, Packed, int], None]
    is_won: Callable[[Packed, Packed], bool]
    hash_state: Callable[[Packed, Packed], tuple[int, int]]
    """(state) A hash (0 if the state cannot recur) and a time. Of two states with one hash, the later is pruned."""
    stage_of: Callable[[Packed, Packed], int]
    """(state) How far the stock has been used, from 0 up to `stages`."""
    list_features: Callable[[Packed, Packed, Packed], tuple[int, int]]
    """(state) Fills an array, and returns the count and a base cost for the network to correct, or LOST."""
    similarity_keys: Callable[[Packed, Packed], tuple[int, int]]
    """(the state last given to `list_features`) Two hashes that similar states share: a cluster and a situation."""
    relax: Callable[[Packed, Packed, Packed], int]
    """(state) Lays out the piles of the relaxed game, and returns their number."""
    try_lift: Callable[[Packed, Packed, int, int], int]
    """(piles) Whether a pile's top can be lifted after so many lifts. If so, it writes the next summary."""
    move_length: Callable[[Packed, Packed, int], int]
    """(state) How much a packed move adds to the line that a player sees."""
    move_signature: Callable[[Packed, Packed, int], int]
    """(state) Which card a move puts onto which, whatever their columns; 0 if it moves no card."""


game = dispatcher(GameHooks)
search_params = hook(GameHooks, "params")


@inlined
def play(context: Packed, state: Packed, move: int) -> None:
    """Makes a move, if one is given, and then all that are forced."""
    if move == NO_MOVE:
        move = game.forced_move(context, state)
    while move != NO_MOVE:
        game.make_move(context, state, move)
        move = game.forced_move(context, state)


@inlined
def deals_a_row(context: Packed, board: Packed) -> bool:
    """Whether the stock's next move puts cards onto the columns."""
    return game.is_dealt_to(context, board, signed(0))
