"""The route by which the page sends and fetches games."""

import json
import secrets
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import ANY

import pytest

from pasyans import Harp
from pasyans.store.players import MAX_RESTORES
from pasyans.store.sync_cursor import PAGE_SIZE
from tests.support.past import document, line

SYNC = "/api/page/sync"


def new_game(moves="d"):
    return document(Harp(), 617, line(1000, moves))


def moved(game, move):
    (last,) = game["lines"]
    steps = last["steps"] | {secrets.token_hex(4): 1}
    more = {"steps": steps, "moves": f"{last['moves']} {move}", "cursor": last["cursor"] + 1}
    return game | {"lines": [last | more]}


class Device:
    def __init__(self, client):
        self.client, self.cursor = client, ""
        self.player = client.sync()["player"]

    def sync(self, *games, **more):
        reply = self.client.post(SYNC, player=self.player, cursor=self.cursor, games=games, **more)
        self.cursor = reply.get("cursor", self.cursor)
        return reply

    def fetch(self, *games):
        return self.sync(*games)["games"]


def test_a_change_reaches_the_other_device_once_and_is_not_echoed(server):
    desk, phone, game = Device(server), Device(server), new_game()
    desk.sync()
    assert desk.sync(game) == {"player": desk.player, "cursor": desk.cursor, "games": [], "remaining": 0, "refused": []}
    assert (phone.fetch(), phone.fetch(), desk.fetch()) == ([game], [], [])
    assert phone.fetch(further := moved(game, "d"), other := new_game()) == []
    assert desk.fetch(own := new_game()) == [other, further]
    assert (desk.fetch(), phone.fetch()) == ([], [own])


def test_a_game_sent_again_changes_nothing(server):
    device, game = Device(server), new_game()
    stored = server.sync(games=[game])["cursor"]  # The device does not hear this.
    assert (device.fetch(game), device.cursor) == ([], stored)


def test_a_copy_that_the_merge_changed_comes_back(server):
    desk, phone, game = Device(server), Device(server), new_game()
    desk.sync(ours := moved(game, "d"))
    assert phone.fetch(game) == [ours]
    (both,) = phone.fetch(moved(game, "2-f") | {"help": {"hint": 5}})
    assert ({line["moves"] for line in both["lines"]}, both["help"]) == ({"d d", "d 2-f"}, {"hint": 5})
    assert desk.fetch() == [both]


def test_a_first_sync_comes_in_pages_the_latest_first_while_play_goes_on(server):
    games = [new_game() for _ in range(2 * PAGE_SIZE + 50)]
    device = Device(server)
    server.send(*games)
    first = device.sync()
    assert (first["games"], first["remaining"]) == (games[: -PAGE_SIZE - 1 : -1], PAGE_SIZE + 50)
    server.send(changed := moved(games[0], "d"))
    second = device.sync(new_game())
    assert (second["games"][0], second["remaining"]) == (changed, 50)
    third = device.sync()
    assert [*first["games"], *second["games"][1:], *third["games"]] == games[:0:-1]
    assert (third["remaining"], device.fetch()) == (0, [])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"lines": [line(1, "d 1-f")]}, "foundation_order"),
        ({"number": "1"}, "id_is_another_deal"),
        ({"rules": {"groups": "any", "redeals": 3}}, "id_is_another_deal"),
        ({"colour": "\ud800"}, "unknown_key"),
        ({"lines": [line(1, "2-f") for _ in range(200)]}, "too_many_lines"),  # With the one that is stored.
    ],
)
def test_a_refused_game_spoils_no_other(server, change, cause):
    game, other = new_game(), new_game()
    server.send(game)
    body = {"player": server.sync()["player"], "cursor": "", "games": [game | change, other, 7]}
    reply = server.http.post(SYNC, content=json.dumps(body)).json()
    refused = {one["id"]: one["error"]["cause"] for one in reply["refused"]}
    assert (refused, reply["games"]) == ({game["id"]: cause, None: "not_a_record"}, [game])
    assert server.documents() == [other, game]


@pytest.mark.parametrize(
    ("change", "key"),
    [
        ({"cursor": "1.2"}, "cursor"),
        ({"games": [{}] * 101}, "games"),
        ({"settings": {"felt": "pink"}}, "settings.felt"),
        ({"settings": {"figures_from": 1.5}}, "settings.figures_from"),
        ({"newcomer": "short"}, "newcomer"),
    ],
)
def test_a_bad_request_names_its_key_and_stores_nothing(local, change, key):
    reply = local.http.post(SYNC, json={"player": local.sync()["player"], "cursor": "", "games": [new_game()]} | change)
    assert (reply.status_code, reply.json()["error"]["details"]["key"], local.documents()) == (422, key, [])


