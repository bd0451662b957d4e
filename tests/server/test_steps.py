"""A backlog of steps in one request, and the limit on a game's length."""

import pytest

from pasyans.rules.limits import MOST_MOVES
from tests.support.games import harp_with

HARP = {"game": "harp", "number": "617"}
ACTIONS = ["d", "2-f", "6-f", "undo", "undo", "redo", "d"]
STEPS = [
    {"action": action, "request_id": f"step {index}", "elapsed_ms": 100, "joined": action == "2-f"}
    for index, action in enumerate(ACTIONS)
]


def send(server, game, steps, version=0):
    return server.http.post(f"/api/page/games/{game}/steps", json={"version": version, "steps": steps})


def stored(server, game):
    columns = "moves, joined, cursor, version, outcome, move_count, undos, elapsed_ms"
    return server.sql(f"SELECT {columns} FROM games WHERE id = ?", game)[0]


@pytest.fixture
def game(server):
    return server.post("/api/games", **HARP)["id"]


def test_a_backlog_is_its_steps_one_after_another(server, game):
    assert send(server, game, STEPS).json() == server.get(f"/api/games/{game}")
    assert stored(server, game) == ("d 2-f d", "1", 3, 7, None, 3, 2, 700)


def test_a_backlog_sent_again_with_more_counts_each_step_once(server, game):
    server.post(f"/api/games/{game}/moves", move="d", version=0, request_id="step 0", elapsed_ms=100)
    for steps in (STEPS[:4], STEPS, STEPS):
        assert send(server, game, steps).json()["version"] == len(steps)
    assert stored(server, game) == ("d 2-f d", "1", 3, 7, None, 3, 2, 700)


@pytest.mark.parametrize(
    ("steps", "version", "reason"),
    [
        ([*STEPS, {"action": "1-2"}], 0, "illegal_move"),
        ([*STEPS, {"action": "undo", "request_id": "step 0"}], 0, "bad_record"),
        (STEPS, 1, "stale_version"),
        ([], 0, "bad_record"),
        ([{"action": "d"}] * 201, 0, "bad_record"),
    ],
)
def test_a_refused_backlog_leaves_nothing(server, game, steps, version, reason):
    before = stored(server, game)
    assert send(server, game, steps, version).json()["error"]["reason"] == reason
    assert (stored(server, game), server.sql("SELECT * FROM requests")) == (before, [])


def test_a_game_stops_growing_at_the_limit_and_can_still_be_undone(local):
    *moves, last = ["2-1", "1-2"] * (MOST_MOVES // 2)
    game = local.post("/api/games", **harp_with(["9S", "9C 8H"], moves=moves))["id"]
    local.post(f"/api/games/{game}/moves", move=last, version=0)
    reply = local.http.post(f"/api/games/{game}/moves", json={"move": "d", "version": 1})
    assert (reply.status_code, reply.json()["error"]["cause"]) == (413, "too_many_moves")
    assert local.post(f"/api/games/{game}/undo", version=1)["move_count"] == MOST_MOVES - 1
