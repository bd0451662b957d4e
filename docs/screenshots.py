"""Takes the pictures in the READMEs: `make screenshots`."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from pasyans import Fate, Harp
from tests.browser.chromium import launch
from tests.browser.player import PHONE, Player
from tests.support.games import WINS, opening_of
from tests.support.server import quiet_server

IMAGES = Path(__file__).with_name("images")
SHOTS = {
    "desktop": ({"viewport": {"width": 1280, "height": 720}}, opening_of(WINS[Harp()], 175)),
    "phone": (
        PHONE | {"viewport": {"width": 360, "height": 720}, "device_scale_factor": 1.5, "color_scheme": "dark"},
        opening_of(WINS[Fate()], 40),
    ),
}

with tempfile.TemporaryDirectory() as folder, quiet_server(Path(folder, "data")) as server, sync_playwright() as driver:
    browser = launch(driver)
    for language in ("en", "ru"):
        for name, (device, record) in SHOTS.items():
            page = browser.new_page(locale=language, **device)
            Player(page, server).open(record).page.wait_for_load_state("networkidle")
            page.screenshot(path=IMAGES / f"{name}-{language}.png")
