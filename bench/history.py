"""A long history beside a short one: the time to the table, to the statistics, and for a first sync."""

from contextlib import ExitStack
from pathlib import Path
from statistics import median

from playwright.sync_api import BrowserType, sync_playwright

from bench.report import aim, heading, row
from tests.browser.chromium import find
from tests.browser.player import Player
from tests.support.past import long_history
from tests.support.server import Server, quiet_server

SIZES = (1000, 10_000)
ROUNDS = 11
FIRST_SYNCS = 5

# Each time is from the start of the page's load to the frame that first shows the thing.
_WATCH = """
  window.seen = { progress: new Set() };
  const look = () => {
    if (document.querySelector("[data-card]")) seen.table ??= performance.now();
    const bar = document.querySelector("#download:not([hidden]) progress");
    if (bar) seen.progress.add(bar.value);
    else if (seen.table) seen.synced ??= performance.now();
    if (!seen.table || bar) requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
"""
_ONCE_SEEN = """async (what) => {
  while (!seen[what]) {
    if (performance.now() > 90_000) throw new Error(`The page never showed this: ${what}`);
    await new Promise((later) => setTimeout(later, 100));
  }
  return seen[what];
}"""
_STATISTICS = """() => new Promise((resolve, reject) => {
  document.querySelector("[data-action=menu]").click();
  const began = performance.now();
  document.querySelector("dialog [data-action=statistics]").click();
  const look = () => {
    const played = parseInt(document.querySelector("[data-figure=played] dd")?.textContent);
    if (played) setTimeout(() => resolve(performance.now() - began));
    else if (performance.now() > 90_000) reject(new Error("The statistics never showed"));
    else requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
})"""
_PAUSE_MS = 3000  # A player takes at least so long to reach for the statistics.


def _open(chromium: BrowserType, program: str, profile: Path, server: Server) -> Player:
    """With a profile on disk, as a private window keeps IndexedDB in memory."""
    page = chromium.launch_persistent_context(profile, executable_path=program, service_workers="block").pages[0]
    page.add_init_script(_WATCH)
    return Player(page, server)


def _seconds_to(player: Player, what: str) -> float:
    return float(player.page.evaluate(_ONCE_SEEN, what)) / 1000


def run(folder: Path) -> None:
    names = ("cleared", "sync", "table", "statistics")
    times: dict[str, dict[int, list[float]]] = {name: {size: [] for size in SIZES} for name in names}
    steps, players = {}, {}
    with ExitStack() as stack:
        playwright = stack.enter_context(sync_playwright())
        servers = {size: stack.enter_context(quiet_server(folder / str(size))) for size in SIZES}
        for size, server in servers.items():
            server.send(*long_history(size))
        for turn in range(FIRST_SYNCS):
            for size, server in servers.items():
                if turn:
                    players[size].page.context.close()
                player = players[size] = _open(playwright.chromium, find(playwright), folder / f"{size}-{turn}", server)
                player.page.goto(f"{server.url}/harp/617", wait_until="commit")
                times["cleared"][size].append(_seconds_to(player, "table"))
                times["sync"][size].append(_seconds_to(player, "synced"))
                steps[size] = player.page.evaluate("seen.progress.size")
        for _ in range(ROUNDS):
            for size, player in players.items():
                player.page.goto(f"{player.server.url}/", wait_until="commit")
                times["table"][size].append(_seconds_to(player, "table"))
                player.page.wait_for_timeout(_PAUSE_MS)
                times["statistics"][size].append(player.page.evaluate(_STATISTICS) / 1000)
                player.page.goto("about:blank")

    short, long = SIZES
    heading(f"A player with {long:,} games, beside one with {short:,}")
    titles = ("To the table, in a cleared browser", "A first sync", "To the table", "Statistics")
    for name, title in zip(names, titles, strict=True):
        for size in SIZES:
            row(f"{title}: {size:,} games", times[name][size], times[name][short])
    ratios = {name: median(times[name][long]) / median(times[name][short]) for name in names}
    aim("the table as soon, within 1.2 times", ratios["table"] <= 1.2)
    aim("statistics under 200 ms", median(times["statistics"][long]) < 0.2)
    aim("a first sync in step with the size", ratios["sync"] <= 1.2 * long / short)
    aim(f"its progress shown ({steps[short]} and {steps[long]} steps)", min(steps.values()) > 1)
