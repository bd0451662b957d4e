"""The first screen: for a newcomer, for a returning player, and in the browser's history."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from pasyans import Fate, Harp, deal
from pasyans.deal_lists import GRADES, daily_number, graded
from tests.browser.audit import boxes
from tests.browser.navigation import through_menu
from tests.support.games import WINS, opening_of, positions_of, stuck_fate
from tests.support.past import Past

NOW = datetime(2026, 3, 8, 12, tzinfo=UTC)
# The history is read only once the test allows it.
_HOLD_HISTORY = """async () => {
  const main = document.querySelector("script[src*=main]").src;
  const { games } = await import(new URL("sync/current-player.js", main));
  const [read, allowed] = [games.summaries.bind(games), new Promise((done) => (window.allow = done))];
  games.summaries = () => allowed.then(read);
}"""


def grade_of(rules, day):
    return next(grade for grade in GRADES if daily_number(rules, day) in graded(rules.game, "daily", grade))


def test_a_newcomer_is_offered_each_lesson_and_back_always_returns_to_the_first_screen(player, server):
    page = player.visit("/").page
    start_screen, table = page.locator("#start-screen"), page.locator("#screen")
    expect(page.locator(".choice .name")).to_have_text(["Harp", "Finger of Fate"])
    expect(page.locator(".lesson-offer:visible")).to_have_count(2)
    page.get_by_role("button", name="Finger of Fate One-minute lesson").press("Enter")
    expect(page).to_have_title("Finger of Fate · Lesson")
    page.go_back()
    expect(start_screen).to_be_visible()
    assert server.current() == []

    page.locator(".choice[data-game=fate]").press("Enter")
    expect(table).to_be_visible()
    player.keys("Space")
    game, piles = player.saved().game_id, player.piles()
    for reloads in (False, True):
        if reloads:
            player.reload()
        page.go_back()
        if reloads:
            player.reload()
        expect(page.locator(".choice .button:visible")).to_have_text(["Play", "Continue"])
        expect(page.locator(".lesson-offer:visible")).to_have_attribute("data-for-game", "harp")
        page.go_forward()
        expect(table).to_be_visible()
        assert (player.game_id, player.wait().piles()) == (game, piles)

    through_menu(player, "First screen")
    expect(page.locator(".choice").first).to_be_focused()
    player.act("settings")
    expect(player.dialog).to_be_visible()
    expect(player.reload().page.locator("#start-screen")).to_be_visible()

    # From an address that did not open, too.
    player.visit("/harp/0").page.locator(".choice[data-game=fate]").press("Enter")
    expect(table).to_be_visible()
    page.go_back()
    expect(page.locator("#start-problem")).to_be_visible()
    assert player.visit("/").game_id == game


def test_a_look_at_todays_deal_leaves_the_game_under_way_on_the_first_screen(player):
    player.visit("/harp/9").keys("Space")
    game, page = player.game_id, player.act("start").page
    page.locator("[data-action=today][data-for-game=harp]:visible").press("Enter")
    expect(page.locator("#deal-name")).to_contain_text("of the day")
    player.keys("m", "Escape")  # A dialog that was closed takes no Back.
    page.go_back()
    expect(page.locator(".choice[data-game=harp]:visible")).to_contain_text("Deal 9")
    page.locator(".choice[data-game=harp]").press("Enter")
    expect(page.locator("#deal-name")).to_have_text("Deal 9")
    assert player.game_id == game


def test_a_returning_player_sees_the_games_at_once_and_todays_deals_fill_in_without_a_jump(new_player, server):
    past, win = Past(server), WINS[Harp()]
    for back in (2, 1, 0):
        at = NOW - timedelta(back)
        past.add("won", number=daily_number(Fate(), at.date()), at=at, day=at.date().isoformat())
    server.post("/api/games", **stuck_fate())
    player = new_player(viewport={"width": 320, "height": 568}, timezone_id="UTC")
    page = player.page
    page.clock.set_fixed_time(NOW)
    player.open(opening_of(win, 175)).page.evaluate(_HOLD_HISTORY)
    through_menu(player, "First screen")
    home = positions_of(win)[175].home
    expect(page.locator(".choice").first).to_contain_text(f"Deal {win.number} 175 moves, {home} of 104 cards home")
    expect(page.locator(".choice .button")).to_have_text(["Continue", "Play"])
    expect(page.locator(".lesson-offer:visible")).to_have_count(0)
    expect(page.locator(".daily-card")).to_have_text(["Harp", "Finger of Fate"])
    before = boxes(player, "#start-screen button:visible")

    page.evaluate("allow()")
    harp, fate = (grade_of(rules, NOW.date()).capitalize() for rules in (Harp(), Fate()))
    dailies = [f"Harp {harp} Streak: 0 days", f"Finger of Fate {fate}, won Streak: 3 days"]
    expect(page.locator(".daily-card")).to_have_text(dailies)
    assert boxes(player, "#start-screen button:visible") == before
    assert max(box["bottom"] for box in before) <= 568

    tomorrow = NOW + timedelta(1)
    page.clock.set_fixed_time(tomorrow)
    expect(page.locator(".daily-card").last).not_to_contain_text("won")
    page.locator(".daily-card").first.click()
    number, grade = daily_number(Harp(), tomorrow.date()), grade_of(Harp(), tomorrow.date())
    player.expect_table(deal(Harp(), number))
    expect(page.locator("#deal-name")).to_have_text(f"Deal of the day, {grade}")
    player.note.get_by_role("button", name="Go back").press("Enter")
    player.expect_table(positions_of(win)[175])
