"""Chooses the searches that find where a game was lost: a binary search over its positions, with a growing budget.

Whatever leads to a winnable position is winnable, and whatever follows a lost one is lost. So a game is a winnable
stretch and then a lost one. A position's ply is the number of moves made. `winnable` is the last ply that is known to
be winnable, and `lost` the first known to be lost. They start just outside the game.
"""

import numpy as np

from pasyans.engine.board import BOARD, hash_board
from pasyans.engine.codes import MAX_NUMBERS, NONE, UNKNOWN, UNWINNABLE, WINNABLE
from pasyans.engine.game_hooks import game
from pasyans.engine.intrinsics import signed
from pasyans.engine.jit import Packed, compiled
from pasyans.engine.memory import copy
from pasyans.engine.review.verdict_cache import cached_verdict, infer_verdict, key_after, list_moves_of

MAX_STATES = 1 << 40

_FIRST_BUDGET = 10_000  # States for one search. Most wins take fewer.
_GROWTH = 4
_EDGE_FACTOR = 6  # The search at the edge gets as many states as a whole bisection, of about six searches.
# A round searches the game's end, bisects with undecided positions taken as lost, bisects with them taken as winnable,
# and searches the edge: the position after the last winnable one.
_END, _PESSIMISTIC, _OPTIMISTIC, _EDGE, _STEPS = range(5)

BISECTION = np.dtype(
    [
        *((name, "i8") for name in ("last", "winnable", "lost", "budget", "step", "low", "high")),
        ("positions", [("board", BOARD), ("key", "u8"), ("move", "i8"), ("budget_tried", "i8")], MAX_NUMBERS),
    ]
)


@compiled
def begin_bisection(bisection: Packed, cache: Packed, opening: Packed, moves: Packed) -> None:
    bisection.last, bisection.winnable, bisection.lost = len(moves), -1, len(moves) + 1
    bisection.budget, bisection.step = _FIRST_BUDGET, _END
    for ply in range(len(moves) + 1):
        position = bisection.positions[ply]
        copy(position.board, bisection.positions[ply - 1].board if ply else opening)
        if ply:
            game.play_on_board(cache.context, position.board, moves[ply - 1])
        position.key, position.budget_tried = hash_board(position.board), 0
        position.move = moves[ply - 1] if ply else NONE
    infer_verdict(cache, bisection.positions[bisection.last].board)
    narrow(bisection, cache)


@compiled
def next_search(bisection: Packed, cache: Packed) -> tuple[int, int]:
    """The ply to search and its budget of states, or NONE."""
    while bisection.winnable + 1 < bisection.lost and bisection.budget < MAX_STATES:
        step, budget = bisection.step, bisection.budget
        bisection.low, bisection.high = max(bisection.low, bisection.winnable), min(bisection.high, bisection.lost)
        is_bisecting = step in (_PESSIMISTIC, _OPTIMISTIC) and bisection.low + 1 < bisection.high
        if is_bisecting:
            ply = (bisection.low + bisection.high) // 2
        else:
            ply = bisection.last if step == _END else bisection.winnable + 1 if step == _EDGE else NONE
            bisection.step, bisection.low, bisection.high = (step + 1) % _STEPS, -1, bisection.last + 1
            if step == _EDGE:
                bisection.budget, budget = _GROWTH * budget, _EDGE_FACTOR * budget
        if bisection.winnable < ply < bisection.lost and bisection.positions[ply].budget_tried < budget:
            if _needs_search(bisection, cache, ply, budget):
                return ply, budget
        elif is_bisecting and step == _OPTIMISTIC:
            bisection.low = ply
        elif is_bisecting:
            bisection.high = ply
    return NONE, 0


@compiled
def _needs_search(bisection: Packed, cache: Packed, ply: int, budget: int) -> bool:
    """Marks every ply with this position as tried, and narrows the bounds if the cache already settles it."""
    searched = bisection.positions[ply]
    for position in bisection.positions[: bisection.last + 1]:
        if position.key == searched.key:
            position.budget_tried = budget
    if infer_verdict(cache, searched.board) == UNKNOWN:
        return True
    narrow(bisection, cache)
    return False


@compiled
def narrow(bisection: Packed, cache: Packed) -> None:
    """Moves the bounds with no search, where the player followed a known line or made a move that can be undone."""
    for ply in range(bisection.winnable + 1, bisection.lost):
        verdict = cached_verdict(cache, bisection.positions[ply].key)
        if verdict == WINNABLE:
            bisection.winnable = ply
        elif verdict == UNWINNABLE:
            bisection.lost = ply
            break
    while bisection.winnable + 1 < bisection.lost:
        if infer_verdict(cache, bisection.positions[bisection.winnable + 1].board) != WINNABLE:
            break
        bisection.winnable += 1
    while bisection.winnable + 1 < bisection.lost <= bisection.last and _can_take_back(bisection, cache):
        bisection.lost -= 1


@compiled
def _can_take_back(bisection: Packed, cache: Packed) -> bool:
    before, board = bisection.positions[bisection.lost - 1].key, bisection.positions[bisection.lost].board
    for move in cache.legal.moves[: list_moves_of(cache, board)]:
        if key_after(cache, board, signed(move)) == before:
            return True
    return False
