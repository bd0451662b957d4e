import pickle

import pytest

from pasyans import Fate, Harp, History, IllegalMoveError, PasyansError, Record, deal
from tests.support.games import run_of, table, won_by_the_last_deal

HARP = table(Harp(), "4C | 9H 8S", "TS", "2D | KD QS", "", "9D", "AH", waste="5C 7H", redeals=1)
FATE = table(Fate(), "4C | 9H 8H", "TS", "9C 8D", "", "3S", stock="AC 2C 3C")
MANUAL = table(Fate(collect="manual"), f"4C | {run_of('S')}", run_of("H", "Q"), stock="5D")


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
        (FATE, "3-2x2", "group_needs_one_suit"),
        (FATE, "5-2", "descending_ranks"),
        (FATE, "1-8", "no_such_column"),
        (FATE, "w-1", "no_waste"),
        (FATE, "r", "no_redeal"),
        (FATE, "1-f", "suits_leave_alone"),
        (FATE.play("d"), "d", "no_deals_left"),
        (MANUAL, "2-f", "suit_incomplete"),
        (MANUAL, "1-fx13", "collect_has_no_size"),
        (MANUAL.play("d"), "1-f", "suit_incomplete"),
        (table(Fate(empty_deal=False), run_of("S", "7"), stock="AC"), "d", "deal_onto_gap"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_rule(position, move, rule):
    with pytest.raises(IllegalMoveError) as refusal:
        position.play(move)
    assert (refusal.value.reason, refusal.value.rule) == ("illegal_move", rule)
    assert refusal.value.message("ru") != refusal.value.message("en")


@pytest.mark.parametrize("move", ["", "up", "3-", "0-1", "3-5x0", "3-5x1", "f-3", "3-w", "d d", "３-5", 3, None, ["d"]])
def test_an_unreadable_move_is_not_called_illegal(move):
    with pytest.raises(PasyansError) as refusal:
        HARP.play(move)
    assert refusal.value.reason == "bad_move"


@pytest.mark.parametrize("move", ["9-f", "up"])
def test_a_refusal_can_cross_between_processes(move):
    with pytest.raises(PasyansError) as refusal:
        History.replay(Record.deal(Harp(), 617)).play("d").play(move)
    assert pickle.loads(pickle.dumps(refusal.value)).to_json() == refusal.value.to_json()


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


def test_the_fifth_deal_goes_to_the_first_three_columns():
    position = deal(Fate(), 1)
    for _ in range(5):
        position = position.play("d")
    assert [len(column) for column in position.view()["columns"]] == [8, 8, 8, 7, 7, 7, 7]


def test_too_few_cards_to_fill_the_gaps_do_not_block_the_deal():
    assert "d" in table(Fate(empty_deal=False), run_of("S", "6"), stock="AC").legal()


def test_a_deal_that_completes_a_suit_collects_it_and_turns_up_the_card_beneath():
    view = table(Fate(), f"7D 4C | {run_of('S', low='2')}", stock="AS 5H").play("d").view()
    assert view["columns"][:2] == [["??", "4C"], ["5H"]]
    assert (view["foundations"], view["home"]) == (["KS"], 13)


def test_one_deal_can_complete_several_suits():
    history = History.replay(won_by_the_last_deal())
    assert history.undo().position.foundations == ("KD",)
    assert (history.position.foundations, history.position.status) == (("KD", "KC", "KH", "KS"), "won")


def test_a_suit_collected_by_hand_stays_until_then():
    assert MANUAL.play("1-3x13").view()["columns"][2] == run_of("S").split()
    assert MANUAL.play("1-f").view()["columns"][0] == ["4C"]


@pytest.mark.parametrize(
    ("position", "status", "stuck"),
    [
        (table(Harp(), "KS", "4C | 9H"), "playing", True),
        (table(Harp(), "4C | 9H", waste="2S"), "lost", True),
        (table(Harp(), "4C | 9H", waste="2S", redeals=1), "playing", False),
        (table(Harp(), "4C | 9H", stock="2S"), "playing", False),
        (table(Harp(), "4C | 9H", waste="AS 8S"), "playing", False),
        (table(Harp(), "4C | 9H", waste="3S 8S"), "playing", True),
        (table(Harp(), "4C | 9H 8S", "9D", "TC"), "playing", False),
        (table(Fate(), "5C | 2C 9H 8S", "5D | 2D 9D", "KC", "KD", "KH", "KS", "JS"), "playing", True),
    ],
)
def test_the_end_of_a_game(position, status, stuck):
    assert (position.status, position.stuck) == (status, stuck)


def test_stuck_gives_up_past_2000_positions():
    # All that can be done is to cut the cards into at most seven piles: 1,486 ways for twelve, 2,510 for thirteen.
    assert table(Fate(), run_of("S", "Q")).stuck
    assert not table(Fate(), "KH " + run_of("S", "Q")).stuck


def test_a_new_move_drops_what_could_be_redone():
    history = History.replay(Record.deal(Harp(), 617)).play("d").play("d").undo().undo().play("2-f")
    assert (history.record.moves, history.can_redo) == (("2-f",), False)
    for refused, reason in ((history.redo, "nothing_to_redo"), (history.undo().undo, "nothing_to_undo")):
        with pytest.raises(PasyansError) as refusal:
            refused()
        assert refusal.value.reason == reason
