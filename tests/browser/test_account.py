"""Devices and data, on the page."""

import json
import re

import segno
from playwright.sync_api import expect

from pasyans import Fate, Harp, deal
from tests.browser import audit
from tests.browser.navigation import go_to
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
    player.act("account")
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


def test_a_game_goes_from_the_desk_to_a_phone_and_comes_back_after_cookies_are_cleared(device, host):
    desk, phone = device(at=host).visit("/harp/617"), device(at=host, **PHONE).visit("/fate/1")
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
    expect(phone.dialog).to_contain_text("Add the games that were played here")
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
    expect(desk.page.locator("#start-screen")).to_be_visible()
    # The phone still has the game on its table, and must not send that back.
    phone.play("d")
    expect(phone.page.locator("#start-problem")).to_contain_text("have been deleted, on all your devices")
    assert phone.reload().past_games() == []
    assert host.sql("SELECT id FROM games") == []


def test_an_export_is_imported_in_pieces_in_any_encoding_and_its_flaws_are_told(player, server):
    first, settings, *games, end = EXPORT.splitlines()
    large = json.dumps(json.loads(games[0]) | {"meta": "ж" * 200_000})
    busy = {"error": {"reason": "busy", "cause": "database_busy"}}
    player.page.route("**/account/import", lambda route: route.fulfill(status=503, json=busy), times=1)
    player.visit("/").act("account")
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
    player.keys("Escape")

    expect(player.act("settings").dialog).to_be_visible()
    give(player, "Open from a file", "\n".join([first, settings, *games[1:], end]).encode("utf-8-sig"))
    player.press("Import it")
    expect(player.dialog).to_contain_text("The file has lost 1 line")
    expect(player.dialog.locator("dd")).to_have_text(["4", "1"])
    player.press("Done")

    player.act("account")
    give(player, "Import", b'{"game": "fate", "number": "77"}')
    expect(player.dialog).to_contain_text("a game record, not an export")
    player.press("Open the game")
    eventually(lambda: server.current()[0]["number"], "77")


def test_deleting_offers_an_export_which_says_what_it_lacks(player, server):
    player.visit("/harp/617").saved().page.route("**/sync", lambda route: route.abort())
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
    expect(player.page.locator("#start-screen")).to_be_visible()
    player.page.unroute("**/sync")
    player.reload()
    assert server.sql("SELECT id FROM games") == []
    assert player.past_games() == []


def same_player(device, host, other):
    player = device(at=host)
    player.page.context.add_cookies(other.saved().page.context.cookies())
    return player


def all_lines(host):
    games = (json.loads(text) for (text,) in host.sql("SELECT document FROM games"))
    return sorted([line["moves"] for line in game["lines"]] for game in games)


def recovery_link(player):
    return f"{player.server.url}/recover#{from_the_page(player, 'recovery')['secret']}"


def from_the_page(player, route, **body):
    return player.saved().page.request.post(f"{player.server.url}/api/page/account/{route}", data=body).json()


def follow(player, link, button="Bring them back"):
    player.page.goto(link)
    with player.page.expect_navigation():
        player.press(button)
    return player.wait()


def test_a_desk_left_open_catches_up(new_player, device, host):
    desk = new_player(at=host)
    desk.page.clock.install()
    desk.visit("/harp/617").play("d")
    phone = same_player(device, host, desk).visit("/")
    phone.play("2-f")
    phone.saved()
    desk.page.clock.fast_forward(20_000)
    desk.page.mouse.move(5, 5)
    desk.expect_table(START.play("d").play("2-f"))


def test_a_player_is_reminded_of_recovery_and_a_move_made_without_the_cookie_comes_along(device, host):
    player = device(at=host)
    player.visit("/")
    for rules, number in ((Fate(), 1), (Fate(), 2), (Harp(), 617)):
        go_to(player, f"/{rules.game}/{number}").expect_table(deal(rules, number))
        player.keys("Space")
        player.saved()
    expect(player.reload().note).to_contain_text("Save a recovery link")
    player.press("Make a link")
    expect(player.dialog).to_contain_text("You have none yet")
    player.press("Make a link")
    recovery = player.dialog.get_by_role("textbox").input_value()
    player.keys("Escape")

    player.page.context.clear_cookies()
    player.keys("Space")
    expect(player.note).to_contain_text("open your recovery link")
    player.keys("Space")
    assert player.saved("device").past_games() == []

    follow(player, recovery).expect_table(START.play("d").play("d").play("d"))
    (row,) = player.saved().past_games()
    assert "Under way" in row
    assert (all_lines(host), host.sql("SELECT count(*) FROM players")) == ([["d"], ["d"], ["d d d"]], [(1,)])


