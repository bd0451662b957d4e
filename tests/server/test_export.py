"""A player's export, and its import."""

import json
import secrets
import sqlite3
from contextlib import closing

import pytest

from pasyans import Fate, Harp, History, Record
from pasyans.formats.document import MAX_LINES
from pasyans.server.importing import import_piece
from pasyans.store.games import Games
from pasyans.store.opening import open_database
from pasyans.store.players import local_player
from tests.support.games import DATA, WINS, jsonl, opening_of
from tests.support.past import HOUR, Past, document, line, step, win
from tests.support.server import LIGHT_PASYANS, Host

ACCOUNT = "/api/page/account"
RECORD_KEYS = ("format", "game", "rules", "number", "layout", "moves", "meta")


def lines_of(path):
    return [json.loads(text) for text in path.read_text().splitlines()]


RELEASED = lines_of(DATA / "hosting-export" / "export.jsonl")
FIRST = RELEASED[0]
UNDER_WAY = next(game for game in RELEASED if game.get("joined"))  # Three draws, the last of them undone.


def export(device):
    return [json.loads(text) for text in device.http.get(f"{ACCOUNT}/export").raise_for_status().iter_lines()]


def games_in(lines):
    return [found for found in lines if "game" in found]


def send(device, *lines):
    content = "".join(found if isinstance(found, str) else jsonl(found) for found in lines)
    return device.http.post(f"{ACCOUNT}/import", content=content).json()


def refusals(report):
    return [
        (found["line"], found["error"]["cause"], found["error"]["details"].get("key")) for found in report["refused"]
    ]


def live_a_little(device):
    """Every kind of game that the store knows."""
    past, record, at = Past(device), WINS[Fate(suits=1)], 1_798_000_000_000
    past.lose()
    bare = opening_of(WINS[Harp()], 5) | {"number": None, "meta": {"from": "бабушка\0", "n": [1.5, None]}}
    device.post("/api/games", **bare)
    won = win(at, record.moves, day="2026-12-23", undos=2)
    device.send(
        document(record.rules, record.number, won, line(at + HOUR, "d d"), help={"hint": at - 1, "solver": at + 1}),
        document(Harp(redeals=1), "9" * 20, line(at, "d d d", cursor=2, joined=[1]), origin="restart"),
        document(Harp(), 1, line(8 * 10**15)),
        {"id": "removed" * 3, "deleted": True},
    )
    device.set(felt="wine", sounds=True)


def test_from_play_to_serve_and_back_nothing_changes(local, host):
    live_a_little(local)
    lines = export(local)
    assert (lines[0]["pasyans_export"], lines[-1]) == (2, {"end": {"lines": 7, "games": 5, "damaged": 0}})
    whole = {"refused": [], "entries": 7, "expected": 7}
    assert send(host, *lines) == whole | {"games": {"added": 5}, "settings_changed": True}
    assert send(host, *lines) == whole | {"games": {"skipped": 5}, "settings_changed": False}
    assert games_in(export(host.visitor())) == []
    assert send(host.visitor(), *lines)["games"] == {"added": 5}

    local.post(f"{ACCOUNT}/delete")
    assert export(local)[1:-1] == [{"settings": {}}]
    send(local, *export(host))
    assert export(local)[1:] == lines[1:]


def test_an_export_of_format_2_opens_whole(server):
    lines = lines_of(DATA / "export-2" / "export.jsonl")
    assert send(server, *lines)["games"] == {"added": 5}
    assert export(server)[1:] == lines[1:]
    won = next(game for game in games_in(lines) if game["outcome"] == "won")
    assert (won["moves"], won["undos"], won["help"]) == (["d", "d"], 2, ["hint"])
    for game in games_in(lines):
        history = History.replay(
            Record.from_json({key: game[key] for key in RECORD_KEYS if key in game}), game["cursor"]
        )
        assert history.position.view().items() <= server.get(f"/api/games/{game['id']}").items()


def test_an_export_of_format_1_opens_whole_and_its_keys_are_still_written(server):
    def facts(game):
        """Times are now kept to the millisecond, and a look is no longer a visit."""
        times = {key: game[key] and game[key][:23] for key in ("created_at", "finished_at")}
        family = game["fork_of"] and (game["fork_of"]["id"], game["fork_of"]["created_at"][:23])
        return game | times | {"fork_of": family, "visited_at": None, "document": None}

    assert send(server, *RELEASED)["games"] == {"added": 6}
    lines = export(server)
    assert list(map(facts, games_in(lines))) == list(map(facts, games_in(RELEASED)))
    assert (lines[1], lines[-1]) == (RELEASED[1], RELEASED[-1])
    assert send(server, *RELEASED)["games"] == {"skipped": 6}


