"""Resting between commits with the whole loop asleep, so that it does its work in batches.

Woken for each message, it runs every step on cold caches. A throw loses little by lying in its
socket meanwhile, since it would have waited for the next commit anyway.
"""

import asyncio
import time
from collections.abc import Callable

from ..writer import Rest

# A throw takes this many ticks to get from its socket to the writer.
_TICKS_A_THROW = 3
# After a commit, this many make the reveal and a bot's next move, which can then share a write.
_TICKS_TO_TELL = 2
# A tick that is over so soon had next to nothing to do.
_EMPTY_TICK_SECONDS = 0.00005
_MOST_TICKS = 50
# What is put off waits no longer than this for a slow commit.
_COMMIT_SECONDS = 0.01


class Rests:
    """What is `put_off` during a rest is done along with the news of the commit that follows."""

    def __init__(self, rest: Rest, is_commit_due: Callable[[], bool]) -> None:
        self._rest = rest
        self._is_commit_due = is_commit_due
        self._loop = asyncio.get_running_loop()
        self._put_off: list[Callable[[], None]] = []
        self._deadline: asyncio.TimerHandle | None = None  # set for as long as work is put off

    def put_off(self, work: Callable[[], None]) -> None:
        if self._deadline:
            self._put_off.append(work)
        else:
            self._loop.call_soon(work)

    async def take(self, seconds: float) -> None:
        until = self._loop.time() + seconds
        await _pass_ticks(_TICKS_TO_TELL)
        self._catch_up()
        self._deadline = self._loop.call_later(max(0, seconds) + _COMMIT_SECONDS, self._catch_up)
        await _pass_ticks(1)  # in which it catches up, even if the next commit is overdue
        await self._rest(until - self._loop.time())
        if not self._is_commit_due():
            self._catch_up()

    def _catch_up(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        due, self._put_off, self._deadline = self._put_off, [], None
        for work in due:
            self._loop.call_soon(work)


async def doze(seconds: float) -> None:
    """While the loop has other work, this is an ordinary sleep."""
    until = time.monotonic() + seconds
    for _ in range(_MOST_TICKS):
        if (before := time.monotonic()) >= until:
            return
        await asyncio.sleep(0)
        if (now := time.monotonic()) - before < _EMPTY_TICK_SECONDS:
            time.sleep(max(0, until - now))  # noqa: ASYNC251
            await _pass_ticks(_TICKS_A_THROW)
            return
    await asyncio.sleep(until - time.monotonic())


async def _pass_ticks(count: int) -> None:
    for _ in range(count):
        await asyncio.sleep(0)
