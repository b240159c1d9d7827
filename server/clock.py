"""The server's time, which stands still whenever the server isn't listening."""

import asyncio
import math
from collections.abc import Callable

from .signals import Signal

_BEAT_SECONDS = 0.1
# A gap between two readings that no beat explains: the process was stopped, or its loop blocked.
_STALL_SECONDS = 2 * _BEAT_SECONDS
_RESOLUTION = 0.001
_DEAF_SECONDS = 1


class ListeningClock:
    """Every deadline that a player can miss runs on this. `beat` must be running.

    `heard_until` gives the loop's time up to which all that players did has reached this process.
    No timer rings ahead of that, and while it lags by much, the clock `is_deaf` and stands still.
    `woke` then hears for how many seconds it was.
    """

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.heard_until: Callable[[], float] = lambda: math.inf
        self.is_deaf = False
        self.woke = Signal[float]()
        self._last_read = self._deaf_since = self.loop.time()
        self._not_listening = 0.0

    def time(self) -> float:
        now = self.loop.time()
        gap = now - self._last_read
        if self.is_deaf:
            self._not_listening += gap
        elif gap > _STALL_SECONDS:
            self._not_listening += gap - _BEAT_SECONDS
        self._last_read = now
        return now - self._not_listening

    def call_later(self, delay: float, callback: Callable[[], object]) -> "Timer":
        return Timer(self, delay, callback)

    async def beat(self, on_lag: Callable[[float], None] | None = None) -> None:
        while True:
            self.time()
            now, was_deaf = self._last_read, self.is_deaf
            self.is_deaf = now - self.heard_until() > _DEAF_SECONDS
            if not was_deaf:
                self._deaf_since = now
            elif not self.is_deaf:
                self.woke.publish(now - self._deaf_since)
            await asyncio.sleep(_BEAT_SECONDS)
            if on_lag:
                on_lag(max(0, self.loop.time() - now - _BEAT_SECONDS))


class Timer:
    __slots__ = ("_clock", "_due", "_handle")

    def __init__(self, clock: ListeningClock, delay: float, callback: Callable[[], object]) -> None:
        self._clock = clock
        self._due = clock.time() + delay
        self._handle = clock.loop.call_later(delay, self._ring, callback)

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._due - self._clock.time())

    def cancel(self) -> None:
        self._handle.cancel()

    def _ring(self, callback: Callable[[], object]) -> None:
        loop = self._clock.loop
        if (left := self.seconds_left) > _RESOLUTION:
            wait = max(left, _BEAT_SECONDS) if self._clock.is_deaf else left
            self._handle = loop.call_later(wait, self._ring, callback)
        else:
            self._hear_out(callback, loop.time())

    def _hear_out(self, callback: Callable[[], object], due_at: float) -> None:
        clock = self._clock
        if clock.is_deaf or clock.heard_until() < due_at:
            self._handle = clock.loop.call_later(_BEAT_SECONDS, self._hear_out, callback, due_at)
        else:
            # The loop reads its sockets once more first, so that what came in time counts.
            self._handle = clock.loop.call_later(_RESOLUTION, callback)
