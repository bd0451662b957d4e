"""The review of a game: its moves, the solver's findings, and the retry of its losing move."""

import re

from playwright.sync_api import expect

from pasyans import Fate, Harp, deal
from tests.browser.audit import expect_accessible, expect_in_window_and_uncovered, expect_roomy
from tests.browser.coach import SMALL, Coach, StandIn
from tests.browser.player import eventually
from tests.support.games import WINS, opening_of, positions_of
from tests.support.spoilt import HOPELESS, SPOILERS

# The seven of clubs went home too soon. The eight of hearts on either of two black nines keeps the win.
TWINS = opening_of(WINS[Harp(redeals=0)], 172)
SPOILT_TWINS = TWINS | {"moves": [*TWINS["moves"], "4-f"]}
DRAWS = {"game": "harp", "number": "617", "moves": ["d"] * 10}
FOUND = {
    "start": "winnable",
    "losing_move": 4,
    "proved": True,
    "better": ["2-f", "d"],
    "winnable_through": 3,
    "lost_from": 4,
    "line": ["2-f", "d"],
    "coach": None,
}
# The words alone, as each review that is opened paints two tables.
_FINDINGS = """async ([stored, review]) => {
  const load = (name) => import(new URL(name, document.querySelector("script[src]").src));
  const [{ Game }, { findings }] = await Promise.all(["core/game.js", "review/findings.js"].map(load));
  const { lead, text, small } = findings(new Game(stored, { moves: stored.moves, cursor: 0 }), review);
  return [lead, text, small].join(" ");
}"""
# A browser with no screen has no lock to give.
_WAKE_LOCKS = """() => {
  window.locks = [];
  async function request(type) {
    const lock = { held: type === "screen", release: () => (lock.held = false) };
    locks.push(lock);
    return lock;
  }
  Object.defineProperty(navigator, "wakeLock", { value: { request }, configurable: true });
}"""
_HIDE = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def check(coach, label="Check the game"):
    coach.ask("review")
    coach.press(label)


def test_a_past_game_is_looked_through_with_the_server_away_and_costs_no_help(new_player, server):
    win = WINS[Fate()]
    positions = positions_of(win)
    server.post("/api/games", **win.to_json())
    player = new_player()
    player.page.clock.install()
    player.sized(*SMALL).open({"game": "fate", "number": "1", "moves": ["d", "d"]}).saved()
    before = server.documents()
    coach, slider = StandIn(player.cut_off()), player.page.get_by_role("slider")
    review = player.act("past").dialog.get_by_role("button", name="Review")
    review.first.press("Enter")
    coach.expect_words("a later win of this deal counts as helped")
    player.expect_table(deal(Fate(), 1))
    slider.press("ArrowRight")
    expect(slider).to_have_attribute("aria-valuetext", "Move 1 of 2")
    assert coach.open_questions() == []
    coach.press("Check the game")
    coach.expect_question("review", ["d", "d"])
    slider.press("ArrowRight")
    player.expect_table(deal(Fate(), 1).play("d").play("d"))
    coach.say({"failure": "stopped"})
    coach.expect_words("The coach stopped")
    slider.press("Home")
    player.expect_table(deal(Fate(), 1))

    player.keys("Escape")
    player.act("past")
    review.last.press("Enter")
    coach.expect_words("You won this game")
    player.expect_table(positions[0])
    slider.fill("30")
    player.page.get_by_role("button", name="Forward").press("Enter")
    player.click_stock()
    expect(player.note).to_contain_text("the cards stay as they were played")
    player.expect_table(positions[31])
    coach.press("Play the moves")
    player.keys("z")
    expect(coach.bar.get_by_role("button", name="Play the moves")).to_be_visible()
    slider.fill(str(len(win.moves) - 3))
    coach.press("Play the moves")
    player.page.clock.run_for(2000)
    player.expect_table(positions[-1])
    expect(coach.bar.get_by_role("button", name="Play the moves")).to_be_visible()
    player.keys("Escape")
    player.expect_table(deal(Fate(), 1).play("d").play("d"))
    player.reconnect().saved()
    assert server.documents() == before


