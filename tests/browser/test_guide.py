"""The help pages."""

import re

import pytest
from playwright.sync_api import expect

from pasyans import Fate, Harp, Record
from pasyans.texts import LANGUAGES, catalogue
from tests.browser.audit import expect_accessible, expect_roomy
from tests.support.games import WINS, opening_of, table

PHONE = {"viewport": {"width": 360, "height": 640}}

_READ_PILES = """(figures) => figures.map((figure) => ({
  verdict: figure.dataset.verdict,
  size: figure.querySelectorAll(".guide-marked > *").length,
  piles: [...figure.querySelectorAll("[data-place]")].map((pile) => [
    pile.dataset.place,
    [...pile.querySelectorAll("[data-face]")].map((card) => card.dataset.face),
  ]),
}))"""


def open_guide(player, language="en"):
    player.menu(catalogue(language)["action.guide"])
    expect(player.page.locator("#guide article")).to_be_visible()
    return player.page.locator("#guide")


def turn_to(guide, game):
    guide.locator(f"input[value={game}]").check()
    expect(guide.locator("article")).to_have_attribute("data-kind", game)


def pictures(guide, name):
    return guide.locator(f".guide-{name}").evaluate_all(_READ_PILES)


def is_legal(rules, picture):
    """Sets out the pictured piles as a position, and asks the rules."""
    (source, taken), (target, onto) = picture["piles"]
    first, second = (" ".join(card for card in cards if card != "-") for cards in (taken, onto))
    if (source, target) == ("waste", "stock"):
        return "r" in table(rules, waste=first, stock=second or "2C " * len(onto), redeals=1).legal()
    if target == "column":
        size = picture["size"]
        return f"1-2{f'x{size}' if size > 1 else ''}" in table(rules, first, second).legal()
    homes = [second if suit == second[1] else None for suit in "CDHS" for _ in "12"] if target == "foundation" else None
    return "1-f" in table(rules, first, foundations=homes).legal()


@pytest.mark.parametrize(("language", "settings"), [("en", {}), ("ru", PHONE | {"color_scheme": "dark"})])
def test_both_pages_show_every_text_and_suit_everyone(new_player, language, settings):
    player = new_player(**settings).visit(f"/harp/1?lang={language}")
    guide = open_guide(player, language)
    shown = ""
    for game in ("harp", "fate"):
        turn_to(guide, game)
        shown += guide.evaluate("(dialog) => dialog.outerHTML").replace("&nbsp;", " ")
        expect_accessible(player.page)
        expect_roomy(player.page)

    assert re.findall(r"\b(?:guide|action|option|pile|game)\.\w+|undefined|\{\w+\}", shown) == []
    texts = [text for key, text in catalogue(language).items() if key.startswith("guide.")]
    assert [part for text in texts for part in re.split(r"\n|\{\w+\}", text) if part not in shown] == []


def test_the_languages_have_the_same_paragraphs_and_steps():
    english, russian = (
        {key: text.count("\n") for key, text in catalogue(language).items() if key.startswith("guide.")}
        for language in LANGUAGES
    )
    assert english == russian


def test_the_pictures_are_true_to_the_rules(player):
    guide = open_guide(player.visit("/fate/1"))
    expect(guide.locator("article")).to_have_attribute("data-kind", "fate")
    # Collecting by hand makes a suit's leaving a move that the rules can be asked about.
    for rules in (Fate(collect="manual"), Harp()):
        turn_to(guide, rules.game)
        opening = Record.deal(rules, 1).opening
        [layout] = pictures(guide, "layout")
        columns = [[card != "-" for card in cards] for place, cards in layout["piles"] if place == "column"]
        assert columns == [[False] * len(down) + [True] * len(up) for down, up in opening.columns]
        assert [place for place, _ in layout["piles"]].count("foundation") == len(opening.foundations)
        expect(guide.locator(".guide-count")).to_have_text(str(len(opening.stock)))

        moves = pictures(guide, "move")
        assert len(moves) >= 8
        assert [move for move in moves if is_legal(rules, move) != (move["verdict"] == "yes")] == []
        expect(guide.locator("[data-card], [data-pile]")).to_have_count(0)


def test_reading_it_leaves_the_game_as_it_was(new_player, server):
    player = new_player(**PHONE).open(opening_of(WINS[Harp()], 12))
    page = player.page

    def everything():
        return page.url, player.piles(), server.documents(), server.settings()

    before = everything()
    guide = open_guide(player)
    entries = page.evaluate("history.length")
    for key in ("Space", "Control+z"):
        page.keyboard.press(key)
    turn_to(guide, "fate")
    for name in ("Playing here", "Rules"):
        player.press(name)
        heading = guide.get_by_role("heading", name=name, exact=True)
        expect(heading).to_be_focused()
        expect(guide.locator("[aria-current]")).to_have_text(name)
        contents = guide.get_by_role("navigation").bounding_box()
        assert 0 <= heading.bounding_box()["y"] - contents["y"] - contents["height"] < 40
    assert page.evaluate("history.length") == entries

    page.keyboard.press("Escape")
    expect(guide).to_have_count(0)
    assert everything() == before


def test_a_press_in_the_contents_counts_while_the_text_still_scrolls(new_player):
    player = new_player(**PHONE).visit("/fate/1")
    guide = open_guide(player)
    current = guide.locator("[aria-current]")

    def scroll_to(name):
        guide.get_by_role("heading", name=name, exact=True).evaluate("(heading) => heading.scrollIntoView()")
        expect(current).to_have_text(name)

    scroll_to("Rules")
    current.hover()
    player.page.mouse.down()
    scroll_to("Questions")
    player.page.mouse.up()
    expect(guide.get_by_role("heading", name="Rules", exact=True)).to_be_focused()

    scroll_to("Questions")
    expect(current).to_be_in_viewport(ratio=0.9)


def test_the_lesson_is_for_the_page_being_read(player):
    player.visit("/harp/617").menu("How to play")
    player.dialog.get_by_role("radio", name="Finger of Fate").press("Space")
    player.dialog.get_by_role("button", name="Try the one-minute lesson").press("Enter")
    expect(player.page).to_have_title("Finger of Fate · Lesson")
