"""Players, their former sync ids, and their keys: the secrets in cookies and links, which are stored as hashes."""

import secrets
from contextlib import suppress
from dataclasses import fields
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Literal, TypeAlias

import sqlalchemy as sa

from pasyans.core.errors import PasyansError
from pasyans.store.database import Database
from pasyans.store.rows import PlayerRow, now
from pasyans.store.schema import LOCAL_PLAYER, former_ids, games, keys, players, settings, site

KeyKind: TypeAlias = Literal["device", "join", "recovery"]
# What a device is told when the games that it holds are not those of its cookie's player:
# - unknown: it holds no player's games yet;
# - renamed: its player has joined this one, or the database was restored;
# - deleted: its player has deleted everything;
# - other: its player is not the one who is signed in;
# - lost: its player is not in this database.
FormerIdStatus: TypeAlias = Literal["unknown", "renamed", "deleted", "other", "lost"]

MAX_RESTORES = 20  # Former sync ids that are kept for a player.
_VISIT_PRECISION = timedelta(hours=1)
_DELETED_AT_ONCE = 100

_PLAYER = sa.select(keys.c.player_id).where(keys.c.hash == sa.bindparam("hash"), keys.c.kind == "device")
_ROW = sa.select(players.c.visited_at, *(players.c[field.name] for field in fields(PlayerRow)))
_BY_ID = _ROW.where(players.c.id == sa.bindparam("id"))
_BY_DEVICE = _ROW.where(players.c.id == _PLAYER.scalar_subquery())
_NEW_DEVICE = sa.text(
    "INSERT INTO keys (hash, player_id, kind, created_at) VALUES (:hash, :player_id, 'device', :created_at) "
    "ON CONFLICT DO NOTHING"
).bindparams(sa.bindparam("created_at", type_=sa.DateTime))


def key_hash(secret: str) -> str:
    """A quick hash is enough: a secret is random bits, not a password."""
    return sha256(secret.encode(errors="replace")).hexdigest()


def derived_secret(*parts: str) -> str:
    """For a request that may be sent again, and must then give the same cookie."""
    return key_hash(" ".join(("device", *parts)))


def new_key(
    connection: sa.Connection,
    player_id: str,
    kind: KeyKind,
    expires_at: datetime | None = None,
    game_id: str | None = None,
) -> str:
    """Returns its secret."""
    secret = secrets.token_urlsafe(32)
    key = {"hash": key_hash(secret), "player_id": player_id, "kind": kind}
    connection.execute(keys.insert(), key | {"created_at": now(), "expires_at": expires_at, "game_id": game_id})
    return secret


def add_device(connection: sa.Connection, player_id: str, secret: str) -> bool:
    """False if the secret is a device's already."""
    values = {"hash": key_hash(secret), "player_id": player_id, "created_at": now()}
    return bool(connection.execute(_NEW_DEVICE, values).rowcount)


def new_player(database: Database, device: str | None = None) -> tuple[str, str]:
    """Returns the player's id, and the secret of their first device. One `device` makes one player, however often."""
    player_id, device = secrets.token_hex(10), device or secrets.token_urlsafe(32)
    with database.writing() as connection:
        _insert(connection, player_id)
        if not add_device(connection, player_id, device):
            connection.execute(players.delete().where(players.c.id == player_id))
            player_id = connection.execute(_PLAYER, {"hash": key_hash(device)}).scalar_one()
    return player_id, device


def local_player(database: Database) -> str:
    with database.writing() as connection:
        if not connection.scalar(sa.select(players.c.id).where(players.c.id == LOCAL_PLAYER)):
            _insert(connection, LOCAL_PLAYER)
    return LOCAL_PLAYER


def _insert(connection: sa.Connection, player_id: str) -> None:
    connection.execute(players.insert(), {"id": player_id, "created_at": now(), "visited_at": now(), **_new_sync_id()})


def _new_sync_id() -> dict[str, str]:
    return {"sync_id": secrets.token_hex(10)}


