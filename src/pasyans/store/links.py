"""Links that make a browser one of a player's devices: a join link once, and a recovery link any number of times."""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

import sqlalchemy as sa

from pasyans.core.errors import PasyansError
from pasyans.store.database import Database
from pasyans.store.merge_players import merge_players
from pasyans.store.players import add_device, derived_secret, key_hash, new_key, player_of
from pasyans.store.rows import now
from pasyans.store.schema import keys

JOIN_LIFE = timedelta(minutes=10)

# A join link that has done its work. It opens nothing, and stays so that both devices can be told what happened.
_USED = "used"
# How many of the oldest keys and of the newest are kept. Cookies that were cleared lie between the two:
# the devices that a player has had all along, and those just added.
_KEPT = {"device": (25, 25), "recovery": (0, 10), "join": (0, 5), _USED: (0, 5)}


@dataclass(frozen=True, slots=True)
class Link:
    kind: Literal["join", "recovery"]
    player_id: str
    is_used: bool
    game_id: str | None  # The game that it was made on.


def access_of(database: Database, player_id: str) -> tuple[int, list[datetime]]:
    """How many devices, and when each recovery link was made. There are several only after two players became one."""
    query = sa.select(keys.c.kind, keys.c.created_at).where(keys.c.player_id == player_id).order_by(keys.c.created_at)
    with database.reading() as connection:
        rows = connection.execute(query).all()
    return sum(row.kind == "device" for row in rows), [row.created_at for row in rows if row.kind == "recovery"]


def new_join_link(database: Database, player_id: str, game_id: str | None = None) -> str:
    with database.writing(player_id) as connection:
        secret = new_key(connection, player_id, "join", now() + JOIN_LIFE, game_id)
        _drop_surplus_keys(connection, player_id)
    return secret


def new_recovery_link(database: Database, player_id: str) -> str:
    """Ends the earlier ones."""
    with database.writing(player_id) as connection:
        connection.execute(keys.delete().where(keys.c.player_id == player_id, keys.c.kind == "recovery"))
        return new_key(connection, player_id, "recovery")


def sign_out_others(database: Database, player_id: str, device: str) -> None:
    """Join links end too, or one of those devices could come back by a link that it had made."""
    others = (keys.c.player_id == player_id, keys.c.kind != "recovery", keys.c.hash != key_hash(device))
    with database.writing(player_id) as connection:
        # Of two devices that sign each other out at once, one must stay.
        if connection.scalar(sa.select(keys.c.player_id).where(keys.c.hash == key_hash(device))) == player_id:
            connection.execute(keys.delete().where(*others))


def inspect_link(database: Database, secret: str, visitor: str | None, request_id: str | None = None) -> Link:
    """Changes nothing. Raises as `claim` would."""
    with database.reading() as connection:
        return _link(connection, secret, visitor, request_id)


def claim(
    database: Database, secret: str, device: str | None, request_id: str | None = None, *, merge: bool = True
) -> tuple[Link, str | None]:
    """Returns the link, and a secret for the device if it needs a new one.

    With `merge`, the player that the device has been so far joins the link's. Without, only the device goes over.
    """
    visitor = player_of(database, device) if device else None
    link = inspect_link(database, secret, visitor, request_id)
    if (owner := link.player_id) == visitor:
        return link, None
    with database.writing(*filter(None, (owner, visitor))) as connection:
        own_key = keys.c.hash == key_hash(device or "")
        is_unchanged = connection.scalar(sa.select(keys.c.player_id).where(own_key, keys.c.kind == "device")) == visitor
        if is_unchanged and _link(connection, secret, visitor, request_id).player_id == owner:
            if link.kind == "join":
                connection.execute(keys.update().where(keys.c.hash == key_hash(secret)).values(kind=_USED))
            given = derived_secret(secret, request_id or secrets.token_hex())
            if not visitor:
                add_device(connection, owner, given)
            else:
                connection.execute(keys.delete().where(keys.c.hash == key_hash(given), ~own_key))  # It never arrived.
                connection.execute(keys.update().where(own_key).values(player_id=owner, created_at=now()))
                if merge:
                    merge_players(database.batch_queries, connection, visitor, owner)
            _drop_surplus_keys(connection, owner)
            return link, None if visitor else given
    # One of the two joined another player while we waited for the lock.
    return claim(database, secret, device, request_id, merge=merge)


def _link(connection: sa.Connection, secret: str, visitor: str | None, request_id: str | None) -> Link:
    key = connection.execute(sa.select(keys).where(keys.c.hash == key_hash(secret), keys.c.kind != "device")).first()
    if not key:
        raise PasyansError("not_found", "link_unknown")
    is_own = key.player_id == visitor
    if key.kind == _USED and not is_own:
        # The request that used it may come again, if its reply and the cookie in it were lost.
        given = sa.select(keys.c.player_id).where(keys.c.hash == key_hash(derived_secret(secret, request_id or "")))
        if connection.scalar(given) != key.player_id:
            raise PasyansError("not_found", "link_used")
    if key.kind == "join" and key.expires_at <= now():
        raise PasyansError("not_found", "link_expired", minutes=JOIN_LIFE // timedelta(minutes=1))
    return Link(
        "recovery" if key.kind == "recovery" else "join", key.player_id, key.kind == _USED and is_own, key.game_id
    )


def _drop_surplus_keys(connection: sa.Connection, player_id: str) -> None:
    query = sa.select(keys.c.hash, keys.c.kind).where(keys.c.player_id == player_id).order_by(keys.c.created_at)
    rows = connection.execute(query).all()
    for kind, (oldest, newest) in _KEPT.items():
        if surplus := [row.hash for row in rows if row.kind == kind][oldest:-newest]:
            connection.execute(keys.delete().where(keys.c.hash.in_(surplus)))
