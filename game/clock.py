"""The round clock."""

import asyncio
from collections.abc import Callable


class RoundClock:
    """One timer serves a whole fight: it is put off when it fires early, not made anew each round.

    With `seconds` None, time never runs out.
    """

    def __init__(self, seconds: float | None, on_time_up: Callable[[], None]) -> None:
        self.seconds = seconds
        self.time_is_up = False
        self._on_time_up = on_time_up
        self._loop = asyncio.get_running_loop()
        self._deadline = 0.0
        self._timer: asyncio.TimerHandle | None = None

    def restart(self) -> None:
        self.time_is_up = False
        if self.seconds is not None:
            self._deadline = self._loop.time() + self.seconds
            if self._timer is None:
                self._set_timer()

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _set_timer(self) -> None:
        self._timer = self._loop.call_at(self._deadline, self._ring, self._deadline)

    def _ring(self, set_for: float) -> None:
        if set_for < self._deadline:
            self._set_timer()
        else:
            self._timer, self.time_is_up = None, True
            self._on_time_up()
