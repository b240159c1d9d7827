"""All that the operations need of a database, whichever it is."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TypeVar

from .lease import Lease
from .rows import Row
from .statements import Statement
from .writer import RETRY_AFTER, Transact, Writer

Result = TypeVar("Result")
Fetch = Callable[[str, Sequence[object]], Awaitable[Sequence[Row]]]


class Reader:
    """One connection's reads, in turn. `passing` is what it raises for a fault that may pass."""

    def __init__(self, fetch: Fetch, passing: type[Exception]) -> None:
        self._fetch = fetch
        self._passing = passing

    async def read(self, sql: str, *parameters: object) -> Sequence[Row]:
        return await self._fetch(sql, parameters)

    async def read_one(self, sql: str, *parameters: object) -> Row | None:
        return next(iter(await self.read(sql, *parameters)), None)

    async def read_patiently(self, sql: str, *parameters: object) -> Sequence[Row]:
        return await self.patiently(partial(self.read, sql, *parameters))

    async def patiently(self, read: Callable[[], Awaitable[Result]]) -> Result:
        """Like a write, it waits out a fault."""
        while True:
            try:
                return await read()
            except self._passing:
                await asyncio.sleep(RETRY_AFTER)


class Database(Reader, ABC):
    """One connection writes and two others read, so no read holds up a commit.

    Its own reads are the look-ups by key that a hello or a result waits on. On SQLite they block
    the loop, so `bulk` takes all the rest.
    `put_off` runs some work soon or, where commits set the loop's pace, after the next one.
    `now` gives the Unix time for the rows that have one.
    """

    lease: Lease | None = None
    dozes = False

    def __init__(
        self,
        transact: Transact,
        short: Fetch,
        bulk: Fetch,
        passing: type[Exception],
        now: Callable[[], float],
        on_commit: Callable[[float], None],
    ) -> None:
        super().__init__(short, passing)
        self.bulk = Reader(bulk, passing)
        self.writer = Writer(transact, on_commit)
        self.write = self.writer.write
        self.put_off: Callable[[Callable[[], None]], object] = asyncio.get_running_loop().call_soon
        self.now = now

    @property
    def outage(self) -> str | None:
        """Why the database can't be reached just now."""
        return None

    @abstractmethod
    async def changed_elsewhere(self) -> bool:
        """Whether `throwdown admin` may have changed anything since the last call."""

    @abstractmethod
    def add_round(self, row: Sequence[object]) -> asyncio.Future[None]:
        """A row of `rounds`, but with its fight's id. It may wait in a journal to be filed."""

    @abstractmethod
    def file_rounds(self) -> asyncio.Future[None]:
        """Empty the journal into `rounds`."""

    @abstractmethod
    def file_rounds_of(self, fight: str) -> list[Statement]:
        """Part of a result's transaction, so that a finished fight's rounds are in one table."""

    @abstractmethod
    async def unfiled_rounds(self) -> Sequence[Row]:
        """The journal's rows, oldest first."""
