"""The facts that a step through the public routes writes, and the limit on a game's length."""

from pasyans import Fate, Harp
from pasyans.core.limits import MAX_MOVES
from tests.support.games import WINS, harp_with, opening_of, stuck_fate
from tests.support.past import LOST_BY_DEALING, document, line, step

WIN = WINS[Fate()]
FUTURE = 4_000_000_000_000  # In 2096.


def steps(server, game_id, *actions, **more):
    """Returns the last reply."""
    game = server.get(f"/api/games/{game_id}")
    for action in actions:
        route, move = (action, {}) if action in ("undo", "redo") else ("moves", {"move": action})
        version = game["version"]
        game = server.post(f"/api/games/{game_id}/{route}", version=version, **move, **more)
        assert game["version"] == version + 1
    assert game == server.get(f"/api/games/{game_id}")
    return game


def lines_of(server, *keys):
    return [tuple(line[key] for key in keys) for line in server.documents()[0]["lines"]]


def test_steps_write_their_facts_into_one_line(server):
    game = server.post("/api/games", game="harp", number="617")["id"]
    steps(server, game, "d", elapsed_ms=100)
    began = server.documents()[0]["began"]
    steps(server, game, "2-f", "6-f", joined=True, elapsed_ms=100)
    steps(server, game, "undo", "undo", "redo", "d", elapsed_ms=100)
    assert lines_of(server, "moves", "cursor", "joined", "undos", "elapsed_ms") == [("d 2-f d", 3, [1], 2, 700)]
    (stored,) = server.documents()
    assert stored["began"] == began
    assert stored["created_at"] <= began["order"] < stored["lines"][0]["order"]


def test_a_win_stays_whatever_is_undone_and_stops_the_clock(server):
    game = server.post("/api/games", **opening_of(WIN, len(WIN.moves) - 1))["id"]
    assert steps(server, game, "undo", "redo", WIN.moves[-1], elapsed_ms=100)["elapsed_ms"] == 300
    assert steps(server, game, "undo", "redo", "undo", "undo", elapsed_ms=5000)["elapsed_ms"] == 300
    other = next(move for move in server.get(f"/api/games/{game}")["legal"] if move != WIN.moves[-2])
    assert steps(server, game, other)["status"] == "playing"
    won = {"day": None, "move_count": len(WIN.moves), "replayable": True}
    assert lines_of(server, "moves", "undos", "won") == [
        (" ".join(WIN.moves), 1, won),
        (" ".join([*WIN.moves[:-2], other]), 4, None),
    ]


def test_a_dead_end_of_any_kind_is_noted_and_outlasts_an_undo_but_not_another_move(server):
    futile = harp_with(["2C", "2C", "2S", "2S", "4D 4D 4H 4H 2D", "2D", "2H", "AC AC AD AD 2H", "AH AH AS AS 5S"])
    futile["moves"] = ["d"] * len(futile["layout"]["stock"])
    lost = {"game": "fate", "number": str(LOST_BY_DEALING), "moves": ["d"] * 5}
    for record in (futile, stuck_fate(), lost):
        *moves, last = record["moves"]
        game = server.post("/api/games", **record | {"moves": moves})["id"]
        steps(server, game, last, "undo")
        ((dead_end,),) = lines_of(server, "dead_end")
        assert dead_end in (len(moves), len(moves) + 1)
    steps(server, game, "undo", "d")
    assert lines_of(server, "dead_end") == [(None,)]


def test_a_game_from_a_page_is_moved_on_its_current_line_and_the_other_stays(server):
    game = document(Harp(), 617, line(1000, "2-f 6-f d"), line(FUTURE, "d"))
    server.send(game)
    assert steps(server, game["id"], "d")["move_count"] == 2
    assert lines_of(server, "moves") == [("2-f 6-f d",), ("d d",)]
    # Into the beginning of the other line, whose later moves can then be redone.
    assert steps(server, game["id"], "undo", "undo", "2-f")["move_count"] == 1
    assert steps(server, game["id"], "redo")["move_count"] == 2
    assert lines_of(server, "moves", "cursor") == [("2-f 6-f d", 2)]


def test_a_step_on_another_line_does_not_swallow_the_one_that_was_moved_before(server):
    game = server.post("/api/games", game="harp", number="617")["id"]
    (dealt,) = server.documents()
    steps(server, game, "d")
    server.send(dealt | {"lines": [line(FUTURE, "2-f")]})
    steps(server, game, "6-f", "d")
    assert lines_of(server, "moves") == [("d",), ("2-f 6-f d",)]


def test_a_program_s_game_comes_after_one_from_a_clock_that_is_far_ahead(server):
    server.send(document(Harp(), 1, line(FUTURE)))
    server.post("/api/games", game="harp", number="617", moves=["d"])
    ((at, order),) = lines_of(server, "at", "order")
    assert at < FUTURE < order


def test_a_game_stops_growing_at_the_limit_and_can_still_be_undone(local):
    *moves, last = ["2-1", "1-2"] * (MAX_MOVES // 2)
    game = local.post("/api/games", **harp_with(["9S", "9C 8H"], moves=moves))["id"]
    local.post(f"/api/games/{game}/moves", move=last, version=0)
    reply = local.http.post(f"/api/games/{game}/moves", json={"move": "d", "version": 1})
    assert (reply.status_code, reply.json()["error"]["cause"]) == (413, "too_many_moves")
    assert local.post(f"/api/games/{game}/undo", version=1)["move_count"] == MAX_MOVES - 1


def test_after_an_undone_win_a_move_made_again_leaves_nothing_to_redo(server):
    game = step(server, server.post("/api/games", **opening_of(WIN, -1)), WIN.moves[-1])
    game = step(server, step(server, step(server, game, "undo"), "undo"), WIN.moves[-2])
    assert (game["move_count"], game["can_redo"]) == (len(WIN.moves) - 1, False)


def test_a_reply_says_when_no_further_pass_can_help(server):
    # Only an ace or a red four could be played, and they all lie face down.
    record = harp_with(["2C", "2C", "2S", "2S", "4D 4D 4H 4H 2D", "2D", "2H", "AC AC AD AD 2H", "AH AH AS AS 5S"])
    game = server.post("/api/games", **record | {"moves": ["d"] * (len(record["layout"]["stock"]) - 1)})
    assert (game["futile"], step(server, game, "d")["futile"]) == (False, True)
