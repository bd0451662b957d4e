"""From the command to a table that can be played."""

import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

from playwright.sync_api import Browser, sync_playwright

from bench.report import aim, heading, row
from tests.browser.chromium import launch
from tests.support.server import Server

ROUNDS = 11

# Resolves in the frame that first shows cards. They take input from then on, also while the deal is in the air.
_READY = """() => new Promise((resolve) => {
  const look = () => (document.querySelector("[data-card]") ? resolve() : requestAnimationFrame(look));
  look();
})"""


def _time_to_table(browser: Browser, folder: Path) -> float:
    with browser.new_context() as profile:
        page = profile.new_page()
        server = Server(folder, "harp", "617", "--no-browser")
        began = perf_counter()
        try:
            page.goto(server.launch().address, wait_until="commit")
            page.evaluate(_READY)
            return perf_counter() - began
        finally:
            server.kill()


def _time_to_import() -> float:
    began = perf_counter()
    subprocess.run([sys.executable, "-c", "import fastapi, sqlalchemy, typer, uvicorn"], check=True)
    return perf_counter() - began


def run(folder: Path) -> None:
    floor, first, later = [], [], []
    with sync_playwright() as playwright:
        browser = launch(playwright)
        _time_to_table(browser, folder / "warm-up")
        for turn in range(ROUNDS):
            floor.append(_time_to_import())
            first.append(_time_to_table(browser, folder / str(turn)))
            later.append(_time_to_table(browser, folder / str(turn)))
    heading("From the command to a ready table")
    row("Python importing the libraries, and no more", floor, floor)
    row("First start, which creates the database", first, floor)
    row("Later start", later, floor)
    aim("under 1.5 s", max(median(first), median(later)) < 1.5)
