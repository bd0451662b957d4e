"""Nothing is lost: not to a closed tab, a lost reply, another tab or another database."""

import os
import shutil
import signal
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from pasyans import Fate, Harp, deal
from tests.browser.chromium import find
from tests.browser.conftest import DESKTOP
from tests.browser.navigation import go_to
from tests.browser.player import Player, eventually

START = deal(Harp(), 617)


def restart(player):
    before = player.game_id
    player.act("restart")
    eventually(lambda: player.game_id != before, True)


def test_a_reload_keeps_undo_and_redo(player):
    player.visit("/harp/617").play("2-f", "d", "d")
    player.press("Undo")
    player.reload().press("Redo")
    player.expect_table(START.play("2-f").play("d").play("d"))
    for _ in range(3):
        player.press("Undo")
    player.expect_table(START)
    player.expect_stored([])


def test_moves_made_with_the_server_away_outlive_the_tab(new_player, server):
    player = new_player().visit("/harp/617")
    server.kill()
    player.play("2-f", "d", "9-1")
    player.press("Undo")
    expect(player.unsaved).to_be_visible()
    later = new_player(beside=player)
    player.page.close()
    server.start()
    later.visit("/").expect_table(START.play("2-f").play("d"))
    assert later.saved().stored_line()["moves"] == "2-f d 9-1"


def test_restart_the_other_game_and_a_deal_by_number_work_with_the_server_away(player, server):
    player.visit("/fate/1").visit("/harp/617").play("d")
    first = player.game_id
    player.expect_stored(["d"])
    server.kill()
    restart(player)
    player.play("2-f")
    player.press("Finger of Fate")
    expect(player.caption).to_contain_text("5 deals left")
    player.menu("New deal")
    player.page.get_by_label("Deal number").fill("7")
    player.press("Deal")
    player.expect_table(deal(Fate(), 7))
    player.page.get_by_role("button", name="Harp").press("Enter")
    server.start()
    player.expect_stored(["2-f"])
    assert server.get(f"/api/games/{first}/record")["moves"] == ["d"]


def test_a_move_whose_reply_is_lost_counts_once(player):
    player.visit("/harp/617").saved()
    player.page.route("**/sync", lambda route: (route.fetch(), route.abort()), times=1)
    player.play("d", "d")
    expect(player.note).to_have_text("All your moves are saved.")
    assert (player.stored_moves(), player.stored()["version"]) == (["d", "d"], 2)


def test_a_late_reply_shows_the_badge_and_only_a_failure_a_note(player):
    held = []
    player.visit("/harp/617").saved().page.route("**/sync", lambda route: held.append(route))
    player.play("d")
    expect(player.unsaved).to_be_visible()
    player.expect_collected(held, 1)
    assert player.note.inner_text() == ""
    held.pop().continue_()
    expect(player.unsaved).to_be_hidden()
    assert player.note.inner_text() == ""

    player.page.route("**/sync", lambda route: route.abort())
    player.play("d")
    expect(player.note).to_contain_text("The server is not answering")


def test_a_server_restored_from_a_backup_gets_back_what_it_had_lost(player, server, tmp_path):
    player.visit("/harp/617").play("2-f")
    player.saved()
    server.sql("VACUUM INTO ?", str(tmp_path / "backup"))
    go_to(player, "/fate/1").expect_table(deal(Fate(), 1))
    player.play("d")
    player.saved()
    server.kill()
    for file in server.folder.glob("*.sqlite3*"):
        file.unlink()
    shutil.copy(tmp_path / "backup", server.folder / "pasyans.sqlite3")
    server.start()
    player.visit("/harp").play("d")
    eventually(lambda: sorted(game["lines"][0]["moves"] for game in server.documents()), ["2-f d", "d"])


def test_a_second_tab_follows_the_first(device):
    first = device().visit("/harp/617")
    second = device(beside=first).visit("/")
    first.play("2-f")
    second.expect_table(START.play("2-f"))
    second.play("d")
    first.expect_table(START.play("2-f").play("d"))
    assert first.game_id == second.game_id


def played_apart(player, server, here, elsewhere):
    """Someone else changes the game, and the page, which has not heard of it, plays on."""
    original = player.open({"game": "harp", "number": "617", "moves": ["d"]}).game_id
    player.page.route("**/api/**", lambda route: route.abort())
    # These go first, so that no request of the page can overtake them.
    for version, action in enumerate(elsewhere):
        route, body = ("undo", {}) if action == "undo" else ("moves", {"move": action})
        server.post(f"/api/games/{original}/{route}", version=version, **body)
    for action in here:
        player.keys({"undo": "z", "safe": "a"}[action]) if action in ("undo", "safe") else player.play(action)
    player.page.unroute("**/api/**")
    return original


def test_where_both_made_moves_both_lines_are_kept_in_one_game(player, server):
    original = played_apart(player, server, ["2-f", "6-f"], ["9-1"])
    expect(player.note).to_contain_text("Both lines of play are kept")
    assert [line["moves"] for line in player.saved().stored_document()["lines"]] == ["d 9-1", "d 2-f 6-f"]
    player.press("Open the other")
    player.expect_table(START.play("d").play("9-1"))
    player.reload().expect_table(START.play("d").play("9-1"))
    player.act("back")
    player.expect_table(START.play("d").play("2-f").play("6-f"))
    assert (player.game_id, len(server.documents())) == (original, 1)


@pytest.mark.parametrize("elsewhere", ["9-1", "undo"], ids=["parted", "merged"])
def test_moves_made_as_one_step_stay_one_step(player, server, elsewhere):
    played_apart(player, server, ["safe"], [elsewhere])
    player.expect_stored(["d", "2-f", "6-f"])
    assert player.stored_line()["joined"] == [2]


