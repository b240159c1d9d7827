"""The connections that follow one fight: its players' and its spectators'."""

import asyncio
from collections.abc import Callable, Iterator

from ..wire import Viewer

_BEAT_SECONDS = 0.1


class Audience:
    __slots__ = ("_hold_timer", "_sends", "held")

    def __init__(self, hold_timer: "HoldTimer") -> None:
        self.held: bytes | None = None
        self._sends: dict[Viewer, Callable[[bytes], None]] = {}
        self._hold_timer = hold_timer

    def __iter__(self) -> Iterator[Viewer]:
        return iter(self._sends)

    def add(self, viewer: Viewer) -> None:
        self.release()
        self._sends[viewer] = viewer.send

    def remove(self, viewer: Viewer) -> None:
        self._sends.pop(viewer, None)

    def tell(self, message: bytes) -> None:
        if self.held:
            self.release()
        for send in self._sends.values():
            send(message)

    def tell_some(self, message: bytes, hears: Callable[[str], bool]) -> None:
        """`hears` takes a player's id."""
        for viewer, send in self._sends.items():
            if hears(viewer.player):
                send(message)

    def tell_with_next(self, message: bytes) -> None:
        """Share the next message's frame, if that comes soon: writes are a round's chief cost."""
        self.held = message
        self._hold_timer.add(self, message)

    def release(self) -> None:
        if held := self.held:
            self.held = None
            self.tell(held)


class HoldTimer:
    """Releases what has been held for a whole beat. One timer for all is cheaper than one each."""

    def __init__(self) -> None:
        self._older: list[tuple[Audience, bytes]] = []
        self._newer: list[tuple[Audience, bytes]] = []

    def add(self, audience: Audience, message: bytes) -> None:
        if not (self._newer or self._older):
            asyncio.get_running_loop().call_later(_BEAT_SECONDS, self._beat)
        self._newer.append((audience, message))

    def _beat(self) -> None:
        for audience, message in self._older:
            if audience.held is message:
                audience.release()
        self._older, self._newer = self._newer, []
        if self._older:
            asyncio.get_running_loop().call_later(_BEAT_SECONDS, self._beat)
