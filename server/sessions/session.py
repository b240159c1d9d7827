"""One connection's side of the conversation: who it is, and how to answer it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Coroutine
from typing import Any, Protocol

from ...game.protocol.messages import Message, SignedOut, SignOutReason
from ...game.protocol.requests import Request
from ..errors import RefusalError
from ..sharing import Sharer
from ..wire import encode


class Peer(Protocol):
    """The socket under a session."""

    @property
    def backed_up(self) -> bool:
        """Whether the far end is not taking what it is sent."""
        ...

    def send(self, message: bytes) -> None: ...
    def close(self, reason: str) -> None: ...
    def resume(self) -> None: ...

    def has_room(self, *, fighting: bool) -> bool:
        """What `admit` would answer."""
        ...

    def admit(self, *, fighting: bool) -> bool:
        """Whether there is room for it. If not, it has been told so and closed."""
        ...


class Session:
    """`on_end` is called once, when the connection is gone or signed out."""

    __slots__ = (
        "_on_end",
        "address",
        "away",
        "ended",
        "is_screen",
        "peer",
        "player",
        "reached_at",
        "send",
        "sharer",
    )

    def __init__(
        self, peer: Peer, address: str, reached_at: str | None, on_end: Callable[["Session"], None]
    ) -> None:
        self.peer = peer
        self.send = peer.send
        self.address = address
        self.reached_at = reached_at
        self.sharer: Sharer  # once welcomed
        self.player = ""  # an id, once welcomed
        self.is_screen = False  # it shows a party, and needs no player for that
        self.away = False
        self.ended = False
        self._on_end = on_end

    def reply(self, message: Message) -> None:
        self.send(encode(message))

    def require_player(self) -> str:
        """Also for after an `await`, during which the session may have ended."""
        if not self.player:
            raise RefusalError("hello_first")
        return self.player

    def require_viewer(self) -> str:
        """Likewise, but a big screen will do. Its player is empty."""
        return self.player if self.is_screen and not self.ended else self.require_player()

    def sign_out(self, reason: SignOutReason) -> None:
        self.reply(SignedOut(reason))
        self.end()
        self.peer.close(reason)

    def end(self) -> None:
        if not self.ended:
            self.ended = True
            self._on_end(self)
            self.player = ""


# What has to wait comes back as a coroutine. Either may raise RefusalError.
Pending = Coroutine[Any, Any, None] | None
Handlers = dict[type, Callable[[Session, Any], Pending]]


class Dispatching(Protocol):
    """What a socket hands its requests to. `refusals` counts the errors sent, by code."""

    refusals: Counter[str]

    def handle(self, session: Session, request: Request) -> Pending: ...
    def on_end(self, session: Session) -> None: ...


class Feature(ABC):
    """Some requests that belong together, and what their handlers need."""

    @abstractmethod
    def handlers(self) -> Handlers: ...

    def on_end(self, session: Session) -> None:  # noqa: B027
        """Let go of a session that has ended."""
