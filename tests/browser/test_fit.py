"""The table in windows of every size."""

import pytest
from playwright.sync_api import expect

from pasyans import Fate, Harp
from tests.browser.audit import boxes, expect_in_window_and_uncovered, expect_roomy
from tests.support.games import WINS, opening_of, stuck_fate, tall_fate_column, tallest_harp_column

# The last is 1366x768 at 200% zoom.
SIZES = [(360, 640), (390, 844), (844, 390), (1366, 768), (2560, 1440), (683, 384)]

_COVERED_CARDS = """() => [...document.querySelectorAll(".card.up[data-in]:not(:last-child)")]
  .filter((card) => /^\\d/.test(card.dataset.in))
  .map((card) => [card, card.nextElementSibling, card.querySelector(".rank"), card.querySelector(".suit")]
    .map((node) => node.getBoundingClientRect().toJSON()))"""


def expect_every_index_in_sight(player):
    covered = player.page.evaluate(_COVERED_CARDS)
    assert covered
    for card, cover, rank, suit in covered:
        assert cover["top"] - card["top"] >= 11
        for mark in (rank, suit):
            assert card["top"] - 0.1 <= mark["top"] < mark["bottom"] <= cover["top"] + 0.1
        # A queen's tail takes a little from its letter, and a heart is wider than it is tall.
        assert min(rank["height"], max(suit["height"], suit["width"])) >= 10
    return len(covered)


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("settings", [{}, {"left_handed": True, "large_print": True}], ids=["usual", "left and large"])
def test_tall_columns_and_their_notes_fit_and_every_card_can_be_told(player, server, size, settings):
    server.set(**settings, language="ru")
    player.sized(*size)
    for record, column, cards in ((tallest_harp_column(), 9, 21), (tall_fate_column(), 1, 25)):
        player.open(record).click(column, 3)
        expect(player.note).to_contain_text("только")
        assert len(player.piles()[str(column)]) == cards
        expect_in_window_and_uncovered(player)
        assert expect_every_index_in_sight(player) >= 12
        expect_roomy(player.page)
        assert min(player.pile("stock").bounding_box()[side] for side in ("width", "height")) >= 44
    player.click(1)
    player.expect_stored([*record["moves"], "1-7"])


@pytest.mark.parametrize("size", [(360, 640), (844, 390), (640, 360), (1366, 768)], ids=str)
def test_offers_and_lessons_cover_no_card(player, server, size):
    server.set(language="ru")
    player.sized(*size)
    expect(player.open(stuck_fate()).ending).to_be_visible()
    expect_in_window_and_uncovered(player.wait())
    expect(player.open(opening_of(WINS[Harp()], -25)).offer).to_be_visible()
    expect_in_window_and_uncovered(player)
    player.menu("Урок на минуту")
    expect(player.page.locator(".lesson.bar")).to_be_visible()
    expect_in_window_and_uncovered(player)
    expect_roomy(player.page)


def test_a_column_tightens_its_face_down_cards_first(player):
    player.sized(844, 390)

    def steps(moves):
        player.open(tallest_harp_column() | {"moves": ["d", "w-9"] * moves})
        tops = [box["top"] for box in boxes(player, "[data-in='9']")]
        return round(tops[1] - tops[0]), round(tops[9] - tops[8])

    (easy_down, easy_up), (tight_down, same_up), (_, tight_up) = steps(2), steps(10), steps(12)
    assert (tight_down < easy_down, same_up == easy_up, tight_up < easy_up) == (True, True, True)


def test_in_finger_of_fate_the_run_that_can_move_stands_out(player):
    player.open(opening_of(WINS[Fate()], 45))
    assert player.piles()["2"][-6:] == ["8D", "5D", "4D", "3D", "2D", "AD"]
    shades = player.page.locator("[data-in='2'] > .face").evaluate_all(
        "faces => faces.map((face) => getComputedStyle(face).backgroundColor)"
    )
    assert len(set(shades[-5:])) == len(set(shades[:-5])) == 1
    assert shades[0] != shades[-1]
