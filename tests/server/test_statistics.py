import json
import random
import secrets
from datetime import datetime, timedelta
from itertools import groupby

import pytest

from pasyans import Fate, Record
from pasyans.store.past import PAGE_SIZE
from tests.support.games import WINS, opening_of, stuck_fate
from tests.support.past import Past, step

NOTHING = dict.fromkeys(["played", "won", "lost", "given_up", "under_way", "streak", "best_streak"], 0) | {
    "best_time_ms": None,
    "fewest_moves": None,
    "won_without_undo": 0,
    "won_without_help": 0,
    "won_with_hints": 0,
    "won_with_solver": 0,
}
WIN = WINS[Fate()]


@pytest.fixture
def past(server):
    return Past(server)


def statistics(server, game="fate", **query):
    return server.http.get(f"/api/page/statistics/{game}", params=query).raise_for_status().json()


def figures(server, **query):
    """Those that differ from a new player's."""
    return {name: value for name, value in statistics(server, **query)["figures"].items() if value != NOTHING[name]}


def results(server):
    return [game["result"] for game in server.get("/api/page/past/fate")["games"]]


def fork(server, parent, moves):
    body = {"origin": "fork", "parent": parent["id"], "record": opening_of(WIN, moves)}
    return server.http.put(f"/api/page/games/{secrets.token_hex(10)}", json=body).raise_for_status().json()


def test_one_won_one_lost_and_one_abandoned_match_a_recount(server, past):
    past.play(WIN, seconds=2)
    past.lose()
    past.begin(7)
    past.begin(8)
    assert statistics(server)["figures"] == {
        "played": 3,
        "won": 1,
        "lost": 1,
        "given_up": 1,
        "under_way": 1,
        "streak": 0,
        "best_streak": 1,
        "best_time_ms": 2000 * len(WIN.moves),
        "fewest_moves": len(WIN.moves),
        "won_without_undo": 1,
        "won_without_help": 1,
        "won_with_hints": 0,
        "won_with_solver": 0,
    }
    assert results(server) == ["under_way", "given_up", "lost", "won"]
    assert statistics(server, "harp")["figures"] == NOTHING


def test_a_deal_counts_from_its_first_move_even_if_that_is_undone(server):
    game = server.post("/api/games", game="fate")
    assert (figures(server), results(server)) == ({}, [])
    step(server, step(server, game, "d"), "undo")
    assert (figures(server), results(server)) == ({"under_way": 1}, ["under_way"])


def test_looking_at_other_games_gives_nothing_up(server, past):
    won = past.add("won")
    past.begin(7)
    before = figures(server, imported="false")
    assert (before["streak"], before["under_way"], before["played"]) == (1, 1, 1)
    server.post("/api/games", game="fate")
    server.post(f"/api/page/games/{won}/visit")
    server.post("/api/games", **WIN.to_json())
    server.post("/api/games", **opening_of(WIN, 3))
    step(server, server.post("/api/games", game="harp"), "d")
    assert figures(server, imported="false") == before
    assert results(server) == ["under_way", "won", "under_way", "won"]


def test_a_game_is_given_up_until_it_is_resumed_and_keeps_its_place_in_a_streak(server, past):
    _, left, _, _ = (past.add(outcome) for outcome in ("won", None, "won", "won"))
    assert figures(server).items() >= {"given_up": 1, "streak": 2, "best_streak": 2}.items()
    server.post(f"/api/page/games/{left}/visit")
    assert figures(server).items() >= {"played": 3, "under_way": 1, "streak": 3}.items()
    past.begin(7)
    assert figures(server).items() >= {"given_up": 1, "streak": 2, "best_streak": 2}.items()


def test_imported_and_untimed_wins_set_no_best_time(server, past):
    step(server, server.post("/api/games", **opening_of(WIN, -1)), WIN.moves[-1], seconds=1)
    past.add("won", elapsed_ms=0, undos=1, move_count=900)
    two_wins = {"played": 2, "won": 2, "streak": 2, "best_streak": 2, "fewest_moves": len(WIN.moves)}
    assert figures(server) == two_wins | {"won_without_help": 1}
    assert figures(server, imported="false")["fewest_moves"] == 900
    assert [game["elapsed_ms"] for game in server.get("/api/page/past/fate")["games"]] == [None, None]


