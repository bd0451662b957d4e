"""A phone of a hosted player: in a tunnel, on a slow line, beside a desk, and through an upgrade."""

import json
import shutil
import struct
import sys

import pytest
from playwright.sync_api import expect

from pasyans import Fate, Harp, deal
from pasyans.coach.deals.catalogue import winnable
from pasyans.server.release import STATIC
from tests.browser.player import Player, eventually
from tests.browser.relay import HOME_NETWORK, Relay
from tests.support.games import DATA
from tests.support.server import NO_RATES, Host

START = deal(Harp(), 617)
_KEPT = "Object.fromEntries(Object.entries(localStorage).map(([key, value]) => [key, JSON.parse(value)]))"


class Phone(Player):
    """Its `server` is a client with the same cookie, and a line of its own that is never cut."""

    def __init__(self, page, relay):
        self.relay = relay
        super().__init__(page, relay.server.visitor())
        self.server.url = relay.url

    def share_cookie(self):
        self.server.http.cookies.clear()
        self.server.http.cookies.update({found["name"]: found["value"] for found in self.page.context.cookies()})
        return self

    def kept(self):
        return self.page.evaluate(_KEPT)

    def spares(self, game):
        return [int(spare["number"]) for spare in self.kept().get(f"pasyans.spares.1.{game}", {}).get("deals", [])]

    def releases(self):
        return self.page.evaluate("caches.keys()")

    def prepared(self):
        """Once the browser has all that it needs in a tunnel."""
        self.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        eventually(lambda: self.page.evaluate("Boolean(navigator.serviceWorker.controller)"), True)
        return self

    def open_dialog(self, action):
        self.keys("m")
        self.page.locator(f"dialog [data-action={action}]").press("Enter")
        return self.page.locator("dialog[open]:not(#menu)")

    def deal_anew(self):
        self.keys("n")
        self.page.locator("#deal").press("Enter")
        expect(self.dialog).to_have_count(0)
        return int(self.page.locator("#deal-name").inner_text().split()[-1])

    def refused_deal(self, words):
        self.page.locator("#deal").press("Enter")
        expect(self.page.locator("#deal-problem")).to_contain_text(words)

    def comes_online(self):
        self.relay.state = "open"
        self.page.evaluate("dispatchEvent(new Event('online'))")


@pytest.fixture
def new_phone(new_player, host):
    relays = []

    def open_tab(beside=None, name="127.0.0.1", at=host, **settings):
        relays.append(beside.relay if beside else Relay(at, name))
        return Phone(new_player(beside, **settings).page, relays[-1])

    yield open_tab
    for relay in set(relays):
        relay.close()


def refusal(status, reason, cause, seconds=None):
    error = {"reason": reason, "cause": cause, "details": {"seconds": seconds} if seconds else {}}
    return {"status": status, "json": {"error": error}, "headers": {"Retry-After": str(seconds)} if seconds else {}}


def test_the_manifest_is_in_the_players_language_and_has_its_icons(player, server):
    tools = player.visit("/?lang=ru").devices
    found = tools.send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert (found["errors"], manifest["short_name"], manifest["display"]) == ([], "Пасьянс", "standalone")
    assert manifest["id"] == server.get("/manifests/en.webmanifest")["id"]
    apple = {"src": player.page.locator("link[rel=apple-touch-icon]").get_attribute("href"), "sizes": "180x180"}
    shapes = set()
    for icon in (*manifest["icons"], apple):
        picture = server.http.get(icon["src"])
        width, height = struct.unpack(">II", picture.content[16:24])
        assert (picture.headers["content-type"], f"{width}x{height}") == ("image/png", icon["sizes"])
        shapes.add((width, icon.get("purpose")))
    assert shapes == {(192, "any"), (512, "any"), (512, "maskable"), (180, None)}


