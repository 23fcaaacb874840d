"""`runda backup`, `runda restore` and `runda copy`."""

import time
from pathlib import Path

from bot.errors import Stop
from bot.settings import Settings, default_database
from models import files
from models.engines import describe, parse_url, sqlite_file


def backup(settings: Settings, target: Path | None) -> None:
    file = _sqlite_file(settings, "Back it up with pg_dump.")
    dated = _dated(file, "backup")
    if target and target.is_dir():
        target /= dated.name
    files.back_up(file, target or dated)
    print(f"Saved {target or dated}")


def restore(settings: Settings, source: Path) -> None:
    file = _sqlite_file(settings, "Restore it with pg_restore, or fill it from SQLite with: runda copy FILE")
    aside = _dated(file, "replaced")
    files.restore(source, file, aside)
    print(f"Restored {file} from {source}")
    if aside.exists():
        print(f"The database that it replaced is kept as {aside}")


async def copy(settings: Settings, source: Path | None) -> None:
    target = parse_url(settings.database_url)
    if sqlite_file(target):
        raise Stop("Set DATABASE_URL to the PostgreSQL database to copy into.")
    source = source or default_database()
    counts = await files.copy_to_postgres(source, target)
    print(f"Copied {source} into {describe(target)}")
    print("Rows: " + ", ".join(f"{table} {count}" for table, count in counts.items()))


def _sqlite_file(settings: Settings, otherwise: str) -> Path:
    if file := sqlite_file(parse_url(settings.database_url)):
        return file
    raise Stop(f"DATABASE_URL is a PostgreSQL database. {otherwise}")


def _dated(file: Path, label: str) -> Path:
    return file.with_stem(f"{file.stem}-{label}-{time.strftime('%Y%m%d-%H%M%S')}")
