"""A player's past games of Finger of Fate, unless other rules are given."""

import secrets
from datetime import datetime, timedelta
from types import MappingProxyType

from pasyans import Fate, Record
from pasyans.store.rows import deal_values

LOST_BY_DEALING = 6  # This deal has no move left once the stock is dealt out.


def step(server, game, action, seconds=0):
    route, move = ("undo", {}) if action == "undo" else ("moves", {"move": action})
    return server.post(f"/api/games/{game['id']}/{route}", version=game["version"], elapsed_ms=seconds * 1000, **move)


class Past:
    SCORE = MappingProxyType({"origin": "deal", "move_count": 120, "undos": 0, "elapsed_ms": 600_000})

    def __init__(self, server):
        self.server = server
        self._clock = datetime(2025, 1, 1)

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

    def add(self, outcome, rules=None, number=1, at=None, **columns):
        """Writes a score with no play behind it, which is quick. Each is an hour after the last, long ago."""
        self._clock += timedelta(hours=1)
        time = (at or self._clock).isoformat(" ", "microseconds")
        row = self.SCORE | {
            "id": secrets.token_hex(10),
            "player_id": self.server.player_id,
            **deal_values(Record.deal(rules or Fate(), number)),
            "outcome": outcome,
            "created_at": time,
            "visited_at": time,
            "finished_at": time if outcome else None,
            "moves": "d",
            "cursor": 1,
            "version": 1,
            "help_used": "",
            **columns,
        }
        self.server.sql(f"INSERT INTO games ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", *row.values())
        return row["id"]
