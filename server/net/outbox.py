"""Gathers what each connection is sent in a tick or between commits, to write it as one frame."""

import asyncio
from collections.abc import Callable
from typing import Protocol

from .frames import text_frame

# More writes than this in one go would hold up the reveals among them.
_MOST_PUT_OFF = 150


class Recipient(Protocol):
    unsent: list[bytes]

    def write_frame(self, frame: bytes) -> None: ...


class Outbox:
    def __init__(self, put_off: Callable[[Callable[[], None]], object]) -> None:
        self._put_off = put_off
        self._loop = asyncio.get_running_loop()
        self._waiting: list[Recipient] = []

    def add(self, recipient: Recipient) -> None:
        if not self._waiting:
            self._put_off(self.flush)
        elif len(self._waiting) == _MOST_PUT_OFF:
            self._loop.call_soon(self.flush)
        self._waiting.append(recipient)

    def flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        messages, frame = None, b""
        for recipient in waiting:
            # A fight's players and spectators come one after another, and can share a frame.
            if recipient.unsent != messages:
                messages = recipient.unsent
                frame = text_frame(b"[%b]" % b",".join(messages))
            recipient.unsent = []
            recipient.write_frame(frame)
