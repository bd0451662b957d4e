"""The table in windows of every size."""

from itertools import accumulate

import pytest
from playwright.sync_api import expect

from pasyans import Fate, Harp
from tests.browser.audit import boxes, expect_in_window_and_uncovered, expect_roomy
from tests.support.games import (
    KINGS,
    WHOLE_STOCK,
    WINS,
    harp_with,
    opening_of,
    stuck_fate,
    tall_fate_column,
    tallest_harp_column,
)

# The last is 1366x768 at 200% zoom.
SIZES = [(360, 640), (390, 844), (844, 390), (2560, 1440), (1366, 768), (683, 384)]

_SHOWN_MESSAGES = """() => [...document.querySelectorAll(".bar")]
  .filter((bar) => bar.checkVisibility({ opacityProperty: true, visibilityProperty: true })).length"""
_CUT_WORDS = """() => [...document.querySelectorAll(
  "#deal-name, .progress, .tabs > *, .tools span, .caption > *",
)].filter((node) => {
  const range = new Range();
  range.selectNodeContents(node);
  const [words, box] = [range, node.closest("button, .facts, .caption")].map((each) => each.getBoundingClientRect());
  if (!words.width) return false;
  return words.left < Math.max(0, box.left - 0.5) || words.right > Math.min(innerWidth, box.right + 0.5);
}).map((node) => node.textContent)"""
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
        player.open(record).click(column, 13 if record["game"] == "fate" else 3)
        expect(player.note).to_contain_text("только")
        assert len(player.piles()[str(column)]) == cards
        expect_in_window_and_uncovered(player, least_of_card=28 if cards > 21 and size[1] < 400 else None)
        assert expect_every_index_in_sight(player) >= 12
        expect_roomy(player.page)
        assert min(player.pile("stock").bounding_box()[side] for side in ("width", "height")) >= 44
    player.click(1)
    player.expect_stored([*record["moves"], "1-7"])


@pytest.mark.parametrize("size", [(320, 568), (844, 390), (640, 360), (1366, 768)], ids=str)
def test_offers_and_lessons_cover_no_card(player, server, size):
    server.set(language="ru")
    player.sized(*size)
    expect(player.open(stuck_fate()).ending).to_be_visible()
    expect_in_window_and_uncovered(player.wait())
    assert player.open(harp_with([*KINGS, "KS", "9C"], "AS", WHOLE_STOCK)).page.evaluate(_CUT_WORDS) == []
    expect(player.open(opening_of(WINS[Harp()], -25)).offer).to_be_visible()
    expect_in_window_and_uncovered(player)
    expect(player.act("lesson").page.locator(".lesson.bar")).to_be_visible()
    player.click_stock()
    expect(player.note).to_contain_text("жёлтые карты")
    assert player.page.evaluate(_SHOWN_MESSAGES) == 2
    expect_in_window_and_uncovered(player)
    expect_roomy(player.page)


def test_harp_uses_the_height_of_a_tall_phone(player):
    player.sized(390, 844).visit("/harp/617")
    card, [felt] = player.top_box(1), boxes(player, "#felt")
    assert card["height"] >= 1.75 * card["width"]
    assert player.top_box(9)["bottom"] > 0.54 * 844
    things = sorted((box["top"], box["bottom"]) for box in boxes(player, ".card, .slot, .tile"))
    reached = accumulate([felt["top"], *(bottom for _, bottom in things)], max)
    bare = [top - bottom for (top, _), bottom in zip([*things, (felt["bottom"], 0)], reached, strict=True)]
    assert max(bare) < 0.1 * felt["height"]


def test_at_320_px_in_russian_no_word_round_the_table_is_cut(player, server):
    server.set(language="ru")
    player.sized(320, 568)
    for address in ("/harp/987654321", f"/fate/{'8' * 20}"):
        assert player.visit(address).page.evaluate(_CUT_WORDS) == []
        expect_in_window_and_uncovered(player)


def test_a_column_tightens_its_face_down_cards_first(player):
    player.sized(844, 390)

    def steps(moves):
        player.open(tallest_harp_column() | {"moves": ["d", "w-9"] * moves})
        tops = [box["top"] for box in boxes(player, "[data-in='9']")]
        return round(tops[1] - tops[0]), round(tops[9] - tops[8])

    (easy_down, easy_up), (tight_down, same_up), (_, tight_up) = steps(2), steps(8), steps(12)
    assert (tight_down < easy_down, same_up == easy_up, tight_up < easy_up) == (True, True, True)


def test_in_finger_of_fate_the_run_that_can_move_stands_out(player):
    player.open(opening_of(WINS[Fate()], 45))
    assert player.piles()["2"][-6:] == ["8D", "5D", "4D", "3D", "2D", "AD"]
    shades = player.page.locator("[data-in='2'] > .face").evaluate_all(
        "faces => faces.map((face) => getComputedStyle(face).backgroundColor)"
    )
    assert len(set(shades[-5:])) == len(set(shades[:-5])) == 1
    assert shades[0] != shades[-1]


def test_the_key_to_the_calendar_keeps_to_its_column(player, server):
    server.set(language="ru")
    key = player.visit("/harp/617").act("daily").dialog.locator("ul")
    expect(key).to_be_visible()
    for size in ((280, 500), (320, 568), (640, 340), (705, 360), (736, 500), *SIZES):
        player.sized(*size)
        assert key.evaluate("(key) => key.scrollWidth <= key.closest('.small-print').clientWidth"), size
