"""Messages as bytes: encoded once, however many connections get them."""

from collections.abc import Callable
from typing import Protocol, get_args

from pydantic import TypeAdapter

from ..game.protocol.messages import Message, SignOutReason

_ENCODERS: dict[type, Callable[[Message], bytes]] = {
    kind: TypeAdapter[Message](kind).serializer.to_json for kind in get_args(Message)
}


def encode(message: Message) -> bytes:
    return _ENCODERS[type(message)](message)


class Client(Protocol):
    """One of a player's connections, as the lobby sees it."""

    link: str
    send: Callable[[bytes], None]

    def sign_out(self, reason: SignOutReason) -> None: ...


class Peer(Protocol):
    """The socket under a session."""

    def send(self, message: bytes) -> None: ...
    def close(self, reason: str) -> None: ...
    def resume(self) -> None: ...

    def charge(self, messages: float) -> None:
        """Count this many more messages against the rate limit."""
        ...
