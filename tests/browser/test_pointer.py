"""Drags, clicks and taps. Harp 617 shows TD AC 7C QD 2H AD 6H QC 9C."""

import pytest
from playwright.sync_api import expect

from pasyans import Fate, Harp, deal
from pasyans.core.notation import parse_move
from tests.browser.player import PHONE, eventually
from tests.support.games import WINS, opening_of, positions_of, tall_fate_column


def corner(box, across=0.0):
    return box["x"] + 3 + across * box["width"], box["y"] + 3


def test_a_card_keeps_its_grip_point_and_lands_a_third_over_a_column(player):
    player.visit("/harp/617")
    end = corner(player.top_box(3), across=2 / 3)
    player.drag(corner(player.top_box(7)), end, release=False)
    assert corner(player.top_box(7)) == pytest.approx(end, abs=1)
    assert player.marked("target") == ["3"]
    player.page.mouse.up()
    assert player.marked("target") == []
    player.expect_stored(["7-3"])


@pytest.mark.parametrize(("across", "move"), [(0.5, "6-4"), (0.65, "6-5")])
def test_between_two_legal_columns_the_larger_overlap_wins(player, across, move):
    number = next(n for n in range(1, 10**4) if {"6-4", "6-5"} <= set(deal(Fate(), n).legal()))
    player.visit(f"/fate/{number}")
    player.drag(corner(player.top_box(6)), corner(player.top_box(4), across))
    player.expect_stored([move])


def test_a_drop_anywhere_on_the_foundations_finds_the_right_one(player):
    player.visit("/harp/617")
    player.drag(player.grip(2), corner(player.top_box("f8"), 0.5), release=False)
    assert player.marked("target") == ["5", "f1"]
    player.page.mouse.up()
    assert player.piles()["f1"] == ["AC"]


def test_a_refused_group_glides_back_and_says_why(player):
    player.with_motion().open({"game": "harp", "number": "617", "moves": ["7-3"]})
    home = player.card(3, 2).bounding_box()
    player.drag(player.grip(3, 2), player.grip(8), release=False)
    player.page.evaluate(
        "addEventListener('pointerup', () => { window.gliding = document.querySelectorAll('.flying').length })"
    )
    player.page.mouse.up()
    assert player.page.evaluate("gliding") == 2
    expect(player.note).to_have_text("In Harp a group can move only if it starts with a king.")
    assert player.wait().card(3, 2).bounding_box() == home
    assert player.stored_moves() == ["7-3"]


def test_other_refusals_speak_in_the_game_s_terms(player):
    player.open({"game": "harp", "number": "617", "moves": ["2-f"]})
    for source, target, words in ((9, 8, "alternating colours"), (9, "f3", "starts with an ace"), ("f1", 5, "never")):
        player.drag(player.grip(source), corner(player.top_box(target), 0.5))
        expect(player.note).to_contain_text(words)
    player.click(5)
    expect(player.note).to_contain_text("nowhere to go")
    player.click(4, 2)
    expect(player.note).to_contain_text("face-down")
    player.play("d", "d")
    older = player.pile("waste").locator(".card").first.bounding_box()
    for gesture, words in (
        (lambda: player.page.mouse.click(*corner(older)), "Only the top card of the waste"),
        (lambda: player.drag(player.grip(4, 2), player.grip(8)), "face-down"),
        (lambda: player.drag(corner(older), player.grip(8)), "Only the top card of the waste"),
        (lambda: player.drag(player.grip(9), player.grip("waste")), "to the waste only from the stock"),
        (lambda: player.drag(player.grip(9), player.grip("stock")), "cannot be put back in the stock"),
    ):
        gesture()
        expect(player.note).to_contain_text(words)
    assert player.moves_made() == 3


def test_a_card_dropped_mostly_on_a_column_that_refuses_it_does_not_go_to_the_next(player):
    player.visit("/harp/617").drag(corner(player.top_box(7)), corner(player.top_box(3), across=0.94), release=False)
    assert player.marked("aimed") == []
    player.page.mouse.up()
    expect(player.note).to_contain_text("alternating colours")
    assert player.moves_made() == 0


def test_a_card_can_be_put_back(player):
    start = player.visit("/harp/617").grip(7)
    player.drag(start, player.grip(3), release=False)
    player.page.mouse.move(*start)
    player.page.mouse.up()
    player.drag(start, player.grip(3), release=False)
    player.page.keyboard.press("Escape")
    player.page.mouse.up()
    player.expect_table(deal(Harp(), 617))
    assert (player.grip(7), player.note.inner_text()) == (start, "")


def test_an_undo_in_mid_drag_lets_go_of_the_card(player):
    player.open({"game": "harp", "number": "617", "moves": ["d"]})
    player.drag(player.grip("waste"), player.grip(1), release=False)
    player.page.keyboard.press("Control+z")
    player.page.mouse.up()
    player.expect_table(deal(Harp(), 617))
    expect(player.page.locator(".held")).to_have_count(0)


def test_a_shaky_press_is_a_click(player):
    x, y = player.visit("/harp/617").grip(2)
    player.drag((x, y), (x + 9, y + 11))
    player.expect_stored(["2-f"])


