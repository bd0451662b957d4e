"""What a host asks about players."""

from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from pasyans.core.errors import PasyansError, quote
from pasyans.store.database import Database
from pasyans.store.schema import games, keys, players


class Account(NamedTuple):
    id: str
    games: int
    bytes: int
    devices: int
    created_at: datetime
    visited_at: datetime


def list_accounts(database: Database) -> list[Account]:
    """The latest visitor first. A player at a time, so that no statement grows with the site."""
    with database.reading() as connection:
        ids = connection.scalars(sa.select(players.c.id)).all()
        found = [Account(*row) for player_id in ids for row in connection.execute(_ACCOUNT, {"id": player_id})]
    return sorted(found, key=lambda account: account.visited_at, reverse=True)


def find_account(database: Database, player_id: str) -> Account:
    with database.reading() as connection:
        row = connection.execute(_ACCOUNT, {"id": player_id}).first() if player_id.isprintable() else None
    if not row:
        raise PasyansError("not_found", "no_such_player", value=quote(player_id))
    return Account(*row)


_ACCOUNT = sa.select(
    players.c.id,
    sa.select(sa.func.count()).where(games.c.player_id == players.c.id, ~games.c.deleted).scalar_subquery(),
    players.c.bytes_used,
    sa.select(sa.func.count()).where(keys.c.player_id == players.c.id, keys.c.kind == "device").scalar_subquery(),
    players.c.created_at,
    sa.func.coalesce(players.c.visited_at, players.c.created_at),
).where(players.c.id == sa.bindparam("id"))
