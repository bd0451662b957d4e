"""The help pages."""

import re

import pytest
from playwright.sync_api import expect

from pasyans import Fate, Harp, Record
from pasyans.texts import LANGUAGES, catalogue
from tests.browser.audit import expect_accessible, expect_roomy
from tests.browser.player import PHONE
from tests.support.games import WINS, opening_of, table

NARROW = (320, 568)

_READ_PILES = """(figures) => figures.map((figure) => ({
  verdict: figure.dataset.verdict,
  size: figure.querySelectorAll(".guide-marked > *").length,
  piles: [...figure.querySelectorAll("[data-place]")].map((pile) => [
    pile.dataset.place,
    [...pile.querySelectorAll("[data-face]")].map((card) => card.dataset.face),
  ]),
}))"""
# Ranks and suits that the next card covers, and names that leave their patch of felt.
_CUT = """(guide) => {
  const box = (node) => node.getBoundingClientRect();
  const covered = [...guide.querySelectorAll(".guide-pile")].flatMap((pile) => {
    const cards = [...pile.querySelectorAll("[data-face]")];
    const isCut = (card, index) =>
      [...card.querySelectorAll(".rank, .suit")].some((sign) => box(sign).bottom > box(cards[index + 1]).top);
    return cards.slice(0, -1).filter(isCut).map((card) => card.dataset.face);
  });
  const outside = [...guide.querySelectorAll(".guide-name:not(:empty)")].filter((name) => {
    const [words, felt] = [new Range(), box(name.closest(".guide-felt"))];
    words.selectNodeContents(name);
    return box(words).left < felt.left || box(words).right > felt.right;
  });
  return [...covered, ...outside.map((name) => name.textContent)];
}"""
# Where the first pile lies from the second, by their top left corners.
_SIDE = """(selectors) => {
  const [pile, column] = selectors.map((selector) => document.querySelector(selector).getBoundingClientRect());
  return [pile.top > column.top + 4 ? "bottom" : "top", pile.left > column.left ? "right" : "left"].join(" ");
}"""


def open_guide(player):
    player.act("guide")
    expect(player.page.locator("#guide article")).to_be_visible()
    return player.page.locator("#guide")


def turn_to(guide, game):
    guide.locator(f"input[value={game}]").check()
    expect(guide.locator("article")).to_have_attribute("data-guide", game)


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


@pytest.mark.parametrize(("language", "theme", "size"), [("en", "light", (1366, 768)), ("ru", "dark", NARROW)])
def test_both_pages_show_every_text_whole_in_large_print_and_suit_everyone(player, server, language, theme, size):
    server.set(large_print=True, theme=theme)
    guide = open_guide(player.sized(*size).visit(f"/harp/1?lang={language}"))
    shown = ""
    for game in ("harp", "fate"):
        turn_to(guide, game)
        shown += guide.evaluate("(dialog) => dialog.outerHTML").replace("&nbsp;", " ")
        assert guide.evaluate(_CUT) == []
        expect_roomy(player.page)
        expect_accessible(player.page)

    assert re.findall(r"\b(?:guide|action|option|pile|game|review)\.\w+|undefined|\{\w+\}", shown) == []
    texts = [text for key, text in catalogue(language).items() if re.match(r"(game\.\w+\.)?guide\.(?!place)", key)]
    assert [part for text in texts for part in re.split(r"\n|\{\w+\}", text) if part not in shown] == []
    assert ("Пустой столбец — место для короля" in shown) == (language == "ru")


@pytest.mark.parametrize(("game", "left_handed"), [("harp", False), ("fate", True)])
def test_the_stock_is_where_the_table_has_it(player, server, game, left_handed):
    server.set(left_handed=left_handed)
    guide = open_guide(player.visit(f"/{game}/1"))
    on_table = ["[data-pile=stock]", "[data-pile='4']"]
    pictured = [".guide-layout [data-place=stock]", ".guide-columns > :nth-child(4)"]
    for shape, size in (("wide", (1366, 768)), ("upright", NARROW), ("low", (568, 320))):
        expect(player.sized(*size).page.locator("#table")).to_have_attribute("data-shape", shape)
        side = player.page.evaluate(_SIDE, on_table)
        expect(guide.locator(".guide-layout")).to_contain_text(f"the stock is at the {side}.")
        assert player.page.evaluate(_SIDE, pictured) == side
        assert guide.evaluate(_CUT) == []


def test_the_languages_have_the_same_paragraphs_and_steps():
    english, russian = (
        {key: text.count("\n") for key, text in catalogue(language).items() if "guide." in key}
        for language in LANGUAGES
    )
    assert english == russian


def test_the_pictures_are_true_to_the_rules(player):
    guide = open_guide(player.visit("/fate/1"))
    expect(guide.locator("article")).to_have_attribute("data-guide", "fate")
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
    expect_accessible(player.page)


def test_reading_it_leaves_the_game_as_it_was(new_player, server):
    player = new_player(**PHONE).open(opening_of(WINS[Harp()], 12))
    page = player.page

    def everything():
        return page.url, player.piles(), server.documents(), server.settings()

    before = everything()
    guide = open_guide(player)
    expect(guide).to_contain_text("Holding the stock")
    expect(guide).not_to_contain_text(re.compile("mouse|Keyboard"))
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


def test_a_press_in_the_contents_counts_while_the_text_still_scrolls_and_the_lesson_is_for_the_page_being_read(player):
    guide = open_guide(player.sized(*NARROW).visit("/harp/1"))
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

    player.dialog.get_by_role("radio", name="Finger of Fate").press("Space")
    player.dialog.get_by_role("button", name="Try the one-minute lesson").press("Enter")
    expect(player.page).to_have_title("Finger of Fate · Lesson")