def test_in_a_tunnel_it_opens_plays_and_deals_and_later_the_server_has_it_all(new_phone, host):
    phone = new_phone(service_workers="allow").visit("/fate/1").share_cookie()
    phone.server.set(felt="wine")
    phone.keys("Space")
    phone.expect_stored(["d"])
    phone.visit("/harp/617").play("2-f", "d", "d")
    phone.keys("z")
    phone.expect_stored(["2-f", "d"])
    first, spares = phone.prepared().game_id, phone.spares("harp")

    phone.relay.state = "cut"
    phone.visit("/").expect_table(START.play("2-f").play("d"))
    expect(phone.page.locator("html")).to_have_attribute("data-felt", "wine")
    phone.press("Redo")
    expect(phone.note).to_contain_text("There is no connection to the server. Play on")
    phone.play("9-1")
    phone.keys("h")
    expect(phone.page.locator("#advice")).to_contain_text("The coach needs a connection")
    expect(phone.open_dialog("guide")).to_contain_text("foundation")
    phone.keys("Escape")
    phone.open_dialog("settings").get_by_label("Dark").check()

    phone.relay.state = "502"
    phone.visit("/fate?lang=ru").expect_table(deal(Fate(), 1).play("d"))
    expect(phone.page).to_have_title("Перст судьбы · Раскладка № 1")
    expect(phone.visit("/harp/618").page.locator("#trouble")).to_contain_text("A deal by number needs the server")
    expect(phone.page.locator(".choice .button")).to_have_text(["Continue", "Continue"])

    phone.relay.state = "stalled"
    phone.visit(f"/games/{first}").expect_table(START.play("2-f").play("d").play("d").play("9-1"))
    assert phone.deal_anew() == spares[0]
    phone.expect_table(deal(Harp(), spares[0]))
    phone.keys("Space")

    phone.comes_online()
    phone.expect_stored(["d"])
    expect(phone.unsaved).to_be_hidden()
    assert phone.server.get(f"/api/games/{first}/record")["moves"] == ["2-f", "d", "d", "9-1"]
    eventually(lambda: phone.server.get("/api/page/settings"), {"felt": "wine", "theme": "dark"})
    eventually(lambda: phone.server.current()[0]["id"], phone.game_id)
    eventually(lambda: len(set(phone.spares("harp")) - {spares[0]}), 5)
    assert host.sql("SELECT origin FROM games") == [("deal",)] * 3

    # The desk goes on to another game, and then deletes everything.
    newer = phone.server.post("/api/games", game="harp", number="31")["id"]
    phone.relay.state = "cut"
    phone.visit("/").expect_table(deal(Harp(), spares[0]).play("d"))
    phone.comes_online()
    phone.expect_table(deal(Harp(), 31))
    host.emptied()
    phone.relay.state = "cut"
    phone.visit(f"/games/{newer}").expect_table(deal(Harp(), 31))
    phone.comes_online()
    expect(phone.page.locator(".choice .button")).to_have_text(["Play", "Play"])
    eventually(lambda: phone.kept().get("pasyans.games.1"), None)
    assert host.sql("SELECT count(*) FROM games") == [(0,)]


def test_over_plain_http_open_tabs_make_one_player_share_the_spare_deals_and_forget_together(new_phone, host):
    phone = new_phone(name=HOME_NETWORK).visit("/")
    other = new_phone(beside=phone).visit("/")
    assert phone.page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
    phone.page.evaluate("localStorage['pasyans.pick.1.fate'] = '\"hard\"'")
    phone.relay.latency = 0.3
    for button in ("[data-language=en]", ".choice[data-game=fate]"):
        for tab in (phone, other):
            tab.page.evaluate("button => document.querySelector(button).click()", button)
    for tab in (phone, other):
        expect(tab.caption).to_be_visible()
    assert host.sql("SELECT count(*) FROM players") == [(1,)]
    phone.relay.latency = 0
    eventually(lambda: len(set(phone.spares("fate")) & set(winnable(Fate(), "hard"))), 5)
    late = "performance.getEntriesByType('resource').some(({ name }) => name.endsWith('texts/ru.json'))"
    eventually(lambda: phone.page.evaluate(late), True)
    spares = phone.spares("fate")

    phone.relay.state = "cut"
    phone.keys("h")
    expect(phone.page.locator("#advice")).to_contain_text("The coach needs a connection")
    phone.keys("n")
    phone.page.get_by_label("Two", exact=True).check()
    phone.refused_deal("The spare ones are “Hard”: four suits")
    phone.keys("Escape")
    assert [tab.deal_anew() for tab in (phone, other, phone, other, phone)] == spares
    other.keys("n")
    other.refused_deal("no spare deals left")
    phone.keys("m")
    phone.dialog.get_by_role("button", name="Русский").press("Enter")
    expect(phone.page.locator("html")).to_have_attribute("lang", "ru")

    forget = "import(document.querySelector('script').src.replace('main.js', 'sync/forget.js'))"
    assert phone.page.evaluate(f"{forget}.then((sync) => sync.hasUnsent())")
    with other.page.expect_event("framenavigated"):
        phone.page.evaluate(f"{forget}.then((sync) => sync.forgetEverything())")
    games = host.sql("SELECT id FROM games")
    phone.keys("Escape", "Space")
    phone.comes_online()
    phone.page.wait_for_timeout(300)
    assert (list(phone.kept()), host.sql("SELECT id FROM games")) == (["pasyans.forgotten.1"], games)


