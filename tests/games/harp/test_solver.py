"""Wins in Harp that careless pruning would lose."""

import pytest

from pasyans import Harp, solve
from tests.solver.endgames import SMALL, endgame, leaves_a_host, plain_verdict
from tests.support.games import table, wins


@pytest.mark.parametrize("seed", [169, 180, 341, 532])
def test_a_win_that_needs_a_move_between_hosts_is_found(seed):
    position = endgame(Harp(), seed)
    assert plain_verdict(position, 5000, leaves_a_host) == "unwinnable"
    assert wins(position, solve(position, **SMALL).moves)


@pytest.mark.parametrize("groups", ["king", "any"])
def test_a_last_pass_with_nothing_at_home_and_nothing_to_draw_is_won(groups):
    """Every set that the relaxed game hashes is empty here."""
    pairs = ["CD", "DC", "HS", "SH"] * 2
    columns = [" ".join(rank + pair[place % 2] for place, rank in enumerate("KQJT98765432")) for pair in pairs]
    columns[1] = columns[1].removesuffix(" 2C")
    position = table(Harp(groups=groups, redeals=0), *columns, waste="AC AD AH AS AC AD AH AS 2C")
    assert wins(position, solve(position, **SMALL).moves)
