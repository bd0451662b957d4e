"""The product as static files: with no network, through an upgrade, and with its games in the browser alone."""

import json
import os
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from pasyans import Fate, Harp, deal
from pasyans.core.registry import GAMES, folder_of
from pasyans.site import release
from pasyans.site.folder import write_site
from tests.browser.coach import SMALL, Coach
from tests.browser.player import PHONE, eventually
from tests.browser.review import Review
from tests.browser.test_account import expect_usable, give, saved
from tests.browser.upgrade import after_upgrade
from tests.server.test_export import export, live_a_little
from tests.support.file_server import file_server
from tests.support.games import WINS, jsonl, opening_of
from tests.support.past import LOST_BY_DEALING, long_history
from tests.support.server import run

START = deal(Harp(), 617)
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Version/17.5 Mobile Safari/604.1"
FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:115.0) Gecko/20100101 Firefox/115.0"
_COUNT_ASKING = "window.asked = 0; navigator.storage.persist = async () => !++asked"
_KEPT = """async () => {
  const opened = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
  const requests = await Promise.all(opened.map((cache) => cache.keys()));
  return requests.flat().map(({ url }) => new URL(url).pathname);
}"""


def kept(player, ending):
    return sorted(path for path in player.page.evaluate(_KEPT) if path.endswith(ending))


def all_figures(player):
    found = []
    for game, name in (("harp", "Harp"), ("fate", "Finger of Fate")):
        expect(player.follow(game).page.locator("#game-name")).to_have_text(name)
        found.append(player.figures())
    return found


