"""The round clock."""

import asyncio
from collections.abc import Callable
from typing import Protocol


class Cancellable(Protocol):
    def cancel(self) -> None: ...


class Timers(Protocol):
    """An event loop, or anything that tells the time as one does."""

    def time(self) -> float: ...
    def call_later(self, delay: float, callback: Callable[[], object], /) -> Cancellable: ...


class RoundClock:
    """One timer serves a whole fight: it is put off when it fires early, not made anew each round.

    With `seconds` None, time never runs out.
    """

    __slots__ = (
        "_deadline", "_on_time_up", "_set_for", "_timer", "_timers", "seconds", "time_is_up",
    )  # fmt: skip

    def __init__(
        self, seconds: float | None, on_time_up: Callable[[], None], timers: Timers | None = None
    ) -> None:
        self.seconds = None if seconds is None else float(seconds)
        self.time_is_up = False
        self._timers = timers or asyncio.get_running_loop()
        self._on_time_up = on_time_up
        self._deadline = self._set_for = 0.0
        self._timer: Cancellable | None = None

    @property
    def seconds_left(self) -> float | None:
        return self.seconds and round(max(0.0, self._deadline - self._timers.time()), 3)

    def restart(self) -> None:
        self.time_is_up = False
        if self.seconds is not None:
            self._deadline = self._timers.time() + self.seconds
            if self._timer is None:
                self._set_timer()

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _set_timer(self) -> None:
        self._set_for = self._deadline
        self._timer = self._timers.call_later(self._deadline - self._timers.time(), self._ring)

    def _ring(self) -> None:
        if self._set_for < self._deadline:
            self._set_timer()
        else:
            self._timer, self.time_is_up = None, True
            self._on_time_up()
