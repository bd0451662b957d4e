"""The statements of a batch of writes, for SQLite and PostgreSQL. They run for every move, so they are plain SQL."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Any, TypeAlias

import sqlalchemy as sa
from pydantic_core import to_json

from pasyans.store.rows import GameRow, PlayerRow, now

GameKey: TypeAlias = tuple[str, str]  # A player's id and a game's.
PlayersFound: TypeAlias = dict[str, PlayerRow]  # By the id or the hash that was asked for.

LONGEST_READ = 20_000  # Bytes of a document that are read under the lock.

_PLAYER = [field.name for field in fields(PlayerRow)]
_GAME = GameRow._fields[:-1]
PLAYER_CHANGES = _PLAYER[2:]
PLAYER_COLUMNS = ", ".join(f"players.{name}" for name in _PLAYER)
GAME_COLUMNS = ", ".join(
    [*(f"games.{name}" for name in _GAME[:-1]), f"CASE WHEN size <= {LONGEST_READ} THEN document END", "recent"]
)
WITH_REQUESTS = "LEFT JOIN requests ON requests.player_id = games.player_id AND requests.game_id = games.id"
REPLACE_GAME = f"ON CONFLICT (player_id, id) DO UPDATE SET {', '.join(f'{x} = excluded.{x}' for x in _GAME[2:])}"
REPLACE_RECENT = "ON CONFLICT (player_id, game_id) DO UPDATE SET recent = excluded.recent"

_LISTED = "(SELECT value FROM json_each(?))"
_BY_ID = f"SELECT players.id, {PLAYER_COLUMNS} FROM players WHERE id IN {_LISTED}"
_BY_DEVICE = f"""
    SELECT hash, {PLAYER_COLUMNS} FROM keys JOIN players ON players.id = player_id
    WHERE hash IN {_LISTED} AND kind = 'device'
"""
_GAMES = f"""
    SELECT {GAME_COLUMNS} FROM json_each(?) AS wanted
    CROSS JOIN games ON games.player_id = json_extract(value, '$[0]') AND games.id = json_extract(value, '$[1]')
    {WITH_REQUESTS}
"""
_PUT_GAME = f"INSERT INTO games ({', '.join(_GAME)}) VALUES ({', '.join('?' * len(_GAME))}) {REPLACE_GAME}"
_PUT_RECENT = f"INSERT INTO requests (player_id, game_id, recent) VALUES (?, ?, ?) {REPLACE_RECENT}"
_PUT_PLAYER = f"UPDATE players SET visited_at = ?, {', '.join(f'{name} = ?' for name in PLAYER_CHANGES)} WHERE id = ?"
_changes_of = attrgetter(*PLAYER_CHANGES, "id")


def players_found(rows: Iterable[Sequence[Any]]) -> PlayersFound:
    """Two devices of one player get the same object."""
    players: dict[str, PlayerRow] = {}
    return {row[0]: players.setdefault(row[1], PlayerRow(*row[1:])) for row in rows}


class BatchQueries:
    """SQLite's."""

    def lock_players(self, connection: sa.Connection, ids: Collection[str], hashes: Collection[str]) -> PlayersFound:
        """SQLite's one lock is held already."""
        asked = ((_BY_ID, ids), (_BY_DEVICE, hashes))
        return players_found(row for query, keys in asked if keys for row in _select(connection, query, keys))

    def read_games(self, connection: sa.Connection, keys: Collection[GameKey]) -> list[GameRow]:
        return [GameRow(*row) for row in _select(connection, _GAMES, keys)]

    def write(
        self,
        connection: sa.Connection,
        owners: Collection[PlayerRow],
        rows: Collection[GameRow],
        with_request_ids: list[GameRow],
    ) -> None:
        """`with_request_ids` are those of `rows` whose remembered request ids have changed."""
        moment = now().isoformat(" ", "microseconds")
        connection.exec_driver_sql(_PUT_GAME, [row[:-1] for row in rows])
        connection.exec_driver_sql(_PUT_PLAYER, [(moment, *_changes_of(owner)) for owner in owners])
        if with_request_ids:
            connection.exec_driver_sql(_PUT_RECENT, [(row.player_id, row.id, row.recent) for row in with_request_ids])


class PostgresQueries(BatchQueries):
    """Each has the same text for any number of games, so that it is prepared once, and all is written by one."""

    # In one order, so that two processes never wait for each other.
    _LOCK = "ORDER BY players.id FOR UPDATE OF players"
    _BY_ID = f"SELECT players.id, {PLAYER_COLUMNS} FROM players WHERE id = ANY(%s::text[]) {_LOCK}"
    _BY_DEVICE = f"""
        SELECT hash, {PLAYER_COLUMNS} FROM keys JOIN players ON players.id = player_id
        WHERE hash = ANY(%s::text[]) AND kind = 'device' {_LOCK}
    """
    # OFFSET keeps the planner to one look in the index for each game.
    _GAMES = f"""
        SELECT found.* FROM unnest(%s::text[], %s::text[]) AS wanted(player_id, id), LATERAL (
            SELECT {GAME_COLUMNS} FROM games {WITH_REQUESTS}
            WHERE games.player_id = wanted.player_id AND games.id = wanted.id OFFSET 0
        ) AS found
    """
    # Without its last condition the planner, which cannot count rows in JSON, may read every player.
    _WRITE = f"""
        WITH stored AS (INSERT INTO games SELECT * FROM json_populate_recordset(NULL::games, %s::json) {REPLACE_GAME}),
        kept AS (INSERT INTO requests SELECT * FROM json_populate_recordset(NULL::requests, %s::json) {REPLACE_RECENT})
        UPDATE players SET {", ".join(f"{name} = changed.{name}" for name in PLAYER_CHANGES)}, visited_at = %s
        FROM json_populate_recordset(NULL::players, %s::json) AS changed
        WHERE players.id = changed.id AND players.id = ANY(%s::text[])
    """

    def lock_players(self, connection: sa.Connection, ids: Collection[str], hashes: Collection[str]) -> PlayersFound:
        found = list(connection.exec_driver_sql(self._BY_ID, (list(ids),))) if ids else []
        # A player who joined another while we waited for the lock is gone, and only a second look finds the new one.
        for _ in range(2):
            if missing := set(hashes).difference(row[0] for row in found):
                found += connection.exec_driver_sql(self._BY_DEVICE, (list(missing),))
        return players_found(found)

    def read_games(self, connection: sa.Connection, keys: Collection[GameKey]) -> list[GameRow]:
        columns = ([player_id for player_id, _ in keys], [game_id for _, game_id in keys])
        return [GameRow(*row) for row in connection.exec_driver_sql(self._GAMES, columns).all()]

    def write(
        self,
        connection: sa.Connection,
        owners: Collection[PlayerRow],
        rows: Collection[GameRow],
        with_request_ids: list[GameRow],
    ) -> None:
        stored = [row._replace(recent=None)._asdict() for row in rows]
        recent = [
            {"player_id": row.player_id, "game_id": row.id, "recent": rf"\x{(row.recent or b'').hex()}"}
            for row in with_request_ids
        ]
        texts = [to_json(part).decode() for part in (stored, recent, list(owners))]
        connection.exec_driver_sql(self._WRITE, (*texts[:2], now(), texts[2], [owner.id for owner in owners]))


def _select(connection: sa.Connection, query: str, keys: Collection[object]) -> Sequence[Sequence[Any]]:
    return connection.exec_driver_sql(query, (to_json(list(keys)).decode(),)).all()
