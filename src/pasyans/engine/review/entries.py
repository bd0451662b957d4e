"""The review's entries. A review tells its binding which search or hint it needs, and is then given the answer."""

import numpy as np

from pasyans.engine import codes
from pasyans.engine.board import BOARD, NO_MOVE, board_at, face_up_card, unpack_move
from pasyans.engine.codes import MAX_COLUMNS, MAX_NUMBERS, NONE, UNKNOWN, UNWINNABLE, WHOLE_TIME, WINNABLE
from pasyans.engine.game_hooks import GameHooks, game
from pasyans.engine.intrinsics import signed
from pasyans.engine.jit import Packed, compiled
from pasyans.engine.memory import array_at, copy, named_integers, record
from pasyans.engine.review.bisection import BISECTION, MAX_STATES, begin_bisection, narrow, next_search
from pasyans.engine.review.verdict_cache import cache_layout, clear_if_full, infer_verdict, store_verdict, write_line

_VERDICT, _REVIEW = map(codes.QUESTIONS.index, ("verdict", "review"))
_NOTHING, _SEARCH, _HINT = map(codes.NEEDS.index, ("nothing", "search", "hint"))
_SAME = codes.COMPARISONS.index("same")
_TIME_TO_BISECT = 85 * WHOLE_TIME // 100
_TIME_FOR_THE_COACH = 12 * WHOLE_TIME // 100  # The rest is for a search that stops late.


def memory_layout(hooks: GameHooks) -> np.dtype[np.void]:
    return record(
        status=named_integers(("question", "need", "coach_move", "comparison")),
        searched=BOARD,
        bisection=BISECTION,
        cache=cache_layout(hooks),
    )


def begin_review(review: Packed, weights: Packed, data: Packed, numbers: Packed, count: int) -> int:
    """Given the opening, one of the `codes.QUESTIONS`, and the moves. The memory starts as zeros, and is kept."""
    status = review.status
    status.question, status.need, status.coach_move, status.comparison = numbers[0], _NOTHING, NO_MOVE, NONE
    clear_if_full(review.cache)
    begin_bisection(review.bisection, review.cache, board_at(data), array_at(numbers, count, np.int64)[1:])
    return 0


def continue_review(review: Packed, weights: Packed, data: Packed, numbers: Packed, count: int) -> int:
    """Given the time spent, and what it last needed: a verdict and a win's moves, or a hint's move if there is one.

    Answers what it needs now, and the last winnable position and the first lost one, as far as they are known. Then,
    for a search or a hint: a ply, a further move, the most states, the time to stop at, and the line so far. For
    nothing: the deal's verdict, the losing move, whether that is proved, the coach's comparison and move, and the line.
    """
    status, bisection, cache = review.status, review.bisection, review.cache
    spent, given, answer = numbers[0], array_at(numbers, count, np.int64)[1:], array_at(numbers, MAX_NUMBERS, np.int64)
    if status.need == _SEARCH:
        store_verdict(cache, review.searched, given[0], given[1:])
    if status.need == _HINT:
        status.coach_move = given[0] if len(given) else NO_MOVE
    if status.coach_move != NO_MOVE:
        request = _compare_with_coach(review, spent)
    elif status.need == _HINT:
        request = (_NOTHING, NONE, NO_MOVE, 0, 0)
    else:
        narrow(bisection, cache)
        request = _next_request(review, spent)
    status.need = answer[0] = request[0]
    answer[1], answer[2] = bisection.winnable, bisection.lost if bisection.lost <= bisection.last else NONE
    if status.need == _NOTHING:
        return 3 + _write_findings(review, answer[3:])
    answer[3], answer[4], answer[5], answer[6] = request[1:]
    return 7 + _write_last_win(review, answer[7:])


def remember_verdict(review: Packed, weights: Packed, data: Packed, numbers: Packed, count: int) -> int:
    """Given a board, and what an earlier review found for it: a verdict, and a win's moves."""
    store_verdict(review.cache, board_at(data), numbers[0], array_at(numbers, count, np.int64)[1:])
    return 0


@compiled
def _next_request(review: Packed, spent: int) -> tuple[int, int, int, int, int]:
    status, bisection = review.status, review.bisection
    until, ply, states = _TIME_TO_BISECT if status.question == _REVIEW else WHOLE_TIME, NONE, MAX_STATES
    if status.question == _VERDICT:
        if status.need == _NOTHING and bisection.winnable < bisection.last < bisection.lost:
            ply = bisection.last
    elif spent < until:
        ply, states = next_search(bisection, review.cache)
    if ply != NONE:
        copy(review.searched, bisection.positions[ply].board)
        return _SEARCH, ply, NO_MOVE, states, until
    need = _HINT if status.question == _REVIEW and _blames_a_move(bisection) else _NOTHING
    return need, bisection.winnable, NO_MOVE, 0, 0


@compiled
def _compare_with_coach(review: Packed, spent: int) -> tuple[int, int, int, int, int]:
    """How the move of the coach, who sees no hidden card, compares with the losing one."""
    status, context, ply = review.status, review.cache.context, review.bisection.winnable
    before, played = review.bisection.positions[ply].board, review.bisection.positions[ply + 1].move
    copy(review.searched, before)
    game.play_on_board(context, review.searched, status.coach_move)
    is_same = _are_equivalent(context, before, played, status.coach_move)
    status.comparison = _SAME if is_same else infer_verdict(review.cache, review.searched)
    need = _SEARCH if status.comparison == UNKNOWN and status.need == _HINT else _NOTHING
    return need, ply, status.coach_move, MAX_STATES, spent + _TIME_FOR_THE_COACH


@compiled
def _are_equivalent(context: Packed, board: Packed, one: int, other: int) -> bool:
    """Whether two moves differ only in columns that look alike, such as two gaps. To choose between them is luck."""
    first, second = unpack_move(one), unpack_move(other)
    for pile, other_pile in ((first[0], second[0]), (first[1], second[1])):
        if pile == other_pile:
            continue
        if max(pile, other_pile) >= MAX_COLUMNS or board.sizes[pile] != board.sizes[other_pile]:
            return False
        if game.is_dealt_to(context, board, pile) != game.is_dealt_to(context, board, other_pile):
            return False
        for depth in range(signed(board.sizes[pile])):
            if face_up_card(board, pile, depth) != face_up_card(board, other_pile, depth):
                return False
    return first[2] == second[2]


@compiled
def _blames_a_move(bisection: Packed) -> bool:
    return bisection.winnable >= 0 and bisection.lost <= bisection.last


@compiled
def _write_findings(review: Packed, answer: Packed) -> int:
    status, bisection = review.status, review.bisection
    answer[0] = WINNABLE if bisection.winnable >= 0 else UNWINNABLE if bisection.lost == 0 else UNKNOWN
    answer[1] = bisection.winnable + 1 if _blames_a_move(bisection) else NONE
    answer[2] = bisection.winnable + 1 == bisection.lost <= bisection.last
    answer[3], answer[4] = status.comparison, status.coach_move
    if status.comparison == WINNABLE:
        answer[5] = status.coach_move
        return 6 + write_line(review.cache, review.searched, answer[6:])
    return 5 + _write_last_win(review, answer[5:])


@compiled
def _write_last_win(review: Packed, line: Packed) -> int:
    ply = review.bisection.winnable
    return write_line(review.cache, review.bisection.positions[ply].board, line) if ply >= 0 else 0


ENTRIES = (begin_review, continue_review, remember_verdict)
