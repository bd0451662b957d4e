"""By keyboard and by ear."""

import re

import pytest
from playwright.sync_api import expect

from pasyans import Fate, Harp, deal
from pasyans.core.notation import HOME, WASTE, parse_move
from pasyans.texts import catalogue
from tests.support.games import WHOLE_STOCK, WINS, harp_with, opening_of, positions_of, tallest_harp_column

RUSSIAN_KEYS = {"w": "ц", "f": "а", "z": "я", "a": "ф"}


class Listener:
    """A blind player, who has the keyboard, the accessibility tree and its announcements."""

    def __init__(self, player, language):
        self.player = player
        self.language = language
        self.texts = catalogue(language)
        self.keystrokes = 0
        self.cards = {self.name(rank + suit): rank + suit for rank in "A23456789TJQK" for suit in "CDHS"}

    def name(self, card):
        words = {"rank": self.texts[f"card.rank.{card[0]}"], "suit": self.texts[f"card.suit.{card[1]}"]}
        return self.texts["card.name"].format(**words)

    def named_in(self, text):
        return [self.cards[name] for name in re.findall("|".join(self.cards), text.lower())]

    def press(self, key):
        self.keystrokes += 1
        if self.language == "ru" and key in RUSSIAN_KEYS:
            event = {"key": RUSSIAN_KEYS[key], "code": f"Key{key.upper()}"}
            for kind in ("keyDown", "keyUp"):
                self.player.devices.send("Input.dispatchKeyEvent", event | {"type": kind})
        else:
            self.player.keys(key)

    def heard(self):
        return self.player.page.evaluate("document.querySelector('#spoken[aria-live]').textContent")

    def read_table(self):
        """The piles, and all that is named after them."""
        tree = self.player.page.get_by_role("application").aria_snapshot()
        piles, _, seen = tree.partition("- toolbar")
        return [self.named_in(line) for line in piles.strip().splitlines()[1:]], self.named_in(seen)

    def play(self, move, position):
        if move in "dr":
            if move == "r":
                self.player.pause()
            return self.press("Space")
        source, target, size = parse_move(move)
        self.press(move[0])
        # Only an empty column leaves a choice of how many cards go.
        if target != HOME and source != WASTE and not position.columns[target].up:
            column = position.columns[source].up
            selected = column[::-1].index(self.named_in(self.heard())[0]) + 1
            for _ in range(abs(size - selected)):
                self.press("ArrowUp" if size > selected else "ArrowDown")
        return self.press(move[2])


def visible(position):
    """By pile, in the page's order."""
    columns = [list(column.up) for column in position.columns]
    if position.rules.game == "fate":
        return [[], *columns, list(position.foundations)]
    return [[], list(position.waste[-1:]), *columns, *([top] if top else [] for top in position.foundations)]


@pytest.mark.long
@pytest.mark.parametrize(("rules", "language"), [(Harp(), "ru"), (Fate(), "en")], ids=["harp", "fate"])
def test_a_win_by_keyboard_and_ear_in_which_no_hidden_card_is_named(new_player, rules, language):
    win = WINS[rules]
    listener = Listener(new_player(locale=language).visit(f"/{rules.game}/{win.number}"), language)
    positions = positions_of(win)
    for ply, (move, before, after) in enumerate(zip(win.moves, positions, positions[1:], strict=False)):
        if ply % 10 == 0:
            seen = [*before.waste, *before.stock * ("r" in win.moves[:ply])]
            assert listener.read_table() == (visible(before), seen)
        listener.play(move, before)
        heard = set(listener.named_in(listener.heard()))
        earlier, now = ({card for pile in visible(position) for card in pile} for position in (before, after))
        assert heard <= earlier | now, f"move {ply + 1}"
        assert heard >= now - earlier, f"move {ply + 1}"
        assert heard or move == "r"
    expect(listener.player.page.locator("#verdict[aria-live]")).to_contain_text(listener.texts["ending.won"])
    listener.player.expect_stored(win.moves)
    assert listener.keystrokes < 2.1 * len(win.moves)


