"""What must hold for every variant, on seeded games."""

import json
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pasyans import VARIANTS, History, IllegalMoveError, Record, read_records
from pasyans.core.cards import RANK, RANKS
from tests.support.games import EVERY_MOVE, WINS, positions_of, variant_name, wander

variants = st.sampled_from(VARIANTS)
seeds = st.integers(0, 10**6)
lengths = st.integers(0, 200)


def cards_of(position):
    cards = [*position.stock, *position.waste]
    for down, up in position.columns:
        cards += down + up
    for top in filter(None, position.foundations):
        cards += [rank + top[1] for rank in RANKS[: RANK[top]]]
    return Counter(cards)


@pytest.mark.parametrize("rules", VARIANTS, ids=variant_name)
def test_the_winning_line_wins(rules):
    view = History.replay(WINS[rules]).position.view()
    assert (view["status"], view["stuck"], view["legal"]) == ("won", False, [])
    assert view["home"] == len(WINS[rules].layout.cards)


@given(variants, seeds, lengths)
def test_no_card_is_lost_or_doubled(rules, seed, length):
    record = wander(rules, seed, length).record
    for position in positions_of(record):
        assert cards_of(position) == Counter(record.layout.cards)
        assert all(up or not down for down, up in position.columns)


@given(variants, seeds, lengths)
def test_undo_and_redo_restore_each_position_exactly(rules, seed, length):
    history = wander(rules, seed, length)
    positions = positions_of(history.record)
    for position in reversed(positions[:-1]):
        history = history.undo()
        assert history.position == position
    assert not history.can_undo
    for position in positions[1:]:
        history = history.redo()
        assert history.position == position
    assert not history.can_redo


@given(variants, seeds, st.randoms(use_true_random=True))
def test_a_history_that_was_played_is_as_good_as_a_replayed_one(rules, seed, chance):
    history = wander(rules, seed, 70)
    for _ in range(12):
        undoing = chance.random() < 0.5
        for _ in range(chance.randrange(45)):
            if undoing and history.can_undo:
                history = history.undo()
            elif legal := history.position.legal():
                history = history.play(chance.choice(legal))
        assert history == History.replay(history.line, history.cursor)


@given(variants, seeds, lengths, st.booleans())
def test_a_record_survives_a_round_trip(rules, seed, length, numbered):
    record = wander(rules, seed, length).record
    record = record if numbered else replace(record, number=None, meta={"by": ["тест", 1.5]})
    assert Record.from_json(record.to_json()) == record
    assert read_records(json.dumps(record.to_json()).encode()) == [record]


@given(variants, seeds, lengths)
def test_a_move_is_accepted_exactly_when_it_is_listed(rules, seed, length):
    for position in positions_of(wander(rules, seed, length).record)[::-60]:
        accepted = []
        for move in EVERY_MOVE:
            try:
                position.play(move)
                accepted.append(move)
            except IllegalMoveError:
                pass
        assert sorted(position.legal()) == sorted(accepted)


@given(variants, seeds, lengths, st.randoms(use_true_random=True))
def test_the_view_does_not_depend_on_hidden_cards(rules, seed, length, chance):
    position = wander(rules, seed, length).position
    hidden = [card for column in position.columns for card in column.down] + list(position.stock)
    chance.shuffle(hidden)
    columns = tuple(column._replace(down=tuple(hidden.pop() for _ in column.down)) for column in position.columns)
    assert replace(position, columns=columns, stock=tuple(hidden)).view() == position.view()
