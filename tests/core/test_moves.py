import pickle

import pytest

from pasyans import Fate, Harp, History, PasyansError, Record, deal
from tests.support.games import table


@pytest.mark.parametrize("move", ["", "up", "3-", "0-1", "3-5x0", "3-5x1", "f-3", "3-w", "d d", "３-5", 3, None, ["d"]])
def test_an_unreadable_move_is_not_called_illegal(move):
    with pytest.raises(PasyansError) as refusal:
        deal(Harp(), 617).play(move)
    assert refusal.value.reason == "bad_move"


@pytest.mark.parametrize("move", ["9-f", "up"])
def test_a_refusal_can_cross_between_processes(move):
    with pytest.raises(PasyansError) as refusal:
        History.replay(Record.deal(Harp(), 617)).play("d").play(move)
    assert pickle.loads(pickle.dumps(refusal.value)).to_json() == refusal.value.to_json()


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


def test_a_new_move_drops_what_could_be_redone():
    history = History.replay(Record.deal(Harp(), 617)).play("d").play("d").undo().undo().play("2-f")
    assert (history.record.moves, history.can_redo) == (("2-f",), False)
    for refused, reason in ((history.redo, "nothing_to_redo"), (history.undo().undo, "nothing_to_undo")):
        with pytest.raises(PasyansError) as refusal:
            refused()
        assert refusal.value.reason == reason
