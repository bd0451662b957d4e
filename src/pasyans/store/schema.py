"""The tables as they stand after the last migration. Times are UTC."""

from typing import Any

import sqlalchemy as sa

# Lets a start skip Alembic, which is slow to import, when there is nothing to migrate.
REVISION = "0004"
LOCAL_PLAYER = "local"  # The one player of `play`.

metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

players = sa.Table(
    "players",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("created_at", sa.DateTime, nullable=False),
    sa.Column("sync_id", sa.Text, nullable=False, server_default="", index=True),  # The id that their devices know.
    sa.Column("visited_at", sa.DateTime),  # To within an hour.
    sa.Column("last_change", sa.BigInteger, nullable=False, server_default="0"),
    # Ranges of change numbers that were never given out, as `LOW-HIGH`, split by spaces.
    sa.Column("skipped", sa.Text, nullable=False, server_default=""),
    sa.Column("last_order", sa.BigInteger, nullable=False, server_default="0"),  # The latest in any of their games.
    sa.Column("clock_lead", sa.BigInteger, nullable=False, server_default="0"),  # In milliseconds.
    sa.Column("bytes_used", sa.BigInteger, nullable=False, server_default="0"),
    sa.Column("overdraft", sa.BigInteger, nullable=False, server_default="0"),  # Bytes added since the quota was full.
)

# Sync ids that are no longer in use, so that a device that comes back with one can be told why.
former_ids = sa.Table(
    "former_ids",
    metadata,
    sa.Column("sync_id", sa.Text, primary_key=True),
    sa.Column("reason", sa.Text, nullable=False),  # joined, restored or deleted.
    sa.Column("player_id", sa.Text, sa.ForeignKey("players.id", ondelete="CASCADE")),  # Who has the games now.
    sa.Index(None, "player_id"),
)

# One row. Its id names the cookie, so that a server started on another database overwrites no player's.
site = sa.Table("site", metadata, sa.Column("id", sa.Text, primary_key=True))

keys = sa.Table(
    "keys",
    metadata,
    sa.Column("hash", sa.Text, primary_key=True),
    sa.Column("player_id", sa.Text, sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
    sa.Column("kind", sa.Text, nullable=False),  # device (a cookie), join or recovery (a link), or used (a spent link).
    sa.Column("created_at", sa.DateTime, nullable=False),
    sa.Column("expires_at", sa.DateTime),
    sa.Column("game_id", sa.Text),  # The game that a join link was made on.
    sa.Index(None, "player_id"),
)

settings = sa.Table(
    "settings",
    metadata,
    sa.Column("player_id", sa.Text, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),  # JSON.
)

games = sa.Table(
    "games",
    metadata,
    sa.Column("player_id", sa.Text, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("change", sa.BigInteger, nullable=False),  # The number of its last change.
    sa.Column("deleted", sa.Boolean, nullable=False),
    sa.Column("request_id", sa.Text),  # Of the request that created the game.
    sa.Column("meta_size", sa.Integer, nullable=False),
    sa.Column("size", sa.Integer, nullable=False),
    sa.Column("checksum", sa.BigInteger, nullable=False),
    sa.Column("document", sa.Text, nullable=False),  # JSON, as in docs/design.md; or the remains of a damaged game.
    sa.Index(None, "player_id", "change"),
    sa.Index(
        None,
        "player_id",
        "request_id",
        unique=True,
        sqlite_where=sa.text("request_id IS NOT NULL"),
        postgresql_where=sa.text("request_id IS NOT NULL"),
    ),
)


def _game_detail_table(name: str, column: sa.Column[Any], *, has_rowid: bool) -> sa.Table:
    return sa.Table(
        name,
        metadata,
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("game_id", sa.Text, primary_key=True),
        column,
        sa.ForeignKeyConstraint(
            ["player_id", "game_id"], [games.c.player_id, games.c.id], ondelete="CASCADE", onupdate="CASCADE"
        ),
        sqlite_with_rowid=has_rowid,
    )


# A record's `meta`, as JSON. It is apart so that it costs a move nothing.
metas = _game_detail_table("metas", sa.Column("meta", sa.Text, nullable=False), has_rowid=True)

# The last steps that came with a `request_id`, so that one sent again counts once. See `request_ids.py`.
requests = _game_detail_table("requests", sa.Column("recent", sa.LargeBinary, nullable=False), has_rowid=False)
