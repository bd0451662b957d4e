import json

from pasyans import Fate, History, Record, hint
from tests.support.games import WINS, jsonl, opening_of
from tests.support.server import PASYANS, run

WIN = WINS[Fate(suits=1)]
NEARLY_WON = opening_of(WIN, len(WIN.moves) - 4)


def test_each_record_gets_a_hint_or_its_error_and_the_same_as_in_any_other_process():
    here = hint(WIN.opening).to_json()
    records = jsonl(opening_of(WIN), {"game": "fate"}, WIN.to_json())
    done = run("hint", "-", "--json", stdin=records, command=PASYANS)
    first, refused, won = map(json.loads, done.stdout.splitlines())
    assert first == here
    assert "Compiling" not in done.stderr  # This process has filled the cache.
    assert (refused["error"]["reason"], won["move"], won["reason"], done.returncode) == ("bad_record", None, "won", 1)


def test_follow_adds_the_coachs_moves_and_the_status():
    played = json.loads(run("hint", "-", "--follow", "--json", stdin=jsonl(NEARLY_WON | {"meta": 7})).stdout)
    assert played["moves"][: len(NEARLY_WON["moves"])] == NEARLY_WON["moves"]
    assert (played["status"], History.replay(Record.from_json(played)).position.status) == ("won", "won")
    assert played["meta"] == 7


def test_people_get_each_move_with_its_reason_in_their_language():
    done = run("hint", "-", "--follow", stdin=jsonl(NEARLY_WON), LANGUAGE="ru")
    advice = hint(History.replay(Record.from_json(NEARLY_WON)).position)
    assert done.stdout.splitlines()[0].split(maxsplit=1) == [advice.move, advice.text("ru")]
    assert " — и пасьянс сойдётся." in done.stdout


def test_a_missing_numba_gets_one_line(tmp_path):
    (tmp_path / "numba.py").write_text("raise ModuleNotFoundError(name='numba')")
    done = run("hint", "fate", 1, PYTHONPATH=str(tmp_path), PASYANS_CACHE=str(tmp_path))
    (line,) = done.stderr.splitlines()
    assert (done.returncode, "needs Numba" in line) == (1, True)
