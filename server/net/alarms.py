"""Timers for connections. Every one has some, and a timer of the loop's own for each is dear."""

import math
from collections.abc import Callable

from ..clock import ListeningClock, Timer

# An alarm rings late by at most this share of its delay.
_SLACK = 0.01


class Alarm:
    __slots__ = ("_callback",)

    def __init__(self, callback: Callable[[], object]) -> None:
        self._callback: Callable[[], object] | None = callback

    def cancel(self) -> None:
        self._callback = None

    def ring(self) -> None:
        callback, self._callback = self._callback, None
        if callback:
            callback()


class Alarms:
    """Those that are due at nearly the same time share one of the clock's timers."""

    def __init__(self, clock: ListeningClock) -> None:
        self.time = clock.time
        self._clock = clock
        self._by_time: dict[float, tuple[Timer, list[Alarm]]] = {}

    def call_later(self, delay: float, callback: Callable[[], object]) -> Alarm:
        # A power of two, so that unlike delays still meet.
        now, grain = self.time(), 2.0 ** math.floor(math.log2(_SLACK * delay))
        due = math.ceil((now + delay) / grain) * grain
        if due not in self._by_time:
            self._by_time[due] = self._clock.call_later(due - now, lambda: self._ring(due)), []
        _, alarms = self._by_time[due]
        alarms.append(alarm := Alarm(callback))
        return alarm

    def call_within(self, delay: float, callback: Callable[[], object]) -> Alarm:
        """A little early, and so never late."""
        return self.call_later(delay / (1 + _SLACK), callback)

    def cancel_all(self) -> None:
        for timer, _ in self._by_time.values():
            timer.cancel()
        self._by_time.clear()

    def _ring(self, due: float) -> None:
        _, alarms = self._by_time.pop(due)
        for alarm in alarms:
            self._clock.loop.call_soon(alarm.ring)  # so that one's failure spares the rest
