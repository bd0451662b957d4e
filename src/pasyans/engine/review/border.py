"""Chooses the searches that find where a game was lost.

Whatever leads to a winnable position is winnable, and whatever follows a lost one is lost. So a game is a winnable
stretch and then a lost one, and the review bisects for the border, with ever more effort.

Positions go by the number of moves made. `winnable` and `lost` start just outside the game, and close in.
"""

import numpy as np

from pasyans.engine.board import BOARD, hash_of
from pasyans.engine.codes import MOST_NUMBERS, NONE, UNKNOWN, UNWINNABLE, WINNABLE
from pasyans.engine.compiling import Packed, outer
from pasyans.engine.game import play_on_board
from pasyans.engine.machine import signed
from pasyans.engine.memory import copy
from pasyans.engine.review.verdicts import count_legal, key_after, known, recall

MOST_EFFORT = 1 << 40  # States.

_FIRST_EFFORT = 10_000  # Most wins take fewer.
_GROWTH = 4
_EDGE_EFFORT = 6  # Times the effort of a bisection, which takes about as many searches.
# The steps of a round. A bisection takes an undecided position first for lost, and then for winnable.
_END, _WARY_BISECTION, _HOPEFUL_BISECTION, _EDGE, _STEPS = range(5)

BORDER = np.dtype(
    [
        *((name, "i8") for name in ("last", "winnable", "lost", "effort", "step", "low", "high")),
        ("positions", [("board", BOARD), ("key", "u8"), ("move", "i8"), ("tried", "i8")], MOST_NUMBERS),
    ]
)


@outer
def begin_border(border: Packed, verdicts: Packed, opening: Packed, moves: Packed) -> None:
    border.last, border.winnable, border.lost = len(moves), -1, len(moves) + 1
    border.effort, border.step = _FIRST_EFFORT, _END
    for made in range(len(moves) + 1):
        position = border.positions[made]
        copy(position.board, border.positions[made - 1].board if made else opening)
        if made:
            play_on_board(verdicts.table, position.board, moves[made - 1])
        position.key, position.move, position.tried = hash_of(position.board), moves[made - 1] if made else NONE, 0
    recall(verdicts, border.positions[border.last].board)
    close_in(border, verdicts)


@outer
def next_search(border: Packed, verdicts: Packed) -> tuple[int, int]:
    """The position and the states for it, or NONE."""
    while border.winnable + 1 < border.lost and border.effort < MOST_EFFORT:
        step, effort = border.step, border.effort
        border.low, border.high = max(border.low, border.winnable), min(border.high, border.lost)
        is_bisecting = step in (_WARY_BISECTION, _HOPEFUL_BISECTION) and border.low + 1 < border.high
        if is_bisecting:
            made = (border.low + border.high) // 2
        else:
            made = border.last if step == _END else border.winnable + 1 if step == _EDGE else NONE
            border.step, border.low, border.high = (step + 1) % _STEPS, -1, border.last + 1
            if step == _EDGE:
                border.effort, effort = _GROWTH * effort, _EDGE_EFFORT * effort
        if border.winnable < made < border.lost and border.positions[made].tried < effort:
            if _is_new_search(border, verdicts, made, effort):
                return made, effort
        elif is_bisecting and step == _HOPEFUL_BISECTION:
            border.low = made
        elif is_bisecting:
            border.high = made
    return NONE, 0


@outer
def _is_new_search(border: Packed, verdicts: Packed, made: int, effort: int) -> bool:
    asked = border.positions[made]
    for position in border.positions[: border.last + 1]:
        if position.key == asked.key:
            position.tried = effort
    if recall(verdicts, asked.board) == UNKNOWN:
        return True
    close_in(border, verdicts)
    return False


@outer
def close_in(border: Packed, verdicts: Packed) -> None:
    """Takes what costs no search: the player followed a known line, or made a move that another can take back."""
    for made in range(border.winnable + 1, border.lost):
        verdict = known(verdicts, border.positions[made].key)
        if verdict == WINNABLE:
            border.winnable = made
        elif verdict == UNWINNABLE:
            border.lost = made
            break
    while border.winnable + 1 < border.lost:
        if recall(verdicts, border.positions[border.winnable + 1].board) != WINNABLE:
            break
        border.winnable += 1
    while border.winnable + 1 < border.lost <= border.last and _can_take_back(border, verdicts):
        border.lost -= 1


@outer
def _can_take_back(border: Packed, verdicts: Packed) -> bool:
    before, board = border.positions[border.lost - 1].key, border.positions[border.lost].board
    for move in verdicts.legal.moves[: count_legal(verdicts, board)]:
        if key_after(verdicts, board, signed(move)) == before:
            return True
    return False
