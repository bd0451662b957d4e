"""A stretch of each game in the engines that are not Chromium's. The page is known only by its hooks."""

import pytest

from pasyans import Fate, Harp, deal, hint
from pasyans.core.notation import HOME, WASTE, parse_move
from pasyans.formats.merge import current_line
from tests.browser.pixels import Screenshot, contrast, is_red
from tests.browser.player import eventually
from tests.other_browsers.drivers import Firefox, WebKit

_BOXES = "return [...document.querySelectorAll(arguments[0])].map((node) => node.getBoundingClientRect().toJSON())"
_CARDS = "return [...document.querySelectorAll('[data-card]')].map(({ dataset }) => ({ ...dataset }))"
_IS_STILL = """return document.getAnimations().every(({ playState }) => playState !== "running")
  && [...document.images].every((image) => image.complete)"""
_WATCH = """window.faults = [];
  addEventListener("error", ({ message }) => faults.push(message));
  addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));"""

# A transaction that lasts for as long as its page is shown.
_KEEP_BUSY = """const main = document.querySelector("script[src*=main]").src;
  let isBack = false;
  addEventListener("pageshow", () => (isBack = true));
  return import(main.replace("main.js", "history/indexeddb.js")).then(({ inIndexedDB }) => new Promise((begun) => {
    window.busy = inIndexedDB("readwrite", async (tables) => {
      while (!isBack) begun(await tables.all("summaries", ["nobody"]));
      return "done";
    });
  }));"""


def middle(box):
    return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)


class Player:
    """Follows the game with the library, and holds the page to it after each move."""

    def __init__(self, browser, position):
        self.browser, self.position = browser, position

    def boxes(self, selector):
        return self.browser.run(_BOXES, selector)

    def card(self, pile, size=1):
        return (self.boxes(f"[data-card][data-in='{pile}']") or self.boxes(f"[data-pile='{pile}']"))[-size]

    def shown(self):
        piles = {}
        for card in sorted(self.browser.run(_CARDS), key=lambda card: int(card["index"])):
            piles.setdefault(card["in"], []).append(card["card"])
        columns = [piles.get(str(number), []) for number in range(1, len(self.position.columns) + 1)]
        return columns, piles.get("waste", [None])[-1]

    def expect_table(self):
        view = self.position.view()
        eventually(self.shown, (view["columns"], view.get("waste")), seconds=30)
        eventually(lambda: self.browser.run(_IS_STILL), True)

    def play(self, move, tap=False):
        if move == "d":
            self.browser.press(middle(self.card("stock")))
        else:
            source, target, size = parse_move(move)
            card = self.card("waste" if source == WASTE else source + 1, size)
            grip = middle(card)[0], round(card["y"]) + 6
            onto = self.card("f5" if target == HOME else target + 1)
            way = [(grip[0] + 15, grip[1] + 15), (middle(onto)[0], round(onto["y"]) + 12)]
            self.browser.press(grip, *([] if tap else way))
        self.position = self.position.play(move)
        self.expect_table()

    def hint(self):
        self.browser.press(middle(next(box for box in self.boxes("[data-action=hint]") if box["width"])))
        eventually(lambda: len(self.boxes("[data-move]")), 1, seconds=30)
        return self.browser.run("return document.querySelector('[data-move]').dataset.move")

    def unpainted(self):
        """The stock, the face-down cards and the top cards that do not look as they should."""
        picture = Screenshot(self.browser.screenshot())
        looks = {"stock": picture.share(self.card("stock"), is_red) > 0.15}
        for number, column in enumerate(self.position.view()["columns"], 1):
            first, *rest = self.boxes(f"[data-card][data-in='{number}']")
            if column[0] == "??":
                looks[f"back in {number}"] = picture.share(first | {"height": rest[0]["y"] - first["y"]}, is_red) > 0.15
            top = self.card(number)
            corner = top | {"x": top["x"] + 3, "y": top["y"] + 3, "width": top["width"] / 4, "height": top["width"] / 4}
            is_ink = is_red if column[-1][1] in "DH" else lambda colour: max(colour) < 80
            is_light = contrast(picture.ground(corner), (0, 0, 0)) > 12
            looks[column[-1]] = picture.share(corner, is_ink) > 0.05 and (is_light or is_ink(picture.ground(corner)))
            # A court card's figure is an image of its own, which a browser can leave out.
            if column[-1][0] in "JQK":
                lower = top | {"x": top["x"] + 5, "y": top["y"] + top["height"] / 2}
                lower |= {"width": top["width"] - 10, "height": top["height"] / 5}
                looks[f"figure of {column[-1]}"] = picture.share(lower, lambda colour: min(colour) < 200) > 0.3
        return [name for name, is_right in looks.items() if not is_right]


@pytest.fixture(
    scope="module",
    params=[pytest.param(kind, marks=pytest.mark.xdist_group(kind.__name__)) for kind in (Firefox, WebKit)],
)
def browser(request, tmp_path_factory):
    started = request.param(tmp_path_factory.mktemp("browser"))
    yield started
    started.close()


@pytest.mark.parametrize(
    ("rules", "number", "window", "tap", "drag"),
    [(Harp(), 617, (500, 1000), "6-f", "9-1"), (Fate(), 3, (1100, 800), "6-7", "1-5")],
    ids=["harp", "fate"],
)
def test_a_game_is_painted_played_hinted_and_reloaded(browser, server, rules, number, window, tap, drag):
    browser.resize(*window)
    browser.visit(f"{server.url}/{rules.game}/{number}")
    browser.run(_WATCH)
    player = Player(browser, deal(rules, number))
    player.expect_table()
    eventually(player.unpainted, [])

    player.play(tap, tap=True)
    player.play(drag)
    player.play("d")

    move = player.hint()
    assert move == hint(player.position).move
    signs = player.boxes(".small-card svg")
    assert signs, "this hint names a card"
    assert all(6 < sign[side] < 24 for sign in signs for side in ("width", "height")), signs
    player.play(move)

    assert browser.run("return faults") == []
    browser.reload()
    player.expect_table()
    eventually(player.unpainted, [])
    player.play("d")
    eventually(lambda: [current_line(game)["cursor"] for game in server.documents()], [5])


def test_a_page_left_in_the_middle_of_a_transaction_does_not_hold_up_the_next(browser, server):
    browser.visit(f"{server.url}/harp/1")
    first = Player(browser, deal(Harp(), 1))
    first.expect_table()
    browser.run(_KEEP_BUSY)
    browser.visit(f"{server.url}/fate/1")
    Player(browser, deal(Fate(), 1)).expect_table()

    browser.back()
    first.expect_table()
    assert browser.run("return window.busy ?? 'loaded anew'") in ("done", "loaded anew")
    first.play("d")
