"""Hints, watching the coach, and "Can I still win?", in the player's own game."""

import re

import pytest
from playwright.sync_api import expect

from pasyans import Fate, Harp, Record, assess, deal
from tests.browser.audit import boxes, expect_accessible, expect_in_window_and_uncovered, expect_roomy, overlap
from tests.browser.coach import SMALL, Coach, StandIn, hint_answer, in_any_language
from tests.browser.player import eventually
from tests.support.games import (
    ACES,
    KINGS,
    WHOLE_STOCK,
    WINS,
    harp_with,
    opening_of,
    positions_of,
    tallest_harp_column,
    won_by_the_last_deal,
)
from tests.support.spoilt import spoilt

_ARROW_ENDS = """(drawing) => {
  const [x, y, , , toX, toY] = drawing.querySelector(".first path").getAttribute("d").match(/-?[\\d.]+/g).map(Number);
  const { left, top } = drawing.getBoundingClientRect();
  return [[left + x, top + y], [left + toX, top + toY]];
}"""
_NUMBER_SPAN = """(pile) => {
  const { top, height } = getComputedStyle(pile, "::after");
  const from = pile.getBoundingClientRect().top + Number.parseFloat(top);
  return [from, from + Number.parseFloat(height)];
}"""
_IS_ON_TOP_AT = """(drawing, y) => {
  drawing.style.pointerEvents = "all";
  return drawing.contains(document.elementFromPoint(innerWidth / 2, y));
}"""
_RANKS = """cards => cards.map((card) => {
  const { left, top, width } = card.getBoundingClientRect();
  return { left, top: top + 2, right: left + 0.4 * width, bottom: top + 0.42 * width };
})"""
_LABELS = """labels => labels.map((label) => {
  const range = new Range();
  range.selectNodeContents(label);
  return range.getBoundingClientRect().toJSON();
})"""


def holds(box, point):
    return box["left"] <= point[0] <= box["right"] and box["top"] - 1 <= point[1] <= box["bottom"]


def percent(odds):
    return min(max(1, int(100 * odds + 0.5)), 99)


def only_a_deal():
    number = next(number for number in range(1, 9999) if list(deal(Fate(), number).legal()) == ["d"])
    return Record.deal(Fate(), number).to_json()


@pytest.mark.parametrize(
    ("record", "move"),
    [
        (harp_with([*KINGS, "KS", "9C"], ACES), "d"),
        (harp_with([*KINGS, "KS", "9C"], ACES, WHOLE_STOCK), "r"),
        (only_a_deal(), "d"),
    ],
    ids=["draw", "redeal", "deal"],
)
def test_with_no_card_to_play_the_hint_marks_the_stock(player, server, record, move):
    coach = Coach(player.open(record))
    player.press("Hint")
    assert (coach.shown_move(), player.marked("goal")) == (move, ["stock"])
    assert overlap(*boxes(player, "#pointer .first .rim, [data-pile=stock]"))
    expect(player.page.locator("#spoken")).to_contain_text("Keys: Space")
    eventually(lambda: list(player.stored_document()["help"]), ["hint"])


def test_where_a_gap_forbids_the_deal_hints_fill_it_and_then_deal(player):
    tidy = won_by_the_last_deal().to_json()
    coach = Coach(player.open(tidy | {"rules": {"empty_deal": False}, "moves": tidy["moves"][:20]}))
    for gaps in (4, 3, 2, 1):
        assert sum(not player.piles()[column] for column in "1234567") == gaps
        expect(player.ending).to_be_hidden()
        player.keys("h")
        player.play(coach.shown_move())
    player.keys("h")
    assert coach.shown_move() == "d"


