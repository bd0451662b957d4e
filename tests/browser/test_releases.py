"""What a released page kept in the browser, every later one must open whole. Never edit these fixtures."""

import json
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from pasyans import Fate, Harp, Record, deal
from tests.browser.player import eventually
from tests.support.games import DATA
from tests.support.server import LIGHT_PASYANS, Host

START = deal(Harp(), 617)


def fixture(name):
    return json.loads((DATA / name).read_bytes())


def fill(player, kept):
    player.page.goto(f"{player.server.url}/api/health")
    player.page.evaluate("kept => { for (const key in kept) localStorage[key] = JSON.stringify(kept[key]) }", kept)
    return player


def lines_on(server):
    games = (game for game in server.documents() if "deleted" not in game)
    return sorted((game["number"], line["moves"], line["cursor"]) for game in games for line in game["lines"])


def test_the_first_outbox_is_delivered_whole(player):
    fill(player, fixture("release-0.1/outbox.json")).visit("/").expect_table(START.play("d").play("2-f"))
    line = player.saved().stored_line()
    assert (line["moves"], line["cursor"], line["elapsed_ms"]) == ("d 2-f 9-1", 2, 2000)


def test_the_first_release_s_keys_open_with_the_server_away_and_are_delivered_once(player, server):
    fill(player, fixture("hosting-browser/local-storage.json")).cut_off()
    player.visit("/").expect_table(deal(Fate(), 280667).play("d"))
    expect(player.page.locator("html")).to_have_attribute("data-felt", "wine")
    player.reload().page.get_by_role("button", name="Harp").press("Enter")
    player.expect_table(START.play("2-f").play("d"))

    player.reconnect().saved()
    assert (lines_on(server), server.settings()) == ([("280667", "d", 1), ("617", "2-f d 9-1", 2)], {"theme": "dark"})
    keys = {"pasyans.chosen.1", "pasyans.pick.1.fate", "pasyans.visits.1"}
    assert set(player.page.evaluate("Object.keys(localStorage)")) == keys


def test_unsent_moves_go_on_the_game_in_an_upgraded_database(new_player, tmp_path):
    with closing(sqlite3.connect(tmp_path / "pasyans.sqlite3")) as database:
        database.executescript((DATA / "hosting/sqlite.sql").read_text("utf-8"))
    owner = fixture("hosting/sqlite.json")[0]
    game = next(iter(owner["games"].values()))
    saved = {key: game[key] for key in ("moves", "joined", "version")}
    outbox = {
        "id": game["id"],
        "deal": {key: game[key] for key in ("game", "rules", "number")}
        | {"layout": Record.deal(Harp(), 617).to_json()["layout"]},
        "saved": saved | {"cursor": game["move_count"], "elapsed": game["elapsed_ms"]},
        "steps": [{"id": "a1" * 10, "action": "d", "elapsed": 120}],
        "birth": None,
    }
    with Host(tmp_path, command=LIGHT_PASYANS) as host:
        host.http.cookies.update(owner["cookie"])
        before = {document["id"]: document for document in host.documents()}
        player = new_player(at=host)
        player.page.context.add_cookies([{"name": n, "value": v, "url": host.url} for n, v in owner["cookie"].items()])
        fill(player, {"pasyans.outbox.1.a": outbox}).visit("/").expect_stored(["d", "2-f", "6-f", "d", "d"])

        (line,), (earlier,) = player.stored_document()["lines"], before[game["id"]]["lines"]
        assert (line["elapsed_ms"], line["joined"], player.stored()["version"]) == (6000, [2], 9)
        assert line["undos"] == earlier["undos"] > 0
        assert {document["id"] for document in host.documents()} == before.keys()


def test_games_in_indexeddb_open_with_the_server_away_and_are_delivered(new_player, server):
    storage = fixture("browser-2/storage.json")
    player = new_player(storage_state={"cookies": [], "origins": [storage | {"origin": server.url}]}).cut_off()
    player.visit("/").expect_table(START.play("2-f").play("d"))
    expect(player.page.locator("html")).to_have_attribute("data-felt", "wine")
    assert [row.split("\n")[0] for row in player.visit("/fate").past_games()] == ["Under way", "Won"]

    (state,) = next(store for store in storage["indexedDB"][0]["stores"] if store["name"] == "state")["records"]
    (profile,) = json.loads(state["value"]["text"])["all"].values()
    server.sql("UPDATE players SET sync_id = ?", profile["player"])
    player.reconnect()
    eventually(lambda: ("617", "2-f d 9-1", 2) in lines_on(server), True)
    assert sum("deleted" in game for game in player.saved().server.documents()) == 1
