"""A player's past games of Finger of Fate, unless other rules are given."""

import random
import secrets
from datetime import UTC, datetime

from pasyans import Fate
from tests.support.games import WINS

HOUR = 3_600_000
LOST_BY_DEALING = 6  # This deal has no move left once the stock is dealt out.


def step(server, game, action, seconds=0):
    route, move = ("undo", {}) if action == "undo" else ("moves", {"move": action})
    return server.post(f"/api/games/{game['id']}/{route}", version=game["version"], elapsed_ms=seconds * 1000, **move)


def milliseconds(moment):
    """A time with no zone is UTC."""
    return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() * 1000)


def line(at, moves="d", **facts):
    """By a writer of its own, so it parts from every other line."""
    made = {"steps": {"0": 1, secrets.token_hex(4): 1}, "moves": moves, "cursor": len(moves.split()), "joined": []}
    return made | {"undos": 0, "elapsed_ms": 600_000, "at": at, "order": at, "dead_end": None, "won": None} | facts


def win(at, moves=None, day=None, move_count=120, **facts):
    """With no moves, it is one of those whose moves the first release did not keep: any deal can have one."""
    won = {"day": day, "move_count": len(moves) if moves else move_count, "replayable": bool(moves)}
    return line(at, " ".join(moves or "d"), won=won, **facts)


def document(rules, number, *lines, **facts):
    """Begun a minute before its first line ended."""
    began = {key: lines[0][key] - 60_000 for key in ("at", "order")}
    deal = {"game": rules.game, "rules": rules.options, "number": str(number), "layout": None}
    story = {"origin": "deal", "fork_of": None, "created_at": began["at"], "began": began, "help": {}}
    return {"id": secrets.token_hex(10), **deal, **story, "lines": list(lines)} | facts


def long_history(count, until=None):
    """Sound documents of every variant, an hour apart and of a real game's length. Half of them are wins."""
    chance, records = random.Random(count), list(WINS.values())
    last = milliseconds(until or datetime.now(UTC))
    documents = []
    for at in range(last - count * HOUR, last, HOUR):
        record, facts = chance.choice(records), {"elapsed_ms": chance.randrange(HOUR), "undos": chance.randrange(3)}
        cut = chance.randrange(1, len(record.moves))
        left = line(at, " ".join(record.moves[:cut]), dead_end=chance.choice([None, cut]), **facts)
        played = chance.choice([left, win(at, record.moves, **facts)])
        documents.append(document(record.rules, record.number, played))
    return documents


class Past:
    def __init__(self, server=None):
        self.server = server
        self.documents = []
        self._clock = milliseconds(datetime(2025, 1, 1))

    def play(self, record, seconds=0):
        """Move by move, each taking so many seconds."""
        game = self.server.post("/api/games", **record.to_json() | {"moves": []})
        for move in record.moves:
            game = step(self.server, game, move, seconds)
        return game

    def begin(self, number):
        return step(self.server, self.server.post("/api/games", game="fate", number=str(number)), "d")

    def lose(self):
        game = self.begin(LOST_BY_DEALING)
        while game["stock"]:
            game = step(self.server, game, "d")
        return game

    def add(self, outcome, rules=None, number=None, at=None, origin="deal", helped=(), **facts):
        """A document with a score and no real play, which is quick. Returns its id. `facts` are its line's.

        Each is of another deal, and an hour after the last, long ago. `outcome` is "won", "lost" or None.
        """
        self._clock += HOUR
        time = milliseconds(at) if at else self._clock
        made = win(time, **facts) if outcome == "won" else line(time, dead_end=1 if outcome else None, **facts)
        taken = dict.fromkeys(helped, made["order"] - 1)
        game = document(rules or Fate(), number or 1000 + len(self.documents), made, origin=origin, help=taken)
        self.documents.append(game)
        if self.server:
            self.server.send(game)
        return game["id"]
