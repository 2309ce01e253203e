"""Game nights and their guests. Games that are already stored belong to no night."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "night",
        sa.Column("id", sa.String(), primary_key=True),
        sa.Column("code", sa.String(), nullable=False, unique=True),
        sa.Column("started_at", sa.String(), nullable=False, index=True),
        sa.Column("ended_at", sa.String(), index=True),
        sa.Column("door_open", sa.Boolean(), nullable=False),
    )
    op.create_table(
        "guest",
        sa.Column("night_id", sa.String(), sa.ForeignKey("night.id", ondelete="CASCADE"), primary_key=True),
        sa.Column(
            "person_id", sa.String(), sa.ForeignKey("person.id", ondelete="CASCADE"), primary_key=True, index=True
        ),
        sa.Column("joined_at", sa.String(), nullable=False),
        sa.Column("is_host", sa.Boolean(), nullable=False),
        sa.Column("is_new", sa.Boolean(), nullable=False),
        sa.Column("token", sa.String(), index=True),
    )
    # Alembic would copy the whole table to add a foreign key, and dropping the old one would delete every step.
    op.execute("ALTER TABLE game ADD COLUMN night_id VARCHAR REFERENCES night (id)")
    op.create_index("ix_game_night_id", "game", ["night_id"])
