"""A player's settings, and the moves that are undone together."""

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
