"""The open database: one connection writes and another reads, so no read holds up a commit."""

import sqlite3
from collections.abc import AsyncGenerator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import aiosqlite

from .file import claim, explained, migrate
from .writer import Writer

# Short, so that a stop never waits long on a locked database. The writer tries again by itself.
_BUSY_SECONDS = 0.25
_WRITER_PRAGMAS = """
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA journal_size_limit = 67108864;
"""


class Database:
    """`now` gives the Unix time for the rows that have one."""

    def __init__(
        self,
        writing: aiosqlite.Connection,
        reading: aiosqlite.Connection,
        writer: Writer,
        now: Callable[[], float],
    ) -> None:
        self.writer = writer
        self.write = writer.write
        self.now = now
        self._writing = writing
        self._reading = reading
        self._data_version = None

    async def read(self, sql: str, *parameters: object) -> list[sqlite3.Row]:
        return list(await self._reading.execute_fetchall(sql, parameters))

    async def read_one(self, sql: str, *parameters: object) -> sqlite3.Row | None:
        return next(iter(await self.read(sql, *parameters)), None)

    async def changed_elsewhere(self) -> bool:
        """Whether another process, such as `throwdown admin`, has committed since the last call."""
        ((version,),) = await self._writing.execute_fetchall("PRAGMA data_version")
        changed, self._data_version = version != self._data_version, version
        return changed


@asynccontextmanager
async def open_database(
    path: Path, now: Callable[[], float], on_commit: Callable[[float], None]
) -> AsyncGenerator[Database]:
    async with AsyncExitStack() as stack:
        stack.enter_context(claim(path))
        migrate(path)
        with explained(path):
            writing, reading = [
                await stack.enter_async_context(
                    aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_SECONDS)
                )
                for _ in range(2)
            ]
            await writing.executescript(_WRITER_PRAGMAS)
            await reading.executescript("PRAGMA query_only = ON")
        reading.row_factory = sqlite3.Row
        writer = Writer(writing, on_commit)
        stack.push_async_callback(writer.close)
        yield Database(writing, reading, writer, now)
