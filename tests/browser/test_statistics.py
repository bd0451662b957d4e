from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from pasyans import Fate
from tests.browser.audit import expect_accessible, expect_roomy
from tests.browser.player import eventually
from tests.support.games import WINS
from tests.support.past import HOUR, Past, document, line, long_history, milliseconds, win

PAGE_SIZE = 20

_FIGURES = """() => Object.fromEntries([...document.querySelectorAll("#statistics dt")]
  .filter((label) => label.checkVisibility())
  .map((label) => [label.innerText.replace(/\\s*\\n/, ": "), label.nextSibling.innerText]))"""
_TOO_WIDE = "(nodes) => nodes.filter((node) => node.scrollWidth > node.clientWidth).map((node) => node.textContent)"


@pytest.fixture
def past(server):
    return Past(server)


def figure(player, name):
    return player.page.locator(f"[data-figure={name}] dd")


def choose(player, name):
    player.page.locator("dialog").get_by_role("radio", name=name).check()


def unfold(player):
    summary = player.dialog.get_by_text("More figures")
    # It is hidden until the games are read, and a key, unlike a click, does not wait for that.
    expect(summary).to_be_visible()
    summary.press("Enter")


def test_five_figures_lead_and_every_one_matches_a_recount_and_says_which_games_it_covers(player, past):
    record = WINS[Fate()]
    past.add("won", helped=["hint"], elapsed_ms=1000, move_count=60, undos=1)
    past.begin(7)
    past.lose()
    past.play(record, seconds=2)
    player.visit(f"/games/{past.begin(8)['id']}").act("statistics")
    assert len(record.moves) == 73
    leading = ["Played", "Won", "Lost", "Current streak", "Longest streak"]
    eventually(lambda: [label.split(":")[0] for label in player.page.evaluate(_FIGURES)], leading)
    expect(figure(player, "given_up")).to_have_text("1")
    unfold(player)
    eventually(
        lambda: player.page.evaluate(_FIGURES),
        {
            "Played: Won, lost or given up": "4",
            "Won: 50% of those played": "2",
            "Lost: At a dead end": "1",
            "Given up: Left unfinished": "1",
            "Current streak: Wins in a row, up to now": "1",
            "Longest streak: Wins in a row, at any time": "1",
            "Best time: Among your own wins with no help": "2:26",
            "Fewest moves: Among wins with no help": "73",
            "Wins with no undo: Except imported games": "1",
            "Wins with no help: Except imported games": "1",
            "Wins with hints: With no look at hidden cards": "1",
            "Wins with a look at hidden cards: By “Can I still win?”, a review’s check, or turning them up": "0",
        },
    )
    expect(player.page.locator("#statistics")).to_contain_text("1 game under way is not counted yet.")
    choose(player, "Harp")
    expect(player.page.get_by_text("No games yet")).to_be_visible()
    expect(figure(player, "played")).to_be_hidden()
    for game in ("Harp", "Finger of Fate"):
        choose(player, game)
        player.dialog.get_by_role("button", name="Past games").press("Enter")
        expect(player.page.locator("#past").get_by_role("radio", name=game)).to_be_checked()
        player.act("statistics")


def test_figures_and_chart_narrow_together_and_days_are_the_players_own(new_player, past):
    # In Vladivostok it is 3 March already, since 14:00 UTC.
    past.add("lost", at=datetime(2025, 3, 2, 13, 59))
    past.add("won", at=datetime(2025, 3, 2, 14, 1))
    past.add("won", Fate(suits=2), at=datetime(2025, 3, 2, 14, 2))
    past.add("won", Fate(suits=2), at=datetime(2025, 3, 2, 14, 3), origin="import")
    player = new_player(timezone_id="Asia/Vladivostok")
    player.page.clock.set_fixed_time(datetime(2025, 3, 2, 15, tzinfo=UTC))
    player.visit("/fate/9").act("statistics")
    periods = player.page.locator(".chart .unseen")
    expect(periods).to_contain_text(["2 March: won 0 of 1", "3 March: won 2 of 2"])

    player.page.get_by_role("combobox", name="Rules").select_option(label="Two suits")
    expect(figure(player, "played")).to_have_text("1")
    player.page.get_by_role("switch", name="Count imported games too").check()
    expect(figure(player, "played")).to_have_text("2")
    unfold(player)
    choose(player, "A year")
    expect(periods).to_contain_text(["April 2024: won 0 of 0", "March 2025: won 2 of 2"])
    player.page.clock.set_fixed_time(datetime(2025, 3, 31, 15, tzinfo=UTC))
    expect(periods.last).to_have_text("April 2025: won 0 of 0")