def test_a_device_that_is_signed_out_moves_on_and_is_added_again_has_one_game(device, host):
    desk = device(at=host).visit("/harp/617")
    desk.play("d")
    phone = follow(device(at=host), recovery_link(desk))
    from_the_page(desk, "sign-out-others")
    phone.play("2-f")
    expect(phone.note).to_contain_text("no longer signed in")
    link = from_the_page(desk, "join", origin=host.url)["link"]

    # The reply to its first try is lost, though the server has used the link up.
    phone.page.route(
        "**/claim",
        lambda route: (host.visitor().post("/api/page/account/claim", **route.request.post_data_json), route.abort()),
        times=1,
    )
    phone.page.goto(link)
    phone.press("Add this device")
    expect(phone.dialog).to_contain_text("The server is not answering")
    follow(phone, link, "Add this device").expect_table(START.play("d").play("2-f"))
    eventually(lambda: all_lines(host), [["d 2-f"]])


def test_one_player_s_games_never_show_to_the_next_at_that_browser_and_wait_for_their_own(device, host):
    boris = device(at=host).visit("/harp/31")
    boris.play("d")
    shared = device(at=host).visit("/harp/617")
    anna = recovery_link(shared)
    shared.cut_off().play("2-f")
    shared.saved("device").page.context.clear_cookies()
    shared.page.unroute_all()
    expect(shared.visit("/").page.locator("#start-problem")).to_contain_text("no longer signed in")
    assert shared.past_games() == []

    follow(shared, recovery_link(boris)).expect_table(deal(Harp(), 31).play("d"))
    assert len(shared.past_games()) == 1

    shared.page.goto(anna)
    shared.dialog.get_by_role("switch").uncheck()
    with shared.page.expect_navigation():
        shared.press("Bring them back")
    shared.wait().expect_table(START.play("2-f"))
    assert len(shared.saved().past_games()) == len(boris.reload().past_games()) == 1
    assert all_lines(host) == [["2-f"], ["d"]]


def test_a_newcomer_who_is_refused_plays_on_and_is_told_why(device, host):
    player = device(at=host).visit("/")
    refusal = {"reason": "busy", "cause": "too_many_players", "details": {"seconds": 12}}
    player.page.route("**/sync", lambda route: route.fulfill(status=429, json={"error": refusal}))
    player.page.locator(".choice[data-game=fate]").click()
    expect(player.note).to_contain_text("the server has asked for a pause. Play on")
    expect(player.caption).to_contain_text("5 deals left")


def test_a_signed_out_game_stays_in_its_language_and_leaves_the_table_when_another_player_comes(device, host):
    boris = device(at=host).visit("/harp/31")
    anna = device(at=host).visit("/harp/617")
    anna.act("settings").dialog.get_by_role("button", name="Русский").press("Enter")
    expect(anna.dialog).to_contain_text("Настройки")
    anna.saved().page.context.clear_cookies()
    anna.keys("Escape", "Space")
    expect(anna.note).to_contain_text("Сервер больше не узнаёт этот браузер")
    later = device(beside=anna, at=host).visit("/")
    expect(later.page.locator("#start-problem")).to_contain_text("Чтобы вернуть партии")

    follow(later, recovery_link(boris), "Вернуть")
    expect(anna.page.locator("#start-screen")).to_be_visible()
    expect(later.page.locator("html")).to_have_attribute("lang", "en")


def test_games_outlive_a_database_that_was_replaced_and_are_added_when_the_player_says_so(player, server):
    player.visit("/harp/617").play("d")
    player.saved()
    server.emptied()
    expect(player.comes_back().page.locator("#start-problem")).to_contain_text("lost or replaced")
    assert (player.past_games(), server.documents()) == ([], [])
    player.reload().act("account")
    expect(player.dialog).to_contain_text("This browser has 1 game")
    player.press("Add them to my games")
    eventually(lambda: all_lines(server), [["d"]])
    expect(player.dialog).not_to_contain_text("This browser has")
