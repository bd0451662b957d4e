"""What takes the tedium out of a game, and what saves it from a slip."""

import pytest
from playwright.sync_api import expect

from pasyans import Fate, Harp, History, Record
from tests.browser.navigation import through_menu
from tests.browser.player import PHONE
from tests.support.games import ACES, WINS, harp_with, opening_of, positions_of
from tests.support.past import document, line


def position_of(record, *moves):
    return History.replay(Record.from_json(record | {"moves": [*record["moves"], *moves]})).position


def test_one_button_sends_the_safe_cards_home_and_one_undo_brings_them_back_even_after_a_reload(player):
    record = harp_with(["AC", "2C AD", "AH AS"], stock="AC", moves=["d"])
    safe = ["1-f", "2-f", "3-f", "3-f", "w-f"]
    player.with_motion().open(record)
    player.press("Send home")
    player.expect_table(position_of(record, *safe))
    player.expect_stored(["d", *safe])
    assert player.piles()["2"] == ["2C"], "the second red aces may still need it"
    expect(player.page.get_by_role("button", name="Send home")).to_be_disabled()
    player.keys("a")
    expect(player.note).to_contain_text("No card is safe")

    player.reload().press("Undo")
    player.expect_table(position_of(record))
    player.press("Redo")
    player.expect_stored(["d", *safe])
    player.keys("z", "z", "Space", "Space", "z")
    player.expect_stored(["d"])


def test_safe_cards_go_unasked_only_by_choice_and_with_the_move_that_freed_them(player, server):
    record = harp_with(["KS", "AD QH"], stock="AC")
    player.open(record).play("2-1")
    player.expect_stored(["2-1"])
    server.set(auto_home=True)
    player.open(record).play("2-1", "d")
    player.expect_stored(["2-1", "2-f", "d", "w-f"])
    player.press("Undo")
    player.press("Undo")
    player.expect_stored([])


def test_autoplay_leaves_a_red_five_that_a_black_four_needs(player, server):
    twins = [rank + suit for rank in "A234" for suit in "HHDDCCSS"]
    drawn = " ".join(twins[:-1])
    record = harp_with(["5H", "6S"], stock=drawn, moves=["d", "w-f"] * 31)
    server.set(auto_home=True)
    player.open(record).play("d")
    expect(player.page.get_by_role("button", name="Send home")).to_be_disabled()
    assert player.piles()["1"] == ["5H"]
    for place in ("1-f", "1-2"):
        player.play(place)
        player.expect_stored([*record["moves"], "d", place])
        player.keys("z")

    player.open(harp_with(["5H", "6S"], stock=f"{drawn} 4S", moves=record["moves"])).play("d")
    player.expect_stored([*record["moves"], "d", "w-f", "1-f"])


def test_a_press_while_cards_are_being_drawn_only_ends_the_show(player, server):
    moves = ["d", "w-f"] * 8 + ["d"]
    record = harp_with([], stock=ACES)
    step = line(1000, " ".join(moves), cursor=0, joined=list(range(1, len(moves))))
    game = document(Harp(), 1, step, layout=record["layout"]) | {"number": None}
    server.send(game)
    player.with_motion().visit(f"/games/{game['id']}").fast_forward()
    # The show stands still at its first move, however slow the test is.
    player.page.evaluate(
        "const set = setTimeout; setTimeout = (run, wait, ply) => (ply ? set(run, 1e9) : set(run, wait)); 0"
    )
    for pile in ("stock", "waste"):
        player.keys("y")
        expect(player.wait().caption).to_contain_text("58 cards")
        player.drag(player.middle(pile), (700, 500), release=False)
        assert (player.marked("held"), player.caption.inner_text()) == ([], "50 cards\n3 redeals left")
        player.page.mouse.up()
        player.expect_stored(moves)
        player.keys("z")


@pytest.mark.parametrize(("rules", "mark", "name"), [(Harp(), "r", "redeal"), (Fate(), "d", "deal")], ids=["r", "d"])
def test_the_way_back_to_the_last_redeal_or_deal(player, rules, mark, name):
    win = WINS[rules]
    *_, earlier, last = (ply + 1 for ply, move in enumerate(win.moves) if move == mark)
    through_menu(player.open(opening_of(win, last + 5)), "This deal", f"Back to the last {name}")
    player.expect_stored(win.moves[:last])
    expect(player.note).to_contain_text("Went back 5 moves")
    player.note.get_by_role("button", name="Redo").press("Enter")
    player.expect_stored(win.moves[: last + 5])
    player.keys("b", "b")
    player.expect_table(positions_of(win)[earlier])

    player.keys("Space")
    expect(player.note).to_contain_text("as another line of this game")
    player.expect_stored([*win.moves[:earlier], "d"])
    player.note.get_by_role("button", name="Open the other").press("Enter")
    player.expect_table(positions_of(win)[last + 5])
    player.reload().expect_table(positions_of(win)[last + 5])
    assert player.stored_document()["lines"][0]["moves"].split() == list(win.moves[: last + 5])


