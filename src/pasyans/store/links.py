"""Links that make a browser one of a player's devices: a join link once, and a recovery link any number of times."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

import sqlalchemy as sa

from pasyans.rules.errors import PasyansError
from pasyans.store.database import Database
from pasyans.store.players import key_hash, new_key
from pasyans.store.rows import now
from pasyans.store.schema import games, keys, players, settings

JOIN_LIFE = timedelta(minutes=10)

# A join link that has done its work. It opens nothing, and stays so that both devices can be told what happened.
_USED = "used"
# How many of the oldest keys and of the newest are kept. Cookies that were cleared lie between the two:
# the devices that a player has had all along, and those just added.
_KEPT = {"device": (25, 25), "recovery": (0, 10), "join": (0, 5), _USED: (0, 5)}


@dataclass(frozen=True, slots=True)
class Access:
    devices: int
    recovery_links: list[datetime]  # When each was made. There are several only after two players became one.


@dataclass(frozen=True, slots=True)
class Link:
    kind: Literal["join", "recovery"]
    player_id: str
    is_used: bool


def access_of(database: Database, player_id: str) -> Access:
    query = sa.select(keys.c.kind, keys.c.created_at).where(keys.c.player_id == player_id).order_by(keys.c.created_at)
    with database.reading() as connection:
        rows = connection.execute(query).all()
    return Access(sum(row.kind == "device" for row in rows), [row.created_at for row in rows if row.kind == "recovery"])


def new_join_link(database: Database, player_id: str) -> str:
    with database.writing(player_id) as connection:
        secret = new_key(connection, player_id, "join", now() + JOIN_LIFE)
        _trim(connection, player_id)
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


def look_at(database: Database, secret: str, visitor: str | None) -> Link:
    """Changes nothing. Raises as `claim` would."""
    with database.reading() as connection:
        return _link(connection, secret, visitor)


def claim(database: Database, secret: str, visitor: str | None) -> tuple[str, str | None]:
    """Returns the link's player, and a secret for the device if it needs one.

    `visitor` is the player that the device has been so far. All that is theirs goes over, their cookies too.
    """
    owner = look_at(database, secret, visitor).player_id
    if owner == visitor:
        return owner, None
    with database.writing(*filter(None, (owner, visitor))) as connection:
        link = _link(connection, secret, visitor)
        if link.player_id == owner:
            if link.kind == "join":
                connection.execute(keys.update().where(keys.c.hash == key_hash(secret)).values(kind=_USED))
            has_cookie = visitor is not None and _merge(connection, visitor, owner)
            device = None if has_cookie else new_key(connection, owner, "device")
            _trim(connection, owner)
            return owner, device
    return claim(database, secret, visitor)  # The owner joined another player while we waited for the lock.


def _link(connection: sa.Connection, secret: str, visitor: str | None) -> Link:
    key = connection.execute(sa.select(keys).where(keys.c.hash == key_hash(secret), keys.c.kind != "device")).first()
    if not key:
        raise PasyansError("not_found", "link_unknown")
    if key.kind == _USED and key.player_id != visitor:
        raise PasyansError("not_found", "link_used")
    if key.kind == "join" and key.expires_at <= now():
        raise PasyansError("not_found", "link_expired", minutes=JOIN_LIFE // timedelta(minutes=1))
    return Link("recovery" if key.kind == "recovery" else "join", key.player_id, key.kind == _USED)


def _merge(connection: sa.Connection, guest: str, owner: str) -> bool:
    """Games keep their ids, so steps that are still on their way find them. False if the guest is no more."""
    latest = sa.select(games.c.id).where(games.c.player_id == owner).order_by(games.c.visited_at.desc()).limit(1)
    if on_the_table := connection.scalar(latest):
        connection.execute(games.update().where(games.c.id == on_the_table).values(visited_at=now()))

    def clashing(column: sa.Column[Any]) -> sa.ColumnElement[bool]:
        theirs = column.table.alias()
        taken = sa.select(theirs.c[column.name]).where(theirs.c.player_id == owner)
        return (column.table.c.player_id == guest) & column.in_(taken)

    connection.execute(games.update().where(clashing(games.c.request_id)).values(request_id=None))
    connection.execute(settings.delete().where(clashing(settings.c.name)))
    # A link that the guest gave out was no invitation to the owner's games.
    connection.execute(keys.delete().where(keys.c.player_id == guest, keys.c.kind == "join"))
    for table in (games, settings, keys):
        connection.execute(table.update().where(table.c.player_id == guest).values(player_id=owner))
    return bool(connection.execute(players.delete().where(players.c.id == guest)).rowcount)


def _trim(connection: sa.Connection, player_id: str) -> None:
    query = sa.select(keys.c.hash, keys.c.kind).where(keys.c.player_id == player_id).order_by(keys.c.created_at)
    rows = connection.execute(query).all()
    for kind, (oldest, newest) in _KEPT.items():
        if surplus := [row.hash for row in rows if row.kind == kind][oldest:-newest]:
            connection.execute(keys.delete().where(keys.c.hash.in_(surplus)))
