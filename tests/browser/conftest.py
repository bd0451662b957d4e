import re
from collections import defaultdict

import pytest
from playwright.sync_api import expect, sync_playwright

from pasyans.site.folder import write_site
from tests.browser.chromium import launch
from tests.browser.player import Player
from tests.browser.relay import HOME_NETWORK
from tests.support.file_server import file_server

DESKTOP = {
    "viewport": {"width": 1366, "height": 768},
    "locale": "en-GB",
    "reduced_motion": "reduce",
    "service_workers": "block",  # Each would fetch the whole page again.
}
_FAULT = re.compile("Content Security Policy|No text for")

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright, pytestconfig):
    return launch(
        playwright,
        # Or Chromium starts a spare renderer for each profile, which no test lives to use. There is only one site.
        "--disable-site-isolation-trials",
        f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1",
        "--no-proxy-server",
        # A page loads many small modules, and each would cross one more process.
        "--enable-features=NetworkServiceInProcess2",
        "--in-process-gpu",
        # With no memory for tiles, it skips the pixels, a fifth of a test's cost. All up to them is still done.
        *["--force-gpu-mem-available-mb=0"] * pytestconfig.getoption("unpainted"),
    )


@pytest.fixture(scope="module")
def painting_browser(playwright):
    """For tests that look at pixels, which `--unpainted` leaves out."""
    with launch(playwright, "--no-proxy-server") as painting:
        yield painting


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The static site, in a folder that is named like a game."""
    root = tmp_path_factory.mktemp("site")
    write_site(root / "fate")
    with file_server(root, "/fate") as served:
        yield served


def watch(page, faults):
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda line: _FAULT.search(line.text) and faults.append(line.text))
    return page


@pytest.fixture
def new_player(browser, server):
    """Opens a tab: in a browser profile of its own, or `beside` another player's. A script error fails the test."""
    contexts, faults = [], []

    def open_tab(beside=None, at=server, **settings):
        if not beside:
            contexts.append(browser.new_context(**DESKTOP | settings))
        return Player(watch((beside.page.context if beside else contexts[-1]).new_page(), faults), at)

    yield open_tab
    for context in contexts:
        # Or a route that is still being served would raise its error in the next test.
        for page in context.pages:
            page.unroute_all(behavior="ignoreErrors")
        context.close()
    assert faults == []


@pytest.fixture(scope="session")
def shared_tab(browser):
    faults = []
    page = watch(browser.new_context(**DESKTOP).new_page(), faults)
    return page, page.context.new_cdp_session(page), faults


@pytest.fixture
def player(shared_tab, server):
    """In a tab that tests share, as its warm caches halve the cost of a visit.

    What cannot be taken back, such as an init script, a listener or a fake clock, needs `new_player`.
    """
    page, tools, faults = shared_tab
    faults.clear()
    yield Player(page, server)
    page.goto("about:blank")
    page.mouse.up()
    page.mouse.move(0, 0)
    page.unroute_all(behavior="ignoreErrors")
    page.set_viewport_size(DESKTOP["viewport"])
    page.emulate_media(reduced_motion="reduce", color_scheme="light")
    tools.send("Storage.clearDataForOrigin", {"origin": server.url, "storageTypes": "local_storage,indexeddb"})
    tools.send("Page.resetNavigationHistory")
    assert faults == []


@pytest.fixture(scope="session")
def idle_tabs():
    """By their settings: each page with the list of its script errors. Warm, it costs a third of a new one."""
    return defaultdict(list)


@pytest.fixture
def device(browser, server, idle_tabs):
    """As `new_player`, but not for what cannot be taken back: an init script, a listener, a clock or a closed page."""
    used = []

    def open_tab(beside=None, at=server, **settings):
        if beside:
            faults = next(faults for _, page, faults, _ in used if page is beside.page)
            return Player(watch(beside.page.context.new_page(), faults), at)
        idle, faults = idle_tabs[repr(settings)], []
        page, faults = (
            idle.pop() if idle else (watch(browser.new_context(**DESKTOP | settings).new_page(), faults), faults)
        )
        faults.clear()
        used.append((idle, page, faults, player := Player(page, at)))
        return player

    yield open_tab
    for idle, page, faults, player in used:
        for other in page.context.pages[1:]:
            other.close()
        page.goto("about:blank")
        for router in (page, page.context):
            router.unroute_all(behavior="ignoreErrors")
        page.context.clear_cookies()
        storage = {"origin": player.server.url, "storageTypes": "local_storage,indexeddb"}
        player.devices.send("Storage.clearDataForOrigin", storage)
        player.devices.send("Page.resetNavigationHistory")
        player.devices.detach()
        idle.append((page, faults))
    assert [fault for _, _, faults, _ in used for fault in faults] == []
