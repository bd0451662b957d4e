"""What a first visit downloads."""

from pathlib import Path

from playwright.sync_api import sync_playwright

from bench.report import aim
from tests.browser.chromium import launch
from tests.browser.player import Player
from tests.support.server import quiet_server

LIMIT = 200_000

_LOADS = """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
  .map(({ transferSize, decodedBodySize }) => [transferSize, decodedBodySize])"""


def run(folder: Path) -> None:
    with quiet_server(folder / "data") as server, sync_playwright() as playwright:
        page = Player(launch(playwright).new_page(), server).visit("/harp/617").page
        # Help, statistics and the rest follow the table, and count too.
        page.wait_for_timeout(4000)
        loads = page.evaluate(_LOADS)
    sent, plain = (sum(sizes) for sizes in zip(*loads, strict=True))
    print(f"\nA first visit with an empty cache: {len(loads)} requests, {sent / 1000:.0f} KB, headers included")
    print(f"  Uncompressed it is {plain / 1000:.0f} KB; ratio {sent / plain:.2f}")
    aim(f"under {LIMIT // 1000} KB", sent < LIMIT)