def test_a_sliver_over_the_next_column_does_not_claim_a_card_that_is_put_back(player):
    x, y = player.visit("/harp/11").grip(2)
    assert "2-3" in deal(Harp(), 11).legal()
    player.drag((x, y), (x, y + 200), release=False)
    player.page.mouse.move(x + 19, y + 20)
    player.page.mouse.up()
    player.expect_table(deal(Harp(), 11))


def test_only_a_tap_or_a_drag_of_a_finger_makes_a_move(new_player):
    player = new_player(**PHONE).visit("/harp/617")
    (x, y), ace = player.middle("stock"), player.middle(2)
    player.swipe((x, y), (x, y - 200))
    with player.holding(ace, 2, finger=True):
        player.card(2).dispatch_event("contextmenu")
    expect(player.note).to_contain_text("tap briefly")
    for first, second in (((x, y), (20, 300)), ((20, 300), (x, y))):
        player.touch("Start", first)
        player.touch("Start", first, second)
        player.touch("End")
    assert player.moves_made() == 0, "a swipe, a long press, and two fingers apart"

    player.page.touchscreen.tap(*ace)
    player.pile("stock").tap()
    player.swipe(*player.path_of("9-1"))
    for _ in range(2):  # Quick taps of two fingers overlap.
        player.touch("Start", (x - 10, y))
        player.touch("Start", (x - 10, y), (x + 10, y))
        player.touch("End")
    made = ["2-f", "d", "9-1", "d", "d", "d", "d"]
    player.expect_stored(made)

    # Closing fingers, which cannot zoom out any further and so stay the page's to read.
    for start, end in ((player.middle("stock"), (x - 60, y - 60)), player.path_of("7-3")):
        player.touch("Start", start)
        player.touch("Start", start, (20, 300))
        player.touch("Move", end, (40, 300))
        player.touch("End")
    player.touch("Start", player.middle("stock"))
    player.touch("Cancel")
    assert player.moves_made() == len(made), "pinches, and a touch that the system took"
    x, y = player.visit("/fate/1").middle("stock")
    player.touch("Start", (x, y))
    player.touch("Start", (x, y), (x + 10, y))
    player.touch("End")
    assert player.moves_made() == 0, "two fingers on a stock that deals"


def test_a_right_click_sends_a_card_or_the_safe_cards_home_and_opens_no_menu(player):
    page = player.visit("/harp/617").page
    page.evaluate("window.menus = []; addEventListener('contextmenu', (event) => menus.push(event.defaultPrevented))")
    page.mouse.click(*player.grip(7), button="right")
    expect(player.note).to_contain_text("starts with an ace")
    page.mouse.click(*player.grip(6), button="right")
    player.expect_stored(["6-f"])
    page.mouse.click(500, 650, button="right")
    assert player.piles()["f1"] != []
    assert page.evaluate("menus") == [True] * 3


def test_a_mixed_sequence_moves_by_a_tap_or_a_drag_and_is_undone_as_one(player):
    record = tall_fate_column()
    player.open(record).click(1, 3)
    assert player.moves_made() == len(record["moves"]) + 5
    assert player.page.locator("#spoken").text_content().count(" to column ") == 1
    assert [len(player.piles()[column]) for column in "123456"] == [22, 3, 0, 0, 0, 0]
    player.keys("z")
    player.expect_stored(record["moves"])
    player.with_motion().fast_forward().drag(player.grip(1, 4), player.middle(5))
    eventually(lambda: [len(player.piles()[column]) for column in "123456"], [21, 0, 0, 0, 4, 0])
    player.keys("z")
    player.expect_stored(record["moves"])


def test_a_card_that_has_turned_down_leaves_no_face_behind(player):
    player.with_motion().open({"game": "harp", "number": "617", "moves": ["d"] * 59})
    player.click_stock()
    expect(player.page.locator("#table .face > svg")).to_have_count(9)


def test_a_double_click_moves_one_card(player):
    def both_can_move(number):
        position = deal(Fate(), number)
        onward = [move for move in position.legal() if move.startswith("1-")]
        return len(onward) == 1 and any(move.startswith("1-") for move in position.play(onward[0]).legal())

    player.visit(f"/fate/{next(filter(both_can_move, range(1, 10**4)))}")
    x, y = player.grip(1)
    player.page.mouse.click(x, y + 20, click_count=3)
    assert len(player.piles()["1"]) == 2
    player.click_later(x, y + 20)
    assert len(player.piles()["1"]) == 1


def test_fast_clicks_on_the_stock_are_all_taken_and_spend_no_redeal(player):
    player.with_motion().visit("/harp/617")
    # The page's clock is held still, so that a slow machine cannot make these clicks slow.
    player.page.evaluate("window.now = 0; performance.now = () => now")
    box = player.pile("stock").bounding_box()
    player.page.mouse.click(*corner(box, 0.5), click_count=59)
    for wait in (499, 200, 200):
        player.page.evaluate(f"now += {wait}")
        player.click_stock()
    player.expect_stored(["d"] * 59)
    expect(player.caption).to_contain_text("3 redeals left")
    player.page.evaluate("now += 301")
    player.click_stock()
    player.expect_stored(["d"] * 59 + ["r"])