def test_settings_come_only_when_asked_for_and_a_damaged_one_hides_no_other(server):
    device = Device(server)
    device.sync(settings={"felt": "wine", "sounds": True})
    assert device.sync(settings={"figures_from": 7})["settings"] == {"felt": "wine", "sounds": True, "figures_from": 7}
    assert "settings" not in device.sync()
    server.sql("UPDATE settings SET value = '{' WHERE name = 'felt'")
    assert server.settings() == {"sounds": True, "figures_from": 7}


def test_a_game_from_a_file_keeps_its_meta(server):
    game, deep = new_game(), new_game()
    nested = []
    for _ in range(40):
        nested = [nested]
    reply = server.sync(games=[game, deep], meta={game["id"]: '{"by": "ё"}', deep["id"]: json.dumps(nested)})
    assert [(one["id"], one["error"]["cause"]) for one in reply["refused"]] == [(deep["id"], "too_deep")]
    server.send(moved(game, "d"))
    assert server.get(f"/api/games/{game['id']}/record")["meta"] == {"by": "ё"}


def test_a_deletion_stays_and_takes_all_of_the_game_with_it(server):
    made = server.post("/api/games", game="harp", number="617", meta="private", request_id="deal")
    path = f"/api/games/{made['id']}"
    server.post(f"{path}/moves", move="d", version=0, request_id="first")
    desk, phone, gone = Device(server), Device(server), {"id": made["id"], "deleted": True}
    (game,) = phone.fetch()
    desk.sync(gone)
    assert (phone.fetch(moved(game, "d")), server.documents()) == ([gone], [gone])
    assert server.http.post(f"{path}/moves", json={"move": "d", "version": 1}).status_code == 404
    assert (server.sql("SELECT * FROM metas"), server.sql("SELECT * FROM requests")) == ([], [])
    assert server.get("/api/page/account")["games"] == 0


def test_a_sound_copy_mends_a_damaged_game(server):
    server.send(game := new_game())
    server.sql("UPDATE games SET document = '{'")
    assert server.documents() == []
    server.send(game)
    assert server.documents() == [game]


def test_after_everything_is_deleted_another_device_is_told_and_stores_nothing(server):
    phone, game = Device(server), new_game()
    phone.sync(game)
    cookies = dict(server.http.cookies)
    server.post("/api/page/account/delete")
    server.http.cookies.update(cookies)
    assert phone.sync(moved(game, "d"), settings={"felt": "wine"})["former"] == "deleted"
    assert server.http.post(f"/api/games/{game['id']}/moves", json={"move": "d", "version": 1}).status_code == 404
    assert phone.sync(moved(game, "d"))["former"] == "deleted"
    assert (server.sql("SELECT id FROM games"), server.sql("SELECT name FROM settings")) == ([], [])


def test_a_cursor_from_before_a_restore_makes_every_device_send_all(server):
    desk, phone, game = Device(server), Device(server), new_game()
    desk.sync(game)
    server.sql("UPDATE players SET last_change = last_change - 1")
    server.sql("DELETE FROM games")
    reply = desk.sync(moved(game, "d"))
    assert (reply["former"], server.documents()) == ("renamed", [])
    assert reply["player"] != desk.player
    assert phone.sync() == reply | {"clock": ANY}


def test_made_up_cursors_do_not_pile_up(local):
    for _ in range(MAX_RESTORES + 1):
        assert local.sync(cursor="9" * 18)["former"] == "renamed"
    assert local.sql("SELECT count(*) FROM former_ids") == [(1,)]


def test_a_newcomer_is_one_player_however_many_tabs_or_tries_say_so(host):
    request = {"player": None, "cursor": "", "newcomer": secrets.token_hex(20), "games": [new_game()]}
    tabs = [host.visitor() for _ in range(6)]
    with ThreadPoolExecutor(len(tabs)) as threads:
        replies = list(threads.map(lambda tab: tab.post(SYNC, **request), tabs))
    assert replies == [
        {"player": host.sql("SELECT sync_id FROM players")[0][0], "former": "unknown", "clock": ANY}
    ] * len(tabs)
    assert [host.sql(f"SELECT count(*) FROM {table}") for table in ("players", "keys", "games")] == [
        [(1,)],
        [(1,)],
        [(0,)],
    ]
    assert {tab.sync()["player"] for tab in tabs} == {replies[0]["player"]}  # With a cookie, it makes nobody.


def test_a_device_that_has_lost_its_cookie_stores_nothing(host):
    device = Device(host)
    host.http.cookies.clear()
    assert device.sync(new_game(), newcomer=secrets.token_hex(20)) == {"player": None, "former": "other", "clock": ANY}
    assert (host.sql("SELECT id FROM games"), dict(host.http.cookies)) == ([], {})


def test_a_visit_is_noted(host):
    host.set()
    host.sql("UPDATE players SET visited_at = NULL")
    host.documents()
    assert host.sql("SELECT count(*) FROM players WHERE visited_at >= created_at") == [(1,)]
