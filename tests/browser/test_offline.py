"""A phone of a hosted player: in a tunnel, on a slow line, beside a desk, and through an upgrade."""

import json
import shutil
import struct
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from pasyans import Fate, Harp, deal, hint
from pasyans.deal_lists import winnable
from pasyans.site.release import PAGE_FOLDER
from tests.browser.coach import Coach
from tests.browser.navigation import go_to
from tests.browser.player import Player, eventually
from tests.browser.relay import HOME_NETWORK, Relay
from tests.browser.upgrade import after_upgrade
from tests.support.server import NO_RATES, Host, forked_pasyans

START = deal(Harp(), 617)
_REFUSING = """() => {
  const real = fetch;
  window.tries = 0;
  window.fetch = async (address, options) => {
    if (!address.endsWith("/sync")) return real(address, options);
    tries++;
    return window.answer ? new Response(JSON.stringify(answer.json), answer) : real(address, options);
  };
}"""
_UNTIL_ANSWERED = """async () => {
  const main = document.querySelector("script[src*=main]").src;
  const { sync } = await import(new URL("sync/current-player.js", main));
  while (sync.state === "syncing") await new Promise((done) => sync.addEventListener("change", done, { once: true }));
}"""


class Phone(Player):
    """Its `server` is a client with the same cookie, and a line of its own that is never cut."""

    def __init__(self, page, relay):
        self.relay = relay
        super().__init__(page, relay.server.visitor())
        self.server.url = relay.url

    def releases(self):
        return [name for name in self.page.evaluate("caches.keys()") if not name.endswith("/engine")]

    def prepared(self):
        """Once the browser has all that it needs in a tunnel."""
        self.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        eventually(lambda: self.page.evaluate("Boolean(navigator.serviceWorker.controller)"), True)
        engine_files = "caches.open('/static/engine').then(async (cache) => (await cache.keys()).length)"
        eventually(lambda: self.page.evaluate(engine_files), 6)  # A build and two weights for each game.
        return self

    def open_dialog(self, action):
        return self.act(action).page.locator(f"dialog[open]#{action}")

    def deal_anew(self, pick):
        self.keys("n")
        self.dialog.get_by_label(pick, exact=True).check()
        self.page.locator("#deal").press("Enter")
        expect(self.dialog).to_have_count(0)
        return int(self.page.locator("#deal-name").inner_text().split()[-1])

    def comes_online(self):
        self.relay.state = "open"
        self.comes_back()


@pytest.fixture
def new_phone(new_player, host):
    relays = []

    def open_tab(beside=None, name="127.0.0.1", at=host, **settings):
        relays.append(beside.relay if beside else Relay(at, name))
        return Phone(new_player(beside, viewport={"width": 390, "height": 700}, **settings).page, relays[-1])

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
    assert found["manifest"]["id"] == f"{server.url}/", "or an installed app would become another"
    apple = {"src": player.page.locator("link[rel=apple-touch-icon]").get_attribute("href"), "sizes": "180x180"}
    shapes = set()
    for icon in (*manifest["icons"], apple):
        picture = server.http.get(urljoin(found["url"], icon["src"]))
        width, height = struct.unpack(">II", picture.content[16:24])
        assert (picture.headers["content-type"], f"{width}x{height}") == ("image/png", icon["sizes"])
        shapes.add((width, icon.get("purpose")))
    assert shapes == {(192, "any"), (512, "any"), (512, "maskable"), (180, None)}


