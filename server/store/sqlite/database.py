"""The open file."""

import sqlite3
from asyncio import Future
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial
from pathlib import Path
from typing import cast

import aiosqlite

from ..database import Database, Fetch
from ..rows import Row
from ..statements import ROWS, Statement
from .dozing import Rests, doze
from .file import check_sqlite, claim, explained, migrate
from .writing import BUSY_SECONDS, WritingConnection

# The journal saves a page for each round, and costs a search at its fight's end. That pays only in
# a long fight, so this many rounds go straight to their place.
ROUNDS_FILED_AT_ONCE = 20
_JOURNAL_ROUND = f"INSERT INTO new_rounds {ROWS}"
# The file's lock leaves a fight one owner, so a round that comes twice was committed twice.
_FILE_ROUND = f"""
    WITH new (fight_id, round, move0, move1, salt0, salt1) AS ({ROWS})
    INSERT OR IGNORE INTO rounds SELECT number, round, move0, move1, salt0, salt1
    FROM new CROSS JOIN fights ON id = fight_id"""
_FILE_ROUNDS = """
    INSERT OR IGNORE INTO rounds SELECT number, round, move0, move1, salt0, salt1
    FROM new_rounds CROSS JOIN fights ON id = fight_id {which} ORDER BY number, round"""
# Filing writes a page for each long fight, however few its new rounds, and reveals wait for that.
# So while rounds pour in it is put off, until the journal is long or many results have searched it.
_ROUNDS_POURING_IN = 200
_LONG_JOURNAL = 5000
_MANY_SEARCHES = 10


class SqliteDatabase(Database):
    dozes = True

    def __init__(
        self,
        writing: WritingConnection,
        short: Fetch,
        bulk: Fetch,
        now: Callable[[], float],
        on_commit: Callable[[float], None],
    ) -> None:
        super().__init__(writing.transact, short, bulk, sqlite3.OperationalError, now, on_commit)
        rests = Rests(doze, lambda: self.writer.has_queue)
        self.writer.rest, self.put_off = rests.take, rests.put_off
        self._writing = writing
        self._data_version: int | None = None
        self._unfiled = 1  # the last run may have left some
        self._just_added = self._searches = 0

    async def changed_elsewhere(self) -> bool:
        version = await self._writing.data_version()
        changed, self._data_version = version != self._data_version, version
        return changed

    def add_round(self, row: Sequence[object]) -> Future[None]:
        if cast(int, row[1]) <= ROUNDS_FILED_AT_ONCE:
            return self.write((_FILE_ROUND, row))
        self._just_added += 1
        return self.write((_JOURNAL_ROUND, row))

    def file_rounds(self) -> Future[None]:
        """With nothing to file it is an empty transaction, which leaves the disk alone."""
        is_pouring = self._just_added >= _ROUNDS_POURING_IN
        self._unfiled, self._just_added = self._unfiled + self._just_added, 0
        can_wait = self._unfiled < _LONG_JOURNAL and self._searches < _MANY_SEARCHES
        if not self._unfiled or (is_pouring and can_wait):
            return self.write()
        self._unfiled = self._searches = 0
        filed = self.write((_FILE_ROUNDS.format(which=""), ()), ("DELETE FROM new_rounds", ()))
        filed.add_done_callback(self._mind_failed_filing)
        return filed

    def file_rounds_of(self, fight: str) -> list[Statement]:
        if not (self._unfiled or self._just_added):
            return []
        self._searches += 1
        which = f"WHERE fight_id IN ({ROWS})"
        statements = (_FILE_ROUNDS.format(which=which), f"DELETE FROM new_rounds {which}")
        return [(sql, (fight,)) for sql in statements]

    async def unfiled_rounds(self) -> Sequence[Row]:
        return await self.read("SELECT * FROM new_rounds ORDER BY rowid")

    def _mind_failed_filing(self, filed: Future[None]) -> None:
        if filed.cancelled() or filed.exception():
            self._unfiled += 1


async def _fetch_on_thread(
    db: aiosqlite.Connection, sql: str, parameters: Sequence[object]
) -> Sequence[Row]:
    return list(await db.execute_fetchall(sql, parameters))


async def _fetch_at_once(
    db: sqlite3.Connection, patiently: Fetch, sql: str, parameters: Sequence[object]
) -> Sequence[Row]:
    """A look-up by key costs the loop less than a trip to a thread. It never waits for a lock."""
    try:
        return db.execute(sql, parameters).fetchall()
    except sqlite3.OperationalError:
        return await patiently(sql, parameters)


@asynccontextmanager
async def open_sqlite(
    path: Path, now: Callable[[], float], on_commit: Callable[[float], None]
) -> AsyncGenerator[Database]:
    check_sqlite()
    async with AsyncExitStack() as stack:
        stack.enter_context(claim(path))
        migrate(path)
        with explained(path):
            writing = stack.enter_context(closing(WritingConnection(path)))
            near = stack.enter_context(closing(sqlite3.connect(path, timeout=0)))
            far = await stack.enter_async_context(aiosqlite.connect(path, timeout=BUSY_SECONDS))
            near.execute("PRAGMA query_only = ON")
            await far.executescript("PRAGMA query_only = ON")
            near.row_factory = far.row_factory = sqlite3.Row
        bulk = partial(_fetch_on_thread, far)
        db = SqliteDatabase(writing, partial(_fetch_at_once, near, bulk), bulk, now, on_commit)
        stack.push_async_callback(db.writer.close)
        yield db
