"""Someone at the page, who knows it only by its hooks and its words, and plays with a real pointer."""

import re
import time
from contextlib import contextmanager
from functools import cached_property

from playwright.sync_api import expect

from pasyans.core.notation import HOME, WASTE, parse_move
from pasyans.formats.merge import current_line

_READ_TABLE = """() => {
  const piles = {};
  for (const pile of document.querySelectorAll("[data-pile]")) piles[pile.dataset.pile] = [];
  for (const { dataset } of document.querySelectorAll("[data-card]"))
    piles[dataset.in].push([Number(dataset.index), dataset.card]);
  return piles;
}"""
# One call in place of a locator's several, since a whole game asks for a thousand boxes.
_BOX = """([pile, size]) => {
  const cards = [...document.querySelectorAll(`[data-card][data-in="${pile}"]`)];
  const node = cards.length ? cards.at(-size) : document.querySelector(`[data-pile="${pile}"]`);
  return node?.getBoundingClientRect().toJSON();
}"""
# The offer to finish comes after a search, and tall columns make way for it in the next frame.
_SETTLED = """async () => {
  const offer = document.getElementById("offer");
  if (offer.ariaBusy) {
    const changes = { attributes: true };
    await new Promise((done) => new MutationObserver(() => offer.ariaBusy || done()).observe(offer, changes));
    await new Promise((done) => new ResizeObserver(done).observe(document.body));
  }
  await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
}"""
_ACT = """(action) => {
  const button = document.body.appendChild(document.createElement("button"));
  button.dataset.action = action;
  button.click();
  button.remove();
}"""
_PAUSE = "(pause) => { const now = performance.now.bind(performance); performance.now = () => now() + pause }"
_FIGURES = "(nodes) => nodes.map((node) => [node.dataset.figure, node.querySelector('dd').textContent])"

PAST_DOUBLE_CLICK_MS = 550
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def eventually(read, wanted, seconds=15):
    deadline = time.monotonic() + seconds
    while (found := read()) != wanted and time.monotonic() < deadline:
        time.sleep(0.03)
    assert found == wanted