def test_with_no_network_hints_win_a_loss_is_reviewed_and_the_statistics_keep_both(new_player, tmp_path):
    assert run("site", tmp_path / "games" / "pasyans").returncode == 0
    command = [sys.executable, "-u", "-m", "http.server", "0", "--bind", "127.0.0.1", "--directory", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as files:
        try:
            address = re.search(r"http://[\d.:]+", files.stdout.readline())[0]
            site = SimpleNamespace(url=f"{address}/games/pasyans")
            player = new_player(at=site, service_workers="allow").sized(*SMALL).visit("/")
            eventually(lambda: len(kept(player, (".wasm", ".bin"))), 6)
            assert player.devices.send("Page.getAppManifest")["manifest"]["scope"] == f"{site.url}/"
        finally:
            files.kill()
    player.page.context.set_offline(True)
    player.devices.send("Network.clearBrowserCache")

    coach, position = Coach(player.visit("/?lang=en#fate/1?suits=1")), deal(Fate(suits=1), 1)
    while position.status == "playing":
        player.keys("h")
        move = coach.shown_move()
        player.play(move)
        position = position.play(move)
    expect(player.victory).to_be_visible()

    player.visit(f"/#fate/{LOST_BY_DEALING}").play(*"ddddd")
    player.ending.get_by_role("button", name="Review").press("Enter")
    Review(player).expect_complete()
    Review(player).press("Check the game")
    Review(player).expect_words("With perfect sight it could be won until move")
    figures = player.saved("device").reload().figures()
    assert (figures["played"], figures["won"], figures["lost"]) == (2, 1, 1)


def test_a_history_goes_from_a_server_to_a_site_and_on_to_a_host(new_player, device, server, host, site):
    live_a_little(server)
    server.send(*long_history(30))
    history = jsonl(*export(server)).encode("utf-16")
    figures = all_figures(device().visit("/"))
    player, requests = new_player(at=site), []
    player.page.on("request", lambda request: requests.append(request.url))
    player.visit("/")
    for outcome in ("Games added", "Skipped, as they are already here"):
        expect(player.act("account").dialog).to_contain_text("on this device, and nowhere else")
        give(player, "Import", history)
        expect(player.dialog.locator("dl > *")).to_have_text([outcome, "35"])
        player.press("Done")
    expect(player.page.locator("html")).to_have_attribute("data-felt", "wine")
    assert all_figures(player) == figures

    record = opening_of(WINS[Fate()], 3) | {"meta": 2**70 + 1}
    expect(player.act("settings").dialog).to_be_visible()
    give(player, "Open from a file", json.dumps(record, indent=2).encode("utf-8-sig"))
    expect(player.page.locator("#move-count")).to_have_text("3 moves")
    player.play("d")
    figures = all_figures(player.saved("device"))
    expect(player.unsaved).to_be_hidden()
    player.act("account").press("Delete everything")
    history = saved(player, "Export a copy first")
    player.dialog.get_by_role("switch").check()
    player.press("Delete everything")
    expect(player.page.locator("#start-screen")).to_be_visible()
    assert player.reload().past_games() == []
    assert [url for url in requests if "/api/" in url or not url.startswith((site.url, "blob:"))] == []

    guest = device(at=host).visit("/")
    expect(guest.act("account").dialog).to_contain_text("Your data")
    give(guest, "Import", history.encode())
    expect(guest.dialog.locator("dt")).to_have_text(["Games added"])
    expect(guest.dialog.locator(".problem, li")).to_have_count(0)
    assert all_figures(guest.share_cookie()) == figures
    assert record["meta"] in [found.get("meta") for found in export(host)]


def test_safari_is_led_to_the_home_screen_and_its_games_follow(new_player, site):
    player = new_player(at=site, user_agent=IPHONE, **PHONE)
    player.page.add_init_script(_COUNT_ASKING)
    player.visit("/#harp/617").play("d")
    offer = player.page.locator("#home-screen-offer")
    expect(offer).to_contain_text("After a week away")
    player.keys("h")
    expect(player.page.locator(".bar.advice")).to_be_visible()
    expect(offer).to_be_hidden()
    player.keys("Escape")
    player.press("Not now")
    assert player.page.evaluate("asked") == 1
    player.reload().play("d")
    eventually(lambda: player.page.evaluate("asked"), 1)
    assert offer.count() == 0, "it does not nag"
    player.saved("device").act("start").press("Add to the Home Screen")
    expect(player.dialog.locator("li")).to_have_count(3)
    expect_usable(player)
    history = saved(player, "Export")

    app = new_player(at=site, user_agent=IPHONE, **PHONE)
    app.page.add_init_script("navigator.standalone = true")
    app.visit("/").press("Bring games from the browser")
    give(app, "Pick the file", history.encode())
    app.press("Done")
    expect(app.page.locator(".keeping")).to_have_count(0)
    app.visit("/#harp").expect_table(START.play("d").play("d"))


def test_firefox_is_asked_to_keep_the_games_once_one_is_over(new_player, site):
    player = new_player(at=site, user_agent=FIREFOX)
    player.page.add_init_script(_COUNT_ASKING)
    player.visit("/#fate/6").play("d")
    expect(player.saved("device").act("account").dialog).to_contain_text("may erase them")
    assert player.page.evaluate("asked") == 0
    player.keys("Escape", *["Space"] * 4)
    expect(player.ending).to_be_visible()
    eventually(lambda: player.page.evaluate("asked"), 1)
    player.reload().act("account").press("Ask the browser to keep them")
    eventually(lambda: player.page.evaluate("asked"), 1)


def test_a_browser_that_stores_nothing_is_told_and_can_export(new_player, site):
    player = new_player(at=site)
    player.page.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError') }")
    expect(player.visit("/#harp/617").note).to_contain_text(
        "not letting Pasyans store your games. New moves may be lost"
    )
    player.play("d")
    expect(player.unsaved).to_have_text("Not kept on this device")
    player.act("account")
    assert json.loads(saved(player, "Export").splitlines()[2])["moves"] == ["d"]


def test_a_new_release_reaches_an_open_site_and_leaves_its_game_engine_and_neighbours(
    new_player, tmp_path, monkeypatch
):
    root, page = tmp_path / "www", shutil.copytree(release.PAGE_FOLDER, tmp_path / "page")
    for game in GAMES:
        shutil.copytree(folder_of(game), tmp_path / game, ignore=shutil.ignore_patterns("*.wasm", "*.bin"))
    engine = tmp_path / "harp/engine"
    for name in ("simd.wasm", "plain.wasm", "coach.bin", "solver.bin"):
        (engine / name).write_text(name)
    monkeypatch.setattr(release, "PAGE_FOLDER", page)
    monkeypatch.setattr(release, "folder_of", lambda game: tmp_path / game)
    monkeypatch.setattr(release, "has_engine", lambda game: game == "harp")
    for folder in (root, root / "b"):
        write_site(folder)
    (root / "other.html").write_text("<title>Another app</title>")
    # A file server tells versions apart by their dates, to the second.
    for name in ("index.html", "service-worker.js"):
        os.utime(root / name, (1e9, 1e9))

    with file_server(root) as site:
        player = new_player(at=site, service_workers="allow").visit("/#harp/617")
        neighbour = new_player(beside=player, at=site).visit("/b/")
        player.play("2-f")
        eventually(lambda: len(kept(player, (".wasm", ".bin"))), 6)
        before = kept(player, ("/main.js", ".wasm", ".bin"))
        assert kept(player, "plain.wasm") == []

        with (page / "main.js").open("a") as file:
            file.write("document.body.dataset.page = 'next';")
        (engine / "simd.wasm").write_text("faster")
        write_site(root)
        # The release has not changed it, so it must not be asked for again.
        next(root.glob("static/engine/*coach.bin")).write_text("fetched again")
        player.play("d")
        player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        after_upgrade(player, lambda: "A new version" in player.note.inner_text(), True)
        eventually(lambda: len(kept(player, ".wasm")), 3)
        player.play("d")
        player.page.context.set_offline(True)

    player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    player.press("Update")
    expect(player.page.locator("body")).to_have_attribute("data-page", "next")
    player.wait().expect_table(START.play("2-f").play("d").play("d"))
    eventually(lambda: len(kept(player, ("/main.js", ".wasm", ".bin"))), len(before))
    staying = set(before) & set(kept(player, ""))
    assert sorted(path.startswith("/b/") for path in staying) == [False] * 2 + [True] * 4
    weights = max(path for path in staying if path.endswith("coach.bin"))
    assert player.page.evaluate("async (path) => (await fetch(path)).text()", weights) == "coach.bin"
    neighbour.reload()
    assert neighbour.page.locator("body").get_attribute("data-page") is None
    with pytest.raises(Exception, match="ERR_"):
        neighbour.page.goto(f"{site.url}/other.html")
