"""A player's export, and its import."""

import json

from pasyans import Fate, Harp
from tests.support.games import DATA, WINS, jsonl, opening_of
from tests.support.past import Past, step

ACCOUNT = "/api/page/account"
RELEASED = DATA / "hosting-export" / "export.jsonl"


def export(device):
    return [json.loads(line) for line in device.http.get(f"{ACCOUNT}/export").raise_for_status().iter_lines()]


def games_in(lines):
    return [line for line in lines if "game" in line]


def send(device, *lines):
    content = "".join(line if isinstance(line, str) else jsonl(line) for line in lines)
    return device.http.post(f"{ACCOUNT}/import", content=content).json()


def refusals(report):
    return [
        (found["line"], found["error"]["cause"], found["error"]["details"].get("key")) for found in report["refused"]
    ]


def figures(device):
    return [device.get(f"/api/page/statistics/{game}") for game in ("harp", "fate")]


def live_a_little(device):
    """Every kind of game that the store knows."""
    past, win = Past(device), WINS[Fate(suits=1)]
    won = device.post("/api/games", **opening_of(win))
    steps = [{"action": move, "elapsed_ms": 900} for move in [*win.moves, "undo", "undo"]]
    for start in range(0, len(steps), 200):
        device.post(f"/api/page/games/{won['id']}/steps", version=start, steps=steps[start : start + 200])
    past.lose()
    bare = opening_of(WINS[Harp()], 5) | {"number": None, "meta": {"from": "бабушка\0", "n": [1.5, None]}}
    device.post("/api/games", **bare)
    game = device.post("/api/games", game="harp", number="9" * 20, rules={"redeals": 1})
    steps = [{"action": "d"}, {"action": "d", "joined": True}, {"action": "d", "elapsed_ms": 7}, {"action": "undo"}]
    device.post(f"/api/page/games/{game['id']}/steps", version=0, steps=steps)
    device.sql("UPDATE games SET help_used = 'solver hint' WHERE id = ?", game["id"])
    record = device.get(f"/api/games/{game['id']}/record")
    for origin, moves in (("restart", []), ("fork", ["d"] * 4)):
        offshoot = {"origin": origin, "parent": game["id"], "record": record | {"moves": moves}}
        device.http.put(f"/api/page/games/{origin * 4}", json=offshoot).raise_for_status()
    device.set(felt="wine", sounds=True)


def test_from_play_to_serve_and_back_nothing_changes(local, host):
    def state(device):
        rows = device.sql("SELECT id FROM games ORDER BY id")
        games = [device.get(f"/api/page/games/{game_id}") for (game_id,) in rows]
        return games, figures(device), device.current(), device.get("/api/page/settings")

    live_a_little(local)
    rows, before, lines = sorted(local.sql("SELECT * FROM games")), state(local), export(local)
    assert lines[-1] == {"end": {"lines": 7, "games": 6, "damaged": 0}}
    whole = {"refused": [], "entries": 7, "expected": 7}
    assert send(host, *lines) == whole | {"games": {"added": 6}, "settings_changed": True}
    assert send(host, *lines) == whole | {"games": {"skipped": 6}, "settings_changed": False}
    assert state(host) == before
    assert games_in(export(host.visitor())) == []

    local.post(f"{ACCOUNT}/delete")
    assert (local.current(), local.get("/api/page/settings")) == ([], {})
    send(local, *export(host))
    assert state(local) == before
    names = [name for _, name, *_ in local.sql("PRAGMA table_info(games)")]
    after = sorted(local.sql("SELECT * FROM games"))
    assert {
        name for pair in zip(rows, after, strict=True) for name, a, b in zip(names, *pair, strict=True) if a != b
    } <= {"cache"}


def test_the_export_of_the_first_hosting_release_opens_whole(server):
    lines = [json.loads(line) for line in RELEASED.read_text().splitlines()]
    assert send(server, *lines)["games"] == {"added": 6}
    for was, now in zip(lines[1:], export(server)[1:], strict=True):
        assert {key: now[key] for key in was} == was


def test_ids_that_are_another_players_are_replaced_and_still_known_again(host):
    first, *rest = [json.loads(line) for line in RELEASED.read_text().splitlines()]
    other = host.visitor()
    send(host, first, *rest)
    for placing in ("added", "skipped"):
        # A piece for each, so that a fork has to find its family in the database.
        assert [send(other, first, line)["games"] for line in games_in(rest)] == [{placing: 1}] * 6
    theirs = export(other)
    assert export(host)[1:] == rest
    assert {game["id"] for game in games_in(theirs)}.isdisjoint(game["id"] for game in games_in(rest))
    assert figures(other) == figures(host)
    assert send(host, *theirs)["games"] == {"skipped": 6}


