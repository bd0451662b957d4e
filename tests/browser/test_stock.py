"""Harp's seen cards on the table, and a stock that is held."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import boxes, expect_accessible
from tests.browser.player import PHONE
from tests.support.games import ACES, KINGS, WHOLE_STOCK, harp_with

# Only the queen and the ace have a place among the first cards. The kings leave the 9 nowhere to go.
RECORD = harp_with([*KINGS, "KS", "9C"], "2C 3C QH 4C 5C AD 6C")
_TILES = "tiles => tiles.map((tile) => tile.getAttribute('aria-label'))"


def after(*moves):
    return RECORD | {"moves": list(moves)}


def tiles(player, which=""):
    return player.page.locator(f"#seen > {which or '*'}").evaluate_all(_TILES)


def tile(player, name):
    return player.page.locator("#seen").get_by_role("button", name=name).first


def test_only_cards_that_were_seen_lie_face_up_and_those_with_a_place_are_marked(player):
    player.open(RECORD).keys("s")
    expect(player.page.locator("#spoken")).to_have_text("No card of the stock has been seen yet.")
    player.play("d", "d", "d")
    seen = ["2 of clubs, in the waste", "3 of clubs, in the waste", "queen of hearts, in the waste, has a place"]
    assert (tiles(player), tiles(player, ".playable")) == (seen + [None] * 56, seen[-1:])
    assert player.page.locator("#seen svg").count() == 3
    player.page.locator("#seen > span").last.click()
    expect(player.note).to_contain_text("You have not seen these cards yet")
    tile(player, "2 of clubs").click()
    expect(player.note).to_contain_text("again after a redeal")
    player.keys("z")
    assert tiles(player) == seen[:2] + [None] * 57
    player.keys("y")
    tile(player, "queen of hearts").click()
    player.expect_stored(["d", "d", "d", "w-1"])
    assert tiles(player) == seen[:2] + [None] * 56


def test_after_a_redeal_a_tap_or_the_keys_draw_up_to_a_card_in_one_step(player):
    redealt = [*WHOLE_STOCK, "r"]
    player.open(after(*redealt))
    assert tiles(player)[:3] == ["2 of clubs", "3 of clubs", "queen of hearts, has a place"]
    assert None not in tiles(player)
    tile(player, "ace of diamonds").dblclick()
    player.expect_stored(redealt + ["d"] * 6)
    assert player.piles()["waste"] == ["AD"]
    player.keys("z")
    player.expect_stored(redealt)

    player.keys("s")
    for key, name in (("", "queen of hearts"), ("ArrowRight", "4 of clubs"), ("ArrowDown", "ace of diamonds")):
        player.keys(*key.split())
        expect(tile(player, name)).to_be_focused()
    expect_accessible(player.page)
    player.keys("ArrowUp", "Enter")
    expect(player.pile("waste")).to_be_focused()
    expect(player.page.locator("#spoken")).to_have_text("Waste: queen of hearts.")
    player.keys("Enter", "2", "s", "Escape")
    expect(player.pile("stock")).to_be_focused()
    player.expect_stored([*redealt, "d", "d", "d", "w-2"])


def test_on_a_phone_playing_a_card_shifts_none_of_those_still_to_come(player):
    aces = harp_with([*KINGS, "KS", "9C"], f"{ACES} 2C 2C 2D 2D 2H", [*WHOLE_STOCK, "r", *["d", "w-f"] * 9])
    player.sized(390, 844).open(aces)
    coming, rows = boxes(player, ".tile")[4:], boxes(player, "#seen")
    for _ in range(4):
        player.keys("Space", "w", "f")
    assert (boxes(player, ".tile"), boxes(player, "#seen") != rows) == (coming, True)


def test_a_seen_card_is_dragged_straight_to_its_place_even_through_a_redeal(player):
    def drag(name, pile, **how):
        box = tile(player, name).bounding_box()
        player.drag((box["x"] + 9, box["y"] + 9), player.middle(pile), **how)

    player.open(after("d", "d", "d", "d"))
    drag("queen of hearts", 1)
    expect(player.note).to_contain_text("again after a redeal")
    redealt = [*WHOLE_STOCK, "r"]
    player.open(after(*redealt))
    drag("queen of hearts", 9)
    expect(player.note).to_contain_text("alternating colours")
    assert player.page.locator("[data-pile=stock] svg.art-suit-H").count() == 0
    drag("ace of diamonds", "f8", release=False)
    assert player.marked("aimed") == ["f3"]
    expect(player.page.locator(".held svg.art-suit-D")).to_be_visible()
    player.page.mouse.up()
    made = [*redealt, *["d"] * 6, "w-f"]
    player.expect_stored(made)
    drag("queen of hearts", 2)
    expect(player.note).to_contain_text("one redeal is spent")
    player.expect_stored([*made, *["d"] * 53, "r", "d", "d", "d", "w-2"])
    player.keys("z")
    player.expect_stored(made)


@pytest.mark.parametrize("device", [{}, PHONE], ids=["mouse", "finger"])
def test_a_held_stock_draws_until_a_card_fits_and_stops_before_a_redeal(new_player, device):
    player = new_player(**device)
    player.page.clock.install()

    def hold(milliseconds):
        before = player.moves_made()
        player.stop_clock()
        with player.holding(player.middle("stock"), milliseconds / 1000, finger=bool(device)):
            player.page.clock.run_for(milliseconds)
        player.page.clock.run_for(2000)
        player.page.clock.resume()
        return player.moves_made() - before

    player.open(RECORD)
    assert (hold(3000), player.piles()["waste"]) == (3, ["QH"])
    assert hold(700) == 1, "a slow tap"
    assert (hold(3000), player.piles()["waste"]) == (2, ["AD"])
    player.keys("z")
    assert player.moves_made() == 4
    for key, left in (("z", 0), ("m", 1)):
        player.open(RECORD).stop_clock()
        with player.holding(player.middle("stock"), 3, finger=bool(device)):
            player.page.clock.run_for(500)
            assert player.moves_made() == 1
            player.keys(key)
            player.page.clock.run_for(2500)
        player.page.clock.resume()
        assert player.moves_made() == left

    player.open(harp_with([*KINGS, "KS", "9C"], "AC AC AD AD AH AH AS AS", WHOLE_STOCK[3:]))
    assert hold(3000) == 3
    expect(player.caption).to_have_text("Stock is empty3 redeals left")
    assert hold(300) == 1
    expect(player.caption).to_have_text("59 cards2 redeals left")

    player.visit("/fate/1")
    assert hold(3000) == (0 if device else 1)  # A mouse deals as it is pressed, and a resting finger never.


def test_a_held_space_bar_does_the_same(player):
    def hold():
        for _ in range(5):
            player.page.keyboard.down("Space")
        player.page.keyboard.up("Space")
        return player.moves_made()

    player.open(RECORD)
    assert hold() == 3
    player.open(harp_with([*KINGS, "KS", "9C"], "AC AC AD AD AH AH AS AS", WHOLE_STOCK[3:]))
    assert hold() == 59
    player.visit("/fate/1")
    assert hold() == 1
