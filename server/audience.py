"""The connections that follow one fight: its players' and its spectators'."""

from collections.abc import Callable

from .wire import Client


class Audience:
    __slots__ = ("_held", "_sends")

    def __init__(self) -> None:
        self._sends: dict[Client, Callable[[bytes], None]] = {}
        self._held: bytes | None = None

    def add(self, client: Client) -> None:
        self.release()
        self._sends[client] = client.send

    def remove(self, client: Client) -> None:
        self._sends.pop(client, None)

    def tell(self, message: bytes) -> None:
        if self._held:
            self.release()
        for send in self._sends.values():
            send(message)

    def tell_with_next(self, message: bytes) -> None:
        """Hold it until the next `tell`, whose frame it then shares, or until `release`."""
        self._held = message

    def release(self) -> None:
        if held := self._held:
            self._held = None
            self.tell(held)