def test_moves_turned_cards_refusals_and_undos_are_put_into_words(player):
    spoken = player.visit("/harp/617").page.locator("#spoken")
    turned = Listener(player, "en").name(deal(Harp(), 617).columns[6].down[-1])
    player.keys("w")
    expect(player.note).to_contain_text("The waste is empty.")
    player.keys("7")
    expect(spoken).to_have_text("Selected: 6 of hearts. Can go to: column 3.")
    player.keys("3")
    expect(spoken).to_have_text(f"6 of hearts to column 3. Turned up in column 7: {turned}.")
    expect(player.pile(3)).to_have_accessible_name("Column 3: 2 face down, 7 of clubs, 6 of hearts")
    player.keys("z")
    expect(spoken).to_have_text("Undone. Column 3: 2 face down, 7 of clubs. Column 7: 6 face down, 6 of hearts.")
    player.keys("Space")
    expect(spoken).to_have_text("Waste: 2 of clubs.")
    player.keys("9", "8")
    expect(player.page.get_by_role("status")).to_contain_text("alternating colours")
    player.keys("t")
    expect(spoken).to_contain_text("Column 9: 9 of clubs. Stock: 58 cards, 3 redeals left.")


def test_moves_that_are_redone_together_are_not_taken_for_one_that_went_by_way_of_a_gap(player):
    moves = ["1-f", *WHOLE_STOCK, "r", "2-1", "3-1", "1-4"]
    player.open(harp_with(["AC", "KC", "QH", "KS"], moves=moves)).keys("b")
    player.note.get_by_role("button", name="Redo").press("Enter")
    expect(player.page.locator("#spoken")).to_contain_text(
        re.compile("King of clubs to column 1.*Queen of hearts to column 1.*Queen of hearts to column 4")
    )


def test_arrows_and_enter_move_a_card_and_a_pile_named_twice_finds_its_place(player):
    player.visit("/harp/617").keys("Tab", "Enter", "ArrowRight", "ArrowRight", "ArrowRight", "Enter")
    assert (player.marked("selected"), player.marked("option")) == (["AC"], ["5", "f1"])
    player.keys("ArrowRight", "ArrowRight", "ArrowRight", "Enter", "6", "6", "9", "Escape", "1", "Escape")
    player.expect_stored(["d", "2-5", "6-f"])
    assert player.marked("selected") == []


def test_space_draws_after_a_click_on_the_toolbar_and_presses_a_button_that_was_tabbed_to(player):
    player.visit("/harp/617").keys("Space", "Space")
    player.press("Undo")
    player.keys("Space")
    player.expect_stored(["d", "d"])
    player.keys("Tab", "Tab", "Space")
    player.expect_stored(["d"])


@pytest.mark.parametrize("key", [("?", "Slash"), ("?", "Digit7"), (",", "Slash")], ids=str)
def test_the_question_mark_lists_the_keys_in_either_layout(player, key):
    shifted = {"type": "keyDown", "key": key[0], "code": key[1], "modifiers": 8}
    player.visit("/fate/1").devices.send("Input.dispatchKeyEvent", shifted)
    expect(player.dialog).to_contain_text("Draw, deal or redeal")
    player.keys("Space", "Escape", "Space")
    player.expect_stored(["d"])


def test_a_whole_suit_is_collected_by_key(player):
    win = WINS[Fate(collect="manual")]
    player.open(opening_of(win, -1)).keys(win.moves[-1][0], "f")
    expect(player.page.locator("#spoken")).to_contain_text("is collected")
    player.expect_stored(win.moves)


# What Chromium sends for a screen reader's double tap: a pointer's events and a click, at the element's centre.
_ACTIVATE = """(pile, detail) => {
  const { x, y, width, height } = pile.getBoundingClientRect();
  const centre = { bubbles: true, clientX: x + width / 2, clientY: y + height / 2, detail };
  for (const type of ["pointerdown", "pointerup", "click"]) pile.dispatchEvent(new PointerEvent(type, centre));
}"""


@pytest.mark.parametrize("detail", [0, 1])
def test_a_phone_s_screen_reader_selects_and_places_whole_piles(player, detail):
    record = tallest_harp_column()
    player.open(record)
    for pile in ("9", "f7", "stock"):
        player.pile(pile).evaluate(_ACTIVATE, detail)
    player.page.locator("#seen button").evaluate(_ACTIVATE, detail)
    player.expect_stored([*record["moves"], "9-f", "d", "w-f"])


def test_a_new_game_is_announced_and_the_focus_outlives_the_button_that_had_it(player):
    table = player.page.get_by_role("application")
    player.open(opening_of(WINS[Fate()], -2)).offer.get_by_role("button").press("Enter")
    expect(table).to_be_focused()
    player.victory.get_by_role("button", name="New deal").press("Enter")
    player.keys("Enter")
    expect(player.page.locator("#spoken")).to_contain_text(
        re.compile(r"^Finger of Fate\. Deal \d+\. Column 1.*31 cards")
    )
    expect(table).to_be_focused()
