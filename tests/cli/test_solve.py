import json
import shlex
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from pasyans import Fate, History, Record
from pasyans.engine.binding import warm_up
from pasyans.engine.solver.pruning import PRUNING_RULES
from tests.support.games import WINS, jsonl, opening_of
from tests.support.server import ENGLISH, PASYANS, quiet_server, run

EASY = Fate(suits=1)
HEAVY = {"numba", "llvmlite", "numpy", "dask", "distributed"}


@pytest.fixture(scope="module")
def compiled():
    warm_up(EASY.game, ["solver"])


def lost_game():
    """Dealing everything at once, and then taking any move, soon ends with none."""
    for number in range(1, 100):
        history = History.replay(replace(Record.deal(Fate(), number), moves=("d",) * 5))
        while history.cursor < 20 and (legal := history.position.legal()):
            history = history.play(legal[0])
        if history.position.status == "lost":
            return history.record
    raise AssertionError


def start(*arguments, **environment):
    return subprocess.Popen(
        [*PASYANS, "solve", *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env=ENGLISH | {"PYTHONUNBUFFERED": ""} | environment,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job would ignore it.
    )


@pytest.mark.usefixtures("compiled")
def test_each_record_gets_its_answer_or_its_error():
    begun, broken = opening_of(WINS[EASY], 20), {"game": "fate", "number": "1", "moves": ["r"]}
    records = jsonl(begun, broken, lost_game().to_json(), WINS[EASY].to_json())
    without = ["--without", PRUNING_RULES[0], "--without", PRUNING_RULES[1]]
    done = run("solve", "-", "--json", "--states", 10**6, *without, stdin=records)
    winnable, failed, lost, won = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, done.stderr, failed["error"]["rule"]) == (1, "", "no_redeal")
    assert set(winnable) == {"verdict", "moves", "seconds", "states"}
    whole = Record.from_json(begun | {"moves": begun["moves"] + winnable["moves"]})
    assert (winnable["verdict"], History.replay(whole).position.status) == ("winnable", "won")
    assert [(answer["verdict"], answer["moves"]) for answer in (lost, won)] == [("unwinnable", []), ("winnable", [])]


@pytest.mark.usefixtures("compiled")
def test_people_get_the_verdict_and_the_line():
    done = run("solve", "fate", 1, "--suits", 1, "--states", 10**6)
    name, rules, _, verdict, *rows, spent, _ = done.stdout.splitlines()
    moves = tuple(" ".join(rows).split())
    assert (name, rules[:8], spent[:5]) == ("Finger of Fate. Deal 1", "one suit", "Time:")
    assert verdict == f"This can be won. Moves to win: {len(moves)}"
    assert History.replay(replace(Record.deal(EASY, 1), moves=moves)).position.status == "won"


@pytest.mark.usefixtures("compiled")
def test_people_are_told_how_to_search_longer():
    records = jsonl({"game": "fate", "number": "1"}, lost_game().to_json(), WINS[EASY].to_json())
    done = run("solve", "-", "--states", 5, stdin=records, LANGUAGE="ru")
    assert done.returncode == 0
    assert all(words in done.stdout for words in ("Ответа нет", "укажите --states 50\n", "не сойдётся", "уже сошёлся"))


@pytest.mark.usefixtures("compiled")
def test_an_answer_comes_at_once_and_ctrl_c_stops_the_rest():
    with start("-", "--json") as process:
        process.stdin.write(jsonl(WINS[EASY].to_json(), *({"game": "fate", "number": n} for n in range(1, 3000))))
        process.stdin.close()
        assert json.loads(process.stdout.readline())["verdict"] == "winnable"
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, "")


def test_the_first_use_says_that_it_compiles_and_can_be_stopped(tmp_path):
    with start("fate", "1", "--json", PASYANS_CACHE=str(tmp_path)) as process:
        assert "Compiling the search for Finger of Fate" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert (process.communicate(), process.returncode) == (("", ""), 130)


@pytest.mark.parametrize("error", ["ModuleNotFoundError(name='numba')", "ImportError('Numba needs an older NumPy')"])
def test_a_missing_or_broken_numba_gets_one_line(tmp_path, error):
    (tmp_path / "numba.py").write_text(f"raise {error}")
    done = run("solve", "fate", 1, PYTHONPATH=str(tmp_path), PASYANS_CACHE=str(tmp_path))
    (line,) = done.stderr.splitlines()
    assert (done.returncode, "needs Numba" in line) == (1, True)


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        ("--seconds 0", 1, "cannot run for 0.0 seconds"),
        ("--seconds nan --json", 1, "cannot run for NaN seconds"),
        ("--seconds soon", 1, 'cannot run for "soon" seconds'),
        ("--seconds 1,000", 1, 'cannot run for "1,000" seconds'),
        ("--seconds -0,5", 1, "cannot run for -0.5 seconds"),
        ("--states many", 2, "--states"),
        ("--states -1", 1, "cannot stop after -1 positions"),
        ("--memory 1", 1, "cannot be 1 MB"),
        (f"--without {PRUNING_RULES[0][:-1]}", 1, f'Did you mean "{PRUNING_RULES[0]}"?'),
    ],
)
def test_a_bad_budget_gets_one_line(flags, status, words):
    done = run("solve", "fate", 1, *flags.split())
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (status, "")
    assert words in line


def imported(log):
    packages = {line.rpartition("|")[2].strip().partition(".")[0] for line in log.splitlines()}
    assert "pasyans" in packages
    return packages


@pytest.mark.parametrize("arguments", ["-c 'import pasyans'", "-m pasyans deal harp", "-m pasyans replay fate 1"])
def test_showing_a_table_imports_nothing_heavy(arguments):
    command = [sys.executable, "-X", "importtime", *shlex.split(arguments)]
    assert imported(subprocess.run(command, capture_output=True, text=True, check=True).stderr) & HEAVY == set()


def test_playing_imports_nothing_heavy(tmp_path):
    for name in HEAVY:
        (tmp_path / f"{name}.py").write_text("import os; os._exit(1)")
    with quiet_server(tmp_path / "data", PYTHONPATH=str(tmp_path)) as server:
        game = server.post("/api/games", game="harp", number="617")
        assert server.post(f"/api/games/{game['id']}/moves", move="2-f", version=0)["home"] == 1
        assert '<div id="table"' in server.http.get("/").text
