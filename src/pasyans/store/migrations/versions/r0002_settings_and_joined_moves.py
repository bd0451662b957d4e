"""A player's settings, the moves that are undone together, and the game that a fork split from."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "settings",
        *(sa.Column(name, sa.Text, nullable=False) for name in ("player_id", "name", "value")),
        sa.PrimaryKeyConstraint("player_id", "name", name="pk_settings"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_settings_player_id", ondelete="CASCADE"),
    )
    op.add_column("games", sa.Column("joined", sa.Text, nullable=False, server_default=""))
    op.add_column("games", sa.Column("fork_of", sa.Text))
    # Until now a fork did not name it. The best guess is the last game played on the same deal before it.
    op.execute(
        """UPDATE games SET fork_of = (
            SELECT id FROM games AS earlier
            WHERE earlier.player_id = games.player_id AND earlier.rules = games.rules AND earlier.layout = games.layout
                AND earlier.origin IN ('deal', 'restart') AND earlier.version > 0
                AND earlier.created_at <= games.created_at
            ORDER BY earlier.created_at DESC LIMIT 1
        ) WHERE origin = 'fork'"""
    )
