"""The file, from outside a server that may be running."""

import sqlite3
from collections.abc import Generator
from contextlib import closing, contextmanager
from pathlib import Path

from ...errors import StartupError
from .file import check_ours, check_version, check_writable, explained

_BUSY_SECONDS = 10


@contextmanager
def open_existing(path: Path) -> Generator[sqlite3.Connection]:
    """Raises StartupError rather than make a database where there is none."""
    with explained(path):
        if not path.exists() or path.stat().st_size == 0:
            fix = "Name the server's file with --db or THROWDOWN_DB."
            raise StartupError(f"There is no database at {path}. {fix}")
        check_ours(path)
        # Even a reader writes to the files beside the database.
        check_writable(path)
        uri = f"{path.absolute().as_uri()}?mode=rw"
        with closing(sqlite3.connect(uri, _BUSY_SECONDS, isolation_level=None, uri=True)) as db:
            # Up to SQLite 3.51.2, a checkpoint that starts as another process commits can lose
            # commits (the "WAL-reset bug"). So we make none, but the one on closing, which happens
            # only when nobody else has the file open.
            db.execute("PRAGMA wal_autocheckpoint = 0")
            db.execute("PRAGMA fullfsync = ON")
            # The header that was checked above may be behind the WAL.
            check_version(path, db.execute("PRAGMA user_version").fetchone()[0])
            db.row_factory = sqlite3.Row
            yield db