def test_in_a_tunnel_everything_works_and_later_the_server_has_it_all(new_phone):
    phone = new_phone(service_workers="allow").visit("/fate/1").saved().share_cookie()
    phone.server.set(felt="wine")
    phone.comes_back().keys("Space")
    phone.expect_stored(["d"])
    go_to(phone, "/harp/617").expect_table(START)
    phone.keys("2", "2", "Space", "Space", "z")
    phone.expect_stored(["2-f", "d"])
    first = phone.prepared().game_id

    phone.relay.state = "cut"
    phone.visit("/").expect_table(START.play("2-f").play("d"))
    expect(phone.page.locator("html")).to_have_attribute("data-felt", "wine")
    phone.press("Redo")
    expect(phone.note).to_contain_text("There is no connection to the server. Play on")
    phone.play("9-1")
    phone.keys("h")
    assert Coach(phone).shown_move() == hint(START.play("2-f").play("d").play("d").play("9-1")).move
    expect(phone.open_dialog("guide")).to_contain_text("foundation")
    phone.keys("Escape")
    phone.open_dialog("settings").get_by_label("Dark").check()

    phone.relay.state = "502"
    phone.visit("/fate?lang=ru").expect_table(deal(Fate(), 1).play("d"))
    expect(phone.page).to_have_title("Перст судьбы · Раскладка № 1")
    phone.visit("/harp/618").expect_table(deal(Harp(), 618))
    phone.keys("Space")
    assert phone.figures()["given_up"] == 1
    phone.open_dialog("daily").get_by_role("button", name="Play today").press("Enter")
    expect(phone.note).to_contain_text("Your earlier game is kept")
    phone.open_dialog("past").get_by_role("button", name="Review").last.press("Enter")
    phone.expect_table(START)
    expect(go_to(phone, f"/games/{'0' * 20}").note).to_contain_text("not on this device")

    phone.relay.state = "stalled"
    phone.visit(f"/games/{first}").expect_table(START.play("2-f").play("d").play("d").play("9-1"))
    number = phone.deal_anew("Hard")
    assert number in winnable(Harp(), "hard")
    phone.keys("Space")
    phone.expect_table(deal(Harp(), number).play("d"))

    phone.comes_online()
    phone.expect_stored(["d"])
    expect(phone.saved().unsaved).to_be_hidden()
    assert phone.server.get(f"/api/games/{first}/record")["moves"] == ["2-f", "d", "d", "9-1"]
    assert (phone.server.settings(), len(phone.server.documents())) == ({"felt": "wine", "theme": "dark"}, 5)


def test_over_plain_http_open_tabs_make_one_player_and_deal_with_no_connection(new_phone, host):
    phone = new_phone(name=HOME_NETWORK).visit("/")
    other = new_phone(beside=phone).visit("/")
    assert phone.page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
    assert host.sql("SELECT count(*) FROM players") == [(0,)]
    phone.relay.latency = 0.3
    for tab, game in ((phone, "fate"), (other, "harp")):
        tab.page.evaluate("game => document.querySelector(`.choice[data-game=${game}]`).click()", game)
    eventually(lambda: host.sql("SELECT count(*) FROM games"), [(2,)])
    assert host.sql("SELECT count(*) FROM players") == [(1,)]
    phone.relay.latency = 0
    late = "performance.getEntriesByType('resource').filter(({ name }) => /(ru|guide|lists).json$/.test(name)).length"
    eventually(lambda: phone.page.evaluate(late), 4)

    phone.relay.state = "cut"
    assert phone.deal_anew("Hard") in winnable(Fate(), "hard")
    phone.open_dialog("settings").get_by_role("button", name="Русский").press("Enter")
    expect(phone.page.locator("html")).to_have_attribute("lang", "ru")
    expect(phone.act("guide").dialog).to_contain_text("Правила")


def test_on_a_slow_line_moves_go_together_and_those_of_two_devices_are_all_kept(new_phone):
    phone = new_phone().visit("/harp/617").saved().share_cookie()
    desk = new_phone(storage_state={"cookies": phone.page.context.cookies()}).visit("/").share_cookie()
    desk.play("2-f")
    desk.expect_stored(["2-f"])
    # Picked up before its radio is awake.
    phone.relay.state = "cut"
    with phone.page.expect_event("requestfailed"):
        phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.relay.state = "open"
    phone.expect_table(START.play("2-f"))

    phone.relay.latency = desk.relay.latency = 0.3
    phone.relay.requests.clear()
    phone.keys(*["Space"] * 30)
    phone.expect_stored(["2-f", *["d"] * 30])
    assert sum(request.endswith("/sync") for request in phone.relay.requests) < 15
    desk.play("9-1")
    expect(desk.note).to_contain_text("Both lines of play are kept")
    phone.keys("Space")
    expect(phone.note).to_contain_text("Both lines of play are kept")
    assert {line["moves"] for line in phone.saved().stored_document()["lines"]} == {"2-f 9-1", "2-f" + " d" * 31}

    desk.server.post("/api/games", game="fate", number="1")
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.press("Open it")
    phone.expect_table(deal(Fate(), 1))
    phone.page.go_back()
    expect(phone.page.locator("#move-count")).to_have_text("32 moves")


