"""Checks that hold for every screen and dialog."""

from axe_playwright_python.sync_playwright import Axe

_AXE = Axe().axe_script
_VIOLATIONS = "async (options) => (await axe.run(options)).violations"
_EVERY_RULE = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}

_SMALL_CONTROLS = """() => [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(
    "button:not(.pile), input, select, summary")]
  .filter((node) => node.checkVisibility({ visibilityProperty: true }))
  .filter((node) => Math.min(node.offsetWidth, node.offsetHeight) < 44)
  .map((node) => node.outerHTML)"""
_SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll("dialog, .sheet, #chooser")]
  .filter((node) => node.scrollWidth > Math.min(node.clientWidth, innerWidth))
  .map((node) => node.className || node.nodeName)"""


def expect_accessible(page):
    # Axe.run would send the whole script for each audit, and bring back every rule that passed.
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE)
    found = page.evaluate(_VIOLATIONS, _EVERY_RULE)
    assert [(rule["id"], node["html"], node["failureSummary"]) for rule in found for node in rule["nodes"]] == []


def expect_roomy(page):
    """Controls are 44 px or more, and nothing scrolls sideways."""
    assert page.evaluate(_SMALL_CONTROLS) == []
    assert page.evaluate(_SIDEWAYS) == []
