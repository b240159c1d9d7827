"""What the client finds out for itself. These arrive among the server's messages."""

from dataclasses import dataclass

from ..game.protocol.messages import Message
from ..game.rules import Move, Seat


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
    """The server lied about a seat: its move, or a win or a score that the moves don't give."""

    fight: str
    round: int
    seat: Seat


@dataclass(frozen=True, slots=True)
class ThrowOverruled:
    """Another throw counted as yours. If you made none elsewhere, the server lied."""

    fight: str
    round: int
    thrown: Move
    counted: Move


@dataclass(frozen=True, slots=True)
class PartyGone:
    """You are no longer in it: it closed, or you were removed, while the connection was down."""

    party: str


Notice = Disconnected | RoundRestarted | SealMismatch | ThrowOverruled | PartyGone
Event = Message | Notice
