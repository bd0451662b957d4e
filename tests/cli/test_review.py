import json
from dataclasses import replace

import pytest

from pasyans import Fate, History
from pasyans.cli.review import command
from pasyans.coach.review import Review
from pasyans.engine.binding import warm_up
from pasyans.engine.codes import PARTS
from tests.support.games import WINS, positions_of, wins
from tests.support.server import PASYANS, run
from tests.support.spoilt import HOPELESS, spoilt

EASY = Fate(suits=1)
SPOILT, LOSING = spoilt(EASY)


def jsonl(*records):
    return "".join(json.dumps(record.to_json()) + "\n" for record in records)


def test_each_record_gets_its_review_or_its_error():
    warm_up(EASY.game, PARTS)
    records = jsonl(SPOILT, replace(HOPELESS, moves=("r",)), HOPELESS, WINS[EASY])
    done = run("review", "-", "--json", "--seconds", 50, stdin=records, command=PASYANS)
    spoiled, failed, *blameless = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, done.stderr, failed["error"]["rule"]) == (1, "", "no_redeal")
    assert (spoiled["start"], spoiled["losing_move"], spoiled["proved"]) == ("winnable", LOSING, True)
    before = positions_of(SPOILT)[LOSING - 1]
    assert wins(before, spoiled["better"])
    assert spoiled["coach_move"] in before.legal()
    assert [[found[key] for key in ("start", "losing_move", "proved", "better")] for found in blameless] == [
        ["unwinnable", None, True, []],
        ["winnable", None, False, []],
    ]


def test_a_bad_time_gets_one_line():
    done = run("review", "fate", 1, "--seconds", 0)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("pasyans: The search cannot run for 0.0 seconds.")


@pytest.fixture
def shown(monkeypatch, capsys):
    """What people are told of a review of the spoilt game's first nine moves."""

    def show(found, language):
        monkeypatch.setattr("pasyans.cli.output.LANGUAGE", language)
        monkeypatch.setattr("pasyans.cli.review.load_engine", lambda *_: None)
        monkeypatch.setattr("pasyans.cli.review.review", lambda *_, **__: found)
        monkeypatch.setattr("pasyans.cli.review.replay_records", lambda *_, **__: [History.replay(SPOILT, 9)])
        command({}, "-")
        return capsys.readouterr().out

    return show


def test_people_get_a_timeline_and_what_is_not_proved(shown):
    found = Review("winnable", 4, False, ("d", "1-2"), 3, 6, ("d", "1-2"), "better", "d")
    move = SPOILT.moves[3]
    assert shown(found, "en").splitlines()[3:] == [
        f"0 {'=' * 20}{'?' * 10}{'x' * 20} 9",
        "  = Can be won. Moves made: 0-3",
        "  ? Undecided. Moves made: 4-5",
        "  x Cannot be won. Moves made: 6-9",
        "",
        f"One of moves 4 to 6 lost the game; which one is not proved. No win was found after move 4 ({move}).",
        "The coach, who sees no hidden card, would have played d there.",
        "A win begins with d in its place. Moves to win: 2",
        "d 1-2",
        "To search longer, try --seconds 50",
        "",
    ]


@pytest.mark.parametrize(
    ("found", "english", "russian"),
    [
        (Review("winnable", 4, True, ("d",), 3, 4, ("d",), "same", "d"), "bad luck, not a", "просто не повезло"),
        (Review("winnable", 4, True, ("d",), 3, 4, ("d",), "also_loses", "d"), "lost too", "тоже проиграл"),
        (Review("winnable", 4, True, ("d",), 3, 4, ("d",), "unknown", "d"), "Move 4 (", "на ходу 4 ("),
        (Review("winnable", 4, True, ("d",), 3, 4, ("d",), "better", "d"), "keeps the win", "по-прежнему сходился"),
        (Review("winnable", 4, False, ("d",), 3, 6, ("d",), "also_loses", "d"), "d there.\n", "здесь d.\n"),
        (Review("winnable", 4, False, ("d",), 3, 6, ("d",), "same", "d"), "was no mistake", "ход не ошибка"),
        (Review("winnable", None, False, (), 9, None, ("d",)), "can still be won", "всё ещё сходится"),
        (Review("winnable", None, False, (), 3, None, ("d",)), "whether it still can", "сходится ли теперь"),
        (Review("unwinnable", None, True, (), None, 0, ()), "No move is to blame", "ни при чём"),
        (Review("unknown", None, False, (), None, 6, ()), "could be won at all", "раскладка вообще"),
        (Review("unknown", None, False, (), None, None, ()), "neither a win nor", "Ответа нет"),
    ],
)
def test_each_finding_has_its_own_words(shown, found, english, russian):
    assert english in shown(found, "en")
    assert russian in shown(found, "ru")