class Player:
    def __init__(self, page, server):
        self.page = page
        self.server = server
        self.note = page.locator("#note")
        self.ending = page.locator("#ending")
        self.victory = page.locator("#victory")
        self.offer = page.locator("#offer")
        self.dialog = page.locator("dialog[open]")
        self.caption = page.locator(".caption")
        self.unsaved = page.locator("#unsaved")

    def with_motion(self):
        self.page.emulate_media(reduced_motion="no-preference")
        return self

    def fast_forward(self):
        """Until the next page load. Each animation still runs, in few frames, since painting them is the cost."""
        self.devices.send("Animation.setPlaybackRate", {"playbackRate": 20})
        return self

    def sized(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        return self

    def visit(self, path, *screen):
        address = self.server.url + path
        if self.page.goto(address) is None and "game=" not in address:
            self.has_followed(address)
        return self.wait(*screen)

    def follow(self, fragment):
        return self.has_followed(self.page.evaluate("(to) => (location.hash = to, location.href)", fragment))

    def has_followed(self, address):
        """A new fragment loads no page, so the old game shows until the router has rewritten the address."""
        expect(self.page).not_to_have_url(address)
        return self

    def open(self, record):
        # While a slow first sync brings the game, the first screen shows.
        return self.visit(f"/games/{self.server.post('/api/games', **record)['id']}", "#screen")

    def reload(self):
        self.page.reload()
        return self.wait()

    def wait(self, screen="#screen:visible, #start-screen:visible"):
        expect(self.page.locator(screen)).to_be_visible()
        self.page.evaluate(_SETTLED)
        return self

    @property
    def game_id(self):
        return re.split("games/|game=", self.page.evaluate("location.pathname + location.hash"))[-1]

    def stored(self, part=""):
        return self.server.get(f"/api/games/{self.game_id}{part}")

    def stored_document(self):
        game_id = self.game_id
        return next(game for game in self.server.documents() if game["id"] == game_id)

    def stored_line(self):
        return current_line(self.stored_document())

    def saved(self, where="server"):
        """Once the page has all of it there."""
        expect(self.page.locator("body")).to_have_attribute("data-saved", where)
        return self

    def share_cookie(self):
        self.server.http.cookies.clear()
        self.server.http.cookies.update({found["name"]: found["value"] for found in self.page.context.cookies()})
        return self

    def cut_off(self):
        self.page.route("**/api/**", lambda route: route.abort())
        return self

    def reconnect(self):
        self.page.unroute("**/api/**")
        return self.comes_back()

    def comes_back(self):
        self.page.evaluate("dispatchEvent(new Event('online'))")
        return self

    def act(self, action):
        """As its button would, without the menus on the way, which would be most of a test's cost."""
        self.page.evaluate(_ACT, action)
        return self

    def figures(self):
        """Of the statistics, for the game in hand."""
        self.act("statistics")
        expect(self.dialog.locator("[data-figure=played], .no-games").first).to_be_attached()
        eventually(lambda: bool(self.dialog.locator("[data-figure]:visible, .no-games:visible").count()), True)
        found = self.dialog.locator("[data-figure]").evaluate_all(_FIGURES)
        self.keys("Escape")
        return {name: int(value) for name, value in found if value.isdigit()}

    def past_games(self):
        """The words of each row, for the game in hand."""
        self.act("past")
        eventually(lambda: bool(self.dialog.locator(".games:visible, .no-games:visible").count()), True)
        rows = self.dialog.locator(".games > li").all_inner_texts()
        self.keys("Escape")
        return rows

    def stored_moves(self):
        reply = self.server.http.get(f"/api/games/{self.game_id}/record")
        return reply.json().get("moves")

    def expect_collected(self, items, count):
        """Of a list that a route or a listener fills. Playwright runs those only during a call to the page."""
        eventually(lambda: self.page.evaluate("0") or len(items), count)

    def expect_stored(self, moves):
        eventually(self.stored_moves, list(moves))

    def piles(self):
        return {pile: [card for _, card in sorted(cards)] for pile, cards in self.page.evaluate(_READ_TABLE).items()}

    def expect_table(self, position):
        self.expect_view(position.rules.game, position.view())

    def expect_view(self, game, view):
        wanted = {"stock": []} | {str(number): cards for number, cards in enumerate(view["columns"], 1)}
        if game == "harp":
            tops = {"waste": view["waste"]} | {f"f{n}": top for n, top in enumerate(view["foundations"], 1)}
            wanted |= {pile: [top] if top else [] for pile, top in tops.items()}
        else:
            wanted["home"] = view["foundations"]
        eventually(self.piles, wanted)

    def pile(self, name):
        return self.page.locator(f"[data-pile='{name}']")

    def card(self, pile, size=1):
        """The deepest of a pile's last `size` cards."""
        return self.page.locator(f"[data-card][data-in='{pile}']").nth(-size)

    def top_box(self, pile, size=1):
        return self.page.evaluate(_BOX, [pile, size])

    def grip(self, pile, size=1):
        """A point on the strip that a covered card shows."""
        box = self.top_box(pile, size)
        return box["x"] + box["width"] / 2, box["y"] + 4

    def click(self, pile, size=1):
        self.page.mouse.click(*self.grip(pile, size))

    def drag(self, start, end, *, release=True):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=2)
        if release:
            mouse.up()

    @cached_property
    def devices(self):
        """The browser's own tools, for what Playwright lacks: a moving finger, a keyboard's layout, quick time."""
        return self.page.context.new_cdp_session(self.page)

    def touch(self, kind, *points, after=0):
        """`kind` is Start, Move, End or Cancel, and the points are all the fingers that are then down.

        It happens `after` so many seconds since the first finger, however long the machine takes.
        """
        if kind == "Start" and len(points) == 1:
            self._touched_at = time.time()
        fingers = [{"id": finger, "x": x, "y": y} for finger, (x, y) in enumerate(points)]
        event = {"type": f"touch{kind}", "touchPoints": fingers, "timestamp": self._touched_at + after}
        self.devices.send("Input.dispatchTouchEvent", event)

    def click_later(self, x, y):
        """Too late to be half of a double click, by the event's own time."""
        event = {"x": x, "y": y, "button": "left", "clickCount": 1}
        for kind in ("mousePressed", "mouseReleased"):
            later = time.time() + PAST_DOUBLE_CLICK_MS / 1000
            self.devices.send("Input.dispatchMouseEvent", event | {"type": kind, "timestamp": later})

    def swipe(self, start, end):
        self.touch("Start", start)
        self.touch("Move", end)
        self.touch("End")

    @contextmanager
    def holding(self, point, seconds, *, finger):
        if finger:
            self.touch("Start", point)
        else:
            self.page.mouse.move(*point)
            self.page.mouse.down()
        yield
        self.touch("End", after=seconds) if finger else self.page.mouse.up()

    def stop_clock(self):
        """One that `page.clock` has installed."""
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 60)

    def pause(self):
        """Long enough for a redeal to be meant, by the page's clock alone."""
        self.page.evaluate(_PAUSE, PAST_DOUBLE_CLICK_MS)

    def moves_made(self):
        return int(self.page.locator("#move-count").text_content().split()[0])

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def marked(self, mark):
        """The cards that have a mark, or else the piles."""
        names = "nodes => nodes.map(({ dataset }) => dataset.card ?? dataset.pile)"
        return sorted(self.page.locator(f"#table .{mark}").evaluate_all(names))

    def path_of(self, move):
        source, target, size = parse_move(move)
        if target != HOME:
            onto = target + 1
        elif self.top_box("home"):
            onto, size = "home", 13
        else:
            onto = "f5"  # Any foundation will do.
        box = self.top_box(onto)
        return self.grip("waste" if source == WASTE else source + 1, size), (box["x"] + box["width"] / 2, box["y"] + 9)

    def middle(self, pile):
        box = self.top_box(pile)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click_stock(self):
        self.page.mouse.click(*self.middle("stock"))

    def play(self, *moves):
        for move in moves:
            if move == "r":
                self.pause()
            if move in ("d", "r"):
                self.click_stock()
            else:
                self.drag(*self.path_of(move))
            self.page.evaluate(_SETTLED)

    def press(self, name):
        """A button, by its words: in the open dialog if there is one, else the first that shows."""
        scope = self.dialog if self.dialog.count() else self.page
        scope.get_by_role("button", name=name, exact=True).first.click()

    def menu(self, name):
        self.page.locator("[data-action=menu]").click()
        self.press(name)
