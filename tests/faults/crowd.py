"""Players who go on moving while something breaks, and who remember all that the server has acknowledged."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx

from pasyans import Harp, History, Record
from pasyans.formats.merge import version_of
from tests.faults.processes import wait_until
from tests.support.past import document, line


def refusal_of(reply):
    error = reply.json()["error"]
    return reply.status_code, error["reason"], error["cause"]


class Mover:
    """One player's game of random moves, undos and redos. It repeats a step until it is taken.

    This one is a program, and uses the public routes.
    """

    def __init__(self, host, number=1):
        self.client = host.visitor()
        self.id = self._deal(number)
        self.history, self.version = History.replay(Record.deal(Harp(), number)), 0
        self.failure = None  # The reply, or the error in place of one, that stopped the player in a crowd.
        self._chance = random.Random(number)
        self._choose()

    def _deal(self, number):
        return self.client.post("/api/games", game="harp", number=str(number))["id"]

    def _choose(self):
        history = self.history
        actions = [*history.position.legal(), *["undo"] * history.can_undo, *["redo"] * history.can_redo]
        self.action = self._chance.choice(actions)

    def after(self, action):
        return getattr(self.history, action)() if action in ("undo", "redo") else self.history.play(action)

    def request(self, action=None):
        """The next step's path and body. Each step adds a millisecond, so the clock shows one that counted twice."""
        action = action or self.action
        body = {"version": self.version, "request_id": f"{self.version} {action}", "elapsed_ms": 1}
        if action in ("undo", "redo"):
            return f"/api/games/{self.id}/{action}", body
        return f"/api/games/{self.id}/moves", body | {"move": action}

    def send(self, to=None, action=None):
        path, body = self.request(action)
        return self.client.http.post((to or self.client).url + path, json=body)

    def acknowledge(self, game, action=None):
        self.history, self.version = self.after(action or self.action), self.version + 1
        self._check(game)
        self._choose()

    def _check(self, game):
        assert (game["version"], game["elapsed_ms"]) == (self.version, self.version)
        assert game.items() >= self.history.position.view().items()

    def step(self, to=None):
        reply = self.send(to)
        assert reply.status_code == 200, reply.text
        self.acknowledge(reply.json())

    def stored(self):
        (game,) = self.client.documents()
        (line,) = game["lines"]
        return version_of(game), line["elapsed_ms"], tuple(line["moves"].split()), line["cursor"]

    def expect_stored(self, *, in_doubt=False):
        """All that was acknowledged, and nothing else but, if it is `in_doubt`, the whole of the next step."""
        lines = [self.history, self.after(self.action)] if in_doubt else [self.history]
        allowed = [(n, n, history.line.moves, history.cursor) for n, history in enumerate(lines, self.version)]
        assert self.stored() in allowed

    def recover(self):
        """Nothing is lost, and the step that got no answer counts once when it is sent again."""
        self.expect_stored(in_doubt=True)
        self.step()
        self.expect_stored()

    def play_until(self, enough):
        self.failure = None
        while not enough.is_set() and self.failure is None:
            try:
                reply = self.send()
            except httpx.TransportError as error:
                self.failure = error
            else:
                if reply.is_success:
                    self.acknowledge(reply.json())
                else:
                    self.failure = reply


class PageMover(Mover):
    """As the page does, it sends the whole document after each step."""

    def _deal(self, number):
        self._game = document(Harp(), number, line(0, "", steps={"0": 1}, elapsed_ms=0))
        reply = self.client.sync(games=[self._game])
        self._known = {key: reply[key] for key in ("player", "cursor")}
        return self._game["id"]

    def request(self, action=None):
        history, count = self.after(action or self.action), self.version + 1
        facts = {"steps": {"0": 1, "tab": count}, "cursor": history.cursor, "elapsed_ms": count}
        game = self._game | {"lines": [line(count, " ".join(history.line.moves), **facts)]}
        return "/api/page/sync", self._known | {"games": [game]}

    def _check(self, reply):
        assert (reply["games"], reply["refused"]) == ([], [])
        self._known["cursor"] = reply["cursor"]


class Crowd(list):
    """Half of them are pages, and half programs."""

    def __init__(self, host, size=4):
        super().__init__((Mover, PageMover)[number % 2](host, number) for number in range(1, size + 1))

    @contextmanager
    def playing(self):
        """All at once and as fast as they can, each until the first failure. They are in full swing on entry."""
        enough, goals = threading.Event(), [mover.version + 2 for mover in self]
        with ThreadPoolExecutor(len(self)) as threads:
            self._plays = [threads.submit(mover.play_until, enough) for mover in self]
            try:
                wait_until(
                    lambda: (
                        any(play.done() for play in self._plays)
                        or all(mover.version >= goal for mover, goal in zip(self, goals, strict=True))
                    )
                )
                assert [mover.failure for mover in self if mover.failure] == []
                yield
            finally:
                enough.set()
            for play in self._plays:
                play.result()

    def failures(self):
        """Waits until every player has met one."""
        wait_until(lambda: all(play.done() for play in self._plays))
        for play in self._plays:
            play.result()
        return [mover.failure for mover in self]

    def refusals(self):
        return set(map(refusal_of, self.failures()))

    def recover(self):
        for mover in self:
            mover.recover()