def test_on_a_slow_line_moves_go_together_and_those_of_two_devices_are_all_kept(new_phone, host):
    phone = new_phone().visit("/harp/617").share_cookie()
    desk = new_phone(storage_state={"cookies": phone.page.context.cookies()}).visit("/").share_cookie()
    first = phone.game_id
    desk.play("2-f")
    desk.expect_stored(["2-f"])
    # Picked up before its radio is awake.
    phone.relay.state = "cut"
    with phone.page.expect_event("requestfailed", lambda request: first in request.url):
        phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.relay.state = "open"
    phone.expect_table(START.play("2-f"))

    phone.relay.latency = desk.relay.latency = 0.3
    phone.keys(*["Space"] * 30)
    phone.expect_stored(["2-f", *["d"] * 30])
    assert sum(request.endswith("/steps") for request in phone.relay.requests) < 15
    desk.play("9-1")
    phone.keys("Space")
    expect(desk.note).to_contain_text("Both games are kept")
    desk.expect_stored(["2-f", "9-1"])
    phone.expect_stored(["2-f", *["d"] * 31])

    desk.server.post("/api/games", game="fate", number="1")
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.press("Open it")
    phone.expect_table(deal(Fate(), 1))
    with phone.page.expect_response(f"**/{first}/visit"):
        phone.page.go_back()
    expect(phone.page.locator("#move-count")).to_have_text("32 moves")

    # Once its cookie is nobody's, the phone's game is a stranger's, and its id is taken.
    phone.relay.latency = 0
    host.sql("DELETE FROM keys")
    phone.keys("Space")
    eventually(lambda: phone.game_id != first, True)
    phone.share_cookie().expect_stored(["2-f", *["d"] * 32])
    assert host.sql("SELECT count(*) FROM players") == [(2,)]


def test_each_refusal_is_explained_and_none_is_hammered_or_loses_a_move(new_phone):
    phone = new_phone()
    page = phone.page
    page.clock.install()
    phone.visit("/harp/617").share_cookie()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    asked, answer = [], {}

    def refuse(route):
        asked.append(route.request.post_data_json["steps"])
        route.fulfill(**answer) if answer else route.fallback()

    def tries_within(seconds):
        before = len(asked)
        for _ in range(seconds):
            page.clock.run_for(1000)
            page.wait_for_timeout(10)
        return len(asked) - before

    def is_told(words):
        phone.comes_online()  # In vain if the last try is still under way, and the clock that would retry stands.
        return words in phone.note.text_content()

    page.route("**/steps", refuse)
    answer = refusal(503, "unavailable", "disk_full")
    phone.play("d")
    expect(phone.note).to_contain_text("is full, or cannot be written to. Play on: your moves are kept on this device")
    assert 1 <= tries_within(20) <= 7
    answer = refusal(503, "unavailable", "database_away")
    eventually(lambda: is_told("cannot use its database just now. Play on"), True)
    answer = refusal(429, "busy", "too_many_requests", seconds=15)
    eventually(lambda: is_told("the server has asked for a pause"), True)
    phone.comes_online()
    phone.play("d")
    assert tries_within(14) == 0
    answer, before = {}, len(asked)
    any(tries_within(1) for _ in range(12))  # No further, or the page would lose patience with the reply.
    expect(phone.unsaved).to_be_hidden()
    assert (phone.stored_moves(), len(asked)) == (["d", "d"], before + 1)

    # A server whose longest game has three moves.
    def limit(route):
        asked.append(body := route.request.post_data_json)
        cursor = phone.stored()["move_count"]
        for step in body["steps"]:
            cursor += -1 if step["action"] == "undo" else 1
            if cursor > 3:
                return route.fulfill(**refusal(413, "too_large", "too_many_moves"))
        return route.fallback()

    page.route("**/steps", lambda route: route.abort())
    phone.play("d", "d", "2-f")
    expect(phone.unsaved).to_be_visible()
    page.unroute_all()
    page.route("**/steps", limit)
    eventually(lambda: is_told("kept on this device only"), True)
    assert (phone.stored_moves(), tries_within(11)) == (["d"] * 3, 0)
    phone.reload().expect_table(START.play("d").play("d").play("d").play("d").play("2-f"))
    expect(phone.unsaved).to_be_visible()
    phone.keys("z", "z", "z")
    phone.play("9-1")
    phone.expect_stored(["d", "d", "9-1"])
    expect(phone.unsaved).to_be_hidden()

    # A browser that keeps no cookie.
    page.unroute_all()
    page.route("**/steps", lambda route: route.fulfill(**refusal(404, "not_found", "no_such_game")))
    phone.play("d")
    expect(phone.note).to_contain_text("Allow cookies for this site")