def test_a_win_with_help_keeps_a_streak_and_sets_no_record(server, past):
    past.add("won")
    past.add("won", help_used="hint", elapsed_ms=1000, move_count=60)
    past.add("won", help_used="hint solver", elapsed_ms=1000, move_count=60)
    past.add(None, help_used="solver")
    wanted = {"streak": 3, "best_time_ms": 600_000, "fewest_moves": 120}
    wanted |= {"won_without_help": 1, "won_with_hints": 1, "won_with_solver": 1}
    assert figures(server).items() >= wanted.items()
    assert [game["helped"] for game in server.get("/api/page/past/fate")["games"]] == [True, True, True, False]


def test_a_fork_adds_no_game_whichever_line_wins(server, past):
    last = len(WIN.moves) - 1
    parent = past.play(Record.from_json(opening_of(WIN, last)), seconds=1)
    second = fork(server, parent, last)
    assert figures(server) == {"under_way": 1}

    step(server, second, WIN.moves[-1], seconds=5)
    one_win = {"played": 1, "won": 1, "streak": 1, "best_streak": 1, "fewest_moves": len(WIN.moves)}
    one_win |= {"best_time_ms": 1000 * last + 5000, "won_without_help": 1}
    assert figures(server) == one_win

    step(server, parent, WIN.moves[-1], seconds=1)
    fork(server, second, 3)
    assert figures(server) == one_win
    assert results(server) == ["under_way", "won", "won"]


def test_a_restart_that_was_taken_back_does_not_part_a_fork_from_its_game(server, past):
    parent = past.play(Record.from_json(opening_of(WIN, 3)))
    body = {"origin": "restart", "parent": parent["id"], "record": opening_of(WIN)}
    server.http.put(f"/api/page/games/{secrets.token_hex(10)}", json=body).raise_for_status()
    fork(server, parent, 5)
    assert figures(server) == {"under_way": 1}


def test_a_stuck_game_can_be_resumed_and_is_lost_only_once_it_is_left(server, past):
    record = Record.from_json(stuck_fate())
    game = past.play(record)
    assert figures(server) == {"under_way": 1}
    assert server.post("/api/page/deals", game="fate", number=str(record.number))["id"] == game["id"]
    past.begin(1)
    assert figures(server) == {"played": 1, "lost": 1, "under_way": 1}


def test_a_fork_of_a_restart_does_not_mend_the_first_try(server, past):
    past.begin(WIN.number)
    body = {"origin": "restart", "parent": secrets.token_hex(10), "record": opening_of(WIN)}
    again = step(server, server.http.put(f"/api/page/games/{secrets.token_hex(10)}", json=body).json(), "d")
    fork(server, again, len(WIN.moves))
    assert figures(server).items() >= {"played": 2, "won": 1, "given_up": 1, "streak": 1}.items()


