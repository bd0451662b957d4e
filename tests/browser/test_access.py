"""axe-core on every screen and dialog. Help and statistics are checked beside their own tests."""

import re

import pytest
from playwright.sync_api import expect

from pasyans import Fate, Harp
from pasyans.texts import catalogue
from tests.browser.audit import expect_accessible, expect_roomy
from tests.support.games import WINS, opening_of, stuck_fate

RAW_KEY = re.compile(rf"\b(?:{'|'.join({key.partition('.')[0] for key in catalogue('en')})})\.[a-z_]+|undefined|\{{\w+")


@pytest.mark.long
@pytest.mark.parametrize(
    "device",
    [{"locale": "en"}, {"locale": "ru", "color_scheme": "dark", "viewport": {"width": 360, "height": 640}}],
    ids=["light desktop", "dark phone"],
)
def test_axe_finds_nothing_and_no_text_is_missing(new_player, server, device):
    player = new_player(**device)
    page = player.page
    page.add_init_script("delete Navigator.prototype.clipboard")

    def audit(selector):
        expect(page.locator(selector)).to_be_visible()
        expect_accessible(page)
        expect_roomy(page)
        assert RAW_KEY.findall(page.locator("body").aria_snapshot()) == []

    def from_menu(action):
        player.keys("Escape", "m")
        page.locator(f"dialog [data-action={action}]").press("Enter")

    player.visit("/harp/0")
    audit("#trouble")
    player.open(stuck_fate()).click_stock()
    audit("#ending")
    player.open(WINS[Fate()].to_json())
    audit("#victory")
    player.open(opening_of(WINS[Harp()], -25))
    audit("#offer")
    for key, dialog in (("m", "menu"), ("s", "seen"), ("?", "keys"), ("n", "new-deal")):
        player.keys("Escape", key)
        audit(f"#{dialog}")
    for action, selector in (("settings", "#settings"), ("link", "#link"), ("lesson", ".bar.lesson")):
        from_menu(action)
        audit(selector)
    from_menu("past")
    player.dialog.locator("button:has(.icon.play)").first.press("Enter")
    audit(".bar.replay")
