"""Takes the pictures in the READMEs: `make screenshots`."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from pasyans import Harp
from tests.browser.chromium import launch
from tests.browser.player import Player
from tests.support.games import WINS, opening_of
from tests.support.server import quiet_server

IMAGES = Path(__file__).with_name("images")

with tempfile.TemporaryDirectory() as folder, quiet_server(Path(folder, "data")) as server, sync_playwright() as driver:
    browser = launch(driver)
    for language in ("en", "ru"):
        page = browser.new_page(viewport={"width": 1280, "height": 680}, locale=language)
        Player(page, server).open(opening_of(WINS[Harp()], 175))
        page.screenshot(path=IMAGES / f"harp-{language}.png")