def test_a_deal_onto_an_empty_column_gets_a_note_with_an_undo(player):
    win = WINS[Fate()]
    ply = next(n for n, at in enumerate(positions_of(win)) if len(at.stock) > 6 and not all(up for _, up in at.columns))
    player.open(opening_of(win, ply)).play("d")
    expect(player.note).to_contain_text("covered an empty column")
    player.note.get_by_role("button", name="Undo").click()
    player.expect_table(positions_of(win)[ply])
    player.visit("/fate/1").play("d")
    assert player.note.inner_text() == ""


def test_a_double_tap_on_the_deal_and_any_redeal_get_a_note_with_an_undo(player):
    player.visit("/fate/1").page.evaluate("performance.now = () => 1000")
    player.keys("Space", "Space")
    expect(player.note).to_contain_text("two deals in a row")
    player.open({"game": "harp", "number": "617", "moves": ["d"] * 59}).click_stock()
    expect(player.note).to_contain_text("one redeal is spent")
    player.note.get_by_role("button", name="Undo").press("Enter")
    expect(player.caption).to_contain_text("3 redeals left")
    expect(player.page.get_by_role("application")).to_be_focused()


def test_a_note_goes_with_its_game(player):
    player.visit("/harp/617").press("Finger of Fate")
    expect(player.caption).to_contain_text("5 deals left")
    player.page.evaluate("performance.now = () => 1000")
    player.keys("Space", "Space")
    expect(player.note).to_contain_text("Undo")
    player.page.go_back()
    expect(player.caption).to_contain_text("59 cards")
    assert player.note.inner_text() == ""


def test_a_gap_that_only_a_broken_run_can_fill_is_no_dead_end(player):
    tidying = "1-5 4-1 4-3 5-1x2 2-5 2-1 3-1x2 6-1 3-6 6-7x2 7-1x3 7-2 2-1x2 5-2x2 3-4"
    record = {"game": "fate", "rules": {"suits": 1, "empty_deal": False}, "number": "11", "moves": tidying.split()}
    player.open(record).click_stock()
    expect(player.note).to_contain_text("cannot deal while a column is empty")
    assert player.marked("blamed") == ["3"]
    assert [" ".join(player.piles()[column]) for column in "1234567"] == ["6S", "3S 2S", "", "JS TS", "3S", "TS", "KS"]
    assert (player.stored()["status"], player.stored()["stuck"]) == ("playing", False)
    expect(player.ending).to_be_hidden()
    player.play("2-3", "d")
    player.expect_stored([*record["moves"], "2-3", "d"])


def test_on_a_phone_a_restart_and_a_new_deal_are_taken_back_with_the_history_whole(device):
    win = WINS[Harp()]
    player = device(**PHONE).open(opening_of(win, 41))
    player.press("Undo")
    first = player.game_id
    for name in ("Menu", "This deal", "Restart this deal", "Menu", "New deal", "Deal"):
        player.keys("Shift")  # It ends the guard against double clicks.
        player.page.get_by_role("button", name=name, exact=True).tap()
    expect(player.page.locator("#deal-name")).not_to_have_text(f"Deal {win.number}")
    expect(player.note).to_contain_text("Your earlier game is kept")
    through_menu(player.reload(), "This deal", "Go back to the earlier game")
    player.expect_table(positions_of(win)[40])
    assert (player.game_id, player.stored_line()["moves"]) == (first, " ".join(win.moves[:41]))


_HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_only_time_at_the_table_after_the_first_move_counts(new_player):
    player = new_player()
    win = WINS[Fate()]
    page, timer = player.page, player.page.locator("#timer")
    # The page's clock moves only when the test moves it.
    page.add_init_script("window.now = 0; performance.now = () => now")

    def wait(seconds):
        page.evaluate(f"now += {seconds * 1000}")

    player.visit(f"/fate/{win.number}")
    wait(30)
    player.play(win.moves[0])
    wait(5)
    expect(timer).to_have_text("0:05")
    page.evaluate(_HIDE, True)
    wait(60)
    page.evaluate(_HIDE, False)
    wait(2)
    player.keys("?")
    expect(player.dialog).to_be_visible()
    wait(100)
    player.press("Close")
    expect(player.dialog).to_have_count(0)
    player.expect_stored(win.moves[:1])
    expect(player.reload().page.locator("#timer")).to_have_text("0:07")
    wait(60)
    player.play(win.moves[1])
    player.expect_stored(win.moves[:2])
    expect(player.reload().page.locator("#move-count")).to_have_text("2 moves")

    for version, move in enumerate(win.moves[2:-1], 2):
        player.server.post(f"/api/games/{player.game_id}/moves", move=move, version=version)
    player.reload()
    wait(3)
    player.play(win.moves[-1])
    wait(50)
    expect(player.victory).to_contain_text(f"{len(win.moves)} moves in 1:10")
    player.expect_stored(win.moves)
    assert player.stored()["elapsed_ms"] == 70_000
