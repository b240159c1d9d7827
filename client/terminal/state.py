"""What the screens know, apart from the fights themselves."""

import asyncio
from dataclasses import dataclass, field

from pydantic import TypeAdapter, ValidationError

from ...game.protocol import messages
from ...game.scoring import Format
from ..address import Address
from ..client import Client
from ..errors import unreachable
from ..fetch import fetch
from ..notices import Event


@dataclass(frozen=True, slots=True)
class BotInfo:
    name: str
    description: str
    difficulty: int


@dataclass(frozen=True, slots=True)
class _Roster:
    bots: list[BotInfo]


async def fetch_bots(address: Address, password: str | None) -> list[BotInfo]:
    answer = await asyncio.to_thread(fetch, address, "api/bots", password)
    try:
        return TypeAdapter(_Roster).validate_json(answer).bots
    except ValidationError as error:
        raise unreachable(address.url, "its list of bots cannot be read") from error


@dataclass(frozen=True, slots=True)
class Wait:
    """A challenge of the player's own, and when the watcher takes it."""

    opened: messages.ChallengeOpened
    deadline: float

    @property
    def seconds_left(self) -> float:
        return max(0.0, self.deadline - asyncio.get_running_loop().time())


@dataclass(slots=True)
class GameState:
    """`place` is the server's address, or None for the private lobby of an offline game."""

    client: Client
    place: str | None
    bots: list[BotInfo]
    format: Format
    remember: bool = True
    local_only: bool = False
    lobby: messages.Lobby | None = None
    waits: dict[str, Wait] = field(default_factory=dict[str, Wait])
    incoming: dict[str, messages.Challenged] = field(default_factory=dict[str, messages.Challenged])
    hold: messages.ChallengeHeld | None = None

    @property
    def wait(self) -> Wait | None:
        """The newest."""
        return next(reversed(self.waits.values()), None)

    def follow(self, event: Event) -> None:
        match event:
            case messages.Welcome():
                self.remember, self.local_only = event.remember, event.local_only
                self.waits, self.incoming, self.hold = {}, {}, None
            case messages.Account():
                self.remember = event.remember
            case messages.Lobby():
                self.lobby = event
            case messages.ChallengeOpened():
                now = asyncio.get_running_loop().time()
                self.waits[event.challenge] = Wait(event, now + event.seconds_left)
            case messages.Challenged():
                self.incoming[event.challenge] = event
            case messages.ChallengeHeld():
                self.hold = event
            case messages.ChallengeReleased():
                self.hold = None
            case messages.ChallengeClosed() | messages.FightJoined() if event.challenge:
                self.drop(event.challenge)
            case _:
                pass

    def drop(self, challenge: str) -> None:
        self.waits.pop(challenge, None)
        self.incoming.pop(challenge, None)
        if self.hold and self.hold.challenge == challenge:
            self.hold = None
