"""A session as the leader holds it. Its socket is on any of the nodes."""

from collections.abc import Callable

from ..sessions.session import Session
from . import notes
from .post import Post


class FarPeer:
    """The socket's node minds its pace, and says with each request whether it has `room`."""

    __slots__ = ("_post", "node", "number", "room")
    backed_up = False

    def __init__(self, post: Post, node: int, number: int) -> None:
        self.node, self.number, self.room = node, number, (True, True)
        self._post = post

    def tell(self, note: notes.ForSession, *, urgent: bool = True) -> None:
        self._post.send(self.node, note, urgent=urgent)

    def send(self, message: bytes) -> None:
        self._post.say(self.node, notes.Say, message, self.number)

    def close(self, reason: str) -> None:
        self.tell(notes.Close(self.number, reason))

    def resume(self) -> None:
        pass

    def has_room(self, *, fighting: bool) -> bool:
        return self.room[fighting]

    def admit(self, *, fighting: bool) -> bool:
        # Without room it is closed in any case, since its request will go no further here.
        self.tell(notes.Admit(self.number, fighting), urgent=False)
        if not self.room[fighting]:
            self.close("there is no room")
        return self.room[fighting]


class FarSession(Session):
    """`identity` and `waiting` are what its node was last told to keep."""

    __slots__ = ("far", "identity", "waiting")

    def __init__(
        self, peer: FarPeer, address: str, reached_at: str | None, on_end: Callable[[Session], None]
    ) -> None:
        super().__init__(peer, address, reached_at, on_end)
        self.far = peer
        self.identity: notes.Identity | None = None
        self.waiting = False