def test_past_games_come_in_pages_and_resume_with_the_server_away(player, past):
    oldest = past.add(None, Fate(suits=2), number=617, elapsed_ms=65_000)
    for _ in range(PAGE_SIZE):
        past.add("lost")
    player.visit("/fate/9").act("past")
    rows = player.page.locator("#past li")
    expect(rows).to_have_count(PAGE_SIZE)

    player.page.route("**/api/**", lambda route: route.abort())
    player.press("Show earlier games")
    expect(rows).to_have_count(PAGE_SIZE + 1)
    expect(rows.last.locator(".about > *")).to_contain_text(
        ["Given up", "1 move in 1:05", "1 January 2025", "Deal 617 · two suits"]
    )
    expect(rows.last.get_by_role("button", name="Resume")).to_be_focused()
    player.page.keyboard.press("Enter")
    player.page.wait_for_url(f"**/games/{oldest}")

    player.act("statistics")
    expect(figure(player, "given_up")).to_have_text("1")


def test_each_line_of_a_game_can_be_reached_and_the_win_comes_first(player, server, past):
    record, at = WINS[Fate()], milliseconds(datetime(2026, 1, 1))
    server.send(document(Fate(), record.number, win(at, record.moves), line(at + HOUR, "d d")))
    past.add("won")
    player.visit("/fate/9").act("past")
    lines = player.page.locator("#past .line")
    expect(lines.locator(".result")).to_have_text(["Won", "Unfinished", "Won"])
    expect(lines.last).to_contain_text("the winning moves were not kept")
    expect(lines.last.locator(".ways button")).to_have_text(["Open"])
    lines.nth(1).get_by_role("button", name="Resume").press("Enter")
    player.expect_table(record.opening.play("d").play("d"))

    player.act("past")
    lines.first.get_by_role("button", name="Review").press("Enter")
    expect(player.page.get_by_role("slider")).to_have_attribute("max", str(len(record.moves)))


def test_a_game_is_removed_after_a_question_and_stays_removed(player, server, past):
    _, abandoned, _ = (past.add(outcome) for outcome in ("won", None, "won"))
    player.visit("/fate/9").act("past")
    results = player.page.locator("#past .result")
    remove = player.page.get_by_role("button", name="Remove this game").nth(1)
    remove.press("Enter")
    expect(player.page.get_by_role("button", name="Keep")).to_be_focused()
    player.keys("Enter")
    expect(remove).to_be_focused()
    expect(results).to_have_text(["Won", "Given up", "Won"])
    player.keys("Enter", "Tab", "Enter")
    expect(results).to_have_text(["Won", "Won"])
    expect(player.page.locator("#past li").last.get_by_role("button", name="Open")).to_be_focused()

    eventually(lambda: server.http.get(f"/api/games/{abandoned}").status_code, 404)
    player.reload().act("statistics")
    expect(figure(player, "streak")).to_have_text("2")


def test_the_figures_start_afresh_on_every_device_and_can_be_put_back(player, new_player, past):
    for outcome in (None, None, "won"):
        past.add(outcome)
    player.visit("/fate/9").act("statistics")
    unfold(player)
    with player.page.expect_response(lambda reply: "figures_from" in (reply.request.post_data or "")):
        player.press("Start the figures afresh")
    expect(figure(player, "played")).to_have_text("0")
    expect(player.page.get_by_role("button", name="Count all games again")).to_be_focused()

    past.lose()
    other = new_player().visit("/fate/9")
    other.act("statistics")
    expect(other.dialog).to_contain_text("leave out 3 earlier games")
    expect(figure(other, "played")).to_have_text("1")
    other.keys("Escape")
    assert len(other.past_games()) == 4
    other.act("statistics").press("Count all games again")
    expect(figure(other, "played")).to_have_text("4")


def test_figures_say_that_games_are_still_arriving_and_follow_them(new_player, server):
    documents = long_history(250)
    server.send(*documents)
    player, held = new_player(), []
    player.page.route(
        "**/api/page/sync",
        lambda route: held.append(route) if route.request.post_data_json["cursor"] else route.fallback(),
    )
    player.visit("/fate/9").act("statistics")
    arriving = player.page.locator(".arriving")
    expect(arriving).to_contain_text("Your games are still arriving: 200 of 250")
    for route in held:
        route.fallback()
    player.page.unroute_all()
    expect(arriving).to_be_hidden()
    wins = [game for game in documents if game["game"] == "fate" and game["lines"][0]["won"]]
    expect(figure(player, "won")).to_have_text(str(len(wins)))


@pytest.mark.parametrize(("theme", "language"), [("light", "ru"), ("dark", "en")])
def test_both_dialogs_are_accessible_on_a_small_phone(player, past, theme, language):
    recently = datetime.now(UTC).replace(tzinfo=None) - timedelta(days=1)
    past.add("won", at=recently, helped=["solver"])
    past.add("lost", Fate(suits=1, empty_deal=False, collect="manual"), 10**20 - 1, recently, origin="import")
    player.sized(320, 568).visit(f"/games/{past.begin(7)['id']}?lang={language}")
    player.page.emulate_media(color_scheme=theme)
    for action in ("statistics", "past"):
        player.act(action)
        expect(player.page.locator("[data-figure]:visible, .games > li").first).to_be_visible()
        for folded in player.page.locator("dialog summary, dialog li:first-child button.remove").all():
            folded.press("Enter")
        expect_roomy(player.page)
        expect_accessible(player.page)
        assert player.dialog.locator("dt").evaluate_all(_TOO_WIDE) == []
        player.keys("Escape")
