"""The tables as they stand after the last migration. Times are UTC."""

import sqlalchemy as sa

# Lets a start skip Alembic, which is slow to import, when there is nothing to migrate.
REVISION = "0003"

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
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("player_id", sa.Text, sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
    sa.Column("request_id", sa.Text),  # Of the request that created the game.
    sa.Column("origin", sa.Text, nullable=False),
    sa.Column("fork_of", sa.Text),  # For a fork, the first game of its family.
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("rules", sa.Text, nullable=False),  # JSON, every option spelt out.
    sa.Column("number", sa.Text),  # Text, because SQLite rounds an integer past 2**63.
    sa.Column("layout", sa.Text, nullable=False),  # Cards split by spaces, piles by slashes; the stock is last.
    sa.Column("meta", sa.Text),  # JSON.
    sa.Column("moves", sa.Text, nullable=False),  # Split by spaces; those past the cursor were undone.
    # Indexes of the moves that the page undoes together with the one before, split by spaces.
    sa.Column("joined", sa.Text, nullable=False, server_default=""),
    sa.Column("cursor", sa.Integer, nullable=False),
    sa.Column("cache", sa.Text),  # A checksum and the position; rebuilt from the moves if null or wrong.
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("created_at", sa.DateTime, nullable=False),
    sa.Column("visited_at", sa.DateTime, nullable=False),
    # The score. It is frozen by the first win, whatever is undone afterwards.
    sa.Column("outcome", sa.Text),  # won, lost, stuck, or null.
    sa.Column("finished_at", sa.DateTime),
    sa.Column("move_count", sa.Integer, nullable=False),
    sa.Column("undos", sa.Integer, nullable=False),
    sa.Column("elapsed_ms", sa.BigInteger, nullable=False),
    sa.Column("help_used", sa.Text, nullable=False),  # Kinds of help, split by spaces.
    sa.Index(None, "player_id", "game", "visited_at"),
    sa.Index(None, "player_id", "number"),
    sa.Index(None, "player_id", "request_id", unique=True),
)

# The steps already made, so that one sent again counts once.
requests = sa.Table(
    "requests",
    metadata,
    sa.Column("game_id", sa.Text, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("action", sa.Text, nullable=False),
    sqlite_with_rowid=False,
)
