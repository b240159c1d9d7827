"""What the lobby asks of whatever runs its fights. Only plain values pass, and connections."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, Protocol

from ...game.events import FightEnded
from ...game.protocol.messages import PlayerInfo
from ...game.protocol.shapes import Emote
from ...game.rules import SEATS, Move, Moves, Seat
from ...game.scoring import Score
from ...game.transcript import Round, Transcript
from ..errors import RefusalError
from ..signals import Signal
from ..store.fights import Pairing
from ..wire import Viewer


class FightStart(NamedTuple):
    """Of a fight that is stored. It has `earlier` rounds, even if none, only if it is resumed."""

    pairing: Pairing
    players: Sequence[PlayerInfo]
    earlier: Sequence[Round] | None


class Order(NamedTuple):
    """Giving one twice is the same as giving it once."""

    kind: Literal["forfeit", "call_off", "rename", "forget"]
    player: str = ""
    name: str = ""


class Progress(NamedTuple):
    played: int
    score: Score


class Ending(NamedTuple):
    fight: str
    result: FightEnded | None
    rounds: Sequence[Moves]


class Runner(Protocol):
    """A fight is its own from `run` until `ended` has heard of it."""

    ended: Signal[Ending]

    def run(self, start: FightStart) -> None: ...
    def greet(self, fight: str, player: str, viewer: Viewer) -> None: ...
    def order(self, fight: str, order: Order) -> None: ...
    def progress(self, fight: str) -> Progress: ...
    def emote(self, fight: str, seat: Seat, emote: Emote, hears: Callable[[str], bool]) -> None: ...

    def leave(self, fight: str, viewer: Viewer) -> None:
        """Also of a fight that has ended."""

    def throw(self, fight: str, player: str, number: int, move: Move) -> None:
        """Raises RefusalError, for any fight at all."""

    async def transcript(self, fight: str) -> Transcript | None:
        """None if it has ended meanwhile."""


def result_of(kept: Transcript) -> FightEnded:
    assert kept.reason, "only a finished fight's transcript is stored"
    return FightEnded(kept.fight, kept.winner, kept.score, kept.reason, kept.stopped)


def seat_in(pairing: Pairing | None, player: str) -> Seat:
    """Raises RefusalError unless the fight is live, and they are in it."""
    if pairing is None:
        raise RefusalError("not_found.fight_over")
    if player not in pairing.in_person:
        raise RefusalError("not_seated")
    return SEATS[pairing.players.index(player)]
