"""The connections that follow one fight: its players' and its spectators'."""

import asyncio
from collections.abc import Callable

from ..wire import Connection

_HOLD_SECONDS = 0.1


class Audience:
    __slots__ = ("_held", "_sends", "_timer")

    def __init__(self) -> None:
        self._sends: dict[Connection, Callable[[bytes], None]] = {}
        self._held: bytes | None = None
        self._timer: asyncio.TimerHandle | None = None

    def add(self, connection: Connection) -> None:
        self._release()
        self._sends[connection] = connection.send

    def remove(self, connection: Connection) -> None:
        self._sends.pop(connection, None)

    def tell(self, message: bytes) -> None:
        if self._held:
            self._release()
        for send in self._sends.values():
            send(message)

    def tell_with_next(self, message: bytes) -> None:
        """Share the next message's frame, if that comes soon: writes are a round's chief cost."""
        self._held = message
        if self._timer is None:
            self._watch(message)

    def close(self) -> None:
        self._release()
        if self._timer:
            self._timer.cancel()

    def _watch(self, held: bytes) -> None:
        """One timer serves many quick rounds, which is cheaper than one for each."""
        self._timer = asyncio.get_running_loop().call_later(_HOLD_SECONDS, self._ring, held)

    def _ring(self, watched: bytes) -> None:
        self._timer = None
        if self._held is watched:
            self._release()
        elif self._held:
            self._watch(self._held)

    def _release(self) -> None:
        if held := self._held:
            self._held = None
            self.tell(held)
