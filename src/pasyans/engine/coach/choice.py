"""The coach's move: the planner's, unless trials find a better one. The board's unseen cards must have been sorted."""

import numpy as np

from pasyans.engine.board import DRAW, NO_MOVE, hash_board, unpack_move
from pasyans.engine.coach.playout import PRUNING, play_plan, set_up
from pasyans.engine.coach.search import NO_PLAN
from pasyans.engine.coach.trials import best_by_trials, has_trials
from pasyans.engine.codes import MAX_COLUMNS
from pasyans.engine.game_hooks import game
from pasyans.engine.intrinsics import signed
from pasyans.engine.jit import Packed, compiled
from pasyans.engine.memory import copy

# The moves in recent positions, so that a player who follows a plan waits only for its first hint.
MOVE_CACHE = (np.dtype([("key", "u8"), ("planned", "i8"), ("tried", "i8")]), 1 << 12)
_NOT_TRIED = NO_MOVE - 1  # Only the planner has been asked so far.
_MOST_SHIFTS = 8  # Moves in a row from one column to another.


@compiled
def choose_move(coach: Packed, weights: Packed, board: Packed) -> int:
    """Or NO_MOVE. Trials may favour moves that undo each other, and then the planner decides, which never does."""
    move = tried_move(coach, weights, board)
    planned = planned_move(coach, weights, board)
    return move if move == planned or _trials_lead_on(coach, weights, board) else planned


@compiled
def _trials_lead_on(coach: Packed, weights: Packed, board: Packed) -> bool:
    """Whether their moves soon come to one that cannot be taken back."""
    ahead = coach.ahead
    copy(ahead, board)
    for _ in range(_MOST_SHIFTS + 1):
        move = tried_move(coach, weights, ahead)
        source, target, _size = unpack_move(move)
        if move == NO_MOVE or max(source, target) >= MAX_COLUMNS:
            return move != NO_MOVE
        game.play_on_board(coach.context, ahead, move)
        if ahead.down[source] != board.down[source]:
            return True
    return False


@compiled
def planned_move(coach: Packed, weights: Packed, board: Packed) -> int:
    """The first move of the planner's best plan, or NO_MOVE."""
    cached = _cache_entry(coach, board)
    if cached.key != hash_board(board):
        _plan(coach, weights, board)
    return signed(cached.planned)


@compiled
def tried_move(coach: Packed, weights: Packed, board: Packed) -> int:
    """The first move of the plan that does best in trials. Where there are none, the planner's."""
    if not has_trials(coach, board):
        return planned_move(coach, weights, board)
    cached = _cache_entry(coach, board)
    if cached.key != hash_board(board) or cached.tried == _NOT_TRIED:
        length, is_planned = _plan(coach, weights, board)
        move = best_by_trials(coach, weights, board, length) if is_planned and length > 0 else NO_MOVE
        cached.tried = cached.planned if move == NO_MOVE else move
    return signed(cached.tried)


@compiled
def _cache_entry(coach: Packed, board: Packed) -> Packed:
    return coach.move_cache[signed(hash_board(board)) & MOVE_CACHE[1] - 1]


@compiled
def _plan(coach: Packed, weights: Packed, board: Packed) -> tuple[int, bool]:
    """Stores the planner's move, and answers as `play_plan`. `coach.state` is left as the board's."""
    context, work, cached = coach.context, coach.workspace, _cache_entry(coach, board)
    set_up(context, work, board, signed(PRUNING))
    copy(coach.state, work.states[0])
    length, is_planned = play_plan(context, weights, work, work.run.params.budget, signed(0))
    cached.key, cached.planned, cached.tried = hash_board(board), NO_MOVE if length == NO_PLAN else DRAW, _NOT_TRIED
    if length > 0:
        game.expand_move(context, coach.state, signed(work.run.line[0]), coach.legal.expanded[:])
        cached.planned = coach.legal.expanded[0]
    return length, is_planned
