"""Fights and their logs, records, settings, drafts, and the host's bookkeeping."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None

INT64 = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "fights",
        sa.Column("id", INT64, primary_key=True, autoincrement=False),
        sa.Column("guild_id", INT64, nullable=False),
        sa.Column("channel_id", INT64, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("open", sa.Boolean, nullable=False),
        sa.Column("opened", INT64, nullable=False),
        sa.Column("version", INT64, nullable=False),
        sa.Column("remind_at", INT64),
        sa.Column("document", sa.LargeBinary, nullable=False),
    )
    op.create_index("fights_by_guild", "fights", ["guild_id"])
    op.create_index("fights_by_channel", "fights", ["channel_id", "open", "opened"])
    op.execute("CREATE UNIQUE INDEX one_open_fight ON fights (channel_id) WHERE open")
    op.execute("CREATE INDEX fights_by_reminder ON fights (remind_at) WHERE remind_at IS NOT NULL")
    op.create_table(
        "log",
        sa.Column("fight_id", INT64, primary_key=True),
        sa.Column("id", INT64, primary_key=True),
        sa.Column("seq", INT64, nullable=False),
        sa.Column("live", sa.Boolean, nullable=False),
        sa.Column("document", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "records",
        sa.Column("guild_id", INT64, primary_key=True),
        sa.Column("owner_id", INT64, primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("version", INT64, nullable=False),
        sa.Column("document", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "settings",
        sa.Column("guild_id", INT64, primary_key=True, autoincrement=False),
        sa.Column("document", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "drafts",
        sa.Column("id", INT64, primary_key=True, autoincrement=False),
        sa.Column("guild_id", INT64, nullable=False),
        sa.Column("owner_id", INT64, nullable=False),
        sa.Column("created", INT64, nullable=False),
        sa.Column("document", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "departures",
        sa.Column("guild_id", INT64, primary_key=True, autoincrement=False),
        sa.Column("left_at", INT64, nullable=False),
    )
    op.create_table(
        "command_syncs",
        sa.Column("application_id", INT64, primary_key=True, autoincrement=False),
        sa.Column("fingerprint", sa.Text, nullable=False),
    )
