import asyncio
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from pasyans import Fate, Harp
from pasyans.coach import review
from pasyans.formats.document import deal_keys
from pasyans.rules.limits import MOST_MOVES
from pasyans.server.advice.lanes import SEARCH_PLACES, Advisers
from tests.browser.player import eventually
from tests.support.games import WINS, harp_with, opening_of, positions_of, wins
from tests.support.past import step
from tests.support.server import LIGHT_PASYANS, NO_RATES, Host, quiet_server
from tests.support.spoilt import HOPELESS, UNDECIDED, spoilt

EASY = Fate(suits=1)
WIN = WINS[EASY]
SPOILT, LOSING = spoilt(EASY)
POSITIONS = positions_of(SPOILT)

# For every process of a server: a search that never gives up, and leaves word that it has begun.
_TIRELESS = """
from pathlib import Path
from pasyans.coach import verdicts

def tireless(position, solve=verdicts.solve, **_):
    Path(__file__).with_name("searching").touch()
    while (solution := solve(position, states=200_000)).verdict == "unknown":
        pass
    return solution

verdicts.solve = tireless
"""

# No search at all: a review lasts for as long as a file does, and the answer counts the questions that shared a memory.
_OBEDIENT = """
import time
from pathlib import Path
from pasyans.server.advice import questions

def answer(question, record, verdicts, tell):
    while question == "review" and Path(__file__).with_name("hold").exists():
        time.sleep(0.01)
    verdicts.asked = getattr(verdicts, "asked", 0) + 1
    return {"asked": verdicts.asked, "moves": len(record.moves)}

questions.prepare, questions.answer = lambda *_: None, answer
"""


@pytest.fixture
def server(local):
    """A host's workers get no time at all while other tests keep the cores busy, so real searches are for `play`."""
    return local


def obedient_host(folder):
    (folder / "sitecustomize.py").write_text(_OBEDIENT)
    return Host(folder / "data", *NO_RATES, PYTHONPATH=str(folder))


def stored(server, record, moves=0):
    return server.post("/api/games", **opening_of(record, moves))


def processes():
    """The parent of each one that is alive."""
    found = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, parent, *_ = path.read_text().rpartition(")")[2].split()
            if state != "Z":
                found[int(path.parent.name)] = int(parent)
    return found


def workers(server):
    return [pid for pid, parent in processes().items() if parent == server.process.pid]


needs_proc = pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="Workers are found through /proc.")


def test_a_hint_is_for_the_moves_sent_and_in_both_languages(server):
    win = WINS[Harp()]
    hint = server.ask("hint", stored(server, win), win.moves[:-1])
    assert hint["move"] == win.moves[-1]
    assert (set(hint), set(hint["texts"])) == ({"move", "reason", "texts"}, {"en", "ru"})
    assert hint["texts"]["en"] != hint["texts"]["ru"]
    assert server.ask("hint", stored(server, win), win.moves)["reason"] == "won"


def test_each_verdict_is_for_its_own_position_and_a_yes_comes_with_a_win(server):
    game = stored(server, SPOILT)
    for made in (LOSING, LOSING - 1, LOSING + 1, LOSING - 2, LOSING):
        answer = server.ask("verdict", game, SPOILT.moves[:made])
        if made < LOSING:
            assert answer["verdict"] == "winnable"
            assert wins(POSITIONS[made], answer["moves"])
        else:
            assert answer == {"verdict": "unwinnable", "moves": []}


def test_both_gaps_keep_the_win_where_both_will_do(server):
    """What a retry asks about the player's move."""
    positions = positions_of(WIN)
    made, gaps = next(
        (made, gaps)
        for made, position in enumerate(positions)
        if len(gaps := [index for index, (_, up) in enumerate(position.columns, 1) if not up]) > 1
        and not position.stock
    )
    source = next(index for index, (_, up) in enumerate(positions[made].columns, 1) if up)
    for move in (f"{source}-{gap}" for gap in gaps[:2]):
        answer = server.ask("verdict", stored(server, WIN), [*WIN.moves[:made], move])
        assert wins(positions[made], [move, *answer["moves"]])


