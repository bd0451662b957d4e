"""Devices and data, on the page."""

import json
import re

import segno
from playwright.sync_api import expect

from pasyans import Harp, deal
from tests.browser import audit
from tests.browser.player import PHONE, eventually
from tests.support.games import DATA

START = deal(Harp(), 617)
EXPORT = (DATA / "hosting-export" / "export.jsonl").read_text()
_DARK_MODULES = """(svg) => {
  const size = svg.viewBox.baseVal.width;
  const range = [...Array(size).keys()];
  return range.map((y) => range.map((x) => Number(svg.firstChild.isPointInFill(new DOMPoint(x + 0.5, y + 0.5)))));
}"""


def open_account(player):
    player.menu("Devices and data")
    expect(player.dialog).to_contain_text("Your data")


def expect_usable(player):
    audit.expect_accessible(player.page)
    audit.expect_roomy(player.page)


def give(player, button, content):
    with player.page.expect_file_chooser() as chooser:
        player.press(button)
    chooser.value.set_files({"name": "file.jsonl", "mimeType": "application/json", "buffer": content})


def saved(player, button):
    with player.page.expect_download() as download:
        player.press(button)
    return download.value.path().read_text(encoding="utf-8-sig")


def test_a_game_goes_from_the_desk_to_a_phone_and_comes_back_after_cookies_are_cleared(new_player, host):
    desk, phone = new_player(at=host).visit("/harp/617"), new_player(at=host, **PHONE).visit("/fate/1")
    desk.play("d")
    open_account(desk)
    # As on a home network, where the server knows a better address than the desk's own.
    desk.page.route("**/account/join", lambda route: route.continue_(post_data={"origin": "http://192.168.1.5:8000"}))
    desk.press("Add a device")
    link = desk.dialog.get_by_role("textbox").input_value()
    modules = desk.dialog.locator(".code svg").evaluate(_DARK_MODULES)
    assert modules == [list(row) for row in segno.make_qr(link, error="m").matrix_iter(border=4)]
    expect(desk.dialog).to_contain_text(re.compile(r"Time left: 9:5\d"))
    expect_usable(desk)

    path = link[link.index("/join") :]
    phone.page.goto(host.url + path)
    expect(phone.dialog).to_contain_text("The games that you have played here are kept")
    assert phone.page.url == f"{host.url}/"
    expect_usable(phone)
    phone.press("Cancel")
    expect(phone.page.locator("#game-name")).to_have_text("Finger of Fate")

    open_account(phone)
    phone.press("Enter a link")
    phone.dialog.get_by_role("textbox").fill(f"Look: {link}.")
    phone.keys("Enter")
    phone.press("Add this device")
    phone.page.wait_for_url(desk.page.url)
    eventually(phone.wait().piles, desk.piles())
    expect(desk.dialog).to_contain_text("The device has joined")
    desk.press("Done")
    expect(desk.dialog).to_contain_text("2 devices share your games")

    desk.press("Make a link")
    recovery = saved(desk, "Save to a file").split()[-1]
    assert recovery == desk.dialog.get_by_role("textbox").input_value()
    desk.press("Done")
    expect(desk.dialog).to_contain_text("You made one on")
    desk.press("Sign out the others")
    desk.press("Sign them out")
    expect(desk.dialog).to_contain_text("Only this browser")

    phone.page.goto(host.url + path)
    expect(phone.dialog).to_contain_text("This link does not work here")
    phone.page.context.clear_cookies()
    phone.page.goto(recovery)
    phone.press("Bring them back")
    phone.page.wait_for_url(desk.page.url)
    phone.wait()

    desk.press("Delete everything")
    desk.dialog.get_by_role("switch").check()
    desk.press("Delete everything")
    expect(desk.page.locator("#chooser")).to_be_visible()
    # The phone still has its own copy of the game, and must not send that back.
    phone.page.reload()
    expect(phone.page.locator("#chooser")).to_be_visible()
    assert host.sql("SELECT id FROM games") == []


