"""The check of a document, and a game of the first release as one."""

import json
import random

import pytest

from pasyans import Fate, Harp, History, PasyansError, Record
from pasyans.core.limits import MAX_MOVES
from pasyans.formats.document import LATEST, MAX_LINES, check_document, deal_of
from pasyans.formats.position_cache import position_after
from pasyans.formats.release_0_1 import document_from_row, writer_name
from tests.support.games import DATA, WINS
from tests.support.past import document, line, win

WIN = WINS[Fate()]
LAYOUT = Record.deal(Harp(), 617).to_json()["layout"]
WON = {"day": "2026-12-29", "move_count": 1, "replayable": True}


def cause_of(game):
    with pytest.raises(PasyansError) as refusal:
        check_document(game)
    return refusal.value.cause, refusal.value.details.get("key")


def test_the_documents_that_were_released_open_unchanged():
    documents = json.loads((DATA / "database-0004/documents.json").read_bytes())
    assert [check_document(game) for game in documents] == documents


@pytest.mark.parametrize("at", [-LATEST + 60_000, 0, 4_000_000_000_000, LATEST])
def test_any_clock_is_believed(at):
    game = document(Fate(), WIN.number, win(at, WIN.moves, day="1970-01-01"))
    assert check_document(game) == game


@pytest.mark.parametrize(
    ("change", "cause", "key"),
    [
        ({"id": "short"}, "bad_value", "id"),
        ({"deleted": False}, "bad_value", "deleted"),
        ({"game": "Арфа"}, "does_not_fit_game", "rules"),
        ({"game": "chess"}, "unknown_game", None),
        ({"rules": {"groups": "king"}}, "does_not_fit_game", "rules"),
        ({"rules": {"groups": "king", "redeals": "3"}}, "does_not_fit_game", "rules"),
        ({"rules": {"groups": "king", "redeals": 9}}, "option_value", None),
        ({"number": "0617"}, "bad_value", "number"),
        ({"number": None}, "does_not_fit_game", "layout"),
        ({"layout": LAYOUT}, "does_not_fit_game", "layout"),
        ({"number": None, "layout": {}}, "layout_shape", None),
        ({"number": None, "layout": json.loads(json.dumps(LAYOUT).lower())}, "does_not_fit_game", "layout"),
        ({"help": {"friend": 1}}, "bad_value", "help.friend.[key]"),
        ({"began": {"at": 1}}, "missing_key", "began.order"),
        ({"lines": []}, "bad_value", "lines"),
        ({"lines": [line(0)] * (MAX_LINES + 1)}, "too_many_lines", None),
        ({"lines": [line(0, "d " * MAX_MOVES + "d")]}, "too_many_moves", None),
        ({"lines": [line(0, steps={f"{writer:040}": 1 for writer in range(25_000)})]}, "too_large", None),
    ],
)
def test_a_bad_game_is_refused_by_its_key(change, cause, key):
    assert cause_of(document(Harp(), 617, line(0)) | change) == (cause, key)


@pytest.mark.parametrize(
    ("change", "cause", "key"),
    [
        ({"moves": "D"}, "bad_value", "lines.1.moves"),
        ({"moves": "d 1-f"}, "foundation_order", None),  # Though it was undone.
        ({"cursor": 2}, "bad_cursor", None),
        ({"cursor": True}, "bad_value", "lines.1.cursor"),
        ({"steps": {"0": 0}}, "bad_value", "lines.1.steps.0"),
        ({"joined": [1]}, "does_not_fit_game", "joined"),
        ({"dead_end": 2}, "does_not_fit_game", "dead_end"),
        ({"won": WON}, "does_not_fit_game", "won"),
        ({"won": WON | {"replayable": False, "day": "2026-13-01"}}, "bad_value", "lines.1.won.day"),
    ],
)
def test_a_bad_line_is_refused_by_its_key(change, cause, key):
    assert cause_of(document(Harp(), 617, line(0), line(1) | change)) == (cause, key)


@pytest.mark.parametrize("rules", [Harp(), Fate()], ids=["harp", "fate"])
def test_a_remembered_position_is_the_one_that_a_replay_gives(rules):
    chance, history = random.Random(1), History.replay(Record.deal(rules, 617))
    deal = deal_of(document(rules, 617, line(0)))
    for _ in range(300):
        for _ in range(chance.choice([1, 1, 1, 5, 30])):
            legal = history.position.legal()
            goes_on = legal and (chance.random() < 0.7 or not history.can_undo)
            history = history.play(chance.choice(legal)) if goes_on else history.undo()
        assert position_after(deal, history.record.moves) == history.position


def old_row(moves, **columns):
    layout = "/".join(" ".join(pile) for pile in (*WIN.layout.columns, WIN.layout.stock))
    deal = {"game": "fate", "rules": json.dumps(WIN.rules.options), "number": str(WIN.number), "layout": layout}
    times = {"created_at": "2026-01-01 00:00:00.000000", "visited_at": "2026-01-03 00:00:00.000000"}
    score = {"outcome": None, "finished_at": None, "move_count": len(moves), "undos": 2, "elapsed_ms": 9}
    line = {"moves": " ".join(moves), "cursor": len(moves), "joined": "", "version": 80, "help_used": ""}
    return {"id": "a" * 20, "origin": "deal", "fork_of": None} | deal | times | score | line | columns


@pytest.mark.parametrize(
    ("moves", "cursor", "replayable"),
    [(WIN.moves, len(WIN.moves), True), (WIN.moves, 3, True), ((*WIN.moves[:3], "d"), 4, False)],
    ids=["won", "undone", "overwritten"],
)
def test_an_old_win_stays_whatever_became_of_its_moves(moves, cursor, replayable):
    score = {"outcome": "won", "finished_at": "2026-01-02 00:00:00.001999", "move_count": len(WIN.moves)}
    game = document_from_row(old_row(moves, cursor=cursor, help_used="hint", **score))
    (won,) = game["lines"]
    assert won["won"] == {"day": None, "move_count": len(WIN.moves), "replayable": replayable}
    assert (won["at"], won["order"], game["help"]["hint"]) == (1_767_312_000_001,) * 3
    assert won["steps"] == {writer_name(" ".join(moves), cursor): 81}


def test_an_old_deal_with_no_move_has_not_begun():
    assert document_from_row(old_row((), version=0))["began"] is None


def test_the_name_of_an_old_game_s_writer_never_changes():
    assert [writer_name("", 0), writer_name("d 2-f 6-f d 9-1", 4)] == ["r3892", "r1076496247"]
