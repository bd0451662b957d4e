"""axe-core on every screen and dialog. Help, statistics and the review are checked beside their own tests."""

import re

import pytest
from playwright.sync_api import expect

from pasyans import Fate, Harp
from pasyans.texts import catalogue, text
from tests.browser.audit import expect_accessible, expect_roomy
from tests.browser.navigation import go_to
from tests.support.games import WINS, opening_of, stuck_fate

RAW_KEY = re.compile(rf"\b(?:{'|'.join({key.partition('.')[0] for key in catalogue('en')})})\.[a-z_]+|undefined|\{{\w+")
_WORDS = """() => [document.body.innerText, ...[...document.querySelectorAll("[aria-label], [title]")]
  .map((node) => node.getAttribute("aria-label") ?? node.title)].join(" ")"""


@pytest.mark.parametrize(
    "device",
    [{"locale": "en"}, {"locale": "ru", "color_scheme": "dark", "viewport": {"width": 320, "height": 568}}],
    ids=["light desktop", "dark phone"],
)
def test_axe_finds_nothing_and_no_text_is_missing(new_player, server, device):
    player = new_player(**device)
    page = player.page
    page.add_init_script("delete Navigator.prototype.clipboard")
    records = stuck_fate(), opening_of(WINS[Fate()], -1), opening_of(WINS[Harp()], -25)

    def audit(selector):
        expect(page.locator(selector).first).to_be_visible()
        expect_accessible(page)
        expect_roomy(page)
        assert RAW_KEY.findall(page.evaluate(_WORDS)) == []

    player.visit("/harp/0")
    expect(page.locator(".daily-card .fact").first).not_to_be_empty()
    audit("#start-problem")
    # Here, because axe walks through every card of a table, even behind a dialog.
    for action in ("keys", "settings"):
        player.act(action)
        audit(f"#{action}")

    dead, nearly_won, finishable = (server.post("/api/games", **record)["id"] for record in records)
    player.keys("Escape")
    player.comes_back()
    expect(page.locator(".choice .button")).to_have_text([text(device["locale"], "action.continue")] * 2)
    audit("#start-screen.returning")
    go_to(player, f"/games/{finishable}")
    audit("#offer")
    go_to(player, f"/games/{dead}")
    expect(player.ending).to_be_visible()
    player.act("reveal").click_stock()
    audit("#ending")
    go_to(player, f"/games/{nearly_won}")
    expect(player.offer).to_be_visible()
    player.act("finish")
    audit("#victory.celebrated li")
    for action, selector in (
        ("menu", "#menu"),
        ("this_deal", "#submenu"),
        ("coach", "#submenu small"),
        ("new", "#new-deal"),
        ("link", "#link"),
        ("lesson", ".bar.lesson"),
    ):
        player.act(action)
        audit(selector)