def next_release(folder, host):
    """On the same database, with other words in a module that loads at once and in one that loads late."""
    shutil.copytree(STATIC, folder)
    for module, marker in (("main.js", "page"), ("advice/adviser.js", "coach")):
        with (folder / module).open("a", encoding="utf-8") as file:
            file.write(f"document.body.dataset.{marker} = 'next';")
    program = f"import pathlib, pasyans.server.release as r; r.STATIC = pathlib.Path({str(folder)!r}); import pasyans.__main__"
    return Host(host.folder, *NO_RATES, command=(sys.executable, "-c", program))


def test_an_upgrade_strands_no_page_and_no_outbox(new_phone, host, tmp_path):
    def of_next_release(tab):
        return tab.page.evaluate("({ ...document.body.dataset })").keys() & {"page", "coach"}

    old = new_phone(service_workers="allow").visit("/harp/617").share_cookie().prepared()
    (first_release,) = old.releases()
    closed = new_phone(beside=old).visit("/fate/1")
    old.relay.state = "cut"
    closed.play("d")
    fate = closed.game_id
    closed.page.close()
    host.kill()

    with next_release(tmp_path / "static", host) as upgraded:
        old.relay.server, old.relay.state = upgraded, "open"
        new = new_phone(beside=old).visit("/").share_cookie()
        assert (new.game_id, of_next_release(new)) == (fate, {"page"})
        new.expect_stored(["d"])
        worker = "navigator.serviceWorker.ready.then((r) => (r.installing ?? r.waiting ?? r.active).state)"
        eventually(lambda: (len(new.releases()), new.page.evaluate(worker)), (2, "activated"))
        eventually(lambda: new.page.evaluate("navigator.locks.query().then(({ held }) => held.length)"), 2)
        new.page.evaluate("navigator.serviceWorker.controller.postMessage('tidy')")
        new.page.wait_for_timeout(300)
        assert first_release in new.releases(), "the old tab still needs it"

        old.devices.send("Network.clearBrowserCache")
        old.relay.state = "cut"
        old.play("2-f")
        for tab in (old, new.reload()):
            tab.keys("h")
            expect(tab.page.locator("#advice")).to_contain_text("The coach needs a connection")
        assert (of_next_release(old), of_next_release(new)) == (set(), {"page", "coach"})
        old.comes_online()
        expect(old.unsaved).to_be_hidden()
        assert new.server.get(f"/api/games/{old.game_id}/record")["moves"] == ["2-f"]

        old.page.close()
        new.reload()
        eventually(lambda: [name == first_release for name in new.releases()], [False])


def test_what_this_release_keeps_in_the_browser_opens_offline_and_is_delivered_whole(player, server):
    kept = json.loads((DATA / "hosting-browser/local-storage.json").read_text())
    player.page.goto(f"{server.url}/api/health")
    player.page.evaluate("kept => { for (const key in kept) localStorage[key] = JSON.stringify(kept[key]) }", kept)
    player.page.route("**/api/**", lambda route: route.abort())
    spare = int(kept["pasyans.games.1"][0]["outbox"]["deal"]["number"])
    next_spare = int(kept["pasyans.spares.1.fate"]["deals"][0]["number"])
    player.visit("/").expect_table(deal(Fate(), spare).play("d"))
    expect(player.page.locator("html")).to_have_attribute("data-felt", "wine")
    player.keys("n")
    player.page.locator("#deal").press("Enter")
    player.expect_table(deal(Fate(), next_spare))
    player.page.get_by_role("button", name="Harp").press("Enter")
    player.expect_table(START.play("2-f").play("d"))

    player.page.unroute_all()
    eventually(lambda: server.get("/api/page/settings"), {"theme": "dark"})
    games = {("617", "2-f d 9-1", 2), (str(spare), "d", 1), (str(next_spare), "", 0)}
    eventually(lambda: set(server.sql("SELECT number, moves, cursor FROM games")), games)