def test_the_last_three_waste_cards_are_fanned(player):
    player.open({"game": "harp", "number": "617", "moves": ["d"] * 5})
    cards = player.pile("waste").locator(".card")
    first, second, third, fourth, top = cards.evaluate_all(
        "cards => cards.map((card) => card.getBoundingClientRect().x)"
    )
    assert first == second == third < fourth - 20 < top - 40


def test_the_redeals_count_down_and_a_spent_stock_says_why(player):
    moves = ["d"] * 59
    for left in ("3 redeals", "2 redeals", "1 redeal"):
        player.open({"game": "harp", "number": "617", "moves": moves})
        expect(player.caption).to_contain_text(f"{left} left")
        expect(player.pile("stock").locator(".redeal")).to_be_visible()
        player.click_stock()
        expect(player.caption).to_contain_text("59 cards")
        player.expect_stored([*moves, "r"])
        moves += ["r"] + ["d"] * 59
    player.open({"game": "harp", "number": "617", "moves": moves})
    expect(player.caption).to_contain_text("0 redeals left")
    expect(player.pile("stock").locator(".redeal")).to_be_hidden()
    expect(player.pile("stock").locator(".spent")).to_be_visible()
    player.click_stock()
    expect(player.note).to_contain_text("No redeals are left")


def test_the_deals_left_are_shown_with_the_short_last_one(player):
    player.visit("/fate/1")
    expect(player.caption.locator("span")).to_have_text(["31 cards", "5 deals left", "the last has 3 cards"])
    player.play("d", "d", "d", "d")
    expect(player.caption.locator("span")).to_have_text(["3 cards", "1 deal left", "to columns 1–3"])


def test_a_deal_onto_a_gap_is_explained_or_made_as_the_rules_say(player):
    win = WINS[Fate(empty_deal=False)]
    ply, position = next((n, at) for n, at in enumerate(positions_of(win)) if at.stock and "d" not in at.legal())
    gaps = [str(number) for number, column in enumerate(position.columns, 1) if not column.up]
    player.open(opening_of(win, ply)).click_stock()
    expect(player.note).to_contain_text("cannot deal while a column is empty")
    assert player.marked("blamed") == gaps
    player.expect_table(position)

    player.open(opening_of(win, ply) | {"rules": {"empty_deal": True}}).click_stock()
    player.expect_stored([*win.moves[:ply], "d"])


@pytest.mark.parametrize(("before", "move"), [([], "d"), ([], "2-f"), (["d"] * 59, "r")])
def test_an_undo_hides_what_the_move_showed(player, before, move):
    player.open({"game": "harp", "number": "617", "moves": before})
    faces = player.page.locator("#table .face > svg")
    shown, caption, stored = faces.count(), player.caption.inner_text(), player.stored()
    assert shown == 9 + len(before)
    player.play(move)
    player.page.keyboard.press("Control+z")
    position = deal(Harp(), 617)
    for earlier in before:
        position = position.play(earlier)
    player.expect_table(position)
    assert (faces.count(), player.caption.inner_text()) == (shown, caption)
    player.play("9-1")
    player.expect_stored([*before, "9-1"])
    assert [player.stored()[key] for key in ("stock", "redeals_left")] == [stored["stock"], stored["redeals_left"]]
    player.play(move)
    player.expect_table(position.play("9-1").play(move))


def test_undo_and_redo_keys_work_in_a_russian_layout(player):
    player.visit("/harp/617").play("d", "d")
    player.page.evaluate(
        "document.dispatchEvent(new KeyboardEvent('keydown', {key: 'я', code: 'KeyZ', ctrlKey: true}))"
    )
    player.expect_stored(["d"])
    player.page.keyboard.press("Control+y")
    player.expect_stored(["d", "d"])


_WATCH_THE_INPUT = """addEventListener("pointerup", () => {
  const moving = [...new Set(document.getAnimations().map((animation) => animation.effect.target))];
  window.started = { flights: moving.filter((node) => node.matches(".card.flying")).length,
                     flips: moving.filter((node) => node.matches(".face")).length };
})"""


def test_a_move_starts_within_its_input_event_while_the_server_hangs(new_player):
    win = WINS[Fate()]
    player = new_player(reduced_motion="no-preference").visit("/harp/617")
    player.page.route("**/sync", lambda route: None)
    player.page.evaluate(_WATCH_THE_INPUT)
    for move in ("d", "2-f"):
        player.play(move)
        assert player.page.evaluate("started") == {"flights": 1, "flips": 1}
    expect(player.unsaved).to_be_visible()

    player = new_player(reduced_motion="no-preference").open(opening_of(win, -1)).fast_forward()
    player.page.route("**/sync", lambda route: None)
    player.page.evaluate(_WATCH_THE_INPUT)
    assert parse_move(win.moves[-1]).size < 13
    player.play(win.moves[-1])
    assert player.page.evaluate("started.flights") == 13
