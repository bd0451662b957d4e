"""Players, their games, and the requests already carried out."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "players",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_players"),
    )
    op.create_table(
        "games",
        *(sa.Column(name, sa.Text, nullable=False) for name in ("id", "player_id", "origin", "game", "rules")),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("layout", "moves", "help_used")),
        *(sa.Column(name, sa.Text) for name in ("request_id", "number", "meta", "cache", "outcome")),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("cursor", "version", "move_count", "undos")),
        *(sa.Column(name, sa.DateTime, nullable=False) for name in ("created_at", "visited_at")),
        sa.Column("finished_at", sa.DateTime),
        sa.Column("elapsed_ms", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_games"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_games_player_id", ondelete="CASCADE"),
    )
    op.create_index("ix_games_player_id_game_visited_at", "games", ["player_id", "game", "visited_at"])
    op.create_index("ix_games_player_id_number", "games", ["player_id", "number"])
    op.create_index("ix_games_player_id_request_id", "games", ["player_id", "request_id"], unique=True)
    op.create_table(
        "requests",
        *(sa.Column(name, sa.Text, nullable=False) for name in ("game_id", "id", "action")),
        sa.PrimaryKeyConstraint("game_id", "id", name="pk_requests"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_requests_game_id", ondelete="CASCADE"),
        sqlite_with_rowid=False,
    )
