"""What all of a server's parties have in common."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random

from ...game.protocol.messages import PlayerInfo
from ..clock import ListeningClock
from ..fights.fights import Fights
from ..lobby.matchmaker import Matchmaker
from ..lobby.roll import Roll
from ..players.blocks import Blocks
from ..players.online import OnlinePlayers
from ..store.store import Store
from ..tasks import Tasks


@dataclass(frozen=True, slots=True)
class Grounds:
    """`names` has everyone whom a party may show, online or not. `Parties` keeps it."""

    store: Store
    online: OnlinePlayers
    blocks: Blocks
    roll: Roll
    matchmaker: Matchmaker
    fights: Fights
    clock: ListeningClock
    tasks: Tasks
    chance: Random
    names: dict[str, PlayerInfo] = field(default_factory=dict[str, PlayerInfo])

    def named(self, players: Iterable[str]) -> list[PlayerInfo]:
        return [self.names[player] for player in players]
