"""The open file."""

import sqlite3
from asyncio import Future
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial
from pathlib import Path

import aiosqlite

from ..database import Database
from ..rows import Row
from ..statements import ROWS, Statement
from .file import check_sqlite, claim, explained, migrate, read_migrations
from .writing import BUSY_SECONDS, WritingConnection

_ADD_ROUND = f"INSERT INTO new_rounds {ROWS}"
# The file's lock leaves a fight one owner, so a round that is here twice was committed twice.
_FILE_ROUNDS = """
    INSERT OR IGNORE INTO rounds SELECT number, round, move0, move1, salt0, salt1
    FROM new_rounds CROSS JOIN fights ON id = fight_id {which} ORDER BY number, round"""


class SqliteDatabase(Database):
    def __init__(
        self,
        writing: WritingConnection,
        reading: Sequence[aiosqlite.Connection],
        now: Callable[[], float],
        on_commit: Callable[[float], None],
    ) -> None:
        short, bulk = (partial(_fetch, connection) for connection in reading)
        super().__init__(writing.transact, short, bulk, sqlite3.OperationalError, now, on_commit)
        self._writing = writing
        self._data_version: int | None = None
        self._may_have_new_rounds = True

    async def changed_elsewhere(self) -> bool:
        version = await self._writing.data_version()
        first_look = self._data_version is None
        changed, self._data_version = version != self._data_version, version
        if changed and not first_look:
            # Only the server checkpoints, and only after a commit that changes a page. This is
            # one, so that a long prune beside an idle server doesn't leave the WAL to grow.
            self.write((f"PRAGMA user_version = {len(read_migrations())}", ()))
        return changed

    def add_round(self, row: Sequence[object]) -> Future[None]:
        self._may_have_new_rounds = True
        return self.write((_ADD_ROUND, row))

    def file_rounds(self) -> Future[None]:
        """With nothing to file it is an empty transaction, which leaves the disk alone."""
        if not self._may_have_new_rounds:
            return self.write()
        self._may_have_new_rounds = False
        return self.write((_FILE_ROUNDS.format(which=""), ()), ("DELETE FROM new_rounds", ()))

    def file_rounds_of(self, fight: str) -> list[Statement]:
        which = f"WHERE fight_id IN ({ROWS})"
        statements = (_FILE_ROUNDS.format(which=which), f"DELETE FROM new_rounds {which}")
        return [(sql, (fight,)) for sql in statements]

    async def unfiled_rounds(self) -> Sequence[Row]:
        return await self.read("SELECT * FROM new_rounds ORDER BY rowid")


async def _fetch(db: aiosqlite.Connection, sql: str, parameters: Sequence[object]) -> Sequence[Row]:
    return list(await db.execute_fetchall(sql, parameters))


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
            reading = [
                await stack.enter_async_context(aiosqlite.connect(path, timeout=BUSY_SECONDS))
                for _ in range(2)
            ]
            for connection in reading:
                await connection.executescript("PRAGMA query_only = ON")
                connection.row_factory = sqlite3.Row
        db = SqliteDatabase(writing, reading, now, on_commit)
        stack.push_async_callback(db.writer.close)
        yield db
