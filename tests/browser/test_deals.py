"""Winnable and graded deals in the new-deal dialog, and the calendar of daily deals."""

import re
from datetime import UTC, date, datetime, timedelta

from playwright.sync_api import expect

from pasyans import Fate, Harp, deal
from pasyans.deal_lists import GRADES, daily_number, graded, winnable
from pasyans.texts import text
from tests.browser.audit import expect_accessible, expect_roomy
from tests.support.games import WINS
from tests.support.past import Past


def dealt_number(player):
    player.dialog.locator("#deal").press("Enter")
    expect(player.dialog).to_have_count(0)
    return stored_number(player)


def stored_number(player):
    player.expect_stored([])
    return int(player.stored()["number"])


def expect_picks(player, chosen, others, words):
    expect(player.page.locator("#pick :checked")).to_have_value(chosen)
    expect(player.page.locator("#pick input:enabled")).to_have_count(1 + others)
    expect(player.page.locator("#pick-note")).to_contain_text(words)


def test_a_pick_is_remembered_for_its_game_and_gives_way_to_rules_and_numbers(player):
    page = player.visit("/fate/1").page
    player.keys("n")
    expect_picks(player, "any", 4, "may be impossible")
    page.get_by_label("Hard").check()
    assert dealt_number(player) in winnable(Fate(), "hard")

    player.reload().keys("n")
    page.get_by_label("Deal number").fill("617")
    expect_picks(player, "any", 0, "no promise")
    page.get_by_label("Deal number").clear()
    expect_picks(player, "hard", 4, "least often")
    page.get_by_label("Two", exact=True).check()
    expect_picks(player, "winnable", 1, "only for the standard")
    assert dealt_number(player) in winnable(Fate(suits=2))
    assert player.stored()["rules"] == Fate(suits=2).options

    player.keys("n")
    page.get_by_label("Deal number").fill("617")
    assert dealt_number(player) == 617
    player.visit("/harp/617").keys("n")
    expect_picks(player, "any", 4, "may be impossible")

    # A new deal that no dialog asked for.
    player.server.post("/api/games", **WINS[Fate()].to_json())
    assert stored_number(player.visit("/fate")) in winnable(Fate(), "hard")


def test_todays_deal_is_begun_from_the_first_screen_and_resumed_from_the_menu(new_player):
    now = datetime.now(UTC)
    player = new_player(timezone_id="Pacific/Kiritimati")
    player.page.clock.set_fixed_time(now)
    opening = deal(Harp(), daily_number(Harp(), (now + timedelta(hours=14)).date()))
    player.visit("/").page.get_by_role("button", name="Calendar").press("Enter")
    player.page.get_by_role("button", name="Play today’s deal").press("Enter")
    player.expect_table(opening)
    player.keys("Space")
    player.expect_stored(["d"])
    first = player.game_id

    player.visit("/fate/1").menu("Deal of the day")
    player.dialog.get_by_label("Harp").check()
    player.page.route("**/api/**", lambda route: route.abort())
    player.press("Continue today’s deal")
    player.expect_table(opening.play("d"))
    assert player.game_id == first


def test_lists_that_cannot_be_loaded_are_asked_for_again(device):
    player = device()
    player.page.route("**/lists.json", lambda route: route.abort())
    player.visit("/fate/1").menu("Deal of the day")
    expect(player.dialog.get_by_role("alert")).to_contain_text("could not be loaded")
    expect(player.page.locator("#daily dd")).to_have_text(["—", "—"])
    player.page.unroute_all()
    player.dialog.locator("[aria-current]").press("Enter")
    expect(player.page.locator("#deal-name")).to_contain_text("Deal of the day, ")


_IS_WHOLE = """(name) => {
  const range = new Range();
  range.selectNodeContents(name);
  const [words, header] = [range, name.closest("header")].map((each) => each.getBoundingClientRect());
  return name.scrollWidth <= name.clientWidth && words.right <= innerWidth && words.bottom <= header.bottom + 1;
}"""


