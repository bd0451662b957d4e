"""Nothing is lost: not to a closed tab, a lost reply, another tab or another database."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from pasyans import Harp, deal
from tests.browser.player import eventually
from tests.support.games import DATA

START = deal(Harp(), 617)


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
    assert later.stored_history()["moves"] == ["2-f", "d", "9-1"]
    eventually(lambda: later.page.evaluate("Object.keys(localStorage).filter((key) => key.includes('outbox'))"), [])


def test_restart_and_the_other_game_work_with_the_server_away(player, server):
    player.visit("/fate/1").visit("/harp/617").play("d")
    first = player.game_id
    player.expect_stored(["d"])
    player.page.wait_for_load_state("networkidle")
    server.kill()
    player.menu("Restart this deal")
    player.play("2-f")
    player.press("Finger of Fate")
    expect(player.caption).to_contain_text("5 deals left")
    player.menu("New deal")
    player.page.get_by_label("Deal number").fill("7")
    player.press("Deal")
    expect(player.page.locator("#deal-problem")).to_contain_text("The server is not answering")
    player.press("Close")
    player.press("Harp")
    server.start()
    player.expect_stored(["2-f"])
    assert server.get(f"/api/games/{first}/record")["moves"] == ["d"]


def test_a_move_whose_reply_is_lost_counts_once(player):
    player.visit("/harp/617")
    player.page.route("**/steps", lambda route: (route.fetch(), route.abort()), times=1)
    player.play("d", "d")
    expect(player.note).to_have_text("All your moves are saved.")
    assert (player.stored_moves(), player.stored()["version"]) == (["d", "d"], 2)


def test_a_late_reply_shows_the_badge_and_only_a_failure_a_note(player):
    held = []
    player.visit("/harp/617").page.route("**/steps", lambda route: held.append(route))
    player.play("d")
    expect(player.unsaved).to_be_visible()
    assert player.note.inner_text() == ""
    held.pop().continue_()
    expect(player.unsaved).to_be_hidden()
    assert player.note.inner_text() == ""

    player.page.route("**/steps", lambda route: route.abort())
    player.play("d")
    expect(player.note).to_contain_text("The server is not answering")


def test_a_game_that_the_server_has_lost_is_sent_whole(player, server):
    player.visit("/harp/617").play("2-f")
    player.expect_stored(["2-f"])
    server.kill()
    for file in server.folder.glob("*.sqlite3*"):
        shutil.move(file, server.folder.parent)
    server.start()
    player.play("d")
    expect(player.note).to_contain_text("saved anew")
    player.expect_stored(["2-f", "d"])


def test_a_second_tab_follows_the_first(new_player):
    first = new_player().visit("/harp/617")
    second = new_player(beside=first).visit("/")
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


def test_where_both_made_moves_both_lines_are_kept(player, server):
    original = played_apart(player, server, ["2-f", "6-f"], ["9-1"])
    expect(player.note).to_contain_text("Both games are kept")
    assert player.game_id != original
    player.expect_stored(["d", "2-f", "6-f"])
    player.press("Open the other")
    player.expect_table(START.play("d").play("9-1"))
    assert (player.game_id, player.stored_moves()) == (original, ["d", "9-1"])


@pytest.mark.parametrize("elsewhere", ["9-1", "undo"], ids=["fork", "merge"])
def test_moves_made_as_one_step_stay_one_step(player, server, elsewhere):
    played_apart(player, server, ["safe"], [elsewhere])
    player.expect_stored(["d", "2-f", "6-f"])
    assert player.stored_history()["joined"] == [2]


def test_a_fork_found_as_the_page_loads_is_announced(new_player, server):
    player = new_player().visit("/harp/617")
    player.page.route("**/steps", lambda route: route.abort())
    player.play("2-f")
    server.post(f"/api/games/{player.game_id}/moves", move="9-1", version=0)
    later = new_player(beside=player)
    player.page.close()
    later.visit("/").expect_table(START.play("2-f"))
    later.press("Open the other")
    later.expect_table(START.play("9-1"))


def test_a_fork_of_a_game_that_has_left_the_table_says_so(player, server):
    player.visit("/harp/617").page.route("**/steps", lambda route: route.abort())
    player.play("2-f")
    server.post(f"/api/games/{player.game_id}/moves", move="9-1", version=0)
    player.menu("Restart this deal")
    player.expect_table(START)
    player.page.unroute_all()
    expect(player.note).to_contain_text("In an earlier game")
    player.press("Open it")
    player.expect_table(START.play("2-f"))


def test_a_restart_taken_back_with_the_server_away_stays_taken_back(player, server):
    player.visit("/harp/617").play("d")
    player.expect_stored(["d"])
    first = player.game_id
    server.kill()
    player.menu("Restart this deal")
    player.play("2-f")
    player.menu("Go back to the earlier game")
    server.start()
    expect(player.unsaved).to_be_hidden()
    eventually(lambda: server.current()[0]["id"], first)


def test_moves_go_on_the_same_game_if_the_other_tab_only_undid(player, server):
    original = played_apart(player, server, ["2-f"], ["undo"])
    player.expect_stored(["d", "2-f"])
    assert player.game_id == original


def test_moves_go_on_the_same_game_if_the_other_tab_made_the_first_of_them(player, server):
    original = played_apart(player, server, ["d", "2-f", "6-f", "undo"], ["d"])
    eventually(lambda: player.stored_history()["moves"], ["d", "d", "2-f", "6-f"])
    player.expect_stored(["d", "d", "2-f"])
    assert player.game_id == original


def test_a_page_with_no_moves_of_its_own_catches_up(player, server):
    original = played_apart(player, server, ["undo"], ["9-1"])
    player.expect_table(START.play("d").play("9-1"))
    assert (player.game_id, player.stored_moves()) == (original, ["d", "9-1"])


def test_two_tabs_that_hold_one_outbox_deliver_it_once(new_player):
    first = new_player().visit("/harp/617")
    first.page.context.route("**/steps", lambda route: route.abort())
    first.play("d", "d", "2-f")
    second = new_player(beside=first).visit(f"/games/{first.game_id}")
    second.expect_table(START.play("d").play("d").play("2-f"))
    first.page.context.unroute("**/steps")
    for player in (first, second):
        expect(player.unsaved).to_be_hidden()
    assert (first.stored()["version"], first.game_id) == (3, second.game_id)


def test_play_goes_on_where_the_browser_forbids_storage(new_player, server):
    player = new_player()
    player.page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error('no') } })")
    player.visit("/harp/617")
    server.kill()
    player.play("d")
    expect(player.note).to_contain_text("leave this tab open")
    server.start()
    player.expect_stored(["d"])


def test_the_first_release_s_outbox_is_delivered_whole(player):
    left = json.loads((DATA / "release-0.1/outbox.json").read_text())
    player.visit("/").page.evaluate(
        "left => { for (const key in left) localStorage[key] = JSON.stringify(left[key]) }", left
    )
    player.reload().expect_table(START.play("d").play("2-f"))
    stored = player.stored_history()
    assert (stored["moves"], stored["move_count"], stored["elapsed_ms"]) == (["d", "2-f", "9-1"], 2, 2000)
