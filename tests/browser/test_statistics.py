from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from pasyans import Fate
from pasyans.store.past import PAGE_SIZE
from tests.browser.audit import expect_accessible, expect_roomy
from tests.browser.player import eventually
from tests.support.games import WINS
from tests.support.past import Past

_FIGURES = """() => Object.fromEntries([...document.querySelectorAll("#statistics dt")]
  .filter((label) => label.checkVisibility())
  .map((label) => [label.innerText.replace(/\\s*\\n/, ": "), label.nextSibling.innerText]))"""


@pytest.fixture
def past(server):
    return Past(server)


def figure(player, name):
    return player.page.locator(f"[data-figure={name}] dd")


def choose(player, name):
    player.page.locator("dialog").get_by_role("radio", name=name).check()


def test_every_figure_matches_a_recount_and_says_which_games_it_covers(player, past):
    win = WINS[Fate()]
    past.add("won", help_used="hint", elapsed_ms=1000, move_count=60, undos=1)
    past.begin(7)
    past.lose()
    past.play(win, seconds=2)
    player.visit(f"/games/{past.begin(8)['id']}").menu("Statistics")
    assert len(win.moves) == 73
    eventually(
        lambda: player.page.evaluate(_FIGURES),
        {
            "Played: Won, lost or given up": "4",
            "Won: 50% of those played": "2",
            "Lost: Reached a dead end": "1",
            "Given up: Left unfinished": "1",
            "Current streak: Wins in a row, up to now": "1",
            "Longest streak: Wins in a row, at any time": "1",
            "Best time: Among wins with no help, not imported": "2:26",
            "Fewest moves: Among wins with no help": "73",
            "Wins with no undo: Except imported games": "1",
            "Wins with no help: Except imported games": "1",
            "Wins with hints: With no look at hidden cards": "1",
            "Wins with a look at hidden cards: After “Can I still win?” or a review": "0",
        },
    )
    expect(player.page.locator("#statistics")).to_contain_text("1 game under way is not counted yet.")
    choose(player, "Harp")
    expect(player.page.get_by_text("No games yet")).to_be_visible()
    expect(figure(player, "played")).to_be_hidden()


def test_figures_and_chart_narrow_together_and_days_are_the_players_own(new_player, past):
    # In Vladivostok it is 3 March already, since 14:00 UTC.
    past.add("lost", at=datetime(2025, 3, 2, 13, 59))
    past.add("won", at=datetime(2025, 3, 2, 14, 1))
    past.add("won", Fate(suits=2), at=datetime(2025, 3, 2, 14, 2))
    past.add("won", Fate(suits=2), at=datetime(2025, 3, 2, 14, 3), origin="import")
    player = new_player(timezone_id="Asia/Vladivostok")
    player.page.clock.set_fixed_time(datetime(2025, 3, 2, 15, tzinfo=UTC))
    player.visit("/fate/9").menu("Statistics")
    periods = player.page.locator(".chart .unseen")
    expect(periods).to_contain_text(["2 March: won 0 of 1", "3 March: won 3 of 3"])

    player.page.get_by_role("combobox", name="Rules").select_option(label="Two suits")
    expect(figure(player, "played")).to_have_text("2")
    player.page.get_by_role("switch", name="Leave out imported games").check()
    expect(figure(player, "played")).to_have_text("1")
    choose(player, "A year")
    expect(periods).to_contain_text(["April 2024: won 0 of 0", "March 2025: won 1 of 1"])


def test_past_games_come_in_pages_outlast_a_failure_resume_and_replay(player, past):
    oldest = past.add(None, Fate(suits=2), number=617, move_count=1, elapsed_ms=65_000)
    for _ in range(PAGE_SIZE):
        past.add("won")
    player.visit("/fate/9").menu("Past games")
    rows = player.page.locator("#past li")
    expect(rows).to_have_count(PAGE_SIZE)
    expect(rows.first.get_by_role("button")).to_have_text(["Open", "Replay", "Review"])

    player.page.route("**/api/page/past/*", lambda route: route.abort(), times=1)
    player.press("Show earlier games")
    expect(player.page.locator("#past").get_by_role("alert")).to_contain_text("The server is not answering")
    expect(player.page.get_by_role("button", name="Try again")).to_be_focused()
    player.page.keyboard.press("Enter")
    expect(rows).to_have_count(PAGE_SIZE + 1)
    expect(rows.last.locator(".about > *")).to_contain_text(
        ["Given up", "1 move in 1:05", "1 January 2025", "Deal 617 · two suits"]
    )
    expect(rows.last.get_by_role("button", name="Resume")).to_be_focused()
    player.page.keyboard.press("Enter")
    player.page.wait_for_url(f"**/games/{oldest}")

    player.menu("Past games")
    player.press("Replay")
    expect(player.page.get_by_role("slider")).to_be_visible()


@pytest.mark.parametrize(
    ("theme", "locale", "names"),
    [("light", "ru-RU", ("Статистика", "Прошлые партии")), ("dark", "en-GB", ("Statistics", "Past games"))],
)
def test_both_dialogs_are_accessible_on_a_small_phone(new_player, past, theme, locale, names):
    recently = datetime.now(UTC).replace(tzinfo=None) - timedelta(days=1)
    past.add("won", at=recently, help_used="solver")
    past.add("lost", Fate(suits=1, empty_deal=False, collect="manual"), 10**20 - 1, recently, origin="import")
    player = new_player(viewport={"width": 360, "height": 640}, color_scheme=theme, locale=locale)
    player.visit(f"/games/{past.begin(7)['id']}")
    for name in names:
        player.menu(name)
        expect(player.page.locator("dialog li:visible").first).to_be_visible()
        for small_print in player.page.locator("dialog summary").all():
            small_print.click()
        expect_roomy(player.page)
        expect_accessible(player.page)
        player.page.keyboard.press("Escape")
