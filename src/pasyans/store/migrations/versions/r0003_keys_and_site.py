"""The keys by which hosted players are known, and this database's own id."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "keys",
        *(sa.Column(name, sa.Text, nullable=False) for name in ("hash", "player_id", "kind")),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("expires_at", sa.DateTime),
        sa.PrimaryKeyConstraint("hash", name="pk_keys"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_keys_player_id", ondelete="CASCADE"),
    )
    op.create_index("ix_keys_player_id", "keys", ["player_id"])
    site = op.create_table(
        "site", sa.Column("id", sa.Text, nullable=False), sa.PrimaryKeyConstraint("id", name="pk_site")
    )
    op.bulk_insert(site, [{"id": secrets.token_hex(4)}])
