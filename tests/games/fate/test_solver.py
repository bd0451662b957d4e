"""Wins in Finger of Fate that careless pruning would lose."""

import pytest

from pasyans import Fate, solve
from pasyans.core.cards import follows_in_suit
from tests.solver.endgames import SMALL, leaves_a_host, plain_verdict
from tests.support.games import run_of, table, wins


def breaks_a_run(position, move):
    return leaves_a_host(position, move) and follows_in_suit(*position.columns[move.source].up[-move.size - 1 :][:2])


def before_the_last_deal(*columns):
    """The king will bury the five of spades, which the four needs, unless the five leaves its six."""
    return table(Fate(), *columns, stock="KH 4H TH", foundations=["KC", "KD"])


NEEDS_A_BROKEN_RUN = [
    before_the_last_deal("6S 5S", "9H", "QH JH 4S 3S 2S AH", "TS 9S 8S QS 6H", "8H 7H 5H JS", "7S 3H 2H AS", "KS"),
    before_the_last_deal("QS 6S 5S", "9H", "8H 7H 7S JS", "5H 6H", "KS", "QH JH TS 9S 8S 4S 3S 2S AH", "3H 2H AS"),
    table(Fate(empty_deal=False), run_of("S", low="4"), stock="3S 2S AS", foundations=["KC", "KD", "KH"]),
]


@pytest.mark.parametrize("position", NEEDS_A_BROKEN_RUN)
def test_a_win_that_needs_a_run_to_be_broken_is_found(position):
    assert plain_verdict(position, 5000, breaks_a_run) == "unwinnable"
    assert wins(position, solve(position, **SMALL).moves)
