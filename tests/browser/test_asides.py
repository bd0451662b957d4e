"""Lessons and replays borrow the table, and leave the game as it was."""

import pytest
from playwright.sync_api import expect

from pasyans import Fate, Harp, deal
from tests.browser.player import PAST_DOUBLE_CLICK_MS
from tests.support.games import WINS, positions_of

LESSONS = {
    "harp": (["2-1", "1-3x2", "1-2", "1-3", "5-1x3", "5-f", "d"], "only a king’s group"),
    "fate": (["2-1", "1-3x2", "5-4x4", "d"], "Only a run of one suit"),
}


@pytest.mark.parametrize("rules", [Harp(), Fate()], ids=["harp", "fate"])
def test_a_lesson_lets_the_special_rule_be_tried_and_stores_nothing(player, server, rules):
    moves, rule = LESSONS[rules.game]
    player.visit(f"/{rules.game}/1").play("d")
    player.expect_stored(["d"])
    before = server.current()
    player.menu("How to play")
    player.page.wait_for_timeout(PAST_DOUBLE_CLICK_MS)
    player.press("Try the one-minute lesson")
    words = player.page.locator(".bar.lesson")
    expect(words).to_contain_text(f"1 of {len(moves)}")
    player.keys("Space", "Control+z")
    expect(player.note).to_contain_text("yellow cards first")

    player.page.wait_for_timeout(PAST_DOUBLE_CLICK_MS)
    for step, move in enumerate(moves, 1):
        expect(words).to_contain_text(f"{step} of {len(moves)}")
        if step == 3:
            expect(words).to_contain_text(rule)
        player.play(move)
    assert player.piles().get("home", ["KC"]) == ["KC"]
    player.press("Play")
    player.expect_table(deal(rules, 1).play("d"))
    assert server.current() == before


def test_a_newcomer_can_click_through_a_lesson_before_any_game(player, server):
    player.visit("/").press("How to play")
    player.page.wait_for_timeout(PAST_DOUBLE_CLICK_MS)
    player.press("Try the one-minute lesson")
    expect(player.page.locator(".bar.lesson")).to_be_visible()
    expect(player.page.locator("#spoken")).to_contain_text("Keys: 2, 1.")
    player.keys("2", "2", "1", "3", "1", "1", "1", "1", "5", "5", "5", "5", "Space")
    expect(player.page.locator(".bar.lesson")).to_contain_text("That is all of Harp")
    player.page.go_back()
    expect(player.page.locator("#chooser")).to_be_visible()
    expect(player.page).to_have_title("Pasyans")
    expect(player.page.locator(".choice").first).to_be_focused()
    assert server.current() == []


def test_a_past_game_is_replayed_with_a_slider_and_stays_as_it_was(player, server):
    win = WINS[Fate()]
    server.post("/api/games", **win.to_json())
    player.visit("/fate/1").play("d")
    player.expect_stored(["d"])
    before = server.documents()
    player.menu("Past games")
    player.page.wait_for_timeout(PAST_DOUBLE_CLICK_MS)
    player.dialog.get_by_role("button", name="Replay").last.click()
    positions = positions_of(win)
    player.expect_table(positions[0])
    slider = player.page.get_by_role("slider")
    slider.fill("30")
    player.expect_table(positions[30])
    slider.press("ArrowLeft")
    player.expect_table(positions[29])
    player.page.wait_for_timeout(PAST_DOUBLE_CLICK_MS)
    player.press("Forward")
    player.click_stock()
    expect(player.note).to_contain_text("This is a replay")
    player.expect_table(positions[30])
    slider.fill(str(len(win.moves) - 2))
    player.press("Play the moves")
    player.expect_table(positions[-1])
    player.press("Close")
    player.expect_table(deal(Fate(), 1).play("d"))
    assert server.documents() == before
