"""Browser profiles that tests share, each emptied after use. With warm caches a visit costs a third of a new one's."""

from collections import defaultdict

import pytest

from tests.browser.conftest import DESKTOP, watch
from tests.browser.player import Player


@pytest.fixture(scope="session")
def idle_tabs():
    """By their settings: each page with the list of its script errors."""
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
