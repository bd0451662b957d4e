"""Checks that hold for every screen and dialog."""

from itertools import combinations

from axe_playwright_python.sync_playwright import Axe

_AXE = Axe().axe_script
_VIOLATIONS = "async (options) => (await axe.run(options)).violations"
_EVERY_RULE = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}

_SMALL_CONTROLS = """() => [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(
    "button:not(.pile, .tile), input, select, summary")]
  .filter((node) => node.checkVisibility({ visibilityProperty: true }))
  .filter((node) => Math.min(node.offsetWidth, node.offsetHeight) < 44)
  .map((node) => node.outerHTML)"""
_SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll("dialog, .sheet, #start-screen")]
  .filter((node) => node.scrollWidth > Math.min(node.clientWidth, innerWidth))
  .map((node) => node.className || node.nodeName)"""
_BOXES = "nodes => nodes.map((node) => node.getBoundingClientRect().toJSON())"


def expect_accessible(page):
    # Axe.run would send the whole script for each audit, and bring back every rule that passed.
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE)
    found = page.evaluate(_VIOLATIONS, _EVERY_RULE)
    assert [(rule["id"], node["html"], node["failureSummary"]) for rule in found for node in rule["nodes"]] == []


def expect_roomy(page):
    """Controls other than cards are 44 px or more, and nothing scrolls sideways."""
    assert page.evaluate(_SMALL_CONTROLS) == []
    assert page.evaluate(_SIDEWAYS) == []


def boxes(player, selector):
    return player.page.locator(selector).evaluate_all(_BOXES)


def overlap(a, b):
    return all(min(a[far], b[far]) - max(a[near], b[near]) > 1 for near, far in (("left", "right"), ("top", "bottom")))


def expect_in_window_and_uncovered(player, *, least_of_card=None):
    """`least_of_card` is for a column so tall that only that many pixels of its last card need show."""
    # Columns make way for a long note in the frame that first shows it.
    player.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    size = player.page.viewport_size
    cards, bars = boxes(player, ".card, .slot"), boxes(player, ".bar:visible")
    words = boxes(player, ".caption > *, #seen:visible") + bars
    everything = cards + words + boxes(player, "button:visible")
    assert [box for box in everything if min(box["x"], box["y"]) < 0 or box["right"] > size["width"] + 0.5] == []
    assert [box for box in everything if box["bottom"] > size["height"] + 0.5] == []
    piles = boxes(player, ".pile")
    if least_of_card:
        cards = [card | {"bottom": card["top"] + least_of_card} for card in cards]
        piles = [pile | {"bottom": pile["top"] + least_of_card} for pile in piles]
    assert [(box, card) for box in words for card in cards if overlap(box, card)] == []
    assert [pair for pair in combinations(piles + words, 2) if overlap(*pair)] == []