def test_the_screen_stays_awake_while_the_coach_or_a_review_plays(player):
    coach, page = StandIn(player.sized(*SMALL).open(opening_of(WINS[Harp()], 170))), player.page
    page.evaluate(_WAKE_LOCKS)

    def expect_locks(*held):
        eventually(lambda: page.evaluate("locks.map(({ held }) => held)"), list(held))

    coach.ask("watch")
    expect_locks(True)
    for hidden, held in ((True, [False]), (False, [False, True])):
        page.evaluate(_HIDE, hidden)
        expect_locks(*held)
    player.keys("Escape")
    expect_locks(False, False)

    coach.ask("review")
    coach.press("Play the moves")
    expect_locks(False, False, True)
    coach.press("Pause")
    expect_locks(False, False, False)
    expect(page.locator("video")).to_have_count(0)

    page.evaluate("Object.defineProperty(navigator, 'wakeLock', { value: undefined })")
    coach.press("Play the moves")
    playing = "(video) => !video.paused && video.videoWidth > 0 && video.muted && video.srcObject.active"
    eventually(lambda: page.locator("video").evaluate(playing), True)
    player.keys("Escape")
    expect(page.locator("video")).to_have_count(0)


def test_a_spoilt_deal_is_reviewed_retried_and_won_and_the_lost_game_stays_whole(player, server):
    rules = Fate(suits=2)
    win, (kept, spoiler) = WINS[rules], SPOILERS[rules]
    game = server.post("/api/games", **opening_of(win, kept))
    coach = Coach(player.sized(*SMALL).visit(f"/games/{game['id']}"))
    player.play(spoiler)
    player.ending.get_by_role("button", name="Review").click()
    coach.expect_words(f"Move {kept + 1} lost the game")
    coach.expect_words("That is proved")
    assert coach.shown_move() == spoiler
    player.expect_table(positions_of(win)[kept])

    coach.press("Retry")
    player.play(spoiler)
    coach.expect_words("That loses")
    coach.press("Try again")
    player.play(win.moves[kept])
    coach.expect_words("That keeps the win")
    coach.press("Play on")
    expect(player.page.locator("[data-action=hint]")).to_be_visible()
    for move in win.moves[kept + 1 :]:
        if player.offer.is_visible():
            break
        player.play(move)
    player.keys("e")
    expect(player.victory).to_be_visible()
    eventually(lambda: player.stored()["status"], "won")
    assert player.stored_moves()[: kept + 1] == list(win.moves[: kept + 1])
    lost, won = player.stored_document()["lines"]
    assert (player.game_id, lost["moves"].split(), won["undos"]) == (game["id"], [*win.moves[:kept], spoiler], 2)

    player.victory.get_by_role("button", name="Review").click()
    coach.expect_words("You won this game")


def test_a_retry_hides_the_answer_and_accepts_either_of_two_moves_that_keep_the_win(player, server):
    server.set(speed="fast")
    coach = Coach(player.open(SPOILT_TWINS))
    check(coach)
    coach.expect_words("Move 173 lost the game")
    coach.press("Retry")
    for move in ("w-1", "w-8"):
        coach.expect_words("Find a move that keeps the win")
        expect(player.page.locator("#pointer, .shown, .goal, .small-card")).to_have_count(0)
        expect(player.page.locator("#spoken")).not_to_contain_text("onto")
        player.play(move)
        coach.expect_words("That keeps the win")
        player.keys("z")
    coach.press("Show a better move")
    assert coach.shown_move() in ("w-1", "w-8")
    before = player.piles()
    coach.press("Watch the rest")
    eventually(lambda: player.piles() != before, True)
    player.keys("Escape")
    coach.expect_words("That keeps the win")
    player.keys("Escape")
    coach.expect_words("Move 173 lost the game")
    player.keys("Escape")
    expect(coach.bar).to_be_hidden()
    assert player.saved().stored_document()["lines"][0]["moves"].split() == SPOILT_TWINS["moves"]
    expect(player.page.locator("#move-count")).to_have_text("173 moves")


def test_a_deal_lost_from_the_start_blames_no_move_and_a_winnable_past_game_can_be_played_on(player, server):
    alive = server.post("/api/games", **opening_of(WINS[Fate()], -3))["id"]
    coach = Coach(player.sized(*SMALL).open(HOPELESS.to_json()))
    coach.ask("verdict")
    coach.expect_words("No, it cannot")
    coach.press("Go back to where it could be won")
    coach.expect_words("This deal could not be won from the start")
    player.expect_table(positions_of(HOPELESS)[-1])
    coach.ask("review")
    coach.expect_words("could not be won from the start. That is proved, and no move is to blame")
    expect(player.page.locator("#pointer, .advice .buttons button")).to_have_count(0)
    player.keys("Escape")
    coach.ask("past")
    rows = player.dialog.get_by_role("listitem")
    expect(rows).to_have_count(2)
    expect(rows.filter(has_text="with help")).to_have_count(0)
    assert list(player.saved().stored_document()["help"]) == ["solver"]
    rows.last.get_by_role("button", name="Review").press("Enter")
    coach.press("Check the game")
    coach.expect_words("This game can still be won")
    coach.press("Play on")
    eventually(lambda: player.game_id, alive)


