"""Getting to a game: visits, links, numbers, files and languages."""

import json

import pytest
from playwright.sync_api import expect

from pasyans import Fate, Harp, Record, deal
from tests.browser.navigation import go_to, through_menu
from tests.browser.player import PHONE
from tests.support.games import WINS, wander


def choose(player, name):
    player.page.locator(".choice", has=player.page.get_by_text(name, exact=True)).click()
    expect(player.page.locator("#screen")).to_be_visible()


def open_file(player, path):
    with player.page.expect_file_chooser() as picking:
        player.act("settings").dialog.get_by_role("button", name="Open from a file").press("Enter")
    picking.value.set_files(path)


def test_after_a_win_a_visit_offers_both_games_again(player, server):
    server.post("/api/games", game="harp", number="617")
    server.post("/api/games", **WINS[Fate()].to_json())
    player.visit("/")
    expect(player.page.locator(".choice .button")).to_have_text(["Continue", "Play"])
    choose(player, "Harp")
    player.expect_table(deal(Harp(), 617))


def test_a_look_at_a_won_game_leaves_the_one_under_way_in_its_place(player, server):
    won = server.post("/api/games", **WINS[Fate()].to_json())["id"]
    under_way = player.visit("/fate/1").game_id
    expect(go_to(player, f"/games/{won}").victory).to_be_visible()
    assert player.visit("/").game_id == under_way


def test_each_game_keeps_its_own_deal(player):
    player.visit("/harp/617").play("2-f")
    go_to(player, "/fate/1").expect_table(deal(Fate(), 1))
    player.play("d")
    player.press("Harp")
    player.expect_table(deal(Harp(), 617).play("2-f"))
    player.press("Finger of Fate")
    player.expect_table(deal(Fate(), 1).play("d"))


def test_a_bad_address_says_why_and_offers_both_games(player, server):
    problem = player.visit("/harp/x?lang=ru").page.locator("#start-problem")
    expect(problem).to_contain_text("не номер раскладки")
    expect(player.visit("/spider/1").page.locator("#start-problem")).to_contain_text("no page at this address")
    for path, words in (
        ("/harp/0", '"0" is not a deal number'),
        ("/harp/617?redeal=1", 'Did you mean "redeals"?'),
        ("/fate?suits=3", "Its values are 4, 2, 1"),
        ("/fate/1?collect=<b>", 'cannot be "<b>"'),
        ("/games/gone", "no such game"),
    ):
        go_to(player, path)
        expect(problem).to_contain_text(words)
    expect(player.page.locator(".choice:visible")).to_have_count(2)
    assert server.current() == []


def test_a_deal_by_number_with_options(player):
    player.visit("/fate/1").play("d")
    first = player.game_id
    player.menu("New deal")
    for choice in ("Two", "Not allowed", "When I send it"):
        player.page.get_by_label(choice, exact=True).check()
    number = player.page.get_by_label("Deal number")
    number.fill("12a")
    number.press("Enter")
    expect(player.page.locator("#deal-problem")).to_contain_text('"12a" is not a deal number')
    assert player.game_id == first
    number.fill("№ 99999 99999 99999 99999")
    player.press("Deal")
    rules = Fate(suits=2, empty_deal=False, collect="manual")
    player.expect_table(deal(rules, 10**20 - 1))

    player.menu("New deal")
    player.press("Deal")
    expect(player.page.locator(".facts")).not_to_contain_text("99999999999999999999")
    assert player.saved().stored()["rules"] == rules.options


@pytest.mark.parametrize("rules", [Harp(), Fate()], ids=["harp", "fate"])
def test_a_restart_has_the_same_cards_and_can_be_taken_back(player, rules):
    player.visit(f"/{rules.game}/1").play("d", "d")
    first = player.game_id
    player.act("restart")
    player.expect_table(deal(rules, 1))
    player.expect_stored([])
    assert player.game_id != first
    assert player.stored("/record") == Record.deal(rules, 1).to_json()
    player.press("Go back")
    player.expect_table(deal(rules, 1).play("d").play("d"))


def test_a_game_displaced_by_a_link_stays_within_reach(player):
    player.visit("/harp/617").play("d")
    expect(player.visit("/harp/31").note).to_contain_text("Your earlier game is kept")
    player.play("d")
    player.act("back")
    player.expect_table(deal(Harp(), 617).play("d"))


def test_an_old_tab_switches_to_the_game_now_under_way(device):
    old = device().visit("/harp/617")
    old.press("Finger of Fate")
    expect(old.caption).to_contain_text("5 deals left")
    device().visit("/harp/777").saved()
    with old.page.expect_response("**/sync"):
        old.comes_back()
    old.saved().press("Harp")
    old.expect_table(deal(Harp(), 777))


