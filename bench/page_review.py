"""How long the review's graph takes in the page."""

from pathlib import Path
from time import perf_counter

from playwright.sync_api import sync_playwright

from bench.engine import GAMES, LOAD_ENGINE
from bench.frames import THROTTLE
from bench.players import human_like_game
from bench.report import aim, heading, row
from pasyans import analyse
from tests.browser.chromium import launch
from tests.support.server import quiet_server

REVIEWS, SECONDS = 10, 2

_PRESS_REVIEW = """() => new Promise((resolve) => {
  const began = performance.now();
  document.querySelector("[data-action=review]").click();
  const isDrawn = () => document.querySelector("[data-odds-graph]");
  const look = () => (isDrawn() ? resolve((performance.now() - began) / 1000) : requestAnimationFrame(look));
  look();
})"""
# On the page's own thread, as Chromium throttles no other.
_ANALYSE = f"""async (deal) => {{
  {LOAD_ENGINE}
  const began = performance.now();
  await engine.analyse(opening(deal), deal.moves);
  return (performance.now() - began) / 1000;
}}"""


def run(folder: Path) -> None:
    with sync_playwright() as playwright, quiet_server(folder / "data") as server:
        browser = launch(playwright)
        for name, rules in GAMES.items():
            native, pressed, throttled = [], [], []
            for record in (human_like_game(rules, number) for number in range(1, REVIEWS + 1)):
                began = perf_counter()
                analyse(record)
                native.append(perf_counter() - began)
                with browser.new_context(service_workers="block", bypass_csp=True) as profile:
                    page = profile.new_page()
                    page.goto(f"{server.url}/#{rules.game}/{record.number}?moves={','.join(record.moves)}")
                    page.wait_for_selector("[data-card]")
                    page.evaluate("document.querySelector('[data-action=menu]').click()")
                    page.wait_for_selector("[data-action=review]", state="attached")
                    pressed.append(page.evaluate(_PRESS_REVIEW))
                    profile.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
                    throttled.append(page.evaluate(_ANALYSE, record.to_json()))
            heading(f"{name}, the review of {REVIEWS} human-like games")
            row("The analysis, native", native, native)
            row("In the page, from the press to the whole graph", pressed, native)
            row(f"The analysis in the page, throttled {THROTTLE} times", throttled, native)
            aim(f"every graph in {SECONDS} s", max(pressed) <= SECONDS)
