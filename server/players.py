"""A player in memory: who they are, where they are connected, and what they are in."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from ..game.protocol.messages import Message, PlayerInfo
from ..game.rules import Seat
from .store.players import PlayerRow
from .wire import Client, encode

if TYPE_CHECKING:
    from .challenges import Challenge
    from .live_fight import LiveFight


class LastFight(NamedTuple):
    """Enough to say "good game" once the fight itself is gone."""

    fight: str
    seat: Seat
    players: tuple[str, ...]


@dataclass(eq=False, slots=True, weakref_slot=True)
class Player:
    row: PlayerRow
    clients: list[Client] = field(default_factory=list[Client])
    fight: LiveFight | None = None
    last_fight: LastFight | None = None
    challenge: Challenge | None = None  # their open or direct one
    invite: Challenge | None = None
    holding: Challenge | None = None  # someone's invite that they accepted and wait on
    incoming: tuple[Challenge, ...] = ()
    leaving: bool = False  # their account is being deleted

    @property
    def id(self) -> str:
        return self.row.id

    @property
    def info(self) -> PlayerInfo:
        return PlayerInfo(self.row.id, self.row.name.shown, self.row.bot)

    @property
    def ready(self) -> bool:
        """Connected and free."""
        return bool(self.clients) and self.fight is None

    def tell(self, message: Message) -> None:
        data = encode(message)
        for client in self.clients:
            client.send(data)