def test_a_hint_follows_its_cards_left_handed_and_at_any_size_until_the_player_moves(player, server):
    server.set(left_handed=True, language="ru")
    coach = StandIn(player.open(harp_with([*KINGS, "KS", "9C"], "QH", ["d"])))
    player.keys("h")
    coach.hint("w-1", "Положите [QH] на [KC], чтобы дойти до [TD] и открыть карту в столбце 6.")
    expect(coach.bar.get_by_role("img")).to_have_text(["Д", "К", "10"])
    expect(player.page.locator("#spoken")).to_contain_text(
        "Положите даму червей на короля треф, чтобы дойти до десятки бубен"
    )
    expect(player.page.locator("#spoken")).to_contain_text("Откуда: сброс. Куда: столбец 1.")

    def joins_its_cards():
        ends = coach.arrow.evaluate(_ARROW_ENDS)
        return [holds(player.top_box(pile), end) for pile, end in zip(("waste", 1), ends, strict=True)]

    for size in ((1088, 700), (844, 390), (360, 740)):
        player.sized(*size)
        expect_in_window_and_uncovered(player)
        eventually(joins_its_cards, [True, True])
        assert (player.marked("shown"), player.marked("goal")) == (["QH"], ["1"])
        labels = player.page.locator(".tools span:visible, .progress").evaluate_all(_LABELS)
        assert [(a, b) for a in labels for b in labels if a is not b and overlap(a, b)] == []
        expect_roomy(player.page)
    expect_accessible(player.page)
    player.play("w-1")
    expect(coach.bar).to_be_hidden()
    assert (coach.arrow.count(), player.marked("shown"), player.marked("goal")) == (0, [], [])


def test_a_tap_or_a_key_follows_the_arrow_and_hint_pressed_again_plays_it(player):
    number = next(n for n in range(1, 10**4) if {"6-4", "6-5"} <= set(deal(Fate(), n).legal()))
    coach = StandIn(player.visit(f"/fate/{number}"))
    hint = player.page.locator(".tools [data-action=hint]")
    for way in (lambda: player.click(6), lambda: player.keys("6", "6"), lambda: player.keys("h")):
        for move in ("6-4", "6-5"):
            expect(hint).to_have_text("Hint")
            player.keys("h")
            coach.hint(move)
            expect(hint).to_have_text("Play it")
            way()
            player.expect_table(deal(Fate(), number).play(move))
            player.keys("z")


def test_a_hint_to_draw_rings_the_seen_card_that_it_is_after(player):
    coach = StandIn(player.open(harp_with([*KINGS, "KS", "9C"], "QH 2C QD QH", [*WHOLE_STOCK, "r", "d"])))
    player.keys("h")
    coach.hint("d", plan=["d", "d", "d", "w-1"])
    expect(coach.arrow.locator("text")).to_have_text(["2", "1"])
    expect(player.page.locator("#spoken")).to_contain_text(
        "The plan has 2 steps. Step 1: drawing to queen of hearts. Step 2: queen of hearts onto king of clubs."
    )
    player.page.locator("#seen .wanted").click()
    expect(player.caption).to_contain_text("55 cards")
    assert player.page.locator(".wanted").count() == 0


def test_on_a_phone_a_long_plan_is_numbered_and_its_rest_shows_until_the_player_leaves_it(player):
    win = WINS[Fate()]
    plan = list(win.moves[37:45])
    coach = StandIn(player.sized(390, 844).open(opening_of(win, 37)))
    player.keys("h")
    coach.hint(plan[0], plan=plan)
    numbers, hint = coach.arrow.locator("text"), player.page.locator(".tools [data-action=hint]")
    expect(numbers).to_have_text(list("87654321"))
    expect(player.page.locator("[data-move]")).to_have_attribute("data-move", plan[0])
    expect_in_window_and_uncovered(player)
    badges, ranks = boxes(player, "#pointer .step-badge circle"), player.page.locator(".card.up").evaluate_all(_RANKS)
    assert min(badge["width"] for badge in badges) >= 20
    assert [(a, b) for a in badges for b in badges + ranks if a is not b and overlap(a, b)] == []

    player.keys("h")
    expect(numbers).to_have_text(list("7654321"))
    player.click(int(plan[1][0]))  # Along its arrow.
    player.expect_table(positions_of(win)[39])
    coach.expect_words("6 steps of the plan are left")
    # Hint never plays a move that it has not explained.
    expect(hint).to_have_text("Hint")
    assert (coach.open_questions(), coach.arrow.get_attribute("data-move")) == ([], None)
    player.play("d")
    expect(player.page.locator(".bar.advice, #pointer")).to_have_count(0)


