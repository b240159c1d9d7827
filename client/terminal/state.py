"""What the screens know, apart from the fights themselves."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from ...game.protocol import messages
from ...game.protocol.codes import read_code
from ...game.scoring import Format
from .. import wording
from ..client import Client
from ..fetch import Api
from ..notices import Event
from ..opening import Kind, Opening
from .errands import Errands
from .roster import BotInfo
from .solo_state import SoloState


@dataclass(frozen=True, slots=True)
class Wait:
    """A challenge of the player's own, and when the watcher takes it."""

    opened: messages.ChallengeOpened
    deadline: float

    @property
    def seconds_left(self) -> float:
        return max(0.0, self.deadline - asyncio.get_running_loop().time())


class GameState:
    """`place` is the server's address, or None for the private lobby of an offline game."""

    def __init__(
        self, client: Client, api: Api, place: str | None, bots: list[BotInfo], format_: Format
    ) -> None:
        self.client = client
        self.api = api
        self.place = place
        self.bots = bots
        self.format = format_
        self.casual = False
        self.title: str | None = None
        self.about: list[str] = []
        self.preferences: messages.Preferences | None = None
        self.tell: Callable[[str], None] = print
        self.errands = Errands(client, lambda news: self.tell(news))
        self.solo = SoloState(client, lambda news: self.tell(news))
        self.remember = True
        # A code that was tried as an invite's, and may yet be a party's.
        self.typed_code: str | None = None
        self.awaited_party: str | None = None
        self.link = ""
        self.local_only = False
        self.lobby: messages.Lobby | None = None
        self.waits: dict[str, Wait] = {}
        self.incoming: dict[str, messages.Challenged] = {}
        self.hold: messages.ChallengeHeld | None = None
        # Set when the player pastes a sign-in link, which ends this game to begin another.
        self.next_token: str | None = None
        # By challenge, what to say if the lobby doesn't mention it again after a drop.
        self._unaccounted: dict[str, str] = {}

    @property
    def wait(self) -> Wait | None:
        """The newest."""
        return next(reversed(self.waits.values()), None)

    @property
    def offer(self) -> messages.Challenged | None:
        """The newest."""
        return next(reversed(self.incoming.values()), None)

    @property
    def settings(self) -> str:
        return f"{self.format} · memory {'on' if self.remember else 'off'}"

    @property
    def terms(self) -> str:
        """Of the player's next challenge to a person."""
        return wording.terms(self.format, self.casual)

    def blocks(self, player: str) -> bool:
        return self.preferences is not None and any(
            each.id == player for each in self.preferences.blocked
        )

    def title_of(self, bot: str) -> str:
        return next((each.title for each in self.bots if each.name == bot), "")

    async def open(self, kind: Kind, target: str = "") -> None:
        opening = Opening(kind, self.format, target, self.casual)
        self.awaited_party = read_code(target) if kind == "party" else None
        await self.errands.run(opening.wish, opening.send(self.client))

    def news(self, how_to_answer: str = "") -> str:
        """Who is waiting on whom, in one line."""
        if self.hold:
            return f"{wording.held(self.hold, self.client.player)} {how_to_answer}".strip()
        if self.offer:
            return f"{wording.challenged(self.offer)} {how_to_answer or 'Answer in the lobby.'}"
        if (wait := self.wait) and wait.opened.to:
            return f"Waiting for {wait.opened.to.name}."
        return ""

    async def follow(self, event: Event) -> None:
        self.errands.follow(event)
        self.solo.follow(event)
        self._unaccounted.pop(getattr(event, "challenge", None) or "", None)
        match event:
            case messages.Welcome():
                self.remember, self.local_only = event.remember, event.local_only
                self.link, self.title, self.about = event.link, event.title, wording.about(event)
                if self.place and not self.client.lobby_is_old:
                    await self.client.prefer()
                await self._start_afresh()
            case messages.Preferences():
                self.preferences = event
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
            case messages.ChallengeReleased() if self.hold:
                self.tell(f"{self.hold.accepter.name} stopped waiting. Your invite is still good.")
                self.hold = None
            case messages.ChallengeClosed():
                self._report_closing(event)
                self.drop(event.challenge)
            case messages.FightJoined() if event.challenge:
                self.drop(event.challenge)
            case _:
                pass

    def drop(self, challenge: str) -> None:
        self.waits.pop(challenge, None)
        self.incoming.pop(challenge, None)
        if self.hold and self.hold.challenge == challenge:
            self.hold = None

    def _report_closing(self, closed: messages.ChallengeClosed) -> None:
        """Says nothing of what the player did themselves."""
        if wait := self.waits.get(closed.challenge):
            if closed.reason != "cancelled":
                self.tell(wording.closed(closed, wait.opened.to))
        elif closed.reason != "declined":
            if offer := self.incoming.get(closed.challenge):
                self.tell(f"The challenge from {offer.by.name} is over.")
            elif self.hold and self.hold.challenge == closed.challenge:
                self.tell(f"You are no longer waiting for {self.hold.by.name}.")

    async def _start_afresh(self) -> None:
        """The lobby repeats, after a welcome, each challenge that still stands."""
        gone = self._unaccounted
        for challenge, offer in self.incoming.items():
            gone[challenge] = f"The challenge from {offer.by.name}"
        if self.hold:
            gone[self.hold.challenge] = f"Your wait for {self.hold.by.name}"
        for challenge, wait in self.waits.items():
            to = f" to {wait.opened.to.name}" if wait.opened.to else ""
            gone[challenge] = "Your invite" if wait.opened.link else f"Your challenge{to}"
        self.waits, self.incoming, self.hold = {}, {}, None
        if gone:
            await self.errands.once_caught_up(self._report_unaccounted)

    def _report_unaccounted(self) -> None:
        for what in self._unaccounted.values():
            self.tell(f"{what} ended while the connection was down.")
        self._unaccounted.clear()
