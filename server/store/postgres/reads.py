"""Reads that wait together go together, or a busy server would do one for each turn of its loop."""

import asyncio
from collections.abc import Iterator, Sequence
from typing import Any

import asyncpg

from ...errors import RefusalError
from ..rows import Row
from ..statements import OutageError
from .dialect import Values, storable, translated
from .link import Postgres, PostgresLink

_Outcome = Sequence[Row] | Exception


class ReadRefusedError(RefusalError):
    """A read in an outage. Its `__cause__` says which, for the host."""


class TaggedRow:
    """A row without its last column, which says whose it is."""

    def __init__(self, record: asyncpg.Record) -> None:
        self._record = record

    def __getitem__(self, key: Any) -> Any:
        return self._record[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._record[:-1])


class ReadQueue:
    """`refusals` counts the reads that met an outage."""

    def __init__(self, link: PostgresLink) -> None:
        self.refusals = 0
        self.running: set[asyncio.Task[list[_Outcome]]] = set()
        self._link = link
        self._waiting: dict[str, tuple[list[Values], asyncio.Task[list[_Outcome]]]] = {}

    async def fetch(self, sql: str, parameters: Values) -> Sequence[Row]:
        if sql not in self._waiting:
            batch: list[Values] = []
            self.running.add(task := asyncio.create_task(self._run(sql, batch)))
            task.add_done_callback(self.running.discard)
            self._waiting[sql] = batch, task
        batch, task = self._waiting[sql]
        place = len(batch)
        batch.append([*map(storable, parameters)])
        outcome = (await asyncio.shield(task))[place]
        if isinstance(outcome, OutageError):
            self.refusals += 1
            raise ReadRefusedError("unavailable") from outcome
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    async def _run(self, sql: str, batch: list[Values]) -> list[_Outcome]:
        def close_batch() -> None:
            if sql in self._waiting and self._waiting[sql][0] is batch:
                del self._waiting[sql]

        async def send(db: Postgres) -> list[_Outcome]:
            close_batch()
            return await _fetch_all(db, translated(sql), batch)

        try:
            return await self._link.run(send)
        except Exception as error:
            close_batch()
            return [error] * len(batch)


async def _fetch_all(db: Postgres, sql: str, batch: list[Values]) -> list[_Outcome]:
    try:
        if len(batch) == 1:
            return [await db.fetch(sql, *batch[0])]
        tagged = f"SELECT *, ${len(batch[0]) + 1}::int FROM ({sql}) AS found"
        records = await db.fetchmany(tagged, [(*each, tag) for tag, each in enumerate(batch)])
    except (ValueError, asyncpg.DataError) as error:
        if len(batch) == 1:
            return [error]
        # One bad parameter must not fail the others.
        return [(await _fetch_all(db, sql, [each]))[0] for each in batch]
    found: list[list[Row]] = [[] for _ in batch]
    for record in records:
        found[int(record[-1])].append(TaggedRow(record))
    return [*found]
