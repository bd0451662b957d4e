"""Budgets, lines, cuts and the cache, through `solve`."""

import json
import tracemalloc
from dataclasses import replace
from unittest.mock import Mock

import pytest

from pasyans import VARIANTS, Fate, Harp, PasyansError, deal, solve
from pasyans.core.history import positions_along
from pasyans.core.position import Column
from pasyans.engine.binding import warm_up
from tests.support.games import WINS, positions_of, run_of, table, variant_name, wins
from tests.support.server import run

HARP, FATE = deal(Harp(), 617), deal(Fate(), 1)


@pytest.mark.parametrize("rules", VARIANTS, ids=variant_name)
def test_every_variant_is_won_without_coming_back_to_a_position(rules):
    start = positions_of(WINS[rules])[len(WINS[rules].moves) // 3 if rules.options.get("redeals") == 0 else 0]
    positions = positions_along(start, solve(start, states=3_000_000).moves)
    assert positions[-1].status == "won"
    assert len(set(positions)) == len(positions)


@pytest.mark.parametrize("number", range(1, 6))
def test_no_move_of_a_line_can_be_left_out(number):
    start = deal(Fate(), number)
    moves = solve(start, states=10**6).moves
    assert moves
    for left_out in range(len(moves)):
        try:
            assert not wins(start, moves[:left_out] + moves[left_out + 1 :])
        except PasyansError:
            continue


@pytest.mark.parametrize(
    ("position", "states", "length"), [(HARP, 2328, 297), (FATE, 14823, 106)], ids=["harp", "fate"]
)
def test_a_budget_of_states_gives_the_same_answer_on_every_machine(position, states, length):
    """The figures change with the weights, or with the order of the search."""
    for memory in (16, 512):
        solution = solve(position, states=10**6, memory=memory)
        assert (solution.states, len(solution.moves)) == (states, length)


@pytest.mark.parametrize(
    "budget", [{"states": 1}, {"states": 20_000}, {"seconds": 1e-9}, {"seconds": 1e-9, "states": 10**9}]
)
def test_a_spent_budget_is_unknown(budget):
    solution = solve(deal(Harp(redeals=0), 1), **budget)
    assert (solution.verdict, solution.moves) == ("unknown", ())
    assert solution.states < (3000 if "seconds" in budget else budget["states"] + 100)


def test_a_search_keeps_within_its_memory():
    warm_up("harp", ["solver"])
    tracemalloc.start()
    try:
        solution = solve(deal(Harp(redeals=0), 1), states=10**8, memory=16, without=["relaxed-game"])
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (solution.verdict, solution.states < 10**7) == ("unknown", True)
    assert 8 * 2**20 < peak <= 16 * 2**20


def test_memory_that_the_system_refuses_is_named(monkeypatch):
    warm_up("harp", ["solver"])
    monkeypatch.setattr("numpy.zeros", Mock(side_effect=MemoryError))
    with pytest.raises(PasyansError, match="cannot spare 4096 MB"):
        solve(HARP, memory=4096)


def test_a_won_game_needs_no_moves():
    assert solve(positions_of(WINS[Harp()])[-1]).to_json() | {"seconds": 0} == {
        "verdict": "winnable",
        "moves": [],
        "seconds": 0,
        "states": 0,
    }


IMPOSSIBLE = {
    "a card missing": replace(HARP, stock=HARP.stock[1:]),
    "a card too many": replace(FATE, stock=(*FATE.stock[:-1], FATE.stock[0])),
    "no such card": replace(HARP, stock=("1X", *HARP.stock[1:])),
    "a column missing": replace(FATE, columns=FATE.columns[1:]),
    "no foundations": replace(HARP, foundations=()),
    "a suit on another's foundation": replace(HARP, foundations=("AS", *HARP.foundations[1:])),
    "too many redeals": replace(HARP, redeals_left=4),
    "out of sequence": replace(HARP, columns=tuple(Column((), down + up) for down, up in HARP.columns)),
    "a last card face down": replace(FATE, columns=tuple(Column(down + up, ()) for down, up in FATE.columns)),
    "too long a stock": replace(HARP, columns=(Column((), ()), *HARP.columns[1:]), waste=HARP.columns[0].up),
    "a suit left on the table": table(Fate(), run_of("S"), foundations=["KC", "KD", "KH"]),
}


@pytest.mark.parametrize("position", IMPOSSIBLE.values(), ids=IMPOSSIBLE)
def test_a_position_that_no_game_reaches_is_refused(position):
    with pytest.raises(PasyansError) as refusal:
        solve(position)
    assert refusal.value.reason == "bad_position"


def test_a_later_process_starts_from_the_cache():
    warm_up("harp", ["solver"])
    done = run("solve", "harp", 617, "--json")
    assert (done.stderr, json.loads(done.stdout)["verdict"]) == ("", "winnable")