@pytest.mark.parametrize("imported", ["true", "false"])
@pytest.mark.parametrize("rules", [None, Fate(), Fate(suits=2)])
def test_a_long_history_matches_a_recount_however_it_is_narrowed(server, past, rules, imported):
    chance = random.Random(3)
    games = [
        {
            "outcome": chance.choice(["won"] * 4 + ["lost", None]),
            "rules": chance.choice([Fate(), Fate(suits=2)]),
            "origin": chance.choice(["deal", "restart", "import"]),
            "move_count": chance.randrange(60, 900),
            "elapsed_ms": chance.randrange(1, 10**6),
            "undos": chance.randrange(3),
            "help_used": chance.choice(["", "", "hint", "solver", "hint solver", "solver hint"]),
        }
        for _ in range(60)
    ]
    for game in games:
        past.add(**game)
    past.add("won", rules=Fate(suits=1))
    if not rules:
        games.append(Past.SCORE | {"outcome": "won", "rules": None, "help_used": ""})
    games = [game for game in games if rules in (None, game["rules"])]
    games = [game for game in games if imported == "true" or game["origin"] != "import"]
    outcomes = [game["outcome"] for game in games]
    wins = [game for game in games if game["outcome"] == "won"]
    own_wins = [game for game in wins if game["origin"] != "import"]
    streaks = [len(list(run)) if won else 0 for won, run in groupby(outcomes, lambda outcome: outcome == "won")]

    reply = statistics(server, imported=imported, rules=json.dumps(rules.options) if rules else "")
    assert reply["figures"] == {
        "played": len(games),
        "won": len(wins),
        "lost": outcomes.count("lost"),
        "given_up": outcomes.count(None),
        "under_way": 0,
        "streak": streaks[-1],
        "best_streak": max(streaks),
        "best_time_ms": min(game["elapsed_ms"] for game in own_wins if not game["help_used"]),
        "fewest_moves": min(game["move_count"] for game in wins if not game["help_used"]),
        "won_without_undo": sum(game["undos"] == 0 for game in own_wins),
        "won_without_help": sum(not game["help_used"] for game in own_wins),
        "won_with_hints": sum(game["help_used"] == "hint" for game in wins),
        "won_with_solver": sum("solver" in game["help_used"] for game in wins),
    }
    assert ([variant["suits"] for variant in reply["variants"]], reply["has_imported"]) == ([4, 2, 1], True)


def test_periods_begin_where_the_player_says(server, past):
    midnight = datetime(2025, 3, 1, 21)  # In Moscow.
    for outcome, hours in [("won", -25), ("lost", -0.01), ("won", 0), (None, 23), ("won", 48)]:
        past.add(outcome, at=midnight + timedelta(hours=hours))
    edges = ",".join(f"2025-03-0{day}T00:00+03:00" for day in (1, 2, 3, 4))
    assert [tuple(period.values()) for period in statistics(server, edges=edges)["periods"]] == [(1, 0), (2, 1), (0, 0)]


def test_pages_miss_and_repeat_no_game_while_play_goes_on(server, past):
    added = [past.add("won", at=datetime(2025, 3, 1 + index // 7)) for index in range(2 * PAGE_SIZE)]
    first = server.get("/api/page/past/fate")
    past.begin(7)
    last = first["games"][-1]
    second = server.get(f"/api/page/past/fate?before={last['played_at']},{last['id']}")
    assert (first["more"], second["more"]) == (True, False)
    listed = first["games"] + second["games"]
    assert sorted(game["id"] for game in listed) == sorted(added)
    assert [game["played_at"] for game in listed] == [
        f"2025-03-0{1 + index // 7}T00:00:00Z" for index in reversed(range(2 * PAGE_SIZE))
    ]


def test_another_players_games_are_not_counted(server, past):
    server.sql("INSERT INTO players VALUES ('someone else', '2025-01-01') ON CONFLICT DO NOTHING")
    past.add("won", player_id="someone else")
    assert (figures(server), results(server)) == ({}, [])


def test_a_damaged_game_hides_no_other(server, past):
    server.sql("UPDATE games SET rules = '{' WHERE id = ?", past.add("lost"))
    past.add("won")
    assert (figures(server)["played"], results(server)) == (2, ["won", "lost"])


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("statistics/chess", "unknown_game"),
        ("past/chess", "unknown_game"),
        ("statistics/fate?rules={", "not_json"),
        ("statistics/fate?rules=4", "not_an_object"),
        ('statistics/fate?rules={"suits":3}', "option_value"),
        ("statistics/fate?imported=maybe", "bad_value"),
        ("statistics/fate?edges=2025-03-01", "bad_value"),
        ("statistics/fate?edges=0001-01-01T00:00%2B03:00", "bad_value"),
        ("statistics/fate?edges=2025-03-02T00:00Z,2025-03-01T00:00Z", "bad_value"),
        pytest.param("statistics/fate?edges=" + ",".join(["2025-03-01T00:00Z"] * 65), "bad_value", id="many edges"),
        ("past/fate?before=yesterday", "bad_value"),
    ],
)
def test_a_bad_query_gets_our_own_error(server, path, cause):
    reply = server.http.get(f"/api/page/{path}")
    assert (reply.status_code, reply.json()["error"]["cause"]) == (422, cause)