def player_of(database: Database, device: str) -> str | None:
    with database.reading() as connection:
        return connection.execute(_PLAYER, {"hash": key_hash(device)}).scalar_one_or_none()


def record_visit(database: Database, player_id: str | None, device: str | None) -> PlayerRow | None:
    """Finds the player by id or by a device's secret, and notes that they came."""
    query, key = (_BY_ID, {"id": player_id}) if player_id else (_BY_DEVICE, {"hash": key_hash(device or "")})
    with database.reading() as connection:
        if not (row := connection.execute(query, key).first()):
            return None
    if not row.visited_at or abs(now() - row.visited_at) > _VISIT_PRECISION:
        with suppress(PasyansError), database.writing() as connection:  # On a full disk, games can still be fetched.
            connection.execute(players.update().where(players.c.id == row.id).values(visited_at=now()))
    return PlayerRow(*row[1:])


def former_id_status(database: Database, sync_id: str | None, player_id: str | None) -> FormerIdStatus:
    """What a device that holds the games of `sync_id` is told, when its cookie is that of `player_id`."""
    if sync_id is None:
        return "unknown"
    with database.reading() as connection:
        mark = connection.execute(sa.select(former_ids).where(former_ids.c.sync_id == sync_id)).first()
        if not mark and not connection.scalar(sa.select(players.c.id).where(players.c.sync_id == sync_id)):
            return "lost"
    if mark and mark.reason == "deleted":
        return "deleted"
    return "renamed" if mark and mark.player_id == player_id else "other"


def replace_sync_id(database: Database, player: PlayerRow) -> None:
    """After a restore, so that every device sends all that it has. Two that ask at once cause one new id."""
    with database.writing(player.id) as connection:
        unrenamed = players.update().filter_by(id=player.id, sync_id=player.sync_id)
        if connection.execute(unrenamed, _new_sync_id()).rowcount:
            mark = {"reason": "restored", "player_id": player.id}
            # Or a client could fill the disk with made-up cursors.
            if connection.scalar(sa.select(sa.func.count()).select_from(former_ids).filter_by(**mark)) == MAX_RESTORES:
                connection.execute(former_ids.delete().filter_by(**mark))
            connection.execute(former_ids.insert(), mark | {"sync_id": player.sync_id})


def redirect_sync_ids(connection: sa.Connection, player_id: str, successor: str | None) -> None:
    """The player's sync id, and those that led to it, now lead to `successor`. With none, they are marked deleted."""
    mark = {"reason": "joined" if successor else "deleted", "player_id": successor}
    connection.execute(former_ids.update().where(former_ids.c.player_id == player_id).values(mark))
    if sync_id := connection.scalar(sa.select(players.c.sync_id).where(players.c.id == player_id)):
        connection.execute(former_ids.insert(), mark | {"sync_id": sync_id})


def erase(database: Database, player_id: str, *, keep_player: bool = False) -> None:
    """Deletes all that is the player's, and leaves only a mark by which their devices learn of it.

    It takes small transactions, to let others move. The keys go last, so that the player can finish what was cut short.
    """
    theirs = games.c.player_id == player_id
    some = games.delete().where(theirs, games.c.id.in_(sa.select(games.c.id).where(theirs).limit(_DELETED_AT_ONCE)))
    player = players.c.id == player_id
    while True:
        with database.writing(player_id) as connection:
            if connection.execute(some).rowcount == _DELETED_AT_ONCE:
                continue
            redirect_sync_ids(connection, player_id, None)
            if keep_player:
                connection.execute(settings.delete().where(settings.c.player_id == player_id))
                zeroes = dict.fromkeys(("bytes_used", "overdraft", "last_order", "clock_lead"), 0)
                connection.execute(players.update().where(player), zeroes | {"skipped": ""} | _new_sync_id())
            else:
                connection.execute(players.delete().where(player))
            break
    database.scrub(at_once=True)
    if player_id == LOCAL_PLAYER:
        database.delete_backups()


def site_id(database: Database) -> str:
    with database.reading() as connection:
        return str(connection.scalar(sa.select(site.c.id)))
