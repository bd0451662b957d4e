"""Hosted players, and the keys by which they are known. Only a key's hash is stored."""

import secrets
from datetime import datetime
from hashlib import sha256
from typing import Literal, TypeAlias

import sqlalchemy as sa

from pasyans.store.database import Database
from pasyans.store.rows import now
from pasyans.store.schema import keys, players, site

KeyKind: TypeAlias = Literal["device", "join", "recovery"]

_PLAYER = sa.select(keys.c.player_id).where(keys.c.hash == sa.bindparam("hash"), keys.c.kind == "device")


def key_hash(secret: str) -> str:
    """A quick hash is enough: a secret is 256 random bits, not a password."""
    return sha256(secret.encode(errors="replace")).hexdigest()


def new_key(connection: sa.Connection, player_id: str, kind: KeyKind, expires_at: datetime | None = None) -> str:
    """Returns its secret."""
    secret = secrets.token_urlsafe(32)
    key = {"hash": key_hash(secret), "player_id": player_id, "kind": kind}
    connection.execute(keys.insert(), key | {"created_at": now(), "expires_at": expires_at})
    return secret


def new_player(database: Database) -> tuple[str, str]:
    """Returns the player's id, and the secret of their first device."""
    player_id = secrets.token_hex(10)
    with database.writing() as connection:
        connection.execute(players.insert(), {"id": player_id, "created_at": now()})
        return player_id, new_key(connection, player_id, "device")


def player_of(database: Database, device: str) -> str | None:
    with database.reading() as connection:
        return connection.execute(_PLAYER, {"hash": key_hash(device)}).scalar_one_or_none()


def site_id(database: Database) -> str:
    with database.reading() as connection:
        return str(connection.scalar(sa.select(site.c.id)))
