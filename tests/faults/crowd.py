"""Players who go on moving while something breaks, and who remember all that the server has acknowledged."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx

from pasyans import Harp, History, Record
from tests.faults.processes import wait_until


def refusal_of(reply):
    error = reply.json()["error"]
    return reply.status_code, error["reason"], error["cause"]


class Mover:
    """One player's game of random moves, undos and redos. As the page does, it repeats a step until it is taken."""

    def __init__(self, host, number=1):
        self.client = host.visitor()
        self.id = self.client.post("/api/games", game="harp", number=str(number))["id"]
        self.history, self.version = History.replay(Record.deal(Harp(), number)), 0
        self.failure = None  # The reply, or the error in place of one, that stopped the player in a crowd.
        self._chance = random.Random(number)
        self._choose()

    def _choose(self):
        history = self.history
        actions = [*history.position.legal(), *["undo"] * history.can_undo, *["redo"] * history.can_redo]
        self.action = self._chance.choice(actions)

    def after(self, action):
        return getattr(self.history, action)() if action in ("undo", "redo") else self.history.play(action)

    def request(self, action=None):
        """The next step's path and body. Each step adds a millisecond, so the clock shows one that counted twice."""
        action = action or self.action
        # A long id, to fill a disk sooner.
        body = {"version": self.version, "request_id": f"{self.version} {action}".ljust(200, "."), "elapsed_ms": 1}
        if action in ("undo", "redo"):
            return f"/api/games/{self.id}/{action}", body
        return f"/api/games/{self.id}/moves", body | {"move": action}

    def send(self, to=None, action=None):
        path, body = self.request(action)
        return self.client.http.post((to or self.client).url + path, json=body)

    def acknowledge(self, game, action=None):
        self.history, self.version = self.after(action or self.action), self.version + 1
        assert (game["version"], game["elapsed_ms"]) == (self.version, self.version)
        assert game.items() >= self.history.position.view().items()
        self._choose()

    def step(self, to=None):
        reply = self.send(to)
        assert reply.status_code == 200, reply.text
        self.acknowledge(reply.json())

    def stored(self):
        game = self.client.get(f"/api/page/games/{self.id}")
        return game["version"], game["elapsed_ms"], tuple(game["moves"]), game["move_count"]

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


class Crowd(list):
    def __init__(self, host, size=4):
        super().__init__(Mover(host, number) for number in range(1, size + 1))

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
