"""The one task that writes, committing in groups."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence

from .pace import Pace
from .statements import OutageError, Statement

log = logging.getLogger(__name__)

RETRY_AFTER = 0.2

# After an OutageError it is given the very same writes again, and stores them once.
Transact = Callable[[Iterable[Sequence[Statement]]], Awaitable[None]]

Rest = Callable[[float], Awaitable[None]]

_Write = tuple[Sequence[Statement], asyncio.Future[None]]


class Writer:
    """`fault` says why nothing can be stored just now, and is None when all is well.

    `rest` passes the time between commits.
    """

    def __init__(self, transact: Transact, on_commit: Callable[[float], None]) -> None:
        self.rest: Rest = asyncio.sleep
        self.fault: str | None = None
        self.pace = Pace()
        self._transact = transact
        self._on_commit = on_commit
        self._loop = asyncio.get_running_loop()
        self._queue: list[_Write] = []
        self._in_flight: list[_Write] = []
        self._has_work = asyncio.Event()
        self._closing = self._gave_up = False
        self._task = asyncio.create_task(self._run())

    @property
    def has_queue(self) -> bool:
        return bool(self._queue)

    def write(self, *statements: Statement) -> asyncio.Future[None]:
        """Queue statements for one transaction. The future is done once they are on disk.

        They run in the order given. A statement with ROWS may overtake an earlier write's, so
        await a write before you queue such a one that depends on it.
        """
        committed = self._loop.create_future()
        if not self._queue:
            self._has_work.set()
        self._queue.append((statements, committed))
        return committed

    async def settled(self) -> None:
        """An empty write is done only after those before it."""
        if self._queue or self._in_flight:
            await self.write()

    async def close(self) -> None:
        """Give what is queued one last try.

        What fails is left pending: to cancel it would run the callbacks that announce it.
        """
        self._closing = True
        self._has_work.set()
        await self._task

    async def _run(self) -> None:
        while self._queue or not self._closing:
            await self._has_work.wait()
            self._has_work.clear()
            group, self._queue = self._queue, []
            began = self._loop.time()
            self._in_flight = group
            await self._commit(group)
            self._in_flight = []
            took = self._loop.time() - began
            if group:
                self._on_commit(took)
            if spacing := self.pace.spacing:
                await self.rest(spacing - took)
            if self._closing:
                self._has_work.set()

    async def _commit(self, group: list[_Write]) -> None:
        if self._gave_up:
            return
        try:
            await self._persist(group)
        except OutageError:
            self._gave_up = True  # it is closing, and no write may follow one that was dropped
        except Exception as error:
            if half := len(group) // 2:
                # One bad write, such as a name that was just taken, must not fail the others.
                for part in (group[:half], group[half:]):
                    await asyncio.sleep(0)
                    await self._commit(part)
            elif group and not self._closing and not (committed := group[0][1]).done():
                committed.set_exception(error)
        else:
            for _, committed in group:
                if not committed.done():
                    committed.set_result(None)

    async def _persist(self, group: list[_Write]) -> None:
        """Outlast a lock, a full disk or a lost connection."""
        while True:
            try:
                await self._transact([statements for statements, _ in group])
                break
            except OutageError as error:
                if self._closing:
                    raise
                if self.fault is None:
                    log.warning("storing has stopped; fights wait", extra={"cause": str(error)})
                self.fault = str(error)
            await asyncio.sleep(RETRY_AFTER)
        if self.fault is not None:
            log.info("storing works again")
            self.fault = None
