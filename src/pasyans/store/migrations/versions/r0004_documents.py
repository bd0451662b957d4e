"""Each game becomes a document, keyed by its player and its id. Players get what sync and the quota need."""

import json
from collections.abc import Iterator, Mapping
from datetime import timedelta
from hashlib import sha256
from typing import Any

import sqlalchemy as sa
from alembic import op

from pasyans.core.errors import PasyansError
from pasyans.formats.document import text_of
from pasyans.formats.release_0_1 import document_from_row
from pasyans.store.request_ids import STEPS_REMEMBERED, entry_of
from pasyans.store.rows import GameRow, checksum_of, now

revision = "0004"
down_revision = "0003"

_ACTIVE_GAMES = 5
_LATELY = timedelta(days=30)


def upgrade() -> None:
    connection = op.get_bind()
    _rename_old_tables()
    tables = _create_tables()
    site_id = connection.scalar(sa.text("SELECT id FROM site"))
    for player_id in connection.scalars(sa.text("SELECT id FROM players")).all():
        # Not random, so that devices know their player if this backup is restored and migrated again.
        sync_id = sha256(f"{site_id} {player_id}".encode()).hexdigest()[:20]
        totals = _convert_games(connection, player_id, *tables)
        connection.execute(
            sa.text(
                """UPDATE players SET sync_id = :sync_id, last_change = :last_change, last_order = :last_order,
                    bytes_used = :bytes_used,
                    visited_at = coalesce((SELECT max(visited_at) FROM old_games WHERE player_id = :id), created_at)
                WHERE id = :id"""
            ),
            totals | {"id": player_id, "sync_id": sync_id},
        )
    op.drop_table("old_requests")
    op.drop_table("old_games")


def _rename_old_tables() -> None:
    op.drop_index("ix_games_player_id_request_id")
    for table in ("games", "requests"):
        op.rename_table(table, f"old_{table}")
        if op.get_bind().dialect.name == "postgresql":
            op.execute(f"ALTER INDEX pk_{table} RENAME TO pk_old_{table}")


def _create_tables() -> list[sa.Table]:
    for name in ("sync_id", "skipped"):
        op.add_column("players", sa.Column(name, sa.Text, nullable=False, server_default=""))
    for name in ("last_change", "last_order", "clock_lead", "bytes_used", "overdraft"):
        op.add_column("players", sa.Column(name, sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("players", sa.Column("visited_at", sa.DateTime))
    op.create_index("ix_players_sync_id", "players", ["sync_id"])
    op.add_column("keys", sa.Column("game_id", sa.Text))
    op.create_table(
        "former_ids",
        *(sa.Column(name, sa.Text, nullable=False) for name in ("sync_id", "reason")),
        sa.Column("player_id", sa.Text),
        sa.PrimaryKeyConstraint("sync_id", name="pk_former_ids"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_former_ids_player_id", ondelete="CASCADE"),
    )
    op.create_index("ix_former_ids_player_id", "former_ids", ["player_id"])
    games = op.create_table(
        "games",
        *(sa.Column(name, sa.Text, nullable=False) for name in ("player_id", "id")),
        sa.Column("change", sa.BigInteger, nullable=False),
        sa.Column("deleted", sa.Boolean, nullable=False),
        sa.Column("request_id", sa.Text),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("meta_size", "size")),
        sa.Column("checksum", sa.BigInteger, nullable=False),
        sa.Column("document", sa.Text, nullable=False),  # Last, so that the others are read without it.
        sa.PrimaryKeyConstraint("player_id", "id", name="pk_games"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_games_player_id", ondelete="CASCADE"),
    )
    op.create_index("ix_games_player_id_change", "games", ["player_id", "change"])
    some = sa.text("request_id IS NOT NULL")
    where: dict[str, Any] = {"sqlite_where": some, "postgresql_where": some}
    op.create_index("ix_games_player_id_request_id", "games", ["player_id", "request_id"], unique=True, **where)
    beside = [
        op.create_table(
            table,
            *(sa.Column(name, sa.Text, nullable=False) for name in ("player_id", "game_id")),
            sa.Column(column, kind, nullable=False),
            sa.PrimaryKeyConstraint("player_id", "game_id", name=f"pk_{table}"),
            sa.ForeignKeyConstraint(
                ["player_id", "game_id"],
                ["games.player_id", "games.id"],
                name=f"fk_{table}_player_id",
                ondelete="CASCADE",
                onupdate="CASCADE",
            ),
            sqlite_with_rowid=table == "metas",
        )
        for table, column, kind in (("metas", "meta", sa.Text()), ("requests", "recent", sa.LargeBinary()))
    ]
    return [games, *beside]


def _convert_games(
    connection: sa.Connection, player_id: str, games: sa.Table, metas: sa.Table, requests: sa.Table
) -> dict[str, int]:
    listing = sa.text("SELECT id FROM old_games WHERE player_id = :id ORDER BY visited_at, id")
    ids = connection.scalars(listing, {"id": player_id}).all()
    totals = {"last_change": len(ids), "last_order": 0, "bytes_used": 0}
    lately = sa.text("SELECT id FROM old_games WHERE player_id = :id AND visited_at > :since")
    since = sa.bindparam("since", now() - _LATELY, sa.DateTime)
    active = {*ids[-_ACTIVE_GAMES:], *connection.scalars(lately.bindparams(since), {"id": player_id})}
    for change, old in enumerate(_old_rows(connection, list(ids)), 1):
        try:
            document = document_from_row(old)
            checksum = checksum_of(text := text_of(document))
            totals["last_order"] = max(totals["last_order"], document["lines"][0]["order"])
        except PasyansError:  # It is kept, and an export reports it. No text has this checksum.
            remains = {name: value for name, value in old.items() if name not in ("player_id", "meta", "cache")}
            text, checksum = json.dumps(remains, default=str), -1
        recent = _recent_requests(connection, old["id"], is_active=old["id"] in active)
        sizes = (len(old["meta"] or ""), len(text))
        row = GameRow(player_id, old["id"], change, False, old["request_id"], *sizes, checksum, text, recent)
        totals["bytes_used"] += row.bytes_used
        connection.execute(games.insert(), {column.name: getattr(row, column.name) for column in games.c})
        for table, values in ((metas, {"meta": old["meta"]}), (requests, {"recent": recent})):
            if all(values.values()):
                connection.execute(table.insert(), {"player_id": player_id, "game_id": row.id, **values})
    return totals


def _old_rows(connection: sa.Connection, ids: list[str]) -> Iterator[Mapping[Any, Any]]:
    """One at a time: each may hold megabytes of `meta`."""
    query = sa.text("SELECT * FROM old_games WHERE id = :id")
    return (connection.execute(query, {"id": game_id}).mappings().one() for game_id in ids)


def _recent_requests(connection: sa.Connection, game_id: str, *, is_active: bool) -> bytes:
    """The old rows do not say which came last. A game that was played lately keeps far more, until its next step."""
    query = sa.text("SELECT id, action FROM old_requests WHERE game_id = :id LIMIT :most")
    made = connection.execute(query, {"id": game_id, "most": STEPS_REMEMBERED * (100 if is_active else 1)})
    return b"".join(entry_of(request_id, action) for request_id, action in made)
