"""The engine in the page: the first hint, the speed of its search beside the native one, and hints on a slow phone."""

from itertools import count, islice
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from playwright.sync_api import Browser, Page, sync_playwright

from bench.frames import THROTTLE
from bench.report import aim, heading, row
from pasyans import Fate, Harp, Record, Rules, solve
from tests.browser.chromium import launch
from tests.browser.coach import change_module, without_simd
from tests.support.server import LIGHT_PASYANS, Server, quiet_server

GAMES: dict[str, Rules] = {"Harp": Harp(), "Finger of Fate": Fate()}
INSTALLS, FIRST_HINT_SECONDS = 5, 1
HARD: dict[str, Rules] = {"Harp": Harp(redeals=0), "Finger of Fate": Fate()}  # Most deals of plain Harp are too easy.
SEARCHES, STATES, ROUNDS = 5, 200_000, 3
HINTED_GAMES, HINT_SECONDS, LONGEST_SECONDS, THROTTLED_SECONDS = 5, 0.3, 2, 0.2

_LOAD = """const main = document.querySelector("script[src*=main]").src;
  const load = (name) => import(new URL(name, main));"""
_PRESS_HINT = """() => new Promise((resolve) => {
  const began = performance.now();
  document.querySelector("[data-action=hint]").click();
  const look = () =>
    document.querySelector("[data-move]") ? resolve((performance.now() - began) / 1000) : requestAnimationFrame(look);
  look();
})"""
# The search for a finish is the page's one question with a count of states.
_SEARCH = f"""async (deal) => {{
  {_LOAD}
  const {{ askEngine }} = await load("engine/client.js");
  const began = performance.now();
  const {{ answer }} = await new Promise((resolve) => askEngine("finish", deal, [], resolve));
  return [answer.states, (performance.now() - began) / 1000];
}}"""
LOAD_ENGINE = f"""{_LOAD}
  const [{{ Engine }}, {{ opening, play }}] = await Promise.all(["engine/binding.js", "core/rules.js"].map(load));
  const index = new URL("../engine.json", main);
  const addresses = await (await fetch(index)).json();
  const read = async (name) => (await fetch(new URL(addresses[`${{deal.game}}/${{name}}`], index))).arrayBuffer();
  const engine = await Engine.load(read);
  await engine.prepare();"""
# On the page's own thread, as Chromium throttles no other.
_FOLLOW_HINTS = f"""async (deal) => {{
  {LOAD_ENGINE}
  const times = [];
  for (let position = opening(deal); position; ) {{
    const began = performance.now();
    const {{ move }} = await engine.hint(position);
    times.push((performance.now() - began) / 1000);
    position = move && play(position, move);
  }}
  return times;
}}"""


def _first_hint(browser: Browser, folder: Path, rules: Rules, *, at_once: bool) -> float:
    with (
        quiet_server(folder / "data", command=LIGHT_PASYANS, PASYANS_CACHE=str(folder / "cache")) as server,
        browser.new_context() as profile,
    ):
        page = profile.new_page()
        page.goto(f"{server.url}/{rules.game}/617")
        page.wait_for_selector("[data-card]")
        page.wait_for_timeout(0 if at_once else 4000)
        return page.evaluate(_PRESS_HINT)


def _first_hints(browser: Browser, folder: Path) -> None:
    heading("The first hint on a new install, from the press")
    slowest = 0.0
    for name, rules in GAMES.items():
        cold, loaded = [], []
        for turn in range(INSTALLS):
            for times, at_once in ((cold, True), (loaded, False)):
                (install := folder / f"{rules.game}-{turn}-{at_once}").mkdir()
                times.append(_first_hint(browser, install, rules, at_once=at_once))
        row(f"{name}, pressed as soon as the cards show", cold, cold)
        row(f"{name}, pressed 4 s later", loaded, cold)
        slowest = max(slowest, median(cold), median(loaded))
    aim(f"under {FIRST_HINT_SECONDS} s", slowest < FIRST_HINT_SECONDS)


def _first_screen(browser: Browser, server: Server, *, simd: bool) -> Page:
    page = browser.new_page(service_workers="block", bypass_csp=True)
    change_module(page, "budgets.js", lambda source: source.replace("FINISH_STATES = ", f"FINISH_STATES = {STATES}; "))
    if not simd:
        change_module(page, "binding.js", without_simd)
    page.goto(server.url)
    page.wait_for_selector("#start-screen")
    return page


def _speed(pages: dict[str, Page]) -> None:
    print(f"\n{f'States a second, in searches of {STATES:,}':<58}{'states/s':>20}{'ratio':>8}")
    for name, rules in HARD.items():
        deals = (Record.deal(rules, number) for number in count(1))
        hard = list(
            islice((each for each in deals if solve(each.opening, states=STATES).verdict == "unknown"), SEARCHES)
        )
        for page in pages.values():
            page.evaluate(_SEARCH, hard[0].to_json())
        states, seconds = 0, dict.fromkeys(("native", *pages), 0.0)
        for record in hard * ROUNDS:
            began = perf_counter()
            searched = solve(record.opening, states=STATES).states
            seconds["native"] += perf_counter() - began
            states += searched
            for build, page in pages.items():
                searched_there, took = page.evaluate(_SEARCH, record.to_json())
                assert searched_there == searched, f"The page searched {searched_there} states, not {searched}"
                seconds[build] += took
        for build, took in seconds.items():
            print(f"  {f'{name}, {build}':<56}{states / took:>20,.0f}{seconds['native'] / took:>8.2f}")
        aim("at least half, with SIMD", seconds["native"] / seconds["with SIMD"] >= 0.5)


def _throttled_hints(pages: dict[str, Page]) -> None:
    for name, rules in GAMES.items():
        heading(f"A hint in the page, in {HINTED_GAMES} games of {name}")
        for build, page in pages.items():
            tools = page.context.new_cdp_session(page)
            times: dict[int, list[float]] = {THROTTLE: [], 1: []}
            for number in range(1, HINTED_GAMES + 1):
                for rate, taken in times.items():
                    tools.send("Emulation.setCPUThrottlingRate", {"rate": rate})
                    taken += page.evaluate(_FOLLOW_HINTS, Record.deal(rules, number).to_json())
            slowed = sum(times[THROTTLE]) / sum(times[1])
            row(f"{len(times[1]):,} hints, {build}", times[1], times[1])
            row(f"The same, throttled: {slowed:.1f} times as long in all", times[THROTTLE], times[1])
            longest, is_prompt = max(times[1]), quantiles(times[1], n=20)[-1] < HINT_SECONDS
            aim(
                f"95% in {HINT_SECONDS} s, and all in {LONGEST_SECONDS} ({longest:.2f})",
                is_prompt and longest < LONGEST_SECONDS,
            )
            is_quick = quantiles(times[THROTTLE], n=20)[-1] < THROTTLED_SECONDS
            aim(f"95% in {THROTTLED_SECONDS} s, throttled {THROTTLE} times", is_quick and slowed > 0.75 * THROTTLE)


def run(folder: Path) -> None:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        _first_hints(browser, folder)
        with quiet_server(folder / "data") as server:
            builds = {"with SIMD": True, "without SIMD": False}
            pages = {build: _first_screen(browser, server, simd=simd) for build, simd in builds.items()}
            _speed(pages)
            _throttled_hints(pages)
