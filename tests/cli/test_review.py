import json
from dataclasses import replace

import pytest

from pasyans import Analysis, Assessment, Fate, Hint, History, analyse
from pasyans.cli.review import command
from pasyans.coach.advice import Clause
from pasyans.coach.analysis import Mistake
from pasyans.coach.review import Review, SolverAccount
from pasyans.engine.binding import warm_up
from pasyans.engine.codes import PARTS
from tests.support.games import WINS, positions_of, wins
from tests.support.server import PASYANS, run
from tests.support.spoilt import HOPELESS, spoilt

EASY = Fate(suits=1)
SPOILT, LOSING = spoilt(EASY)
FLAT = Analysis((0.5,) * 10, (), (), (), None, 80, 9, is_reliable=True)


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
    assert spoiled.items() >= analyse(SPOILT).to_json().items()
    assert (len(blameless[1]["odds"]), blameless[1]["odds"][-1]) == (len(WINS[EASY].moves) + 1, 1)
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

    def show(account, language, analysis=FLAT):
        found = Review(**vars(analysis), **vars(account))
        monkeypatch.setattr("pasyans.cli.output.LANGUAGE", language)
        monkeypatch.setattr("pasyans.cli.review.load_engine", lambda *_: None)
        monkeypatch.setattr("pasyans.cli.review.review", lambda *_, **__: found)
        monkeypatch.setattr("pasyans.cli.review.replay_records", lambda *_, **__: [History.replay(SPOILT, 9)])
        command({}, "-")
        return capsys.readouterr().out

    return show


def test_people_get_the_graph_then_the_lessons_and_last_the_solvers_account(shown):
    better = Hint("1-2", "turns_up", 0.5, (Clause("put", "7S", "8H"), Clause("turns_up")), ("1-2",))
    worse = Assessment("d", 0.25, 0.25, "worse", better, (Clause("move.deal"), Clause("covers_moves")))
    analysis = replace(
        FLAT,
        odds=(0.5,) * 4 + (0.25,) * 5 + (0,),
        luck=(-0.25,),
        costs=(0.25,),
        mistakes=(Mistake(4, 0.25, ("1-2",), "covers_moves", worse),),
    )
    account = SolverAccount("winnable", 4, False, ("d", "1-2"), 3, 6, ("d", "1-2"), "better", "d")
    lines = shown(account, "en", analysis).splitlines()[3:]
    assert lines[:9] == [
        "The chance of winning, move by move",
        "100%|",
        "    |",
        "    |",
        f"    |{'█' * 24}",
        f"    |{'█' * 24}{'▄' * 30}",
        f"  0%|{'█' * 54}",
        f"    +{'-' * 24}^{'-' * 35}",
        f"     0{9:>59}",
    ]
    assert " ".join(" ".join(lines[9:]).split()) == (
        "Accuracy: 80 of 100. Points that new cards brought: -25. Points that moves gave away: 25. "
        f"Move 4 ({SPOILT.moves[3]}), points lost: 25. Dealing now covers cards that still have useful moves. "
        "Instead, put the 7♠ on the 8♥ to turn up a card in column 1. The plan: 1-2 "
        "With perfect sight it could be won at least until move 4, and no longer after move 6. "
        "To search longer, try --seconds 50"
    )
    rough = shown(account, "en", replace(analysis, is_reliable=False))
    assert ("%" in rough, "oints" in rough, "█" in rough, "Move 4" in rough) == (False, False, True, True)


@pytest.mark.parametrize(
    ("found", "english", "russian"),
    [
        (SolverAccount("winnable", 4, True, ("d",), 3, 4, ("d",), "same", "d"), "won until move 4.", "до хода 4."),
        (SolverAccount("winnable", None, False, (), 9, None, ("d",)), "can still be won", "всё ещё сходится"),
        (SolverAccount("winnable", None, False, (), 3, None, ("d",)), "whether it still can", "Сходится ли теперь"),
        (SolverAccount("unwinnable", None, True, (), None, 0, ()), "could not be won", "не сошлась бы"),
        (SolverAccount("unknown", None, False, (), None, 6, ()), "could have won the deal", "сошлась бы раскладка"),
        (SolverAccount("unknown", None, False, (), None, None, ()), "neither a win nor", "ни победы"),
    ],
)
def test_each_finding_has_its_own_words(shown, found, english, russian):
    assert english in shown(found, "en").replace("\n", " ")
    assert russian in shown(found, "ru").replace("\n", " ")