def test_a_double_click_on_a_button_counts_once(player):
    player.sized(360, 640).visit("/fate/1")
    player.page.locator(".tools [data-action=menu]").dblclick()
    expect(player.page.locator("dialog[open]")).to_have_count(1)
    player.page.locator("dialog[open] button.close").dblclick()
    expect(player.page.locator("dialog[open]")).to_have_count(0)
    assert (player.note.inner_text(), player.saved().stored()["version"]) == ("", 0)


def test_a_finger_that_lifts_presses_nothing_in_a_dialog_that_opened_under_it(new_player):
    player = new_player(**PHONE).visit("/fate/1")
    player.touch("Start", player.middle("3"))
    player.keys("m")
    # Whether a browser sends this click depends on how long the finger rested, by the real clock.
    player.dialog.locator("button.close").dispatch_event("click", {"detail": 1})
    assert player.dialog.count() == 1
    player.touch("Cancel")
    player.dialog.locator("button.close").tap()
    expect(player.dialog).to_have_count(0)


def test_dialogs_back_and_reload_leave_the_game_as_it_was(player, server):
    player.visit("/harp/617").play("2-f")
    player.expect_stored(["2-f"])
    before = server.current()
    for name in ("How to play", "Statistics", "Settings", "New deal"):
        through_menu(player, name)
        expect(player.page.locator("dialog:not(#menu)")).to_be_visible()
        player.page.keyboard.press("Control+z")
        player.page.go_back()
        expect(player.dialog).to_have_count(0)
    player.page.goto(f"{server.url}/api/health")
    player.page.go_back()
    player.wait().reload().expect_table(deal(Harp(), 617).play("2-f"))
    assert server.current() == before

    player.press("Finger of Fate")
    expect(player.caption).to_contain_text("5 deals left")
    player.page.go_back()
    player.expect_table(deal(Harp(), 617).play("2-f"))


def test_a_lost_game_goes_to_a_fresh_profile_by_file_and_by_number(player, device, host, tmp_path):
    games = (wander(Fate(empty_deal=False), seed, 200) for seed in range(0, 400, 2))
    lost = next(history for history in games if history.position.status == "lost")
    player.open(lost.record.to_json())
    with player.page.expect_download() as saving:
        through_menu(player, "Settings", "Save to a file")
    file = tmp_path / saving.value.suggested_filename
    saving.value.save_as(file)
    assert json.loads(file.read_text()) == lost.record.to_json()

    newcomer = device(at=host).visit("/")
    open_file(newcomer, file)
    newcomer.expect_table(lost.position)
    assert newcomer.saved().share_cookie().stored("/record") == lost.record.to_json()
    newcomer.act("new").page.get_by_label("Deal number").fill(str(lost.record.number))
    newcomer.press("Deal")
    newcomer.expect_table(lost.record.opening)
    assert newcomer.saved().stored("/record") == lost.record.to_json() | {"moves": []}


def test_a_bad_file_says_why_and_changes_nothing(player, server, tmp_path):
    player.visit("/fate/1")
    for content, words in (
        ('{"game": harp}', "line 1, column 10"),
        ('{"game": "harp", "number": "617", "moves": ["d", "1-f"]}', "Move 2: A found"),
    ):
        (tmp_path / "game.json").write_text(content)
        open_file(player, tmp_path / "game.json")
        expect(player.note).to_contain_text(words)
    player.expect_table(deal(Fate(), 1))
    assert len(server.current()) == 1


def test_the_language_follows_the_browser_the_switch_and_the_address(new_player):
    player = new_player(locale="ru-RU").visit("/harp/617")
    expect(player.caption.locator("span")).to_have_text(["59 карт", "ещё 3 пересдачи"])
    player.keys(*["Space"] * 5)
    expect(player.caption).to_contain_text("54 карты")
    through_menu(player, "Настройки", "English")
    expect(player.caption).to_contain_text("54 cards")
    expect(player.reload().page.locator("html")).to_have_attribute("lang", "en")
    expect(player.visit("/?lang=ru").reload().page).to_have_title("Арфа · Раскладка № 617")


def test_nothing_is_loaded_from_another_host(player):
    requested = []

    def note(request):
        requested.append(request.url)

    player.page.on("request", note)
    choose(player.visit("/"), "Harp")
    player.page.remove_listener("request", note)
    assert len(requested) > 10
    assert all(url.removeprefix("blob:").startswith(f"{player.server.url}/") for url in requested)