def test_a_hint_names_the_tempting_move_and_gives_odds_only_where_they_are_reliable(player):
    coach = StandIn(player.sized(320, 568).open(opening_of(WINS[Harp()], 151)))
    warning = "Putting the [3S] on the [4H] would turn up a card, but it buries the [5C], which is needed sooner."
    tempting = {"move": "2-3", "reason": "any", "texts": in_any_language(warning)}
    player.keys("h")
    coach.hint("w-8", odds=0.996, tempting=tempting)
    coach.expect_words("which is needed sooner. Chance to win: 99%")
    expect(player.page.locator("#spoken")).to_contain_text("Putting the 3 of spades on the 4 of hearts would")
    expect(player.page.locator("#seen")).to_be_hidden()  # So small a phone has no room for both.
    expect_in_window_and_uncovered(player)
    player.keys("Escape")
    expect(player.page.locator("#seen")).to_be_visible()
    player.keys("h")
    coach.hint("w-8", is_reliable=False)
    expect(coach.bar).not_to_contain_text("%")


def test_the_player_s_own_move_is_judged_beside_the_coach_s_and_not_made(player):
    coach = StandIn(player.sized(390, 844).visit("/harp/617"))
    start, advised = deal(Harp(), 617), hint_answer("2-f", odds=0.6)
    choices = coach.bar.locator(".buttons > *")
    player.keys("h")
    coach.hint("2-f")
    coach.press("What about my move?")
    for move, way in (
        ("9-1", lambda: player.play("9-1")),
        ("7-3", lambda: player.keys("7", "3")),
        ("d", lambda: player.page.mouse.dblclick(*player.middle("stock"))),
    ):
        way()
        coach.expect_question("assessment", [move])
        coach.assess(advised, "worse", 0.4, "It buries the [TD].")
        coach.expect_words("There is a better move. It buries the")
        expect(choices).to_have_text(["Play mine 40% to win", "Play the coach’s 60% to win", "Another move"])
        assert (coach.shown_move(), coach.arrow.locator(".bad path").count() > 0) == ("2-f", True)
        player.expect_table(start)
        coach.press("Another move")
    expect(player.page.locator("#spoken")).to_contain_text("Yours: a draw from the stock — 40% to win. Coach: ace of")
    for choice, made in ((0, "d"), (1, "2-f")):
        player.keys("Space")
        coach.assess(advised | {"is_reliable": False}, "good", 0.59)
        expect(coach.bar).not_to_contain_text("%")
        expect_roomy(player.page)
        choices.nth(choice).press("Enter")
        player.expect_table(start.play(made))
        player.keys("z", "h")
        coach.hint("2-f")
        coach.press("What about my move?")
    player.keys("Escape", "Space")
    player.expect_table(start.play("d"))

    player.keys("h")
    coach.hint("2-f")
    coach.press("What about my move?")
    coach.press("My last move")
    coach.expect_question("assessment", ["d"])
    coach.assess(advised, "worse", 0.4, "It passes a card by.")
    coach.expect_words("Yours: a draw from the stock")
    coach.press("Take it back")
    player.expect_table(start)
    expect(choices).to_have_count(3)
    expect_accessible(player.page)


def test_the_real_engine_judges_a_move_as_the_library_does_and_that_counts_as_a_hint(player):
    start = deal(Harp(), 617)
    judged = next(found for move in start.legal() if (found := assess(start, move)).grade != "best")
    coach = Coach(player.sized(*SMALL).visit("/harp/617"))
    player.keys("h")
    coach.expect_words(f"Chance to win: {percent(judged.hint.odds)}%")
    coach.press("What about my move?")
    player.play(judged.move)
    coach.expect_words(f"Play mine {percent(judged.hint.odds - judged.cost)}% to win")
    assert coach.shown_move() == judged.hint.move
    assert list(player.saved().stored_document()["help"]) == ["hint"]


