"""Getting the fight that a command line asked for."""

import asyncio
from dataclasses import asdict, dataclass
from typing import Literal

from ..game.protocol.messages import (
    ChallengeClosed,
    Challenged,
    ChallengeHeld,
    ChallengeOpened,
    Error,
    Pong,
)
from ..game.scoring import Format
from . import wording
from .client import Client
from .connection import TRY_LATER
from .errors import RefusedError
from .notices import Event

RETRY_SECONDS = 2

Kind = Literal["open", "player", "bot", "invite", "accept", "watch", "party", "daily", "rung"]
_REQUESTS = {"accept": "accept", "watch": "watch", "daily": "play_daily", "rung": "play_rung"}
_CHALLENGES = {"open": "open", "player": "direct", "invite": "invite"}
# Unlike the other kinds of `busy`, these won't pass by themselves.
_UNWELCOME = ("refusal.busy.blocked", "refusal.busy.no_strangers")


@dataclass(frozen=True, slots=True)
class Opening:
    """`target` is the name of a player or a bot, a code, or a fight's id."""

    kind: Kind
    format: Format
    target: str = ""
    casual: bool = False

    @property
    def wish(self) -> str:
        """What it asks, in words that follow "to"."""
        wishes = {
            "open": "fight anyone",
            "invite": "invite a friend",
            "accept": "join a fight",
            "watch": "watch a fight",
            "party": "join a party",
            "daily": "play today's bot",
        }
        return wishes.get(self.kind, f"fight {self.target}")

    async def send(self, client: Client) -> bool:
        if self.kind == "accept":
            return await client.accept(self.target)
        if self.kind == "party":
            return await client.join_party(self.target)
        if self.kind == "watch":
            return await client.watch(self.target)
        if self.kind == "daily":
            return await client.play_daily()
        if self.kind == "rung":
            return await client.play_rung(self.target)
        return await client.challenge(
            to=self.target if self.kind == "player" else None,
            bot=self.target if self.kind == "bot" else None,
            invite=self.kind == "invite",
            casual=self.casual,
            **asdict(self.format),
        )


class Search:
    """Keeps an opening alive, across drops and rate limits, for a player with no lobby screen."""

    def __init__(self, client: Client, opening: Opening) -> None:
        self._client = client
        self._opening = opening
        self._request = _REQUESTS.get(opening.kind, "challenge")
        self._challenge: str | None = None
        self._sent = False
        self._repeated = False
        self._retry: asyncio.Task[None] | None = None

    async def start(self) -> None:
        """Call whenever the player is free: after a welcome, or after a fight."""
        if self._retry:
            self._retry.cancel()
        # Until the pong, the lobby may be repeating challenges from an earlier run.
        self._sent = self._repeated = False
        await self._client.ping()

    async def follow(self, event: Event) -> str | None:
        """Returns news for the player. Raises RefusedError if there will be no fight."""
        opening, proven = self._opening, self._challenge is not None
        match event:
            case Pong() if not self._sent:
                self._sent = True
                # An invite outlives a drop, and another would spoil the link that was given out.
                if not (proven and opening.kind == "invite"):
                    await opening.send(self._client)
                elif not self._repeated:
                    raise RefusedError("expired", "The invite ended while the connection was down.")
            case ChallengeOpened() if not self._sent:
                self._repeated |= event.challenge == self._challenge
            case ChallengeOpened() if self._is_new_and_ours(event):
                self._challenge = event.challenge
                return wording.waiting(event, event.seconds_left)
            case ChallengeHeld() if self._sent and opening.kind == "accept":
                self._challenge = event.challenge
                return wording.held(event, self._client.player)
            case Challenged() if opening == Opening("open", event.format, casual=event.casual):
                await self._client.accept(event.challenge)
            # We cancel our own challenge by sending it again.
            case ChallengeClosed() if event.challenge == self._challenge and (
                event.reason != "cancelled" or opening.kind == "accept"
            ):
                raise RefusedError(event.reason, wording.closed(event))
            case Error(code="busy", request="challenge") if event.key not in _UNWELCOME:
                pass  # Some other fight has just begun, and is about to be announced.
            case Error() if event.request == self._request:
                # After a restart, the player whom we challenged may not be back yet.
                away = proven and opening.kind == "player" and event.code == "not_found"
                if not away and event.code not in TRY_LATER:
                    raise RefusedError(event.code, event.message)
                return self._retry_after(event)
            case _:
                pass
        return None

    def _is_new_and_ours(self, opened: ChallengeOpened) -> bool:
        """A lobby may repeat any of the player's challenges, at any time."""
        ours = opened.kind == _CHALLENGES.get(self._opening.kind)
        return ours and opened.challenge != self._challenge

    def _retry_after(self, refusal: Error) -> str | None:
        """In a task, since a cool-down can last an hour, and challenges come in meanwhile."""
        told = refusal.args.get("seconds")
        seconds = told if isinstance(told, int) and told > RETRY_SECONDS else RETRY_SECONDS

        async def retry() -> None:
            await asyncio.sleep(seconds)
            self._retry = None
            await self.start()

        if self._retry:
            self._retry.cancel()
        self._retry = asyncio.create_task(retry())
        return f"{refusal.message} Waiting until then." if seconds > RETRY_SECONDS else None
