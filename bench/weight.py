"""What a first visit downloads."""

from pathlib import Path

from playwright.sync_api import sync_playwright

from bench.report import aim
from pasyans.core.registry import GAMES
from pasyans.site.release import Release
from tests.browser.chromium import launch
from tests.support.server import quiet_server

LIMIT = 200_000

_LOADS = """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
  .map(({ transferSize, decodedBodySize, startTime }) => [transferSize, decodedBodySize, startTime])"""


def run(folder: Path) -> None:
    with quiet_server(folder / "data") as server, sync_playwright() as playwright:
        page = launch(playwright).new_page()
        page.goto(f"{server.url}/harp/617")
        page.wait_for_selector("[data-card]")
        table_at = page.evaluate("performance.now()")
        # Help, statistics and the review follow the table.
        page.wait_for_timeout(4000)
        loads = page.evaluate(_LOADS)
        sizes = {name: server.http.get(f"/{name}").num_bytes_downloaded for name in Release("play").engine}
    first = [load for load in loads if load[2] < table_at]
    print("\nA first visit with an empty cache, headers included")
    for name, part in (("The table", first), ("With all that follows it but the engine", loads)):
        sent, plain = sum(load[0] for load in part), sum(load[1] for load in part)
        print(f"  {name}: {len(part)} requests, {sent / 1000:.0f} KB, {sent / plain:.2f} of its uncompressed size")
    # A browser takes one of the two builds.
    engines = {
        game: sum(size for name, size in sizes.items() if f"/{game}-" in name and "plain" not in name) for game in GAMES
    }
    print("  The engine, after the table:", ", ".join(f"{game} {size / 1000:.0f} KB" for game, size in engines.items()))
    aim(f"the table under {LIMIT // 1000} KB", sum(load[0] for load in first) < LIMIT)
    aim(f"all but the engine under {LIMIT // 1000} KB", sum(load[0] for load in loads) < LIMIT)
