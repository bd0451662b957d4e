"""What a binding can ask the coach."""

import numpy as np

from pasyans.engine.board import BOARD, DRAW, NO_MOVE, board_at
from pasyans.engine.coach.explain import MOST_PLAN, NO_WORD, STEP, Reason, explain_draw, explain_plan
from pasyans.engine.coach.outlook import habits_of
from pasyans.engine.coach.play import ENTRY, MOST_ENTRIES, play
from pasyans.engine.coach.search import MOST_STEPS, NO_PLAN, desk_for
from pasyans.engine.coach.veil import veil
from pasyans.engine.codes import MOST_CARDS, WORDS
from pasyans.engine.compiling import Packed, outer
from pasyans.engine.game import Game, is_stock_seen, pack
from pasyans.engine.lines import LEGAL, list_legal, spell_line
from pasyans.engine.machine import signed
from pasyans.engine.memory import array_at, copy, record, size_of
from pasyans.engine.solver.cuts import switches
from pasyans.engine.weights import read_weights

_CUTS = switches(["earlier-stock"])  # A plan's worth depends on how far the stock is drawn.
_NOTHING_HELPS = WORDS.index("nothing_helps")


def memory_for(game: Game) -> np.dtype[np.void]:
    return record(
        table=game.table,
        state=game.state,
        board=BOARD,
        legal=LEGAL,
        moves=("i4", MOST_STEPS + MOST_CARDS),
        plan=("i8", MOST_PLAN),
        steps=(STEP, MOST_PLAN + 1),
        diary=(ENTRY, MOST_ENTRIES),
        desk=desk_for(game.state),
    )


def coach_size(coach: Packed, weights: Packed, data: Packed, numbers: Packed, _: int) -> int:
    numbers[0] = size_of(coach)
    return 1


def begin_coach(coach: Packed, weights: Packed, data: Packed, numbers: Packed, _: int) -> int:
    """Once, on a block of zeros."""
    for place, value in enumerate(habits_of(coach.table)):
        coach.desk.mind.habits.every[place] = value
    return 0


def hint(coach: Packed, weights: Packed, data: Packed, numbers: Packed, _: int) -> int:
    """Given a board of a game under way, answers the move or NO_MOVE, the reason, and the clauses."""
    table, board = coach.table, coach.board
    copy(board, board_at(data))
    veil(table, board)
    length = _play(coach, array_at(weights, 1, np.int16), board, signed(1))[1]
    if length == NO_PLAN:
        return _answer(numbers, signed(NO_MOVE), (_NOTHING_HELPS, (_NOTHING_HELPS, 0, 0, 0), (NO_WORD, 0, 0, 0)))
    if not length:
        is_only_move = list_legal(table, coach.state, board, coach.legal) == 1
        return _answer(numbers, signed(DRAW), explain_draw(table, board, is_only_move))
    plan = coach.plan[: spell_line(table, coach.state, coach.moves[:length], coach.plan[:])]
    return _answer(numbers, plan[0], explain_plan(table, board, plan, coach.steps[:]))


def explain(coach: Packed, weights: Packed, data: Packed, numbers: Packed, count: int) -> int:
    """As `hint`, for a plan that is given."""
    board, plan = board_at(data), array_at(numbers, count, np.int64)
    return _answer(numbers, plan[0], explain_plan(coach.table, board, plan, coach.steps[:]))


def play_plans(coach: Packed, weights: Packed, data: Packed, numbers: Packed, _: int) -> int:
    """For tuning, with no veil. Given a board and the most plans to make, answers whether the game is won, the entries
    of the diary, and the last plan's packed moves, or NO_MOVE if nothing helps.
    """
    won, length, entries = _play(coach, array_at(weights, 1, np.int16), board_at(data), numbers[0])
    numbers[0], numbers[1], numbers[2] = won, entries, NO_MOVE
    for place in range(length):
        numbers[2 + place] = coach.moves[place]
    return 2 + abs(length)


@outer
def _play(coach: Packed, weights: Packed, board: Packed, plans: int) -> tuple[bool, int, int]:
    pack(coach.table, coach.state, board, signed(_CUTS))
    copy(coach.desk.states[0], coach.state)
    coach.desk.mind.sight = 0 if is_stock_seen(coach.table, board) else -1
    return play(coach.table, weights, coach.desk, coach.moves, coach.diary, plans)


@outer
def _answer(numbers: Packed, move: int, reason: Reason) -> int:
    word, first, second = reason
    answer = (move, word) + first + second  # noqa: RUF005
    for place, number in enumerate(answer):
        numbers[place] = number
    return len(answer) - (len(second) if second[0] == NO_WORD else 0)


ENTRIES = (read_weights, coach_size, begin_coach, hint, explain, play_plans)
