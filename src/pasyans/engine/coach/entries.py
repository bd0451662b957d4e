"""The coach's entries."""

import numpy as np

from pasyans.engine.board import BOARD, DRAW, NO_MOVE, board_at
from pasyans.engine.coach.explain import MAX_STEPS, NO_CLAUSE, PLAN_STEP, Explanation, explain_draw, explain_plan
from pasyans.engine.coach.planner_hooks import planner_params
from pasyans.engine.coach.playout import MAX_SAMPLES, SAMPLE, play_out
from pasyans.engine.coach.search import MAX_PLAN_MOVES, NO_PLAN, workspace_layout
from pasyans.engine.coach.unseen import sort_unseen_cards
from pasyans.engine.codes import HINT_KEYS, MAX_CARDS
from pasyans.engine.game_hooks import GameHooks, game
from pasyans.engine.intrinsics import signed
from pasyans.engine.jit import Packed, compiled
from pasyans.engine.memory import array_at, copy, record
from pasyans.engine.player_moves import LEGAL_MOVES, expand_line, list_legal_moves
from pasyans.engine.solver.pruning import pruning_mask
from pasyans.engine.weights import read_weights

_PRUNING = pruning_mask(["earlier-stock"])  # A plan's value depends on how far the stock is drawn.
_NOTHING_HELPS = HINT_KEYS.index("nothing_helps")


def memory_layout(hooks: GameHooks) -> np.dtype[np.void]:
    return record(
        context=hooks.context,
        state=hooks.state,
        board=BOARD,
        legal=LEGAL_MOVES,
        moves=("i4", MAX_PLAN_MOVES + MAX_CARDS),
        plan=("i8", MAX_STEPS),
        steps=(PLAN_STEP, MAX_STEPS + 1),
        samples=(SAMPLE, MAX_SAMPLES),
        workspace=workspace_layout(hooks.state),
    )


def begin_coach(coach: Packed, weights: Packed, data: Packed, numbers: Packed, _: int) -> int:
    """Sets the game's parameters. It is called once, on a block of zeros."""
    for place, value in enumerate(planner_params(coach.context)):
        coach.workspace.run.params.values[place] = value
    return 0


def hint(coach: Packed, weights: Packed, data: Packed, numbers: Packed, _: int) -> int:
    """Given a board of a game under way, answers the move or NO_MOVE, the reason, and the clauses."""
    context, board = coach.context, coach.board
    copy(board, board_at(data))
    sort_unseen_cards(context, board)
    length = _play(coach, array_at(weights, 1, np.int16), board, signed(1))[1]
    if length == NO_PLAN:
        return _answer(numbers, signed(NO_MOVE), (_NOTHING_HELPS, (_NOTHING_HELPS, 0, 0, 0), NO_CLAUSE))
    if not length:
        is_only_move = list_legal_moves(context, coach.state, board, coach.legal) == 1
        return _answer(numbers, signed(DRAW), explain_draw(context, board, is_only_move))
    plan = coach.plan[: expand_line(context, coach.state, coach.moves[:length], coach.plan[:])]
    return _answer(numbers, plan[0], explain_plan(context, board, plan, coach.steps[:]))


def play_plans(coach: Packed, weights: Packed, data: Packed, numbers: Packed, _: int) -> int:
    """For tuning: the unseen cards stay where they are. Given a board and the most plans to make, answers whether the
    game is won, the count of samples, and the last plan's packed moves, or NO_MOVE if nothing helps.
    """
    won, length, sampled = _play(coach, array_at(weights, 1, np.int16), board_at(data), numbers[0])
    numbers[0], numbers[1], numbers[2] = won, sampled, NO_MOVE
    for place in range(length):
        numbers[2 + place] = coach.moves[place]
    return 2 + abs(length)


@compiled
def _play(coach: Packed, weights: Packed, board: Packed, max_plans: int) -> tuple[bool, int, int]:
    game.pack(coach.context, coach.state, board, signed(_PRUNING))
    copy(coach.workspace.states[0], coach.state)
    coach.workspace.run.unseen = 0 if game.is_stock_seen(coach.context, board) else -1
    return play_out(coach.context, weights, coach.workspace, coach.moves, coach.samples, max_plans)


@compiled
def _answer(numbers: Packed, move: int, explanation: Explanation) -> int:
    reason, first, second = explanation
    answer = (move, reason) + first + second  # noqa: RUF005
    for place, number in enumerate(answer):
        numbers[place] = number
    return len(answer) - (len(second) if second[0] == NO_CLAUSE[0] else 0)


ENTRIES = (read_weights, begin_coach, hint, play_plans)