def test_of_several_moves_made_at_once_none_is_judged_that_needs_a_hidden_card(player):
    coach = StandIn(player.open(harp_with(["AC", "AH AD", "AS"])))
    player.keys("h")
    coach.hint("1-f")
    coach.press("What about my move?")
    player.keys("a")
    for moves, grade in ((["1-f"], "best"), (["1-f", "2-f"], "good")):
        coach.expect_question("assessment", moves)
        coach.assess(hint_answer("1-f"), grade, 0.5)
    coach.expect_words("About as good")
    expect(player.page.locator("#spoken")).to_contain_text("then ace of diamonds to a foundation — 50%")
    assert coach.open_questions() == []


def test_on_a_phone_the_panel_hides_neither_a_tall_column_s_number_nor_an_arrow_from_the_waste(player):
    record = tallest_harp_column()
    coach = StandIn(player.sized(320, 568).open(record | {"moves": record["moves"][:-1]}))
    player.keys("h")
    coach.hint("w-9", "Puts [AS] on [2H], so that a card can be turned up in column 9 later on.")
    expect_in_window_and_uncovered(player)
    [panel] = boxes(player, ".bar.advice")
    top, bottom = player.pile(9).evaluate(_NUMBER_SPAN)
    assert player.top_box(9)["bottom"] - 1 < top < bottom <= panel["top"]
    start, end = coach.arrow.evaluate(_ARROW_ENDS)
    assert end[1] < top < panel["top"] < panel["bottom"] < start[1]
    assert coach.arrow.evaluate(_IS_ON_TOP_AT, panel["top"] + 9)


def test_once_the_stock_is_seen_the_page_says_unasked_that_no_pass_can_help(player):
    record = harp_with([*KINGS, "8D 8D 8H 8H KS", f"{ACES} 9C"], moves=WHOLE_STOCK[1:])
    coach = Coach(player.open(record))
    expect(player.ending).to_be_hidden()
    player.play("d")
    expect(player.ending).to_contain_text("No further pass can help")
    expect(player.reload().ending).to_contain_text("No further pass can help")
    player.keys("h")
    expect(coach.bar.locator(".buttons > *")).to_have_text(["Undo", "Review", "New deal"])
    coach.press("Undo")
    expect(player.page.locator(".bar:visible")).to_have_count(0)


def test_the_coach_plays_a_game_out(player, server):
    server.set(speed="fast")
    Coach(player.open(opening_of(WINS[Harp()], -2))).ask("watch")
    expect(player.victory).to_be_visible()
    expect(player.page.locator(".bar:visible, #pointer")).to_have_count(0)


def test_any_input_stops_the_coach_and_its_moves_can_be_undone(player, server):
    server.set(speed="fast", auto_home=True)  # No ace may follow the coach's move home.
    coach = StandIn(player.visit("/harp/617"))
    coach.ask("watch")
    coach.expect_question("hint", [])
    coach.say({"failure": "stopped"})
    coach.expect_words("The coach stopped")
    coach.press("Ask again")
    coach.expect_question("hint", [])
    coach.press("Stop")
    stops = (lambda: coach.press("Stop"), lambda: player.keys("Space"), player.click_stock)
    for made, stop in enumerate(stops):
        coach.ask("watch")
        coach.hint("d", "Draw.")
        coach.expect_question("hint", ["d"] * (made + 1))
        if stop is stops[-1]:
            coach.hint("d", "Draw.")
            coach.expect_question("hint", ["d"] * 4)
        stop()
        assert coach.open_questions() == []
    expect(player.note).to_contain_text("Stopped after 2 moves")
    player.expect_stored(["d"] * 4)
    player.note.get_by_role("button", name="Undo all").press("Enter")
    player.expect_stored(["d"] * 2)


