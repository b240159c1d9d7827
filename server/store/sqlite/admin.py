"""The file, from outside a server that may be running."""

import os
import sqlite3
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

from ...errors import DatabaseInUseError, StartupError
from ..outside import BATCH_ROWS, Load, Snapshot, Table, refusal_to_replace
from ..rows import Row
from .file import (
    COMPANIONS,
    LOCK,
    apply_migrations,
    beside,
    check_ours,
    check_version,
    check_writable,
    copy_access,
    explained,
    locked,
    migrate,
    read_migrations,
    scratch_file,
)

_BUSY_SECONDS = 10
_UNFILED = """
    SELECT number, round, move0, move1, salt0, salt1 FROM new_rounds JOIN fights ON id = fight_id
    WHERE NOT EXISTS (SELECT 1 FROM rounds WHERE fight = number AND round = new_rounds.round)
    GROUP BY number, round"""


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
            check_version(path, _format_of(db))
            db.row_factory = sqlite3.Row
            yield db


def lobby_tables() -> list[Table]:
    """All that a copy moves, each after those that it refers to."""
    with closing(sqlite3.connect(":memory:")) as db:
        apply_migrations(db, read_migrations(), 0)
        tables = {
            name: [column[1] for column in db.execute(f"PRAGMA table_info({name})")]
            for name in _table_names(db)
        }
    del tables["new_rounds"]  # they go with `rounds`
    tables["members"].append("rowid")
    return [Table(*each) for each in tables.items()]


class SqliteConnection:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def has_format(self, number: int) -> bool:
        return _format_of(self._db) >= number

    def read(self, sql: str, *parameters: object) -> Sequence[Row]:
        return self._db.execute(sql, parameters).fetchall()

    def change(self, sql: str, *parameters: object) -> int:
        return self._db.execute(sql, parameters).rowcount

    @contextmanager
    def transaction(self) -> Generator[None]:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield


class SqlitePlace:
    def __init__(self, path: Path) -> None:
        self._path = path

    @contextmanager
    def open(self) -> Generator[SqliteConnection]:
        with open_existing(self._path) as db:
            yield SqliteConnection(db)

    @contextmanager
    def snapshot(self) -> Generator[Snapshot]:
        with open_existing(self._path) as db, ExitStack() as stack:
            if (version := _format_of(db)) < len(scripts := read_migrations()):
                # The release that wrote it must still be able to open it.
                scratch = stack.enter_context(scratch_file(self._path))
                db.backup(copy := stack.enter_context(closing(sqlite3.connect(scratch))))
                apply_migrations(db := copy, scripts, version)
            db.execute("BEGIN")
            _format_of(db)  # the first read fixes the moment
            yield Snapshot(partial(self._batches, db), self._is_served())

    @contextmanager
    def filling(self, tables: Sequence[Table]) -> Generator[Load]:
        path = Path(os.path.realpath(self._path))
        try:
            with locked(path), explained(path), scratch_file(path) as new:
                _check_unused(path)
                migrate(new)
                with closing(sqlite3.connect(new)) as db:
                    db.executescript("PRAGMA journal_mode = DELETE; PRAGMA fullfsync = ON")
                    db.execute("DELETE FROM lobby")
                    yield partial(_load, db)
                    db.commit()
                copy_access(path, new)
                for ending in COMPANIONS:
                    beside(path, ending).unlink(missing_ok=True)
                new.replace(path)
        except DatabaseInUseError:
            raise StartupError(f"A server is using {path}. Stop it, then try again.") from None

    def _batches(self, db: sqlite3.Connection, table: Table) -> Iterator[Sequence[Row]]:
        journal = f"UNION ALL {_UNFILED}" if table.name == "rounds" else ""
        with explained(self._path):
            rows = db.execute(f"SELECT {', '.join(table.columns)} FROM {table.name} {journal}")
            while batch := rows.fetchmany(BATCH_ROWS):
                yield batch

    def _is_served(self) -> bool:
        try:
            if beside(self._path.resolve(), LOCK).exists():
                with locked(self._path):
                    pass
        except DatabaseInUseError:
            return True
        return False


def _format_of(db: sqlite3.Connection) -> int:
    return db.execute("PRAGMA user_version").fetchone()[0]


def _table_names(db: sqlite3.Connection) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]


def _check_unused(path: Path) -> None:
    if not path.exists() or (path.is_file() and path.stat().st_size == 0):
        return
    check_ours(path, "Name a new file.")
    with open_existing(path) as db:
        for name in _table_names(db):
            if name != "lobby" and db.execute(f'SELECT 1 FROM "{name}" LIMIT 1').fetchall():
                raise StartupError(refusal_to_replace(path))


def _load(db: sqlite3.Connection, table: Table, rows: Sequence[Row]) -> None:
    columns, marks = ", ".join(table.columns), ", ".join("?" * len(table.columns))
    db.executemany(f"INSERT INTO {table.name} ({columns}) VALUES ({marks})", map(tuple, rows))
