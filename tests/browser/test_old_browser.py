"""Chromium with features taken away, as older browsers have it."""

import re

import pytest
from playwright.sync_api import expect

from pasyans import Harp, deal
from tests.browser.player import eventually

NO_COPYING = 'for (const name of ["toSorted", "toReversed", "toSpliced", "with"]) delete Array.prototype[name];'
# What iOS 15.4, Chrome 105 and Firefox 115 lack between them, and the page once used.
OLDEST = f"""{NO_COPYING}
  delete AbortSignal.timeout;
  delete window.OffscreenCanvas;
  for (const name of Object.keys(Element.prototype)) if (/^(aria|role)/.test(name)) delete Element.prototype[name];
"""
TOO_OLD = {
    "iOS 15.3": "delete window.structuredClone; delete window.HTMLDialogElement",
    "Chrome 103": 'Object.defineProperty(HTMLHtmlElement.prototype, "style", { value: { cssText: "" } })',
    "Firefox 110": f'{NO_COPYING} CSSStyleDeclaration.prototype.MozAppearance = ""',
}
_PICTURE_SIZES = """() => {
  const back = Object.assign(new Image(), { src: document.querySelector("[as=image]").href });
  const sizeOf = (image) => image.decode().then(() => `${image.naturalWidth} ${image.naturalHeight}`);
  return Promise.all([back, ...document.querySelectorAll(".card img")].map(sizeOf));
}"""
_STORED = "async () => [{ ...localStorage }, await indexedDB.databases()]"


def test_the_oldest_browsers_play_and_name_the_cards(new_player):
    player = new_player()
    player.page.add_init_script(OLDEST)
    player.visit("/harp/617").play("6-f", "d")
    player.saved().reload().expect_table(deal(Harp(), 617).play("6-f").play("d"))
    expect(player.page.get_by_label("Column 1: 10 of diamonds").first).to_be_attached()
    expect(player.page.get_by_text("too old")).to_have_count(0)
    expect(player.page.locator("#table")).to_have_css("--back", re.compile("blob:"))
    sizes = player.page.evaluate(_PICTURE_SIZES)
    assert (len(sizes) > 1, set(sizes)) == (True, {"100 140"}), "without a size, Firefox 115 draws none on a canvas"


def test_the_backs_are_not_taken_from_a_canvas_that_hides_what_was_drawn(new_player):
    player = new_player()
    player.page.add_init_script("""window.calls = [];
      CanvasRenderingContext2D.prototype.getImageData = () => calls.push("read") && new ImageData(1, 1);
      HTMLCanvasElement.prototype.toBlob = () => calls.push("used");""")
    player.visit("/harp/617")
    eventually(lambda: set(player.page.evaluate("calls")), {"read"})


@pytest.mark.parametrize("lacks", TOO_OLD.values(), ids=TOO_OLD)
def test_an_older_browser_is_told_so_in_both_languages_and_nothing_is_touched(browser, server, lacks):
    with browser.new_context(locale="ru-RU", viewport={"width": 320, "height": 568}) as profile:
        page, asked = profile.new_page(), []
        page.add_init_script(lacks)
        page.on("request", lambda request: asked.append(request.url))
        # The page's own script fails as it starts. After that, nothing is left to run.
        with page.expect_event("pageerror"):
            page.goto(f"{server.url}/harp/617")
        expect(page.get_by_role("heading")).to_have_text(["Этот браузер слишком старый", "This browser is too old"])
        expect(page.get_by_role("listitem").filter(has_text="Firefox 115")).to_have_count(2)
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        assert page.evaluate(_STORED) == [{}, []]
        assert [address for address in asked if "/api/" in address] == []
