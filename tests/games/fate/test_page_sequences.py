"""Finger of Fate's mixed sequences, which the page plays as legal moves by way of empty columns."""

from itertools import product

from pasyans import Fate
from pasyans.core.cards import RANKS
from pasyans.core.history import positions_along
from tests.support.games import WINS, table
from tests.support.node import run_js

_INTENTS = """
import { onClick, onDrop } from "./core/intent.js";
return data.cases.map(([columns, index, to]) => {
  const piles = { stock: [], home: [] };
  columns.forEach((faces, column) => (piles[column + 1] = faces.map((face) => ({ face, up: true }))));
  const [position, group] = [{ deal: data.deal, piles, redeals: 0 }, { pile: "1", index }];
  const { moves, refusal } = to ? onDrop(position, group, to) : onClick(position, group);
  return moves ?? refusal;
});
"""


def intents(*cases):
    """Each case is a table, the index of the card picked up in column 1, and where it is dropped; None for a tap."""
    tables = [[[column.split() for column in columns], index, to] for columns, index, to in cases]
    return run_js(_INTENTS, {"deal": WINS[Fate()].to_json(), "cases": tables})


def sequence(runs):
    """From the queen down. Where there are ranks to spare, the first run has two cards."""
    suits = ["S"] * (runs < 12) + ["SH"[run % 2] for run in range(runs)]
    return " ".join(rank + suit for rank, suit in zip(reversed(RANKS[:-1]), suits, strict=False))


def test_a_sequence_moves_whole_by_legal_moves_if_each_doubling_of_its_runs_has_an_empty_column():
    sizes = list(product(range(2, 13), range(1, 6), ("KD", "")))
    tables = [[f"2C {sequence(runs)}", onto, *[""] * gaps, *["KC"] * (5 - gaps)] for runs, gaps, onto in sizes]
    found = intents(*((columns, 1, "2") for columns in tables))
    for (runs, gaps, onto), columns, moves in zip(sizes, tables, found, strict=True):
        if runs > 2**gaps:
            assert moves == "note.too_few_gaps"
            continue
        wanted = table(Fate(), "2C", f"{onto} {sequence(runs)}", *columns[2:])
        assert positions_along(table(Fate(), *columns), moves)[-1] == wanted
        if runs <= gaps + 1:
            assert len(moves) == 2 * runs - 1


def test_a_tap_takes_a_sequence_to_its_best_place_and_a_refusal_names_the_cause():
    rest = ["KC"] * 3
    assert intents(
        (["2C 8H 7S", "9S", "9H", "", *rest], 1, None),
        (["2C 8H 7S", "9S", "9H", "KC", *rest], 1, None),
        (["2C 8H 7S 6H", "9S", "9H", "", *rest], 1, None),
        (["2C 8H 6S", "9S", "9H", "", *rest], 1, None),
        (["2C 8H 7S", "TS", "9H", "", *rest], 1, "2"),
        (["2C 8H 7S", "TS", "9H", "", *rest], 1, "4"),
    ) == [
        ["1-4", "1-3", "4-3"],
        "error.group_needs_one_suit",
        "note.too_few_gaps",
        "error.group_needs_one_suit",
        "error.descending_ranks",
        "note.too_few_gaps",
    ]
