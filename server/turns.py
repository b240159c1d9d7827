"""Taking turns by key, so that one key's queue doesn't hold up another's."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager, nullcontext
from weakref import WeakValueDictionary


class Turns:
    """A key has `each` turns at once, and all keys together `in_all`.

    Only those whose turn it is within their key join the common queue, so the keys go round.
    """

    def __init__(self, each: int = 1, in_all: int | None = None) -> None:
        self._each = each
        self._common = asyncio.Semaphore(in_all) if in_all else nullcontext()
        self._queues = WeakValueDictionary[str, asyncio.Semaphore]()

    @property
    def is_idle(self) -> bool:
        return not self._queues

    def is_taken(self, key: str) -> bool:
        return key in self._queues

    @asynccontextmanager
    async def take(self, key: str) -> AsyncGenerator[None]:
        async with self._queues.setdefault(key, asyncio.Semaphore(self._each)), self._common:
            yield