def test_after_a_no_one_click_goes_back_and_the_win_is_shown_move_by_move(player):
    record, losing = spoilt(Fate())
    positions = positions_of(record)
    coach = Coach(player.sized(*SMALL).open(record.to_json()))
    coach.ask("verdict")
    coach.expect_words("No, it cannot be won from here. This looks at hidden cards")
    coach.press("Go back to where it could be won")
    coach.expect_words("From here the game can still be won")
    player.expect_table(positions[losing - 1])
    player.keys("y")
    player.expect_table(positions[losing])
    expect(coach.bar).to_be_hidden()

    player.keys("z")
    coach.ask("verdict")
    coach.press("Next move")
    left = int(coach.bar.locator("small").inner_text().split()[0])
    StandIn(player)  # It never answers: the line in hand is kept to.
    for made in (1, 2):
        player.play(coach.shown_move())
        coach.expect_words(f"{left - made}\u00a0moves to the win")
    coach.press("Watch")
    expect(coach.bar).not_to_contain_text(f"{left - 2}\u00a0moves to the win")
    expect(coach.bar.get_by_role("button")).to_have_text(["Stop"])


def test_after_not_known_it_searches_on_and_offers_the_last_position_known_to_be_winnable(player):
    moves = list(WINS[Harp()].moves[:9])
    coach = StandIn(player.sized(*SMALL).open(opening_of(WINS[Harp()], 9)))
    for back, is_cut_short in ((5, True), (2, False)):
        coach.ask("verdict")
        coach.answer(verdict="unknown", moves=[])
        coach.expect_question("long-search", moves)
        coach.expect_words("Not known yet. Searching on")
        bounds = {"winnable_through": 9 - back, "lost_from": None, "line": ["r"]}
        if is_cut_short:
            coach.say({"progress": bounds | {"progress": 0.1}})
        else:
            coach.answer(**bounds)
            coach.expect_words("Not known. ")
        coach.expect_words(f"It could still be won {back}\u00a0moves ago")
        coach.press("Go back to where it could be won")
        player.expect_table(positions_of(WINS[Harp()])[9 - back])
        coach.expect_words("can still be won")
        player.keys(*"y" * back)


def test_a_late_verdict_never_shows_on_another_position(player):
    coach = StandIn(player.sized(*SMALL).visit("/harp/617"))
    lost = {"answer": {"verdict": "unwinnable", "moves": []}}
    for made, move_on in (
        ([], lambda: player.play("d")),
        (["d"], lambda: player.keys("z", "y")),
        (["d"], lambda: coach.ask("lesson")),
        (["d"], lambda: player.press("Finger of Fate")),
    ):
        coach.ask("verdict")
        coach.expect_question("verdict", made)
        move_on()
        eventually(coach.open_questions, [])
        coach.say(lost)
        expect(coach.bar).to_be_hidden()
        player.keys("Escape")


def test_the_live_indicator_is_off_until_asked_for_and_speaks_only_of_the_present_position(player):
    coach = StandIn(player.visit("/harp/617"))
    badge = player.page.locator("#verdict-badge")
    expect(badge).to_be_hidden()
    coach.ask("settings")
    player.dialog.get_by_label("Always show if I can still win").press("Space")
    player.keys("Escape")
    coach.expect_question("verdict", [])
    player.play("d")
    coach.expect_question("verdict", ["d"])
    coach.say({"answer": {"verdict": "winnable", "moves": ["d"]}}, to=0)
    expect(badge).to_have_text("Checking")
    coach.answer(verdict="unwinnable", moves=[])
    expect(badge).to_have_accessible_name("Can I still win? Not winnable")
    player.keys("z")
    expect(badge).to_have_text("Checking")
    coach.expect_question("verdict", [])
    coach.say({"failure": "not_loaded"})
    expect(badge).to_have_text("No answer")
    expect(badge).to_have_attribute("title", re.compile("could not be loaded"))
    assert (coach.open_questions(), coach.bar.count()) == ([], 0)
    expect(player.page.locator("#spoken")).not_to_contain_text("No answer")
    player.keys("y", "z")
    coach.expect_question("verdict", [])
    player.keys("h")
    coach.expect_question("hint", [])
    coach.hint("d")
    coach.expect_question("verdict", [])  # Again, unasked.
    coach.answer(verdict="unknown", moves=[])
    expect(badge).to_have_text("Not known")
    badge.click()
    coach.answer(verdict="winnable", moves=["2-f"])
    expect(badge).to_have_text("Winnable")
    coach.expect_words("Yes, this game can still be won")
    expect_accessible(player.page)
    expect_roomy(player.page)