def test_each_refusal_is_explained_and_none_is_hammered_or_loses_a_move(new_phone):
    phone = new_phone()
    page = phone.page
    page.clock.install()
    phone.visit("/harp/617").saved().share_cookie()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    # In the page, so that a refusal has come before the clock is moved on.
    page.evaluate(_REFUSING)

    def refuse(answer):
        page.evaluate("given => { window.answer = given }", answer)

    def tries_within(seconds):
        before = page.evaluate("tries")
        for _ in range(seconds):
            page.clock.run_for(1000)
            page.evaluate(_UNTIL_ANSWERED)
        return page.evaluate("tries") - before

    def is_told(words):
        phone.comes_online()
        return words in phone.note.text_content()

    refuse(refusal(503, "unavailable", "disk_full"))
    phone.play("d")
    expect(phone.note).to_contain_text("is full, or cannot be written to. Play on: your moves are kept on this device")
    assert 1 <= tries_within(20) <= 7
    refuse(refusal(503, "unavailable", "database_away"))
    eventually(lambda: is_told("cannot use its database just now. Play on"), True)
    refuse(refusal(429, "busy", "too_many_requests", seconds=15))
    eventually(lambda: is_told("the server has asked for a pause"), True)
    phone.comes_online()
    phone.play("d")
    assert tries_within(14) == 0
    refuse(None)
    assert any(tries_within(1) for _ in range(12))
    expect(phone.unsaved).to_be_hidden()
    assert phone.stored_moves() == ["d", "d"]

    # A server that will not keep this game.
    def limit(route):
        request = route.request.post_data_json
        error = refusal(413, "too_large", "too_many_moves")["json"]["error"]
        reply = route.fetch(post_data=request | {"games": []}).json()
        route.fulfill(json=reply | {"refused": [{"id": game["id"], "error": error} for game in request["games"]]})

    page.route("**/sync", limit)
    phone.play("2-f")
    expect(phone.note).to_contain_text("kept on this device only")
    assert (phone.stored_moves(), tries_within(11)) == (["d", "d"], 0)
    phone.reload().expect_table(START.play("d").play("d").play("2-f"))
    expect(phone.unsaved).to_be_visible()
    page.unroute_all(behavior="wait")
    phone.play("9-1")
    phone.expect_stored(["d", "d", "2-f", "9-1"])
    expect(phone.unsaved).to_be_hidden()


def test_a_browser_that_keeps_no_cookie_is_told_and_keeps_its_games(device, host):
    phone = device(at=host)

    def without_cookies(route):
        reply = host.visitor().http.post("/api/page/sync", json=route.request.post_data_json)
        route.fulfill(status=reply.status_code, json=reply.json())

    phone.page.route("**/sync", without_cookies)
    phone.visit("/harp/617").play("d")
    expect(phone.unsaved).to_be_visible()
    phone.unsaved.click()
    expect(phone.note).to_contain_text("Allow cookies for this site")
    phone.reload().expect_table(START.play("d"))
    phone.page.unroute_all(behavior="ignoreErrors")
    phone.comes_back().saved().share_cookie().expect_stored(["d"])
    assert host.sql("SELECT count(*) FROM players") == [(1,)]


def next_release(folder, host):
    """On the same database, with other words in a module that loads at once and in one that loads late."""
    shutil.copytree(PAGE_FOLDER, folder)
    for module, marker in (("main.js", "page"), ("coach/adviser.js", "coach")):
        with (folder / module).open("a", encoding="utf-8") as file:
            file.write(f"document.body.dataset.{marker} = 'next';")
    program = f"import pathlib, pasyans.site.release as r; r.PAGE_FOLDER = pathlib.Path({str(folder)!r})"
    return Host(host.folder, *NO_RATES, command=forked_pasyans(program))


def test_an_upgrade_strands_no_page_and_no_move(new_phone, host, tmp_path):
    def of_next_release(tab):
        return tab.page.evaluate("({ ...document.body.dataset })").keys() & {"page", "coach"}

    old = new_phone(service_workers="allow").visit("/harp/617").saved().share_cookie().prepared()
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
        after_upgrade(new, lambda: (len(new.releases()), new.page.evaluate(worker)), (2, "activated"))
        eventually(lambda: new.page.evaluate("navigator.locks.query().then(({ held }) => held.length)"), 2)
        new.page.evaluate("navigator.serviceWorker.controller.postMessage('tidy')")

        old.devices.send("Network.clearBrowserCache")
        old.relay.state = "cut"
        old.play("2-f")
        for tab in (old, new.reload()):
            tab.keys("h")
            assert Coach(tab).shown_move()
        assert (of_next_release(old), of_next_release(new)) == (set(), {"page", "coach"})
        assert first_release in new.releases(), "the old tab still needs it"
        old.comes_online()
        expect(old.unsaved).to_be_hidden()
        assert new.server.get(f"/api/games/{old.game_id}/record")["moves"] == ["2-f"]

        old.page.close()
        new.reload()
        eventually(lambda: [name == first_release for name in new.releases()], [False])
