"""The server's time, which stands still whenever the server isn't listening."""

import asyncio
from collections.abc import Callable

_BEAT_SECONDS = 0.1
# A gap between two readings that no beat explains: the process was stopped, or its loop blocked.
_STALL_SECONDS = 2 * _BEAT_SECONDS
_RESOLUTION = 0.001


class ListeningClock:
    """Every deadline that a player can miss runs on this. `beat` must be running."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self._last_read = self.loop.time()
        self._not_listening = 0.0

    def time(self) -> float:
        now = self.loop.time()
        if (gap := now - self._last_read) > _STALL_SECONDS:
            self._not_listening += gap - _BEAT_SECONDS
        self._last_read = now
        return now - self._not_listening

    def call_later(self, delay: float, callback: Callable[[], object]) -> "Timer":
        return Timer(self, delay, callback)

    async def beat(self, on_lag: Callable[[float], None]) -> None:
        while True:
            self.time()
            due = self.loop.time() + _BEAT_SECONDS
            await asyncio.sleep(_BEAT_SECONDS)
            on_lag(max(0, self.loop.time() - due))


class Timer:
    __slots__ = ("_clock", "_due", "_handle")

    def __init__(self, clock: ListeningClock, delay: float, callback: Callable[[], object]) -> None:
        self._clock = clock
        self._due = clock.time() + delay
        self._handle = clock.loop.call_later(delay, self._ring, callback)

    @property
    def seconds_left(self) -> float:
        return max(0, self._due - self._clock.time())

    def cancel(self) -> None:
        self._handle.cancel()

    def _ring(self, callback: Callable[[], object]) -> None:
        call_later = self._clock.loop.call_later
        if (left := self.seconds_left) > _RESOLUTION:
            self._handle = call_later(left, self._ring, callback)
        else:
            # The loop reads its sockets once more first, so that what came in time counts.
            self._handle = call_later(_RESOLUTION, callback)
