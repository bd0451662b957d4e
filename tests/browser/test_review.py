"""The review of a game: the graph of its odds, its marks and their retry, and the solver's account."""

from dataclasses import replace

from playwright.sync_api import expect

from pasyans import Fate, Harp, deal
from tests.browser.audit import boxes, expect_accessible, expect_in_window_and_uncovered, expect_roomy, overlap
from tests.browser.coach import SMALL, Coach, StandIn
from tests.browser.player import eventually
from tests.browser.review import Review, analysis, in_both
from tests.support.games import WINS, opening_of, positions_of
from tests.support.spoilt import HOPELESS, SPOILERS, lost_game

DRAWS = {"game": "harp", "number": "617", "moves": ["d"] * 10}
HABIT = {"kind": "any", "cost": 0.2, "count": 2, "move": 6, "texts": in_both("Hasty draws cost you most.")}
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


def assessment(grade, text=None):
    hint = {"odds": 0.5, "is_reliable": True}
    return {"odds": 0.4 if grade == "worse" else 0.5, "grade": grade, "texts": text and in_both(text), "hint": hint}


def help_taken(player):
    return sorted(player.saved().stored_document()["help"])


def test_a_past_game_is_looked_through_with_no_server_and_no_engine_and_a_win_costs_no_help(new_player, server):
    win = WINS[Fate()]
    positions = positions_of(win)
    server.post("/api/games", **win.to_json())
    player = new_player()
    player.page.clock.install()
    player.sized(*SMALL).open({"game": "fate", "number": "1", "moves": ["d", "d"]}).saved()
    before = server.documents()
    coach, review = StandIn(player.cut_off()), Review(player)
    rows = player.act("past").dialog.get_by_role("button", name="Review")
    rows.first.press("Enter")
    coach.expect_question("analysis", ["d", "d"])
    coach.say({"failure": "stopped"})
    review.expect_words("The coach stopped")
    player.expect_table(deal(Fate(), 1))
    review.slider.press("ArrowRight")
    expect(review.slider).to_have_attribute("aria-valuetext", "Move 1 of 2")
    player.expect_table(deal(Fate(), 1).play("d"))
    review.press("Ask again")
    coach.expect_question("analysis", ["d", "d"])
    player.keys("Escape")
    assert coach.open_questions() == []

    player.act("past")
    rows.last.press("Enter")
    coach.answer(**analysis(len(win.moves)))
    review.expect_words("A win, and well played")
    expect(review.button("Check the game")).to_have_count(0)
    player.expect_table(positions[0])
    review.slider.fill("30")
    review.press("Forward")
    player.click_stock()
    expect(player.note).to_contain_text("the cards stay as they were played")
    player.expect_table(positions[31])
    review.press("Watch")
    player.keys("z")
    expect(review.button("Watch")).to_be_visible()
    review.slider.fill(str(len(win.moves) - 3))
    review.press("Watch")
    player.page.clock.run_for(2000)
    player.expect_table(positions[-1])
    expect(review.button("Watch")).to_be_visible()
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
    Review(player).press("Watch")
    expect_locks(False, False, True)
    Review(player).press("Pause")
    expect_locks(False, False, False)
    expect(page.locator("video")).to_have_count(0)

    page.evaluate("Object.defineProperty(navigator, 'wakeLock', { value: undefined })")
    Review(player).press("Watch")
    playing = "(video) => !video.paused && video.videoWidth > 0 && video.muted && video.srcObject.active"
    eventually(lambda: page.locator("video").evaluate(playing), True)
    player.keys("Escape")
    expect(page.locator("video")).to_have_count(0)


def test_a_lost_game_shows_the_moves_that_cost_most_and_a_retry_accepts_only_a_better_one(player, server):
    record, found = lost_game(Harp(), marks=2, share_at_random=0.5)
    coach, review = Coach(player.sized(*SMALL).open(record.to_json())), Review(player)
    player.ending.get_by_role("button", name="Review").press("Enter")
    review.expect_complete()
    review.expect_words(f"{found.accuracy} of 100")
    for mistake in sorted(found.mistakes, key=lambda mistake: mistake.move):
        player.keys("n")
        odds = found.odds[mistake.move - 1]
        review.expect_words(f"cut your odds from {odds:.0%} to {max(0, odds - mistake.cost):.0%}")
        review.expect_at(mistake.move - 1)
        assert coach.shown_move() == record.moves[mistake.move - 1]
        expect(review.mark.locator(".reason")).to_be_visible()
        review.press("Show the answer")
        expect(review.mark.locator(".better")).to_contain_text("Instead")
        assert coach.shown_move() == mistake.better[0]
    player.expect_table(positions_of(record)[mistake.move - 1])
    (row,) = player.past_games()
    assert (help_taken(player), row.split()[0], "with help" in row) == (["hint"], "Lost", False)

    review.press("Retry")
    coach.expect_words("Find a better move")
    expect(player.page.locator("#pointer, .shown, .goal, .small-card")).to_have_count(0)
    player.play(record.moves[mistake.move - 1])
    coach.expect_words("That is the move you made in the game")
    coach.press("Try again")
    player.play(mistake.better[0])
    coach.expect_words("That\u2019s it")
    coach.press("Play on")
    expect(player.page.locator("[data-action=hint]")).to_be_visible()
    lines = [line["moves"].split() for line in player.saved().stored_document()["lines"]]
    assert lines == [list(record.moves), [*record.moves[: mistake.move - 1], mistake.better[0]]]
    assert help_taken(player) == ["hint"]


