"""The menu: eleven buttons, and everything else one step behind them."""

from playwright.sync_api import expect

from pasyans import Harp
from pasyans.deal_lists import FIRST_DAY, daily_number
from tests.browser.audit import expect_roomy
from tests.browser.navigation import through_menu
from tests.browser.player import PHONE

_ACTIONS = "nodes => nodes.map(({ dataset }) => dataset.action ?? dataset.game ?? dataset.language)"
_CONTROLS = ".sheet :is(button, input, select, a, summary)"
_SPILLING = """(dialog) => [...dialog.querySelectorAll(".sheet, .command, .command > span")]
  .filter((node) => node.scrollWidth > node.clientWidth || node.scrollHeight > node.clientHeight + 2)
  .map((node) => node.textContent)"""
GAME = ["new", "daily", "this_deal", "coach", "review", "practice"]
ELEVEN = [*GAME, "statistics", "guide", "settings", "fate", "start"]


def offered(player, selector=_CONTROLS):
    expect(player.dialog.locator(selector).first).to_be_visible()
    return player.dialog.locator(selector).evaluate_all(_ACTIONS)


def test_the_menu_has_eleven_buttons_that_fit_a_small_phone_and_lead_to_all_the_rest(player):
    player.visit("/harp/617").keys("Space")
    player.saved().sized(320, 568).visit(f"/harp/{daily_number(Harp(), FIRST_DAY)}?lang=ru")
    for size in ((320, 568), (640, 360), (1366, 768)):
        assert offered(through_menu(player.sized(*size))) == ELEVEN
        assert player.dialog.evaluate(_SPILLING) == []
        expect_roomy(player.page)
        player.keys("Escape")

    assert offered(through_menu(player, "Эта партия")) == ["restart", "rewind", "back", "link", "menu"]
    for name in ("Назад в меню", "Наставник"):
        player.dialog.get_by_role("button", name=name).press("Enter")
    assert offered(player) == ["verdict", "watch", "menu"]
    player.keys("Escape")
    through_menu(player, "Настройки")
    assert offered(player, ".general button") == ["ru", "en", "account", "open", "save", "keys"]
    player.keys("Escape")
    expect(through_menu(player, "Статистика").dialog.locator("[data-action=past]")).to_be_visible()


def test_a_phone_finds_its_language_unread_and_gets_the_keys_once_one_is_pressed(new_player):
    player = new_player(**PHONE, locale="en").visit("/harp/617")
    player.page.locator(".tools [data-action=menu]").tap()
    player.dialog.locator("button", has_text="Язык").dispatch_event("click")
    assert "keys" not in offered(player, ".general button")
    player.dialog.get_by_role("button", name="Русский").press("Enter")
    expect(player.dialog.get_by_role("heading", name="Настройки")).to_be_visible()
    expect(player.dialog.get_by_role("button", name="Русский")).to_be_focused()
    player.dialog.get_by_role("button", name="Клавиши").press("Enter")
    expect(player.page.locator("#keys")).to_be_visible()