def test_a_later_copy_updates_an_older_one_is_skipped_and_a_diverging_one_is_kept_beside(local, host):
    def lines_at(device):
        return [(game["origin"], game["moves"], game["cursor"], game["help"]) for game in games_in(export(device))]

    game = step(local, local.post("/api/games", game="harp", number="617"), "d")
    early = export(local)
    send(host, *early)
    host.sql("UPDATE games SET help_used = 'hint'")
    game = step(local, step(local, step(local, game, "d"), "d"), "undo")
    assert send(host, *export(local))["games"] == {"updated": 1}
    assert send(host, *early)["games"] == {"skipped": 1}
    assert lines_at(host) == [("deal", ["d"] * 3, 2, ["hint"])]

    step(host, game, "2-f")
    for placing in ("forked", "updated"):
        game = step(local, step(local, game, "d"), "d")
        assert send(host, *export(local))["games"] == {placing: 1}
        assert send(host, *export(local))["games"] == {"skipped": 1}
    assert lines_at(host) == [("deal", ["d", "d", "2-f"], 3, ["hint"]), ("fork", ["d"] * 6, 6, [])]
    assert figures(host)[0]["figures"]["under_way"] == 1
    assert figures(host)[0]["figures"]["played"] == 0

    both = export(host)
    send(local.emptied(), *both)
    assert export(local)[1:] == both[1:]


def test_each_bad_line_is_refused_with_its_reason_and_spoils_no_other(server):
    Past(server).begin(1)
    first, _, game, end = export(server)
    server.post(f"{ACCOUNT}/delete")
    wrong_values = {
        "id": "a\0" * 10,
        "version": 2**31,
        "undos": -1,
        "elapsed_ms": True,
        "origin": "gift",
        "help": ["friend"],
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
        *((game | {key: value}, "bad_value", key) for key, value in wrong_values.items()),
        *((game | {key: value}, "does_not_fit_game", key) for key, value in misfits.items()),
        (game | {"outcome": "won", "version": 0}, "does_not_fit_game", "outcome"),
        (game | {"moves": ["d"] * 40}, "no_deals_left", None),
        (game | {"cursor": 2}, "bad_cursor", None),
        (game | {"number": "2"}, "layout_is_another_deal", None),
        (game | {"player_id": "local"}, "unknown_key", None),
        ({"game": "harp", "number": "1"}, "missing_key", "id"),
        ({"settings": {"felt": "pink", "timer": False}}, "bad_value", "felt"),
        (json.dumps(game)[:-9] + "\n", "line_unreadable", None),
    ]
    report = send(server, first, *(line for line, *_ in bad), game, end)
    assert refusals(report) == [(number, cause, key) for number, (_, cause, key) in enumerate(bad, 2)]
    assert export(server)[1:-1] == [{"settings": {"timer": False}}, game]

    assert send(server, game)["error"]["cause"] == "not_an_export"
    assert send(server, first | {"pasyans_export": 2}, game)["error"]["cause"] == "export_newer"
    assert send(server, first, *["{}\n"] * 201)["error"]["cause"] == "piece_too_large"
    assert send(server, first, game)["expected"] is None


def test_the_largest_and_deepest_meta_fits(server):
    meta = "\x7f" * 990_000
    for _ in range(31):
        meta = [meta]
    content = json.dumps({"game": "harp", "number": "1", "meta": meta}, ensure_ascii=False)
    server.http.post("/api/games", content=content).raise_for_status()
    first, _, game, _ = export(server)
    server.post(f"{ACCOUNT}/delete")
    assert send(server, first, game)["games"] == {"added": 1}
    assert server.get(f"/api/games/{game['id']}/record")["meta"] == meta


def test_damage_is_named_and_the_rest_is_exported(local):
    damage = [
        "moves = 'd 9-9'",
        "created_at = 'soon'",
        "undos = 'many'",
        "layout = CAST(x'ff' AS TEXT)",
        "moves = x'00'",
    ]
    *spoilt, sound = (Past(local).begin(number)["id"] for number in range(1, len(damage) + 2))
    for change, game_id in zip(damage, spoilt, strict=True):
        local.sql(f"UPDATE games SET {change} WHERE id = ?", game_id)
    local.sql("INSERT INTO settings VALUES ('local', 'felt', '{')")
    lines = export(local)
    assert {line["damaged"] for line in lines if "damaged" in line} == {"settings", *spoilt}
    assert lines[2]["remains"]["moves"] == "d 9-9"
    assert lines[-1] == {"end": {"lines": 7, "games": 1, "damaged": 6}}
    report = send(local.emptied(), *lines)
    assert [cause for _, cause, _ in refusals(report)] == ["exported_damaged"] * 6
    assert [game["id"] for game in local.current()] == [sound]
