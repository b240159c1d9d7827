"""The connections that follow one fight: its players' and its spectators'."""

import asyncio
from collections.abc import Callable

from ..wire import Connection

_HOLD_SECONDS = 0.1


class Audience:
    __slots__ = ("_held", "_sends")

    def __init__(self) -> None:
        self._sends: dict[Connection, Callable[[bytes], None]] = {}
        self._held: tuple[bytes, asyncio.TimerHandle] | None = None

    def add(self, connection: Connection) -> None:
        self.release()
        self._sends[connection] = connection.send

    def remove(self, connection: Connection) -> None:
        self._sends.pop(connection, None)

    def tell(self, message: bytes) -> None:
        if self._held:
            self.release()
        for send in self._sends.values():
            send(message)

    def tell_with_next(self, message: bytes) -> None:
        """Share the next message's frame, if that comes soon: writes are a round's chief cost."""
        self._held = message, asyncio.get_running_loop().call_later(_HOLD_SECONDS, self.release)

    def release(self) -> None:
        if self._held:
            (message, timer), self._held = self._held, None
            timer.cancel()
            self.tell(message)
