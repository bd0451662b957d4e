"""The statements that a batch of steps needs. They are few, as each is a wait for the database and then for a turn."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from pasyans.store.schema import games, keys, requests

Values = dict[str, Any]

_UPDATE = games.update().where(games.c.id == sa.bindparam("game_id"))
_REMEMBER = requests.insert()


class Known(NamedTuple):
    players: dict[str, str]  # By the hash of a device's secret.
    actions: dict[tuple[str, str], str]  # By game and request.


class StepQueries:
    def __init__(self) -> None:
        # In one order, so that two processes never wait for each other.
        wanted = sa.select(games).where(self.among(games.c.id, "game_ids")).order_by(games.c.id)
        self._lock = wanted.with_for_update(key_share=True)
        self._look_up = sa.union_all(
            sa.select(sa.null(), keys.c.hash, keys.c.player_id).where(
                self.among(keys.c.hash, "hashes"), keys.c.kind == "device"
            ),
            sa.select(requests.c.game_id, requests.c.id, requests.c.action).where(
                self.among(requests.c.game_id, "made_in"), self.among(requests.c.id, "request_ids")
            ),
        )

    @staticmethod
    def among(column: sa.Column[str], parameter: str) -> sa.ColumnElement[bool]:
        return column.in_(sa.bindparam(parameter, expanding=True))

    def lock(self, connection: sa.Connection, game_ids: Collection[str]) -> dict[str, Values]:
        rows = connection.execute(self._lock, {"game_ids": list(game_ids)}).mappings().all()
        return {row["id"]: dict(row) for row in rows}

    def look_up(
        self,
        connection: sa.Connection,
        hashes: Collection[str],
        game_ids: Collection[str],
        request_ids: Collection[str],
    ) -> Known:
        """Only after `lock`: a statement that waits for a lock does not see the requests that its holder adds."""
        wanted = {"hashes": list(hashes), "made_in": list(game_ids), "request_ids": list(request_ids)}
        known = Known({}, {})
        for game_id, key, value in connection.execute(self._look_up, wanted).all():
            if game_id is None:
                known.players[key] = value
            else:
                known.actions[game_id, key] = value
        return known

    def write(self, connection: sa.Connection, changes: dict[str, Values], made: Sequence[Values]) -> None:
        """`changes` has the same columns for each game, and at least one game."""
        connection.execute(_UPDATE, [values | {"game_id": game_id} for game_id, values in changes.items()])
        if made:
            connection.execute(_REMEMBER, made)