def test_the_solver_waits_for_its_button_and_its_move_is_never_the_lesson(player):
    kept, spoiler = SPOILERS[Fate(suits=2)]
    win = WINS[Fate(suits=2)]
    record = replace(win, moves=(*win.moves[:kept], spoiler))
    coach, review = StandIn(player.sized(900, 600).open(record.to_json())), Review(player)
    coach.ask("review")
    coach.answer(**analysis(kept + 1))
    review.expect_words("the cards were to blame")
    assert (coach.open_questions(), help_taken(player)) == ([], ["hint"])
    review.press("Check the game")
    line = list(win.moves[kept:])
    coach.answer(winnable_through=kept, lost_from=kept + 1, line=line)
    review.expect_words(f"With perfect sight it could be won until move {kept + 1}.")
    expect(review.graph.locator(".band")).to_be_visible()
    review.slider.fill(str(kept))
    player.expect_table(positions_of(win)[kept])
    expect(coach.arrow.or_(review.panel.get_by_role("button", name="Retry"))).to_have_count(0)
    assert help_taken(player) == ["hint", "solver"]


def test_the_solver_shows_what_it_has_so_far_and_goes_on_from_there_after_a_reload(player):
    kept, spoiler = SPOILERS[Fate(suits=2)]
    win = WINS[Fate(suits=2)]
    player.sized(900, 600).open(replace(win, moves=(*win.moves[:kept], spoiler)).to_json())
    review = Review(player)

    def review_anew():
        player.saved().reload()
        (coach := StandIn(player)).ask("review")
        coach.answer(**analysis(kept + 1))
        return coach

    coach = review_anew()
    review.press("Check the game")
    coach.answer(winnable_through=None, lost_from=None, line=[])
    review.expect_words("is not known")

    coach, so_far = review_anew(), {"winnable_through": kept, "lost_from": None, "line": list(win.moves[kept:])}
    review.expect_words("Checking the game")
    coach.say({"progress": so_far | {"progress": 0.1}})
    review.expect_words(f"at least until move {kept + 1}. Searching on")

    coach = review_anew()
    review.expect_words(f"at least until move {kept + 1}. Searching on")
    assert player.page.evaluate("asked.at(-1).known") == so_far
    coach.answer(**so_far | {"lost_from": kept + 1})
    expect(review.panel.get_by_text("Searching on")).to_be_hidden()

    coach = review_anew()
    review.expect_words(f"it could be won until move {kept + 1}.")
    assert coach.open_questions() == []


def test_a_deal_lost_from_the_start_blames_no_move_and_a_winnable_past_game_can_be_played_on(player, server):
    alive = server.post("/api/games", **opening_of(WINS[Fate()], -3))["id"]
    coach, review = Coach(player.sized(900, 600).open(HOPELESS.to_json())), Review(player)
    coach.ask("verdict")
    coach.expect_words("No, it cannot")
    coach.press("Go back to where it could be won")
    coach.expect_words("This deal could not be won from the start")
    player.expect_table(positions_of(HOPELESS)[-1])
    coach.ask("review")
    review.expect_words("Even with perfect sight this deal could not be won")
    player.keys("Escape")
    coach.ask("past")
    rows = player.dialog.get_by_role("listitem")
    expect(rows).to_have_count(2)
    expect(rows.filter(has_text="with help")).to_have_count(0)
    rows.last.get_by_role("button", name="Review").press("Enter")
    review.press("Check the game")
    review.expect_words("With perfect sight it can still be won")
    review.press("Play on")
    eventually(lambda: player.game_id, alive)