def test_an_old_export_adds_nothing_to_the_database_that_it_came_from(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games")) as connection:
        connection.executescript((DATA / "release-0.1" / "database.sql").read_text())
    with closing(open_database(tmp_path / "games")) as database:
        games = Games(database, local_player(database))
        before = list(games.read_all())
        report = import_piece(games, (DATA / "release-0.1" / "export.jsonl").read_bytes())
        assert (report.games, report.refused, list(games.read_all())) == ({"skipped": 4}, [], before)


def test_a_game_that_release_0_1_gave_another_id_is_known_again(server):
    renamed = [game | {"id": secrets.token_hex(10)} for game in games_in(RELEASED)]
    assert [send(server, FIRST, game)["games"] for game in renamed] == [{"added": 1}] * 6
    assert [send(server, FIRST, game)["games"] for game in games_in(RELEASED)] == [{"skipped": 1}] * 6
    assert len(games_in(export(server))) == 6


def test_copies_of_format_1_are_compared_by_their_moves(server):
    def copy(moves, version, **facts):
        made = {"moves": moves.split(), "cursor": len(moves.split()), "move_count": len(moves.split())}
        return UNDER_WAY | made | {"version": version, "joined": [], "undos": 0, "help": []} | facts

    def state():
        (game,) = games_in(export(server))
        return game["version"], [found["moves"] for found in game["document"]["lines"]], game["help"]

    aside = min(History.replay(Record.deal(Harp(redeals=1), UNDER_WAY["number"])).play("d").position.legal())
    early, late, other = copy("d", 1, help=["hint"]), copy("d d d", 3), copy(f"d {aside}", 2)
    for game, placing in ((early, "added"), (late, "updated"), (early, "skipped"), (late, "skipped")):
        assert send(server, FIRST, game)["games"] == {placing: 1}
    assert state() == (3, ["d d d"], ["hint"])
    step(server, server.get(f"/api/games/{late['id']}"), "d")
    assert send(server, FIRST, early, late, other, other)["games"] == {"skipped": 3, "forked": 1}
    assert state()[1] == [" ".join(other["moves"]), "d d d d"]


def test_a_line_that_an_import_of_release_0_1_forked_off_is_not_doubled(server):
    here = UNDER_WAY | {"moves": ["d"], "cursor": 1, "move_count": 1, "joined": [], "version": 9}
    family = {"id": here["id"], "created_at": here["created_at"]}
    send(server, FIRST, here, UNDER_WAY | {"id": "forked" * 3, "origin": "fork", "fork_of": family})
    assert send(server, FIRST, UNDER_WAY)["games"] == {"skipped": 1}


def test_a_later_copy_updates_an_older_one_is_skipped_and_a_diverging_one_is_kept_beside(local, host):
    game = step(local, local.post("/api/games", game="harp", number="617"), "d")
    early = export(local)
    send(host, *early)
    game = step(local, step(local, step(local, game, "d"), "d"), "undo")
    assert send(host, *export(local))["games"] == {"updated": 1}
    assert send(host, *early)["games"] == {"skipped": 1}

    step(host, game, "2-f")
    for placing in ("forked", "updated"):
        game = step(local, step(local, game, "d"), "d")
        assert send(host, *export(local))["games"] == {placing: 1}
        assert send(host, *export(local))["games"] == {"skipped": 1}
    (both,) = games_in(export(host))
    assert sorted(found["moves"] for found in both["document"]["lines"]) == ["d d 2-f", "d d d d d d"]


def test_a_deleted_game_stays_deleted(server):
    send(server, FIRST, UNDER_WAY)
    before, deletion = export(server), {"id": UNDER_WAY["id"], "deleted": True}
    assert [send(server, before[0], deletion)["games"] for _ in range(2)] == [{"removed": 1}, {}]
    assert send(server, *before)["games"] == send(server, FIRST, UNDER_WAY)["games"] == {"skipped": 1}
    assert export(server)[2:-1] == [deletion]


@pytest.mark.parametrize("form", [1, 2])
def test_lines_that_differ_only_in_their_time_do_not_pile_up(local, form):
    def copy(elapsed_ms):
        if form == 1:
            return UNDER_WAY | {"elapsed_ms": elapsed_ms}
        return {"document": game | {"lines": [game["lines"][0] | {"elapsed_ms": elapsed_ms}]}}

    game = document(Harp(), 1, line(HOUR))
    for start in range(0, 1200, 100):
        assert send(local, FIRST, *map(copy, range(start, start + 100)))["refused"] == []
    (stored,) = games_in(export(local))
    assert len(stored["document"]["lines"]) == 1


def test_a_game_takes_no_more_than_the_most_lines(local):
    game = document(Harp(), 1, *(line(HOUR) for _ in range(MAX_LINES)))
    report = send(local, FIRST, {"document": game}, {"document": game | {"lines": [line(HOUR)]}})
    assert (report["games"], refusals(report)) == ({"added": 1}, [(3, "too_many_lines", None)])


def test_the_quota_holds(tmp_path):
    games = [{"document": document(Harp(), 1, line(HOUR)), "meta": "x" * 400_000} for _ in range(3)]
    with Host(tmp_path / "data", "--quota", 1, command=LIGHT_PASYANS) as host:
        reports = [send(host, FIRST, game) for game in games]
    assert [report["games"] for report in reports] == [{"added": 1}, {"added": 1}, {}]
    assert refusals(reports[2]) == [(2, "quota_full", None)]


def test_each_bad_line_is_refused_with_its_reason_and_spoils_no_other(server):
    Past(server).begin(1)
    first, _, game, end = export(server)
    server.post(f"{ACCOUNT}/delete")
    old, stored = {key: value for key, value in game.items() if key != "document"}, game["document"]
    wrong_values = {
        "id": "a\0" * 10,
        "version": 2**31,
        "undos": -1,
        "elapsed_ms": True,
        "origin": "gift",
        "help": "hint",
        "created_at": "2026-02-30T10:00:00Z",
        "visited_at": "2026-02-03T10:00:00",
    }
    misfits = {
        "outcome": "lost",
        "move_count": 0,
        "finished_at": game["created_at"],
        "joined": [1],
        "fork_of": {"id": game["id"], "created_at": None},
    }
    bad = [
        *((old | {key: value}, "bad_value", key) for key, value in wrong_values.items()),
        *((old | {key: value}, "does_not_fit_game", key) for key, value in misfits.items()),
        (old | {"help": ["friend"]}, "bad_value", "help.0"),
        (old | {"outcome": "won", "version": 0}, "does_not_fit_game", "outcome"),
        (old | {"moves": ["d"] * 40}, "no_deals_left", None),
        (old | {"cursor": 2}, "bad_cursor", None),
        (old | {"number": "2"}, "layout_is_another_deal", None),
        (game | {"player_id": "local"}, "unknown_key", None),
        (game | {"moves": ["d", "d"]}, "does_not_fit_game", "moves"),
        (game | {"document": stored | {"origin": "gift"}}, "bad_value", "origin"),
        (game | {"document": stored | {"lines": [line(HOUR, "r")]}}, "no_redeal", None),
        (game | {"document": {"id": game["id"], "deleted": True}}, "does_not_fit_game", "document"),
        ({"id": game["id"], "deleted": False}, "bad_value", "deleted"),
        ({"game": "harp", "number": "1"}, "missing_key", "id"),
        ([], "not_a_record", None),
        ({"settings": {"felt": "pink", "timer": False}}, "bad_value", "felt"),
        (json.dumps(game)[:-9] + "\n", "line_unreadable", None),
    ]
    report = send(server, first, *(found for found, *_ in bad), game, end)
    assert refusals(report) == [(number, cause, key) for number, (_, cause, key) in enumerate(bad, 2)]
    assert export(server)[1:-1] == [{"settings": {"timer": False}}, game]

    assert refusals(send(server, first, {"document": stored | {"number": "2"}})) == [(2, "id_is_another_deal", None)]
    assert send(server, game)["error"]["cause"] == "not_an_export"
    assert send(server, first | {"pasyans_export": 3}, game)["error"]["cause"] == "export_newer"
    assert send(server, first, *["{}\n"] * 201)["error"]["cause"] == "piece_too_large"
    assert send(server, first, game)["expected"] is None


def test_the_largest_and_deepest_meta_of_release_0_1_comes_back(server):
    meta = "\x7f" * 990_000
    for _ in range(31):
        meta = [meta]
    assert refusals(send(server, FIRST, UNDER_WAY | {"meta": "x" * 4 * 10**6})) == [(2, "meta_too_large", None)]
    send(server, FIRST, UNDER_WAY | {"meta": meta})
    first, _, game, _ = export(server)
    server.post(f"{ACCOUNT}/delete")
    assert send(server, first, game)["games"] == {"added": 1}
    assert server.get(f"/api/games/{game['id']}/record")["meta"] == meta


def test_damage_is_named_and_the_rest_is_exported(local):
    damage = [
        """replace(document, '"moves":"d"', '"moves":"d 9-9"')""",
        """replace(document, '"undos":0', '"undos":"many"')""",
        "substr(document, 1, 50)",
        "CAST(x'ff' AS TEXT)",
        "x'00'",
    ]
    *spoilt, sound = (Past(local).begin(number)["id"] for number in range(1, len(damage) + 2))
    for change, game_id in zip(damage, spoilt, strict=True):
        local.sql(f"UPDATE games SET document = {change} WHERE id = ?", game_id)
    local.sql("INSERT INTO settings VALUES ('local', 'felt', '{')")
    lines = export(local)
    assert {found["damaged"] for found in lines if "damaged" in found} == {"settings", *spoilt}
    assert lines[2]["remains"]["lines"][0]["moves"] == "d 9-9"
    assert lines[-1] == {"end": {"lines": 7, "games": 1, "damaged": 6}}
    report = send(local.emptied(), *lines)
    assert [cause for _, cause, _ in refusals(report)] == ["exported_damaged"] * 6
    assert [game["id"] for game in games_in(export(local))] == [sound]
