"""Cards can be read whatever is done to colours. These tests paint, and measure the pixels."""

import colorsys

import pytest
from playwright.sync_api import expect

from tests.browser import audit
from tests.browser.coach import StandIn
from tests.browser.conftest import DESKTOP
from tests.browser.pixels import Screenshot, contrast
from tests.browser.player import Player

# The columns whose top cards show each suit in deal 1 of Harp, and the classes that give a card another ground.
COLUMNS = {"H": 2, "C": 3, "S": 4, "D": 7}
MARKS = ("plain", "shaded", "selected", "shown", "fits", "revealed")
_MARK = """([off, on]) => {
  for (const card of document.querySelectorAll(".card.up")) card.classList.replace(off, on) || card.classList.add(on);
}"""


@pytest.fixture
def player(painting_browser, server):
    with painting_browser.new_context(**DESKTOP | {"viewport": {"width": 700, "height": 900}}) as profile:
        yield Player(profile.new_page(), server)


def look(player):
    return Screenshot(player.page.screenshot())


def boxes(player, selector):
    found = audit.boxes(player, selector)
    assert found, selector
    return found


def suits(player):
    """The ink and the ground of each suit."""
    picture = look(player)
    signs = {suit: boxes(player, f"[data-in='{column}'] .suit")[-1] for suit, column in COLUMNS.items()}
    return {suit: picture.ink_and_ground(sign) for suit, sign in signs.items()}


def faint(colours):
    return {name: round(contrast(*pair), 2) for name, pair in colours.items() if contrast(*pair) < 4.5}


def hue(colour):
    """In degrees from pure red."""
    return (colorsys.rgb_to_hsv(*colour)[0] * 360 + 180) % 360 - 180


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_suit_stands_out_on_every_ground_and_the_four_colours_are_two_pairs(player, server, theme):
    server.set(theme=theme, four_colours=True)
    player.visit("/harp/1")
    expect(player.page.locator("html")).to_have_attribute("data-colours", "four")
    grounds = set()
    for off, on in zip(("none", *MARKS), MARKS, strict=False):
        player.page.evaluate(_MARK, [off, on])
        colours = suits(player)
        grounds.add(colours["D"][1])
        assert faint(colours) == {}, on
        hues = {suit: hue(ink) for suit, (ink, _) in colours.items()}
        assert -25 < hues["H"] < hues["D"] - 35, f"orange is far from red, {on}"
        assert (20 < hues["D"] < 40, -160 < hues["C"] < -120) == (True, True), on
    assert len(grounds) == 5, "a selected card and a hinted one share theirs"

    player.page.evaluate(_MARK, [MARKS[-1], "shaded"])
    player.page.evaluate("document.documentElement.dataset.colours = 'two'")
    assert faint(suits(player)) == {}


def test_drawn_cards_can_be_read_in_the_waste_and_on_their_tiles(player, server):
    server.set(theme="dark", four_colours=True)
    player.sized(1366, 768).open({"game": "harp", "number": "1", "moves": ["d"] * 12})
    expect(player.page.locator("html")).to_have_attribute("data-colours", "four")
    picture = look(player)

    def darkest(box):
        return max(picture.colours(box), key=lambda colour: contrast(colour, picture.ground(box)))

    older = boxes(player, "[data-pile=waste] > .card:not(:last-child, .buried) .rank")[-1:]
    tiles = [
        box | {"x": box["x"] + 4, "y": box["y"] + 4, "width": box["width"] - 8, "height": box["height"] - 8}
        for box in boxes(player, "button.tile")
    ]
    assert faint({index: (darkest(box), picture.ground(box)) for index, box in enumerate(older + tiles)}) == {}


@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_forced_colours_leave_suits_edges_and_marks(player, scheme):
    player.page.emulate_media(forced_colors="active", color_scheme=scheme)
    player.visit("/harp/1").play("d")
    assert faint(suits(player)) == {}

    picture = look(player)
    felt = picture.ground(boxes(player, "#table")[0])
    assert (contrast(felt, (0, 0, 0)) > 10) == (scheme == "light")

    def edge(colours):
        return max(contrast(colour, felt) for colour in colours)

    for name in ("1", "stock"):
        assert edge(picture.across_left_edge(player.top_box(name), reach=2)) >= 3, name
    assert edge(picture.colours(player.top_box("f1") | {"width": 3})) >= 3, "an empty pile"
    assert edge(picture.colours(boxes(player, "button.tile")[0] | {"width": 2})) >= 3, "a tile"

    coach = StandIn(player)
    player.press("Hint")
    coach.hint("7-3", "Put the [7D] on the [8C].")
    assert coach.shown_move() == "7-3"
    hinted = look(player)
    for name in ("7", "3"):
        rim = player.top_box(name)
        rim |= {"x": rim["x"] - 3, "y": rim["y"] + 8, "width": 1, "height": 4}
        assert contrast(hinted.ground(rim), picture.ground(rim)) >= 3, f"the mark on column {name}"
    named = {index: hinted.ink_and_ground(sign) for index, sign in enumerate(boxes(player, ".small-card path"))}
    assert faint(named) == {}

    player.act("settings")
    chosen = player.dialog.locator(".segments input:checked").first
    chosen.scroll_into_view_if_needed()
    assert contrast(look(player).ground(chosen.bounding_box()), felt) >= 3, "the chosen segment"


def test_cards_can_be_read_in_a_browser_that_darkens_pages(player, server):
    server.set(theme="light", four_colours=True)
    player.page.emulate_media(color_scheme="dark")
    player.visit("/harp/1")
    page = player.page.locator("html")
    expect(page).to_have_attribute("data-colours", "four")
    before = suits(player)
    player.devices.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert suits(player) == before, "in a dark system, the page is asked, and declines"

    player.page.emulate_media(color_scheme="light")
    expect(page).to_have_attribute("data-darkened", "")
    for off, on in [("none", "plain"), ("plain", "shaded"), ("shaded", "shown")]:
        player.page.evaluate(_MARK, [off, on])
        assert faint(suits(player)) == {}, on
