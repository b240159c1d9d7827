"""A group of statements as one transaction, run whole on the writing connection's own thread."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from ..statements import ROWS, ClashError, OutageError, Statement, batched
from .job_thread import JobThread

# A step for each row would wait for the GIL as many times.
_MAX_ROWS = 100
# Each count of rows is a statement of its own, and the long ones are large.
_CACHED_STATEMENTS = 160

# Short, so that a stop never waits long on a locked database. The writer tries again by itself.
BUSY_SECONDS = 0.25
# Without fullfsync, a commit on macOS would reach only the drive's cache.
_PRAGMAS = """
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA foreign_keys = ON;
    PRAGMA wal_autocheckpoint = 4000;
    PRAGMA cache_size = -8000;
    PRAGMA journal_size_limit = 67108864;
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
        self._db = sqlite3.connect(
            path,
            timeout=BUSY_SECONDS,
            isolation_level=None,
            check_same_thread=False,
            cached_statements=_CACHED_STATEMENTS,
        )
        self._db.executescript(_PRAGMAS)
        self._thread = JobThread("writer")
        self._on_thread = self._thread.run

    async def transact(self, writes: Iterable[Sequence[Statement]]) -> None:
        try:
            await self._on_thread(self._transact, [*_merged(writes)])
        except sqlite3.IntegrityError as error:
            raise ClashError(error) from error
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF in _PASSING_FAULTS:
                raise OutageError(error) from error
            raise

    async def data_version(self) -> int:
        """A number that changes when any other connection commits."""
        return await self._on_thread(lambda: self._db.execute("PRAGMA data_version").fetchone()[0])

    def close(self) -> None:
        self._thread.close()
        self._db.close()

    def _transact(self, statements: list[Statement]) -> None:
        if len(statements) == 1:
            self._db.execute(*statements[0])
            return
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            for statement in statements:
                self._db.execute(*statement)


def _merged(writes: Iterable[Sequence[Statement]]) -> Iterator[Statement]:
    for sql, rows in batched(writes):
        if ROWS not in sql:
            yield sql, rows[0]
            continue
        for start in range(0, len(rows), _MAX_ROWS):
            some = rows[start : start + _MAX_ROWS]
            values = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
            yield sql.replace(ROWS, f"VALUES {values}"), [*chain(*some)]