def test_the_timeline_fills_in_can_be_scrubbed_and_claims_only_what_is_known(player):
    coach = StandIn(player.open(DRAWS))
    slider = player.page.get_by_role("slider")
    check(coach)
    coach.expect_question("review", DRAWS["moves"])
    coach.say({"progress": {"progress": 0.4, "winnable_through": 1, "lost_from": 9}})
    expect(player.page.get_by_role("progressbar")).to_have_attribute("value", "0.4")
    coach.answer(**FOUND | {"proved": False, "lost_from": 7, "coach": "better"})
    expect(coach.bar.locator("p")).to_have_text(
        "The game was lost somewhere between moves 4 and 7. Just where is not proved. It could still be won before "
        "move 4: a draw from the stock. Seeing only what you saw, the coach would have made another move there."
    )
    assert not re.search("better|losing|luck", coach.bar.inner_html())
    expect(coach.arrow).to_have_attribute("data-tone", "plain")
    for made, verdict in ((4, "not known"), (6, "not known"), (7, "lost"), (3, "winnable")):
        slider.fill(str(made))
        expect(slider).to_have_attribute("aria-valuetext", f"Move {made} of 10: {verdict}")
        expect(player.caption).to_contain_text(f"{59 - made} cards")
        expect(coach.arrow).to_have_count(int(made == 3))

    coach.press("Retry")
    player.play("6-f")
    coach.expect_question("verdict", ["d", "d", "d", "6-f"])
    coach.answer(verdict="unknown", moves=[])
    coach.expect_words("Undecided")
    player.press("Close")

    history = player.stored("/record") | DRAWS
    for found, words in (
        ({"coach": "same"}, "Bad luck, not a mistake. Seeing only what you saw, the coach would have played the same"),
        ({"coach": "also_loses"}, "Bad luck, not a mistake"),
        ({"coach": "better"}, "That is proved. Seeing only what you saw, the coach would have kept the win"),
        ({"coach": "same", "proved": False, "lost_from": 7}, "would have made that move too"),
        ({"losing_move": None, "lost_from": None}, "After move 3 the game could still be won; further on"),
        ({"losing_move": None, "winnable_through": None, "start": "unknown"}, "not known whether this deal can be won"),
    ):
        assert words in player.page.evaluate(_FINDINGS, [history, FOUND | found])
    coach.ask("review")
    coach.expect_question("review", DRAWS["moves"])
    player.keys("Escape")
    assert coach.open_questions() == []


def test_a_retry_judges_a_step_of_several_moves_once_and_takes_it_back_whole(player):
    # After a redeal every card has been seen, so one tap draws three. The known win begins with the first of them.
    moves = ["d"] * 59 + ["r", "2-f"]
    coach = StandIn(player.sized(*SMALL).open(DRAWS | {"moves": moves}))
    check(coach)
    win = ["d", "6-f"]
    coach.answer(**FOUND | {"losing_move": 61, "winnable_through": 60, "lost_from": 61, "better": win, "line": win})
    coach.press("Retry")
    before = player.piles()
    player.page.locator("#seen [data-draws='3']").click()
    coach.expect_question("verdict", [*moves[:60], "d", "d", "d"])
    coach.answer(verdict="unwinnable", moves=[])
    coach.press("Try again")
    coach.expect_words("Find a move that keeps the win")
    assert (player.piles(), player.page.evaluate("asked.length")) == (before, 2)


def test_the_review_and_the_retry_fit_a_phone_either_way_up_and_are_accessible(player, server):
    server.set(language="ru", theme="dark")
    coach = StandIn(player.sized(844, 390).open(DRAWS))
    check(coach, "Проверить партию")
    coach.answer(**FOUND | {"proved": False, "lost_from": 7, "coach": "also_loses"})
    sizes = [(844, 390), (320, 568)]
    for button, order in (("Переиграть", sizes), ("Показать решение", sizes[::-1])):
        for size in order:
            expect_in_window_and_uncovered(player.sized(*size))
            expect_roomy(player.page)
            assert coach.bar.bounding_box()["height"] < size[1] / 3
        expect_accessible(player.page)
        coach.press(button)
    assert coach.shown_move() == "2-f"
