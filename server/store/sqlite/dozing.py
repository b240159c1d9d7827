"""Resting between commits with the whole loop asleep, so that it does its work in batches.

Woken for each message, it runs every step on cold caches. A throw loses little by lying in its
socket meanwhile, since it would have waited for the next commit anyway.
"""

import asyncio
import time

# A throw takes this many ticks to get from its socket to the writer. A reveal is out in fewer.
_TICKS_A_THROW = 3
# A tick that is over so soon had next to nothing to do.
_EMPTY_TICK_SECONDS = 0.00005
_MOST_TICKS = 50


async def doze(seconds: float) -> None:
    """While the loop has other work, this is an ordinary sleep."""
    until = time.monotonic() + seconds
    await _pass_ticks()
    for _ in range(_MOST_TICKS):
        if (before := time.monotonic()) >= until:
            return
        await asyncio.sleep(0)
        if (now := time.monotonic()) - before < _EMPTY_TICK_SECONDS:
            time.sleep(max(0, until - now))  # noqa: ASYNC251
            await _pass_ticks()
            return
    await asyncio.sleep(until - time.monotonic())


async def _pass_ticks() -> None:
    for _ in range(_TICKS_A_THROW):
        await asyncio.sleep(0)
