"""The open database: one connection writes and two others read, so no read holds up a commit."""

import asyncio
import sqlite3
from collections.abc import AsyncGenerator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path

import aiosqlite

from .file import check_sqlite, claim, explained, migrate, read_migrations
from .transaction import BUSY_SECONDS, WritingConnection
from .writer import RETRY_AFTER, Writer


class Reader:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._reading = connection

    async def read(self, sql: str, *parameters: object) -> list[sqlite3.Row]:
        return list(await self._reading.execute_fetchall(sql, parameters))

    async def read_one(self, sql: str, *parameters: object) -> sqlite3.Row | None:
        return next(iter(await self.read(sql, *parameters)), None)

    async def read_patiently(self, sql: str, *parameters: object) -> list[sqlite3.Row]:
        """Like a write, it waits out a fault of the disk."""
        while True:
            try:
                return await self.read(sql, *parameters)
            except sqlite3.OperationalError:
                await asyncio.sleep(RETRY_AFTER)


class Database(Reader):
    """Its own reads are the short ones that a hello or a result waits on. `bulk` takes the rest.

    `now` gives the Unix time for the rows that have one.
    """

    def __init__(
        self,
        writing: WritingConnection,
        reading: aiosqlite.Connection,
        bulk: aiosqlite.Connection,
        now: Callable[[], float],
        on_commit: Callable[[float], None],
    ) -> None:
        super().__init__(reading)
        self.bulk = Reader(bulk)
        self.writer = Writer(writing, on_commit)
        self.write = self.writer.write
        self.now = now
        self._writing = writing
        self._data_version: int | None = None

    async def changed_elsewhere(self) -> bool:
        """Whether another process, such as `throwdown admin`, has committed since the last call."""
        version = await self._writing.data_version()
        first_look = self._data_version is None
        changed, self._data_version = version != self._data_version, version
        if changed and not first_look:
            # Only the server checkpoints, and only after a commit that changes a page. This is
            # one, so that a long prune beside an idle server doesn't leave the WAL to grow.
            self.write((f"PRAGMA user_version = {len(read_migrations())}", ()))
        return changed


@asynccontextmanager
async def open_database(
    path: Path, now: Callable[[], float], on_commit: Callable[[float], None]
) -> AsyncGenerator[Database]:
    check_sqlite()
    async with AsyncExitStack() as stack:
        stack.enter_context(claim(path))
        migrate(path)
        with explained(path):
            writing = stack.enter_context(closing(WritingConnection(path)))
            reading, bulk = [
                await stack.enter_async_context(aiosqlite.connect(path, timeout=BUSY_SECONDS))
                for _ in range(2)
            ]
            for connection in (reading, bulk):
                await connection.executescript("PRAGMA query_only = ON")
                connection.row_factory = sqlite3.Row
        db = Database(writing, reading, bulk, now, on_commit)
        stack.push_async_callback(db.writer.close)
        yield db
