import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import launch
from tests.browser.player import Player

DESKTOP = {"viewport": {"width": 1366, "height": 768}, "locale": "en-GB", "reduced_motion": "reduce"}

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        # Or Chromium starts a spare renderer for each profile, which no test lives to use. There is only one site.
        yield launch(playwright, "--disable-site-isolation-trials")


@pytest.fixture
def new_player(browser, server):
    """Opens a tab: in a browser profile of its own, or `beside` another player's. A script error fails the test."""
    contexts, faults = [], []

    def open_tab(beside=None, at=server, **settings):
        if not beside:
            contexts.append(browser.new_context(**DESKTOP | settings))
        page = (beside.page.context if beside else contexts[-1]).new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        return Player(page, at)

    yield open_tab
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def player(new_player):
    return new_player()
