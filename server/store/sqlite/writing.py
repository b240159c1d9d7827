"""A group of statements as one transaction, run whole on the writing connection's own thread."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path

from ..statements import ROWS, ClashError, OutageError, Statement, batched
from .checkpoints import WAL_BYTES, Checkpoints
from .job_thread import JobThread

# Rows go many to a statement, since beside a busy loop each statement waits for the GIL.
_MAX_ROWS = 100
# Each count of rows is a statement of its own, and the long ones are large.
_CACHED_STATEMENTS = 160

# Short, so that a stop never waits long on a locked database. The writer tries again by itself.
BUSY_SECONDS = 0.25
# Without fullfsync, a commit on macOS would reach only the drive's cache.
_PRAGMAS = f"""
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA foreign_keys = ON;
    PRAGMA temp_store = MEMORY;
    PRAGMA wal_autocheckpoint = 0;
    PRAGMA journal_size_limit = {WAL_BYTES};
"""
_PASSING_FAULTS = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}


class WritingConnection:
    """With aiosqlite each statement would be a trip to the thread, and wait out a loop tick."""

    def __init__(self, path: Path) -> None:
        self._db = _connect(path)
        self._thread = JobThread("writer")
        self._checkpoints = Checkpoints(path, partial(_connect, path), self._db, self._thread)

    async def transact(self, writes: Iterable[Sequence[Statement]]) -> None:
        try:
            await self._thread.run(partial(self._transact, [*_merged(writes)]))
        except sqlite3.IntegrityError as error:
            raise ClashError(error) from error
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF in _PASSING_FAULTS:
                raise OutageError(error) from error
            raise
        self._checkpoints.start_if_due()

    async def data_version(self) -> int:
        """A number that changes when any other connection commits."""
        return await self._thread.run(lambda: self._db.execute("PRAGMA data_version").fetchone()[0])

    def close(self) -> None:
        self._checkpoints.finish()
        self._thread.close()
        self._db.close()
        self._checkpoints.close()

    def _transact(self, statements: list[Statement]) -> None:
        if len(statements) == 1:
            self._db.execute(*statements[0])
            return
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            for statement in statements:
                self._db.execute(*statement)


def _connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(
        path,
        timeout=BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
        cached_statements=_CACHED_STATEMENTS,
    )
    db.executescript(_PRAGMAS)
    return db


def _merged(writes: Iterable[Sequence[Statement]]) -> Iterator[Statement]:
    for sql, rows in batched(writes):
        if ROWS not in sql:
            yield sql, rows[0]
            continue
        for start in range(0, len(rows), _MAX_ROWS):
            some = rows[start : start + _MAX_ROWS]
            yield _spelled_out(sql, len(some), len(some[0])), [*chain(*some)]


@lru_cache(_CACHED_STATEMENTS)
def _spelled_out(sql: str, rows: int, columns: int) -> str:
    values = ",".join([f"({','.join('?' * columns)})"] * rows)
    return sql.replace(ROWS, f"VALUES {values}")