def test_a_daily_deal_says_so_however_it_is_reached_and_every_name_is_whole_on_a_small_phone(new_player):
    player = new_player(locale="ru", timezone_id="UTC", viewport={"width": 320, "height": 568})
    page, name = player.page, player.page.locator("#deal-name")
    page.clock.set_fixed_time(datetime(2026, 3, 8, 12, tzinfo=UTC))
    today, earlier = daily_number(Fate(), date(2026, 3, 8)), daily_number(Fate(), date(2025, 9, 30))
    grades = {
        number: text("ru", f"daily.grade.{grade}") for grade in GRADES for number in graded("fate", "daily", grade)
    }
    for path, words in (
        (f"{today}?suits=1", f"Раскладка № {today}"),
        ("9" * 20, f"Раскладка № {'9' * 20}"),
        (earlier, re.compile(rf"^Раскладка дня, 30\sсент\. 2025\sг\., {grades[earlier]}$")),
        (today, f"Раскладка дня, {grades[today]}"),
    ):
        player.visit(f"/fate/{path}")
        expect(name).to_have_text(words)
        assert name.evaluate(_IS_WHOLE)
    expect(player.sized(640, 360).reload().page.locator("#deal-name:visible")).to_have_text(words)
    assert name.evaluate(_IS_WHOLE)
    expect(player.act("menu").dialog).to_contain_text(f"{words} (№ {today})")


def test_the_calendar_and_the_streak_go_by_the_players_own_days(new_player, server):
    def add(outcome, day, played, **facts):
        """`played` is a day and an hour in Vladivostok."""
        local = datetime(2026, 3, *played)
        facts |= {"day": local.date().isoformat()} if outcome == "won" else {}
        Past(server).add(outcome, number=daily_number(Fate(), day), at=local - timedelta(hours=10), **facts)

    def set_date(day):
        page.clock.set_fixed_time(datetime(2026, 3, day - 1, 15, tzinfo=UTC))  # One in the morning there.

    add("won", date(2026, 2, 28), (1, 23))
    for day in (1, 2, 6, 7):
        add("won", date(2026, 3, day), (day, 0), helped=["solver"] * (day == 6))
    add("won", date(2026, 3, 3), (5, 0))
    add("lost", date(2026, 3, 5), (5, 12))
    player = new_player(locale="ru-RU", timezone_id="Asia/Vladivostok", viewport={"width": 360, "height": 740})
    page = player.visit("/fate/1").page
    set_date(8)
    player.keys("m")
    page.locator("dialog [data-action=daily]").press("Enter")
    for day, streaks in ((8, ["2 дня", "3 дня"]), (10, ["0 дней", "3 дня"]), (9, ["2 дня", "3 дня"])):
        set_date(day)
        expect(page.locator(".day[aria-current]")).to_have_attribute("data-day", f"2026-03-{day:02}")
        expect(page.locator("#daily dd")).to_have_text(streaks)
    expect(page.locator("#daily th").first).to_have_text("Пн")
    expect(page.locator("#daily tbody td").nth(6)).to_have_text("1")
    expect(page.locator(".day:enabled")).to_have_count(9)
    for day, mark in {2: "Сошлась", 3: "Сошлась позже", 5: "Начата", 6: r"Сошлась с\sпомощью компьютера"}.items():
        marked = page.locator(f"[data-day='2026-03-0{day}']")
        expect(marked).to_have_accessible_name(re.compile(rf", {day} марта\. {mark}$"))
        expect(marked.locator(".badge")).to_be_visible()
    expect_accessible(page)
    expect_roomy(page)

    player.keys("Tab", "Tab", "Tab")
    expect(page.locator(".day:focus")).to_have_attribute("aria-current", "date")
    for key, day in (("ArrowRight", "03-09"), ("ArrowUp", "03-02"), ("End", "03-08"), ("PageUp", "02-08")):
        player.keys(key)
        expect(page.locator(".day:focus")).to_have_attribute("data-day", f"2026-{day}")
    expect(page.locator("#daily-month")).to_have_text("Февраль 2026")
    player.keys("Enter")
    player.expect_table(deal(Fate(), daily_number(Fate(), date(2026, 2, 8))))


def test_the_second_click_on_a_day_does_not_reach_the_table(player):
    page = player.visit("/fate/1").page
    player.keys("m")
    page.locator("dialog [data-action=daily]").press("Enter")
    # However long the deal takes to come, the next press is within a double click.
    page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', { value: 0 })")
    page.locator("#daily .day[aria-current]").click()
    expect(player.dialog).to_have_count(0)
    page.evaluate("document.addEventListener('pointerdown', () => (window.pressed = true), true)")
    page.mouse.down()
    assert not page.evaluate("window.pressed")
