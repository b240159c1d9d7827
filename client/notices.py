"""What the client finds out for itself. These arrive among the server's messages."""

from dataclasses import dataclass

from ..game.protocol.messages import Message
from ..game.rules import Seat


@dataclass(frozen=True, slots=True)
class Disconnected:
    """The connection was lost. The client keeps trying, and a `Welcome` says that it is back."""


@dataclass(frozen=True, slots=True)
class RoundRestarted:
    """A seal changed, or the server no longer has your throw. Nothing is sent again for you."""

    fight: str
    round: int


@dataclass(frozen=True, slots=True)
class SealMismatch:
    """The move revealed for a seat is not the one that was sealed or thrown. The server lied."""

    fight: str
    round: int
    seat: Seat


Notice = Disconnected | RoundRestarted | SealMismatch
Event = Message | Notice
