"""Frame times during a drag and a deal, with the CPU throttled."""

import math
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from playwright.sync_api import sync_playwright

from bench.report import aim, heading, row
from pasyans import Fate, Harp
from tests.browser.chromium import launch
from tests.browser.player import PHONE, Player
from tests.support.games import WINS, opening_of
from tests.support.server import quiet_server

ROUNDS = 5
THROTTLE = 4
FRAME = 0.017
DEVICES = {"desktop": {"viewport": {"width": 1366, "height": 768}}, "phone": PHONE | {"device_scale_factor": 2}}

# Each frame's time, and whether a card is in the air or in hand. Nothing else runs in the page meanwhile.
_WATCH = """() => {
  const mine = (window.watched = []);
  const moving = ["flying", "held"].map((name) => document.getElementsByClassName(name));
  const tick = (time) => {
    mine.push([time, moving.some((cards) => cards.length > 0)]);
    if (mine === watched) requestAnimationFrame(tick);
  };
  requestAnimationFrame(tick);
}"""
_STOP = "() => { const frames = watched; watched = null; return frames }"


def _drag(player: Player) -> None:
    """Two seconds round the table with a card in hand, over the columns that light up for it."""
    mouse, size = player.page.mouse, player.page.viewport_size
    mouse.move(*player.grip(2))
    mouse.down()
    began = time.monotonic()
    while (turn := math.pi * (time.monotonic() - began)) < 2 * math.pi:
        mouse.move(size["width"] * (0.5 - 0.3 * math.cos(turn)), size["height"] * (0.35 + 0.15 * math.sin(turn)))


def _press(key: str, seconds: float) -> Callable[[Player], None]:
    def act(player: Player) -> None:
        player.keys(key)
        time.sleep(seconds)

    return act


def _tap_seen_card(player: Player) -> None:
    player.page.evaluate("document.querySelector('[data-draws=\"8\"]').click()")
    time.sleep(1.2)


def _frames(player: Player, act: Callable[[Player], None], *, still: bool = False) -> list[float]:
    """Those that begin or end with a card in motion, so the one that handles the input counts too."""
    player.devices.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
    player.page.evaluate(_WATCH)
    time.sleep(0.2)
    act(player)
    frames = player.page.evaluate(_STOP)
    player.devices.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return [(end - start) / 1000 for (start, was), (end, now) in pairwise(frames) if still or was or now]


def _round(player: Player) -> dict[str, list[float]]:
    def settle() -> None:
        player.wait().page.wait_for_timeout(3500)

    player.open(opening_of(WINS[Harp()], 130))
    settle()
    found = {"a still table": _frames(player, lambda _: time.sleep(1), still=True), "a drag": _frames(player, _drag)}
    player.keys("Escape")
    player.page.mouse.up()
    player.act("this_deal")
    player.page.locator("dialog [data-action=restart]").focus()
    settle()
    found["Harp's opening deal, 45 cards"] = _frames(player, _press("Enter", 2))
    player.open(opening_of(WINS[Harp()], WINS[Harp()].moves.index("r") + 1))
    settle()
    found["a draw of 8 seen cards"] = [frame for _ in range(3) for frame in _frames(player, _tap_seen_card)]
    player.open(opening_of(WINS[Fate()]))
    settle()
    found["a deal from Fate's stock"] = [frame for _ in range(3) for frame in _frames(player, _press("Space", 1.2))]
    return found


def run(folder: Path) -> None:
    heading(f"Time between frames, CPU throttled {THROTTLE} times")
    with quiet_server(folder / "data") as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for device, traits in DEVICES.items():
            frames: dict[str, list[float]] = defaultdict(list)
            player = Player(browser.new_page(**traits), server)
            for _ in range(ROUNDS):
                for name, times in _round(player).items():
                    frames[name] += times
            player.page.close()
            for name, times in frames.items():
                row(f"{device}: {name}", times, frames["a still table"])
            for name, times in list(frames.items())[1:]:
                share = sum(frame < FRAME for frame in times) / len(times)
                longest = f"{share:.1%} of {len(times)}, the longest {1000 * max(times):.0f} ms"
                aim(f"95% of frames under 17 ms in {name} ({longest})", share >= 0.95)
