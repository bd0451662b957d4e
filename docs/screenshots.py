"""Takes the pictures in the READMEs: `make screenshots`."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from pasyans import Fate, Harp, hint
from tests.browser.chromium import launch
from tests.browser.coach import Coach
from tests.browser.player import PHONE, Player
from tests.browser.review import Review
from tests.support.games import WINS, opening_of, positions_of
from tests.support.server import quiet_server
from tests.support.spoilt import lost_game

IMAGES = Path(__file__).with_name("images")
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
SMALL = {"viewport": {"width": 1024, "height": 680}}
PREPARING = next(
    moves
    for moves, position in enumerate(positions_of(WINS[Harp()]))
    if moves > 120 and (advice := hint(position)).reason == "prepares" and "turn up" in advice.text()
)
LOST, ANALYSIS = lost_game(Harp(), marks=3, share_at_random=0.25)
MARKS_TO_WORST = sum(mistake.move <= ANALYSIS.mistakes[0].move for mistake in ANALYSIS.mistakes)
SHOTS = {
    "desktop": (DESKTOP, opening_of(WINS[Fate()], 40)),
    "hint": (SMALL, opening_of(WINS[Harp()], PREPARING)),
    "review": (DESKTOP, LOST.to_json()),
    "phone": (
        PHONE | {"viewport": {"width": 390, "height": 800}, "device_scale_factor": 1.5},
        opening_of(WINS[Harp()], WINS[Harp()].moves.index("r") + 14),
    ),
}

with tempfile.TemporaryDirectory() as folder, quiet_server(Path(folder, "data")) as server, sync_playwright() as driver:
    browser = launch(driver)
    for language in ("en", "ru"):
        for name, (device, record) in SHOTS.items():
            page = browser.new_page(locale=language, **device)
            player = Player(page, server).open(record)
            if name in ("hint", "review"):
                Coach(player).ask(name)
                if name == "review":
                    Review(player).expect_complete()
                    player.keys(*"n" * MARKS_TO_WORST)
                    page.locator(".choices button").last.click()
                    page.mouse.move(0, 0)
                Coach(player).shown_move()
                page.wait_for_timeout(1000)  # For the cards and the arrow to settle.
            page.wait_for_load_state("networkidle")
            page.screenshot(path=IMAGES / f"{name}-{language}.png")