def test_the_graph_grows_parts_luck_from_play_and_is_the_timeline(player):
    coach, review = StandIn(player.sized(900, 600).open(DRAWS)), Review(player)
    coach.ask("review")
    coach.expect_question("analysis", DRAWS["moves"])
    assert help_taken(player) == []
    coach.say({"progress": {"progress": 0.2, "odds": [0.5, 0.25]}})
    expect(review.panel.locator("path.line")).to_have_attribute("d", "M0 0.500L1 0.750")
    expect(review.graph).to_have_count(0)
    assert help_taken(player) == ["hint"]
    found = analysis(10, (8, ["2-f"]), (3, ["2-f"]), luck=[0] * 9 + [0.07], habit=HABIT)
    coach.answer(**found)
    review.expect_words("New cards added 7 points to your odds, and your moves gave away 20 points.")
    expect(review.slider).to_have_attribute("aria-valuetext", "Move 10 of 10. Odds 30%. luck +7")
    review.press("Show an example")
    review.expect_at(5)
    expect(coach.arrow).to_have_attribute("data-tone", "bad")

    (plot,) = boxes(player, ".plot")
    start, end, mark = ((plot["x"] + plot["width"] * share, plot["y"] + 9) for share in (0, 0.4, 0.73))
    player.drag(start, end)
    expect(player.caption).to_contain_text("55 cards")
    player.page.mouse.click(*mark)
    review.expect_words("Mistake 2 of 2")
    for key, made in (("p", 2), ("ArrowRight", 3), ("n", 7), ("n", 10), ("ArrowLeft", 9), ("p", 7)):
        player.keys(key)
        review.expect_at(made)
        expect(review.button("Retry")).to_have_count(int(made in (2, 7)))
    review.press("Previous mistake")
    review.expect_at(2)

    player.keys("Escape")
    coach.ask("review")
    coach.answer(**found | {"is_reliable": False, "decisions": 9})
    review.expect_complete()
    player.keys("n")
    review.expect_words("was a mistake")
    said = review.panel.text_content() + review.slider.get_attribute("aria-valuetext")
    assert [word for word in ("%", "point", "Accuracy") if word in said] == []

    player.keys("Escape")
    coach.ask("review")
    coach.answer(**analysis(10, accuracy=45))
    review.expect_words("Some chances have slipped away")


def test_a_retry_judges_move_after_move_until_one_decides(player):
    # After a redeal every card has been seen, so one tap draws three.
    moves = ["d"] * 59 + ["r", "2-f"]
    coach, review = StandIn(player.sized(*SMALL).open(DRAWS | {"moves": moves})), Review(player)
    coach.ask("review")
    coach.answer(**analysis(61, (61, ["6-f", "2-f"])))
    player.keys("n")
    review.press("Retry")
    before = player.piles()
    player.page.locator("#seen [data-draws='3']").click()
    for draws, answer in enumerate((assessment("harmless"), assessment("worse", "It passes a card.")), 1):
        coach.expect_question("assessment", moves[:60] + ["d"] * draws)
        coach.answer(**answer)
    coach.expect_words("There is a better move. It passes a card. Your odds: 40%")
    coach.press("Try again")
    coach.expect_words("Find a better move")
    assert (player.piles(), coach.open_questions()) == (before, [])

    player.keys("Space")
    coach.expect_words("the move that matters is still ahead")
    player.play("2-f")
    coach.answer(**assessment("best"))
    coach.expect_words("That is the move you made in the game")
    coach.press("Show the answer")
    assert (player.piles(), coach.shown_move()) == (before, "6-f")
    player.play("6-f")
    coach.answer(**assessment("good"))
    coach.expect_words("A good move")
    expect(coach.arrow).to_have_attribute("data-move", "2-f")
    coach.press("Go on with the review")
    review.expect_at(61)
    expect(player.note).to_contain_text("Your second try is saved")


def test_a_retry_in_a_past_game_leaves_the_one_under_way_in_its_place(player, server):
    win = WINS[Fate()]
    server.post("/api/games", **win.to_json())
    player.visit("/fate/2").play("d")
    under_way = player.saved().game_id
    coach, review = StandIn(player), Review(player)
    player.act("past").dialog.get_by_role("button", name="Review").last.press("Enter")
    coach.answer(**analysis(len(win.moves), (1, ["d"])))
    player.keys("n")
    review.press("Retry")
    player.play("d")
    review.press("Close")
    assert player.saved().visit("/").game_id == under_way


def test_the_review_and_the_retry_fit_a_phone_either_way_up_and_are_accessible(player, server):
    server.set(language="ru", theme="dark")
    coach, review = StandIn(player.sized(844, 390).open(DRAWS)), Review(player)
    coach.ask("review")
    coach.answer(**analysis(10, (4, ["2-f", "d"]), habit=HABIT))
    review.press("Подробнее")
    expect(review.button("Проверить партию")).to_be_in_viewport(ratio=1)
    expect_accessible(player.page)
    sizes = [(844, 390), (320, 568)]
    for buttons, order in ((["Разобрать 1 ошибку", "Показать ответ"], sizes), (["Переиграть"], sizes[::-1])):
        for name in buttons:
            review.press(name)
        for size in order:
            expect_in_window_and_uncovered(player.sized(*size))
            expect_roomy(player.page)
            cards = boxes(player, ".card[data-in='1']")
            assert cards[0]["width"] >= 30
            assert not any(overlap(cards[0], panel) for panel in boxes(player, ".review-panel"))
        expect_accessible(player.page)
    assert coach.bar.bounding_box()["height"] < size[1] / 3
