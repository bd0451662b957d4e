"""A review from start to finish. It tells its binding which searches and hints to ask for, and hears their answers."""

import numpy as np

from pasyans.engine.board import BOARD, NO_MOVE, board_at, shown_at, unpack_move
from pasyans.engine.codes import (
    COMPARISONS,
    MOST_COLUMNS,
    MOST_NUMBERS,
    NEEDS,
    NONE,
    QUESTIONS,
    UNKNOWN,
    UNWINNABLE,
    WHOLE_TIME,
    WINNABLE,
)
from pasyans.engine.compiling import Packed, outer
from pasyans.engine.game import Game, is_dealt_to, play_on_board
from pasyans.engine.machine import signed
from pasyans.engine.memory import array_at, copy, numbers_named, record, size_of
from pasyans.engine.review.border import BORDER, MOST_EFFORT, begin_border, close_in, next_search
from pasyans.engine.review.verdicts import learn, make_room, recall, verdicts_for, write_line

_VERDICT, _REVIEW = map(QUESTIONS.index, ("verdict", "review"))
_NOTHING, _SEARCH, _HINT = map(NEEDS.index, ("nothing", "search", "hint"))
_SAME = COMPARISONS.index("same")
_TIME_FOR_THE_BORDER = 85 * WHOLE_TIME // 100
_TIME_FOR_THE_COACH = 12 * WHOLE_TIME // 100  # The rest is for a search that stops late.


def memory_for(game: Game) -> np.dtype[np.void]:
    return record(
        talk=numbers_named(("question", "need", "coach_move", "comparison")),
        asked=BOARD,
        border=BORDER,
        verdicts=verdicts_for(game),
    )


def review_size(review: Packed, weights: Packed, data: Packed, numbers: Packed, _: int) -> int:
    numbers[0] = size_of(review)
    return 1


def begin_review(review: Packed, weights: Packed, data: Packed, numbers: Packed, count: int) -> int:
    """Given the opening, one of the `QUESTIONS`, and the moves. The memory starts as zeros, and is kept."""
    talk = review.talk
    talk.question, talk.need, talk.coach_move, talk.comparison = numbers[0], _NOTHING, NO_MOVE, NONE
    make_room(review.verdicts)
    begin_border(review.border, review.verdicts, board_at(data), array_at(numbers, count, np.int64)[1:])
    return 0


def review_on(review: Packed, weights: Packed, data: Packed, numbers: Packed, count: int) -> int:
    """Given the time that is spent, and what it needed: a verdict and a win's moves, or a hint's move if there is one.

    Answers what it needs now, and the last winnable position and the first lost one, as far as they are known. Then,
    for a search or a hint: a position, a further move, the most states, and the time to stop at. For nothing: the
    verdict on the deal, the losing move, whether that is proved, the coach's comparison and move, and the line.
    """
    talk, border, verdicts = review.talk, review.border, review.verdicts
    spent, given, answer = numbers[0], array_at(numbers, count, np.int64)[1:], array_at(numbers, MOST_NUMBERS, np.int64)
    if talk.need == _SEARCH:
        learn(verdicts, review.asked, given[0], given[1:])
    if talk.need == _HINT:
        talk.coach_move = given[0] if len(given) else NO_MOVE
    if talk.coach_move != NO_MOVE:
        request = _compare(review, spent)
    elif talk.need == _HINT:
        request = (_NOTHING, NONE, NO_MOVE, 0, 0)
    else:
        close_in(border, verdicts)
        request = _close_in_further(review, spent)
    talk.need = answer[0] = request[0]
    answer[1], answer[2] = border.winnable, border.lost if border.lost <= border.last else NONE
    if talk.need == _NOTHING:
        return 3 + _conclude(review, answer[3:])
    answer[3], answer[4], answer[5], answer[6] = request[1:]
    return 7


@outer
def _close_in_further(review: Packed, spent: int) -> tuple[int, int, int, int, int]:
    talk, border = review.talk, review.border
    until, made, states = _TIME_FOR_THE_BORDER if talk.question == _REVIEW else WHOLE_TIME, NONE, MOST_EFFORT
    if talk.question == _VERDICT:
        if talk.need == _NOTHING and border.winnable < border.last < border.lost:
            made = border.last
    elif spent < until:
        made, states = next_search(border, review.verdicts)
    if made != NONE:
        copy(review.asked, border.positions[made].board)
        return _SEARCH, made, NO_MOVE, states, until
    return _HINT if talk.question == _REVIEW and _blames_a_move(border) else _NOTHING, border.winnable, NO_MOVE, 0, 0


@outer
def _compare(review: Packed, spent: int) -> tuple[int, int, int, int, int]:
    """How the move of the coach, who sees no hidden card, compares with the losing one."""
    talk, table, made = review.talk, review.verdicts.table, review.border.winnable
    before, played = review.border.positions[made].board, review.border.positions[made + 1].move
    copy(review.asked, before)
    play_on_board(table, review.asked, talk.coach_move)
    is_same = _look_alike(table, before, played, talk.coach_move)
    talk.comparison = _SAME if is_same else recall(review.verdicts, review.asked)
    need = _SEARCH if talk.comparison == UNKNOWN and talk.need == _HINT else _NOTHING
    return need, made, talk.coach_move, MOST_EFFORT, spent + _TIME_FOR_THE_COACH


@outer
def _look_alike(table: Packed, board: Packed, one: int, other: int) -> bool:
    """To choose between columns that look alike, such as two gaps, is luck."""
    first, second = unpack_move(one), unpack_move(other)
    for pile, rival in ((first[0], second[0]), (first[1], second[1])):
        if pile == rival:
            continue
        if max(pile, rival) >= MOST_COLUMNS or board.sizes[pile] != board.sizes[rival]:
            return False
        if is_dealt_to(table, board, pile) != is_dealt_to(table, board, rival):
            return False
        for depth in range(signed(board.sizes[pile])):
            if shown_at(board, pile, depth) != shown_at(board, rival, depth):
                return False
    return first[2] == second[2]


@outer
def _blames_a_move(border: Packed) -> bool:
    return border.winnable >= 0 and border.lost <= border.last


@outer
def _conclude(review: Packed, answer: Packed) -> int:
    talk, border = review.talk, review.border
    answer[0] = WINNABLE if border.winnable >= 0 else UNWINNABLE if border.lost == 0 else UNKNOWN
    answer[1] = border.winnable + 1 if _blames_a_move(border) else NONE
    answer[2] = border.winnable + 1 == border.lost <= border.last
    answer[3], answer[4] = talk.comparison, talk.coach_move
    if talk.comparison == WINNABLE:
        answer[5] = talk.coach_move
        return 6 + write_line(review.verdicts, review.asked, answer[6:])
    if border.winnable < 0:
        return 5
    return 5 + write_line(review.verdicts, border.positions[border.winnable].board, answer[5:])


ENTRIES = (review_size, begin_review, review_on)
