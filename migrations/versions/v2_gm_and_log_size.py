"""Each fight's GM and log size, shared characters, and indexes for a user's fights and drafts and a log."""

import json

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"

INT64 = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
FIGHTS_AT_ONCE = 50

fights = sa.table(
    "fights", sa.column("id", INT64), sa.column("gm_id", INT64), sa.column("document", sa.LargeBinary)
)


def upgrade() -> None:
    # SQLite reads a row from its start, so its table is rebuilt with the document still last.
    sqlite = op.get_bind().dialect.name == "sqlite"
    with op.batch_alter_table("fights", recreate="always" if sqlite else "never") as table:
        for name in ("gm_id", "log_bytes"):
            column = sa.Column(name, INT64, nullable=False, server_default="0")
            table.add_column(column, insert_before="document" if sqlite else None)
    _copy_gms_from_documents()
    op.execute(
        "UPDATE fights SET log_bytes ="
        " (SELECT coalesce(sum(length(log.document)), 0) FROM log WHERE log.fight_id = fights.id)"
    )
    op.create_index("fights_by_gm", "fights", ["gm_id", "guild_id"])
    op.create_index("log_in_order", "log", ["fight_id", "seq"])
    op.create_index("drafts_by_owner", "drafts", ["owner_id"])
    op.create_table(
        "shares",
        sa.Column("guild_id", INT64, primary_key=True),
        sa.Column("owner_id", INT64, primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("gm_id", INT64, nullable=False),
    )
    op.create_index("shares_by_gm", "shares", ["gm_id", "guild_id"])


def _copy_gms_from_documents() -> None:
    """In Python, because PostgreSQL's JSON functions refuse some text that a name can hold."""
    connection, last = op.get_bind(), -1
    page = sa.select(fights.c.id, fights.c.document).order_by(fights.c.id).limit(FIGHTS_AT_ONCE)
    update = fights.update().where(fights.c.id == sa.bindparam("fight")).values(gm_id=sa.bindparam("gm"))
    while rows := connection.execute(page.where(fights.c.id > last)).all():
        connection.execute(
            update, [{"fight": row.id, "gm": json.loads(row.document)["fight"]["gm"]} for row in rows]
        )
        last = rows[-1].id
