"""A consistent copy of a SQLite file that may be in use."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory


def snapshot(source: Path, target: Path) -> None:
    """`target` appears whole or not at all."""
    with TemporaryDirectory(dir=target.parent) as folder:
        partial = Path(folder, target.name)
        with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(partial)) as copy:
            copy.execute("PRAGMA fullfsync = ON")
            original.backup(copy)
        partial.replace(target)
