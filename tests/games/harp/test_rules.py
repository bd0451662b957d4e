import pytest

from pasyans import Harp
from tests.support.games import table
from tests.support.illegal_moves import broken_rule

HARP = table(Harp(), "4C | 9H 8S", "TS", "2D | KD QS", "", "9D", "AH", waste="5C 7H", redeals=1)


@pytest.mark.parametrize(
    ("position", "move", "rule"),
    [
        (HARP, "1-2x2", "group_needs_king"),
        (HARP, "1-2", "alternate_colours"),
        (HARP, "w-5", "alternate_colours"),
        (HARP, "2-4", "gap_needs_king"),
        (HARP, "2-f", "foundation_order"),
        (HARP, "3-fx2", "one_card"),
        (HARP, "w-1x2", "one_card"),
        (HARP, "1-2x3", "face_down"),
        (HARP, "1-2x4", "too_few_cards"),
        (HARP, "4-1", "empty_column"),
        (HARP, "1-1", "same_column"),
        (HARP, "d", "stock_empty"),
        (HARP.play("r"), "r", "stock_not_empty"),
        (HARP.play("r"), "w-1", "waste_empty"),
        (HARP.play("r").play("d").play("d"), "r", "no_redeals_left"),
        (table(Harp(), "AS", redeals=3), "r", "nothing_to_redeal"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_rule(position, move, rule):
    assert broken_rule(position, move) == rule


def test_harp_lists_its_moves():
    assert sorted(HARP.legal()) == ["1-5", "3-4x2", "3-7x2", "3-8x2", "3-9x2", "5-2", "6-f", "r", "w-1"]


def test_the_soft_variant_moves_the_tail_of_a_group():
    position = table(Harp(groups="any"), "TC 9H 8S", "TS").play("1-2x2")
    assert position.view()["columns"][:2] == [["TC"], ["TS", "9H", "8S"]]


def test_a_card_takes_the_leftmost_foundation_that_fits():
    position = table(Harp(), "2H", "AH", "AH").play("2-f").play("3-f").play("1-f")
    assert position.foundations == (None, None, None, None, "2H", "AH", None, None)


def test_a_redeal_keeps_the_order_and_draws_nothing():
    position = HARP.play("r")
    assert (position.stock, position.waste, position.redeals_left) == (("5C", "7H"), (), 0)
