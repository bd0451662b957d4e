"""Lessons borrow the table, and leave the game as it was."""

import pytest
from playwright.sync_api import expect

from pasyans import Fate, Harp, deal

LESSONS = {
    "harp": (["2-1", "1-3x2", "1-2", "1-3", "5-1x3", "5-f", "d"], "only a king’s group"),
    "fate": (["2-1", "1-3x2", "5-4x4", "d"], "Only a run of one suit"),
}


def start_lesson(player):
    player.act("guide").dialog.get_by_role("button", name="Try the one-minute lesson").press("Enter")


@pytest.mark.parametrize("rules", [Harp(), Fate()], ids=["harp", "fate"])
def test_a_lesson_lets_the_special_rule_be_tried_and_stores_nothing(player, server, rules):
    moves, rule = LESSONS[rules.game]
    player.visit(f"/{rules.game}/1").play("d")
    player.expect_stored(["d"])
    before = server.current()
    start_lesson(player)
    words = player.page.locator(".bar.lesson")
    expect(words).to_contain_text(f"1 of {len(moves)}")
    player.keys("Space", "Control+z")
    expect(player.note).to_contain_text("yellow cards first")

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
    start_lesson(player.visit("/"))
    expect(player.page.locator(".bar.lesson")).to_be_visible()
    expect(player.page.locator("#spoken")).to_contain_text("Keys: 2, 1.")
    player.keys("2", "2", "1", "3", "1", "1", "1", "1", "5", "5", "5", "5", "Space")
    expect(player.page.locator(".bar.lesson")).to_contain_text("That is all of Harp")
    player.page.go_back()
    expect(player.page.locator("#start-screen")).to_be_visible()
    expect(player.page).to_have_title("Pasyans")
    expect(player.page.locator(".choice").first).to_be_focused()
    assert server.current() == []