def test_an_export_is_imported_in_pieces_in_any_encoding_and_its_flaws_are_told(player, server):
    first, settings, *games, end = EXPORT.splitlines()
    large = json.dumps(json.loads(games[0]) | {"meta": "ж" * 200_000})
    busy = {"error": {"reason": "busy", "cause": "database_busy"}}
    player.page.route("**/account/import", lambda route: route.fulfill(status=503, json=busy), times=1)
    player.visit("/").press("Devices and data")
    expect(player.dialog).to_contain_text("pasyans serve")
    expect(player.dialog.get_by_role("button", name="Add a device")).to_have_count(0)

    give(player, "Import", "\r\n".join([first, settings, large, "", games[1], games[2][:50]]).encode("utf-16"))
    expect(player.dialog).to_contain_text("The file is cut off")
    expect(player.dialog.locator("dl > *")).to_have_text(["Games added", "2"])
    expect(player.dialog.locator("li")).to_have_text(["Line 6. The line is damaged or cut off."])
    expect(player.page.locator("html")).to_have_attribute("data-felt", "wine")
    assert server.get(f"/api/games/{json.loads(large)['id']}/record")["meta"] == "ж" * 200_000
    expect_usable(player)
    player.press("Done")

    player.page.locator("[data-action=menu]").click()
    give(player, "Open from a file", "\n".join([first, settings, *games[1:], end]).encode("utf-8-sig"))
    player.press("Import it")
    expect(player.dialog).to_contain_text("The file has lost 1 line")
    expect(player.dialog.locator("dd")).to_have_text(["4", "1"])
    player.press("Done")

    open_account(player)
    give(player, "Import", b'{"game": "fate", "number": "77"}')
    expect(player.dialog).to_contain_text("a game record, not an export")
    player.press("Open the game")
    eventually(lambda: server.current()[0]["number"], "77")


def test_deleting_offers_an_export_which_says_what_it_lacks(player, server):
    player.visit("/harp/617").page.route("**/steps", lambda route: route.abort())
    player.play("d")
    open_account(player)
    player.press("Delete everything")
    expect(player.dialog.get_by_role("button", name="Delete everything")).to_be_disabled()
    assert json.loads(saved(player, "Export a copy first").splitlines()[2])["moves"] == []
    expect(player.dialog).to_contain_text("have not reached the server")

    player.page.route("**/export", lambda route: route.fulfill(body=EXPORT[:-60]), times=1)
    player.press("Export a copy first")
    expect(player.dialog).to_contain_text("The export broke off")
    expect_usable(player)

    player.dialog.get_by_role("switch").check()
    player.press("Delete everything")
    expect(player.page.locator("#chooser")).to_be_visible()
    player.page.unroute("**/steps")
    player.reload()
    assert server.sql("SELECT id FROM games") == []
    assert player.page.evaluate("Object.keys(localStorage).filter((key) => key.includes('outbox'))") == []


def same_player(new_player, host, other):
    player = new_player(at=host)
    player.page.context.add_cookies(other.page.context.cookies())
    return player


def test_a_desk_left_open_catches_up_and_a_displaced_line_is_offered_back(new_player, host):
    desk = new_player(at=host)
    desk.page.clock.install()
    desk.visit("/harp/617").play("d")
    eventually(lambda: host.sql("SELECT moves FROM games"), [("d",)])
    phone = same_player(new_player, host, desk).visit("/")
    phone.play("2-f")
    eventually(lambda: host.sql("SELECT moves FROM games"), [("d 2-f",)])
    desk.page.clock.fast_forward(20_000)
    desk.page.mouse.move(5, 5)
    desk.expect_table(START.play("d").play("2-f"))

    phone.play("6-f")
    eventually(lambda: host.sql("SELECT moves FROM games"), [("d 2-f 6-f",)])
    expect(phone.unsaved).to_be_hidden()
    desk.play("9-1")
    eventually(lambda: sorted(host.sql("SELECT moves FROM games")), [("d 2-f 6-f",), ("d 2-f 9-1",)])
    phone.visit("/").expect_table(START.play("d").play("2-f").play("9-1"))
    phone.press("Go back")
    phone.expect_table(START.play("d").play("2-f").play("6-f"))


def test_a_player_is_reminded_of_recovery_and_moves_made_without_the_cookie_come_along(new_player, host):
    player = new_player(at=host)
    for path in ("/fate/1", "/fate/2", "/harp/617"):
        player.visit(path)
    expect(player.note).to_contain_text("Save a recovery link")
    player.press("Make a link")
    expect(player.dialog).to_contain_text("You have none yet")
    player.press("Make a link")
    recovery = player.dialog.get_by_role("textbox").input_value()
    player.keys("Escape")

    player.page.route("**/steps", lambda route: route.abort())
    player.play("d")
    player.page.goto("about:blank")
    player.page.context.clear_cookies()
    player.page.unroute_all()
    player.page.go_back()
    player.wait().expect_table(START.play("d"))
    expect(player.note).to_contain_text("open your recovery link")
    eventually(lambda: host.sql("SELECT count(*) FROM games WHERE moves = 'd'"), [(1,)])

    player.page.goto(recovery)
    player.press("Bring them back")
    expect(player.note).to_contain_text("Your earlier game is kept")
    player.press("Go back")
    player.expect_table(START.play("d"))


def test_a_newcomer_who_is_refused_is_told_why_and_no_more(new_player, host):
    player = new_player(at=host).visit("/")
    refusal = {"reason": "busy", "cause": "too_many_players", "details": {"seconds": 12}}
    player.page.route("**/api/games", lambda route: route.fulfill(status=429, json={"error": refusal}))
    player.page.locator(".choice[data-game=fate]").click()
    expect(player.note).to_have_text("Too many new players have come from your address. Try again in 12 s.")
