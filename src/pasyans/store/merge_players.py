"""Makes two players one."""

import secrets
from collections.abc import Sequence

import sqlalchemy as sa

from pasyans.formats.document import is_game, is_same_deal
from pasyans.formats.merge import merge
from pasyans.store.batch import Batch, read_rows
from pasyans.store.batch_queries import BatchQueries
from pasyans.store.players import redirect_sync_ids
from pasyans.store.rows import GameRow, PlayerRow
from pasyans.store.schema import games, keys, metas, players, settings

_MERGED_AT_ONCE = 200


def merge_players(queries: BatchQueries, connection: sa.Connection, guest_id: str, owner_id: str) -> None:
    """Moves all that the guest has to the owner, cookies too. Both must be locked."""
    found = queries.lock_players(connection, (guest_id, owner_id), ())
    guest, owner = found[guest_id], found[owner_id]
    shared = connection.scalars(sa.select(games.c.id).where(_clashing(games.c.id, guest_id, owner_id))).all()
    for first in range(0, len(shared), _MERGED_AT_ONCE):
        _merge_copies(queries, connection, guest, owner, shared[first : first + _MERGED_AT_ONCE])
    _transfer_games(connection, guest, owner)
    connection.execute(settings.delete().where(_clashing(settings.c.name, guest_id, owner_id)))
    # A link that the guest gave out was no invitation to the owner's games.
    connection.execute(keys.delete().where(keys.c.player_id == guest_id, keys.c.kind == "join"))
    for table in (settings, keys):
        connection.execute(table.update().where(table.c.player_id == guest_id).values(player_id=owner_id))
    redirect_sync_ids(connection, guest_id, owner_id)
    connection.execute(players.delete().where(players.c.id == guest_id))


def _clashing(column: sa.Column[str], guest_id: str, owner_id: str) -> sa.ColumnElement[bool]:
    theirs = column.table.alias()
    taken = sa.exists().where(theirs.c.player_id == owner_id, theirs.c[column.name] == column)
    return (column.table.c.player_id == guest_id) & taken


def _merge_copies(
    queries: BatchQueries, connection: sa.Connection, guest: PlayerRow, owner: PlayerRow, ids: Sequence[str]
) -> None:
    """For the games that both players have. No limit applies: these are stored already."""
    batch = Batch(queries, connection, [(owner.id, game_id) for game_id in ids])
    held = read_rows(connection, owner.id, ids)
    for row in read_rows(connection, guest.id, ids).values():
        ours, theirs = held[row.id].stored(), row.stored()
        guest.bytes_used -= row.bytes_used
        if not theirs:
            continue
        meta = _meta_of(connection, row)
        if ours and is_game(ours) and is_game(theirs) and not is_same_deal(ours, theirs):
            batch.put(owner, {**theirs, "id": secrets.token_hex(10)}, meta=meta)
        else:
            batch.put(owner, merge(ours or theirs, theirs), meta=meta)
    batch.write()
    connection.execute(games.delete().where(games.c.player_id == guest.id, games.c.id.in_(ids)))


def _meta_of(connection: sa.Connection, row: GameRow) -> str | None:
    query = sa.select(metas.c.meta).filter_by(player_id=row.player_id, game_id=row.id)
    return connection.scalar(query) if row.meta_size else None


def _transfer_games(connection: sa.Connection, guest: PlayerRow, owner: PlayerRow) -> None:
    """Each is a change of the owner's, so that the owner's devices fetch it."""
    theirs = games.c.player_id == guest.id
    clashing = _clashing(games.c.request_id, guest.id, owner.id)
    guest.bytes_used -= (
        connection.scalar(sa.select(sa.func.sum(sa.func.length(games.c.request_id))).where(clashing)) or 0
    )
    connection.execute(games.update().where(clashing).values(request_id=None))
    if count := connection.scalar(sa.select(sa.func.count()).where(theirs)):
        before = owner.next_change() - 1
        owner.last_change = before + count
        places = sa.select(games.c.id, sa.func.row_number().over(order_by=games.c.change).label("place"))
        ranked = places.where(theirs).subquery()
        change = sa.literal(before, sa.BigInteger) + ranked.c.place
        connection.execute(
            games.update().where(theirs, games.c.id == ranked.c.id).values(player_id=owner.id, change=change)
        )
    connection.execute(
        players.update().where(players.c.id == owner.id),
        {
            "last_change": owner.last_change,
            "skipped": owner.skipped,
            "last_order": max(owner.last_order, guest.last_order),
            "clock_lead": max(owner.clock_lead, guest.clock_lead),
            "bytes_used": owner.bytes_used + guest.bytes_used,
            "overdraft": owner.overdraft + guest.overdraft,
        },
    )
