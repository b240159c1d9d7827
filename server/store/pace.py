"""Under load, work waits for more of its kind: a batch costs far less than its parts."""

import asyncio

# A commit waits this long for each live fight, up to the maximum.
_WAIT_PER_FIGHT = 0.000028
_MAX_WAIT = 0.03
# A larger crowd than this fills a group sooner, and waits that much less.
_FIGHTS_TO_FILL = 1800
_FIGHTS_TO_BATCH = 20
# Starts and ends are rarer than rounds, so they take longer to make a batch.
_COMMITS_A_GATHERING = 4


class Pace:
    def __init__(self) -> None:
        self.live_fights = 0
        self._gathered: asyncio.Event | None = None

    @property
    def spacing(self) -> float:
        """Seconds from one commit to the next."""
        if (fights := self.live_fights) < _FIGHTS_TO_BATCH:
            return 0
        return min(fights * _WAIT_PER_FIGHT, _MAX_WAIT, _MAX_WAIT * _FIGHTS_TO_FILL / fights)

    async def gather(self) -> None:
        """For work that no reveal waits for. All who wait here go on in the same tick."""
        if self._gathered is None and (seconds := _COMMITS_A_GATHERING * self.spacing):
            self._gathered = asyncio.Event()
            asyncio.get_running_loop().call_later(seconds, self._release, self._gathered)
        if self._gathered:
            await self._gathered.wait()

    def _release(self, gathered: asyncio.Event) -> None:
        self._gathered = None
        gathered.set()