@pytest.mark.parametrize("question", ["last-winnable", "review"])
def test_the_losing_move_is_named_and_a_hopeless_deal_blames_none(server, question):
    found = server.ask(question, stored(server, SPOILT), SPOILT.moves)
    wanted = {"start": "winnable", "losing_move": LOSING, "proved": True}
    assert found.items() >= (wanted | {"winnable_through": LOSING - 1, "lost_from": LOSING}).items()
    assert wins(POSITIONS[LOSING - 1], found["better"])
    assert wins(POSITIONS[LOSING - 1], found["line"])
    assert (found["coach"] is None) == (found["coach_move"] is None) == (question == "last-winnable")
    found = server.ask(question, stored(server, HOPELESS), HOPELESS.moves)
    assert (found["start"], found["losing_move"], found["lost_from"]) == ("unwinnable", None, 0)


def test_a_review_tells_its_progress(server):
    record, losing = spoilt(Fate(suits=1, empty_deal=False))
    with server.asking("review", stored(server, record), record.moves) as lines:
        *_, progress, _ = lines
    assert 0 <= progress.pop("progress") <= 1
    assert progress == {"winnable_through": losing - 1, "lost_from": losing}


@pytest.mark.parametrize(
    ("question", "change", "status", "cause"),
    [
        ("prophecy", {}, 404, "no_such_route"),
        ("hint", {"number": None}, 422, "no_deal"),
        ("hint", {"game": 7}, 422, "unknown_game"),
        ("verdict", {"moves": 7}, 422, "not_a_list"),
        ("verdict", {"moves": [["d"]]}, 422, "unreadable_move"),
        ("review", {"moves": ["d", "r"]}, 422, "no_redeal"),
        ("review", {"seconds": 60}, 422, "unknown_key"),
    ],
)
def test_a_bad_question_is_refused(server, question, change, status, cause):
    reply = server.http.post(f"/api/page/advice/{question}", json=deal_keys(WIN) | {"moves": []} | change)
    assert (reply.status_code, reply.json()["error"]["cause"]) == (status, cause)


def test_a_question_needs_no_stored_game_and_changes_none(server):
    stored(server, WIN)
    before = server.documents()
    for deal in (deal_keys(WIN), WIN.to_json() | {"number": None}):
        assert server.ask("verdict", deal, WIN.moves[:-1])["verdict"] == "winnable"
    assert server.documents() == before


def test_a_reply_says_when_no_further_pass_can_help(server):
    # Only an ace or a red four could be played, and they all lie face down.
    record = harp_with(["2C", "2C", "2S", "2S", "4D 4D 4H 4H 2D", "2D", "2H", "AC AC AD AD 2H", "AH AH AS AS 5S"])
    stock = record["layout"]["stock"]
    game = server.post("/api/games", **record | {"moves": ["d"] * (len(stock) - 1)})
    assert (game["futile"], step(server, game, "d")["futile"]) == (False, True)


@needs_proc
def test_a_worker_that_is_busy_cancelled_or_killed_holds_nothing_up(tmp_path):
    review.prepare(UNDECIDED.rules)  # Or the search would be killed as stuck while a hint waits for its compile.
    (tmp_path / "sitecustomize.py").write_text(_TIRELESS)
    searching, nearly = tmp_path / "searching", WINS[Harp()].moves[:-1]
    with quiet_server(tmp_path / "data", command=LIGHT_PASYANS, PYTHONPATH=str(tmp_path)) as server:
        hard, easy = stored(server, UNDECIDED), stored(server, WINS[Harp()])
        assert workers(server) == []
        with server.asking("verdict", hard) as lines:
            assert next(lines) == {"waiting": "starting"}
            eventually(searching.exists, True, 60)
            (worker,) = workers(server)
            assert os.getpriority(os.PRIO_PROCESS, worker) >= 10
            with server.asking("verdict", hard, ["d"]):  # It is cancelled in the queue, or it would never end.
                assert step(server, hard, "d")["version"] == 1
                assert server.ask("hint", easy, nearly)["move"]
        assert server.ask("verdict", easy, nearly)["verdict"] == "winnable"

        searching.unlink()
        with server.asking("verdict", hard) as lines, server.asking("verdict", easy, WINS[Harp()].moves) as queued:
            eventually(searching.exists, True)
            os.kill(worker, signal.SIGKILL)  # It is still the same one.
            assert [line["error"]["cause"] for line in lines] == ["adviser_stopped"]
            assert list(queued) == [{"waiting": "starting"}, {"answer": {"verdict": "winnable", "moves": []}}]
        assert step(server, easy, "d")["version"] == 1

        left = set(workers(server))
        assert len(left) == 2
        server.kill()
        eventually(lambda: left & set(processes()), set())


