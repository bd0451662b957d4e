import pytest

from pasyans import Fate, History, deal
from tests.support.games import run_of, table, won_by_the_last_deal
from tests.support.illegal_moves import broken_rule

FATE = table(Fate(), "4C | 9H 8H", "TS", "9C 8D", "", "3S", stock="AC 2C 3C")
MANUAL = table(Fate(collect="manual"), f"4C | {run_of('S')}", run_of("H", "Q"), stock="5D")


@pytest.mark.parametrize(
    ("position", "move", "rule"),
    [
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
    assert broken_rule(position, move) == rule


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


def test_stuck_gives_up_past_2000_positions():
    # All that can be done is to cut the cards into at most seven piles: 1,486 ways for twelve, 2,510 for thirteen.
    assert table(Fate(), run_of("S", "Q")).stuck
    assert not table(Fate(), "KH " + run_of("S", "Q")).stuck


def test_a_deal_is_never_called_futile():
    position = deal(Fate(), 6)
    while position.stock:
        assert not position.rules.is_futile(position)
        position = position.play("d")
    assert not position.rules.is_futile(position)