def test_a_restart_taken_back_with_the_server_away_stays_taken_back(player, server):
    player.visit("/harp/617").play("d")
    player.expect_stored(["d"])
    first = player.game_id
    server.kill()
    restart(player)
    player.play("2-f")
    player.act("back").expect_table(START.play("d"))
    server.start()
    expect(player.unsaved).to_be_hidden()
    assert player.visit("/").game_id == first


def test_moves_go_on_the_same_game_if_the_other_tab_only_undid(player, server):
    original = played_apart(player, server, ["2-f"], ["undo"])
    player.expect_stored(["d", "2-f"])
    assert player.game_id == original


def test_moves_go_on_the_same_game_if_the_other_tab_made_the_first_of_them(player, server):
    original = played_apart(player, server, ["d", "2-f", "6-f", "undo"], ["d"])
    eventually(lambda: player.stored_line()["moves"], "d d 2-f 6-f")
    player.expect_stored(["d", "d", "2-f"])
    assert player.game_id == original


def test_a_page_with_no_moves_of_its_own_catches_up(player, server):
    original = played_apart(player, server, ["undo"], ["9-1"])
    player.expect_table(START.play("d").play("9-1"))
    assert (player.game_id, player.stored_moves()) == (original, ["d", "9-1"])


def test_two_tabs_with_the_same_unsent_moves_deliver_them_once(device):
    first = device().visit("/harp/617")
    first.page.context.route("**/sync", lambda route: route.abort())
    first.play("d", "d", "2-f")
    second = device(beside=first).visit(f"/games/{first.game_id}")
    second.expect_table(START.play("d").play("d").play("2-f"))
    first.page.context.unroute("**/sync")
    for player in (first, second):
        expect(player.unsaved).to_be_hidden()
    assert (first.stored()["version"], first.game_id) == (3, second.game_id)


FORBIDDEN = "for (const name of ['localStorage', 'indexedDB']) Object.defineProperty(window, name, { get() { no() } })"


def test_where_the_browser_refuses_storage_play_goes_on_and_the_page_says_what_is_kept(new_player, server):
    player = new_player()
    player.page.add_init_script(FORBIDDEN)
    expect(player.visit("/harp/617").note).to_contain_text("not letting Pasyans store your games. They are still saved")
    server.kill()
    player.play("d")
    expect(player.note).to_contain_text("leave this tab open")
    server.start()
    expect(player.unsaved).to_have_text("Not kept on this device")
    player.saved().reload().expect_table(START.play("d"))
    assert "Under way" in player.past_games()[0]


def test_when_the_device_fills_up_play_goes_on_with_the_whole_history(device, server):
    player = device().visit("/harp/31")
    player.play("d")
    go_to(player, "/harp/617").expect_table(deal(Harp(), 617))
    player.saved()
    player.page.evaluate("IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }; 0")
    player.play("d")
    expect(player.note).to_contain_text("no room left for your games")
    player.cut_off().play("2-f")
    expect(player.note).to_contain_text("leave this tab open")
    assert len(player.past_games()) == 2
    player.reconnect().expect_stored(["d", "2-f"])


def test_a_move_made_as_the_page_closes_is_kept(player):
    player.visit("/harp/617").saved().cut_off()
    with player.page.expect_navigation():
        player.page.evaluate("""() => {
          IDBDatabase.prototype.transaction = () => ({ objectStore: () => ({ get: () => ({}) }) });
          document.querySelector("[data-action=safe]").click();
          location.reload();
        }""")
    player.wait().expect_table(START.play("2-f").play("6-f"))


def test_storage_cleared_under_an_open_tab_fills_again_from_the_server(player, server):
    player.visit("/harp/31").play("d")
    go_to(player, "/harp/617").expect_table(deal(Harp(), 617))
    player.play("d")
    player.saved().devices.send("Storage.clearDataForOrigin", {"origin": server.url, "storageTypes": "all"})
    player.play("2-f")
    player.expect_stored(["d", "2-f"])
    assert len(player.saved().cut_off().reload().past_games()) == 2


_STILL_CLEARING = """() => {
  const open = indexedDB.open.bind(indexedDB);
  indexedDB.open = () => {
    indexedDB.open = open;
    throw new DOMException("The connection was closed.", "AbortError");
  };
}"""


def test_storage_that_is_still_being_cleared_as_a_move_comes_is_not_given_up(device, server):
    player = device().visit("/harp/617")
    player.play("d")
    player.saved().cut_off().page.evaluate(_STILL_CLEARING)
    player.devices.send("Storage.clearDataForOrigin", {"origin": server.url, "storageTypes": "indexeddb"})
    player.play("2-f")
    player.saved("device").reload().expect_table(START.play("d").play("2-f"))


def test_killing_the_browser_loses_no_move_that_was_shown_as_kept(playwright, server, tmp_path):
    def launch():
        profile = playwright.chromium.launch_persistent_context(tmp_path, executable_path=find(playwright), **DESKTOP)
        return Player(profile.pages[0], server).cut_off()

    player = launch().visit("/harp/617")
    player.play("2-f", "d", "9-1")
    processes = player.saved("device").page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    for process in sorted(processes["processInfo"], key=lambda process: process["type"] != "browser"):
        with suppress(ProcessLookupError):
            os.kill(process["id"], signal.SIGKILL)
    assert server.documents() == []

    player = launch().visit("/")
    player.expect_table(START.play("2-f").play("d").play("9-1"))
    player.reconnect().expect_stored(["2-f", "d", "9-1"])
    player.page.context.close()
