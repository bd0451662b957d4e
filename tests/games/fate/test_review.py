import numba
import numpy as np
import pytest

from pasyans import Fate
from pasyans.engine.binding import board_of, code_of
from pasyans.engine.board import BOARD
from pasyans.engine.dispatch import load_hooks
from pasyans.engine.review.entries import _are_equivalent
from tests.support.games import table

are_equivalent = numba.njit(lambda context, board, one, other: _are_equivalent(context, board, one, other))


@pytest.mark.parametrize(
    ("stock", "other", "is_same"),
    [
        ("", "1-7", True),
        ("2C 3C 4C 5C 6C 7C 8C 9C TC JC", "1-7", True),
        ("2C 3C 4C", "1-3", True),
        ("2C 3C 4C", "1-7", False),  # The last row will cover one gap, and not the other.
        ("", "1-2x2", False),
    ],
)
def test_a_move_into_another_gap_counts_as_the_same(stock, other, is_same):
    position = table(Fate(), "KD | 9H 8H", stock=stock)
    packed = np.zeros(1, load_hooks("fate", "solver").context)[0], np.frombuffer(board_of(position), BOARD).copy()[0]
    assert are_equivalent(*packed, code_of("1-2"), code_of(other)) == is_same