@needs_proc
def test_a_first_compile_is_told_of_outlasts_a_cancel_and_stops_with_the_server(tmp_path):
    with quiet_server(tmp_path / "data", PASYANS_CACHE=str(tmp_path)) as server:
        game = stored(server, WIN)
        with server.asking("verdict", game) as lines:
            assert [next(lines), next(lines)] == [{"waiting": "starting"}, {"waiting": "compiling"}]
            (worker,) = workers(server)
        with server.asking("review", game) as lines:
            assert next(lines) == {"waiting": "compiling"}
            assert (step(server, game, "d")["version"], workers(server)) == (1, [worker])
            assert os.getpgid(worker) != os.getpgid(server.process.pid)  # Or Ctrl+C would reach it too.
            server.process.send_signal(signal.SIGINT)
            assert [line["error"]["cause"] for line in lines] == ["adviser_stopped"]
        assert (server.process.wait(10), server.process.stderr.read()) == (0, "")
        assert worker not in processes()


@needs_proc
def test_a_full_pool_refuses_at_once_while_moves_go_on_and_players_share_nothing(tmp_path):
    (tmp_path / "hold").touch()
    with obedient_host(tmp_path) as host:
        players = [host.visitor() for _ in range(SEARCH_PLACES)]
        games, own = [stored(player, WIN) for player in players], stored(host, WIN)

        def refusal(player):
            reply = player.http.post("/api/page/advice/verdict", json=deal_keys(WIN) | {"moves": ["r"]})
            return reply.status_code, reply.headers.get("retry-after"), reply.json()["error"]["cause"]

        with ExitStack() as requests:
            for player, game in zip(players, games, strict=True):
                requests.enter_context(player.asking("review", game))
            assert refusal(host) == (503, "5", "coach_busy")  # Before the illegal move is looked at.
            assert step(host, own, "d")["version"] == 1
            assert host.ask("hint", stored(host, WIN)) == {"asked": 1, "moves": 0}
        eventually(lambda: refusal(players[0]), (422, None, "no_redeal"))  # Half the places are free.

        (tmp_path / "hold").unlink()
        assert [players[n].ask("verdict", games[n])["asked"] for n in (1, 2, 1, 2)] == [1, 1, 2, 2]
        to_and_fro = host.post("/api/games", **harp_with(["9S", "9C 8H"]))
        assert host.ask("verdict", to_and_fro, ["2-1", "1-2"] * (MOST_MOVES // 2)) == {"asked": 1, "moves": MOST_MOVES}

        session = os.getsid(host.process.pid)
        places = [(os.sched_getscheduler(pid), os.getpgid(pid) == pid, os.getsid(pid)) for pid in workers(host)]
        assert places == [(os.SCHED_IDLE, True, session)] * 2


def test_without_numba_it_says_so_and_an_idle_worker_leaves(tmp_path, monkeypatch):
    (tmp_path / "numba.py").write_text("raise ModuleNotFoundError(name='numba')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("pasyans.server.advice.lanes.IDLE_SECONDS", 0)

    async def ask_twice():
        advisers, replies = Advisers(None), []
        for _ in range(2):
            with advisers.admit("local", "verdict") as place:
                replies.append([line async for line in place.ask(opening_of(WIN))])
            await asyncio.sleep(0.01)
        await advisers.close()
        return replies

    with ThreadPoolExecutor() as pool:  # A browser test may have left a loop running in this thread.
        replies = pool.submit(asyncio.run, ask_twice()).result()
    assert [(first, last["error"]["cause"]) for first, last in replies] == [
        ({"waiting": "starting"}, "solver_missing")
    ] * 2
