"""The open database: its reads, and its fenced commits."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, closing, suppress
from functools import partial

import asyncpg

from ...addresses import PostgresUrl
from ...errors import ServiceAwayError
from ..database import Database
from ..rows import Row
from ..statements import ROWS, ClashError, OutageError, Statement
from .dialect import script
from .link import SEE_THE_LOG, Postgres, PostgresLink, sqlstate
from .node import NodeLease
from .reads import ReadQueue, ReadRefusedError

# For one connection that goes silent. The pulse finds an outage of them all much sooner.
_PATIENCE_SECONDS = 30
_FLUSH_SECONDS, _LEAVE_SECONDS = 0.6, 0.4
_LEASE_LOST = "TD001"
# A deadlock, and an account that another node deleted under us, which a second try will not see.
_RACES, _TRIES = ("40P01", "23503"), 3

# A fight that has ended gives no number, so a second owner's round clashes then too.
_ADD_ROUND = f"""
    WITH new (fight_id, round, move0, move1, salt0, salt1) AS ({ROWS})
    INSERT INTO rounds SELECT
        (SELECT CASE WHEN reason IS NULL THEN number END FROM fights WHERE id = fight_id),
        round, move0, move1, salt0::bytea, salt1::bytea FROM new"""
# It waits for the commit, if that is still running.
_GIVE_UP = "UPDATE commits SET barred = $2 WHERE epoch = $1 RETURNING stored = $2"


class Committer:
    """Each commit is one message, so a server that freezes leaves no transaction open."""

    def __init__(self, link: PostgresLink, lease: NodeLease) -> None:
        self._link = link
        self._lease = lease
        self._number = 0
        self._in_doubt: str | None = None

    async def transact(self, writes: Iterable[Sequence[Statement]]) -> None:
        lost = self._lease.lost
        try:
            if not lost.is_set() and (sql := script(writes)):
                await self._link.run(partial(self._commit, sql))
        except Exception as error:
            if not isinstance(error, OutageError):
                self._in_doubt = None
            if sqlstate(error) == _LEASE_LOST:
                lost.set()
            if not lost.is_set():
                if isinstance(error, asyncpg.IntegrityConstraintViolationError):
                    raise ClashError(error) from error
                raise
        if lost.is_set():
            await asyncio.Event().wait()

    async def _commit(self, sql: str, db: Postgres) -> None:
        epoch = self._lease.epoch
        was_stored = self._in_doubt and await db.fetchval(_GIVE_UP, epoch, self._number)
        if not (was_stored and self._in_doubt == sql):
            self._number += 1
            self._in_doubt = sql
            for tries_left in reversed(range(_TRIES)):
                try:
                    await db.execute(f"SELECT fence({epoch}, {self._number});{sql}")
                    break
                except asyncpg.PostgresError as error:
                    if not (tries_left and sqlstate(error) in _RACES):
                        raise
        self._in_doubt = None


class PostgresDatabase(Database):
    def __init__(
        self,
        lease: NodeLease,
        links: Sequence[PostgresLink],
        now: Callable[[], float],
        on_commit: Callable[[float], None],
    ) -> None:
        writing, *reading = links
        self.queues = [*map(ReadQueue, reading)]
        short, bulk = (queue.fetch for queue in self.queues)
        transact = Committer(writing, lease).transact
        super().__init__(transact, short, bulk, ReadRefusedError, now, on_commit)
        self.lease = self._node = lease
        self._seen: tuple[int, ...] = ()

    @property
    def outage(self) -> str | None:
        return self._node.outage

    async def changed_elsewhere(self) -> bool:
        # A read that was refused may have been the one that was to take in the last edit.
        state = (self._node.edits, *(queue.refusals for queue in self.queues))
        seen, self._seen = self._seen, state
        return seen != state

    def add_round(self, row: Sequence[object]) -> asyncio.Future[None]:
        return self.write((_ADD_ROUND, row))

    def file_rounds(self) -> asyncio.Future[None]:
        return self.write()

    def file_rounds_of(self, fight: str) -> list[Statement]:
        return []

    async def unfiled_rounds(self) -> Sequence[Row]:
        return []


@asynccontextmanager
async def open_postgres(
    url: PostgresUrl, now: Callable[[], float], on_commit: Callable[[float], None], *, shared: bool
) -> AsyncGenerator[Database]:
    links = [PostgresLink(url, _PATIENCE_SECONDS) for _ in range(3)]
    with closing(NodeLease(url, links, shared=shared)) as lease:
        # The join is last, so that a start that fails leaves no row for others to wait on.
        for link in links:
            await link.open()
        await lease.join()
        db = PostgresDatabase(lease, links, now, on_commit)
        watching = asyncio.create_task(lease.watch())
        try:
            yield db
        except ReadRefusedError as error:
            raise ServiceAwayError(f"Can't use {url}: {error.__cause__}. {SEE_THE_LOG}") from None
        finally:
            watching.cancel()
            with suppress(TimeoutError):
                async with asyncio.timeout(0 if lease.lost.is_set() else _FLUSH_SECONDS):
                    await db.writer.close()
            with suppress(TimeoutError):
                async with asyncio.timeout(_LEAVE_SECONDS):
                    await lease.leave()
            lease.close()
            await asyncio.wait([watching, *(task for each in db.queues for task in each.running)])
