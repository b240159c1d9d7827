"""Keeps an outsider's bot in a lobby. The bot runs here: the server gets only its throws."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, suppress

from ..game.protocol import messages
from ..game.rules import Fighter
from . import wording
from .client import Client
from .fight_view import FightView
from .notices import Disconnected, Event, RoundRestarted, SealMismatch
from .opening import Opening, Search

_LEAVING_SECONDS = 3
_TURN_ENDERS = (messages.RoundStarted, messages.Revealed, messages.FightEnded)


class BotRunner:
    """Accepts direct challenges in the order they came, and else looks for its opening's fight."""

    def __init__(
        self,
        client: Client,
        build: Callable[[FightView], AbstractContextManager[Fighter]],
        opening: Opening | None,
        say: Callable[[str], None],
    ) -> None:
        self._client = client
        self._build = build
        self._opening = opening
        self._search = opening and Search(client, opening)
        self._say = say
        self._seated: tuple[FightView, Fighter] | None = None
        self._seat = ExitStack()
        self._turn: asyncio.Task[None] | None = None
        self._challenges: list[str] = []
        self._accepting: str | None = None

    async def run(self, fights: int | None) -> None:
        """Returns after that many fights. If its bot raises or it is cancelled, it resigns."""
        with self._seat:
            try:
                async with asyncio.TaskGroup() as turns:
                    await self._fight(fights, turns)
            except ExceptionGroup as failure:
                if not self._free:
                    await self._client.resign()
                raise failure.exceptions[0] from None
            except asyncio.CancelledError:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._leave(), _LEAVING_SECONDS)
                raise

    async def _leave(self) -> None:
        """The pong comes after any fight that the lobby has only just begun for us."""
        if self._free and not await self._client.ping():
            return
        resigned = not self._free and await self._client.resign()
        async for event in self._client:
            if isinstance(event, messages.FightJoined):
                resigned = await self._client.resign()
            elif self._free and (resigned or isinstance(event, messages.Pong)):
                break
        if resigned:
            self._say("Resigned, so that nobody waits out the clock.")

    async def _fight(self, fights: int | None, turns: asyncio.TaskGroup) -> None:
        fought = 0
        async for event in self._client:
            self._take_turn(event, turns)
            if isinstance(event, messages.FightEnded) and event.fight in self._client.fights:
                fight = self._client.fights[event.fight]
                self._say(
                    " ".join([*wording.aftermath(fight, event), wording.result(fight, event)])
                )
                if self._free:
                    self._seat.close()
                fought += 1
                if fought == fights:
                    return
            self._report(event)
            await self._find_fights(event)

    @property
    def _free(self) -> bool:
        fight = self._client.fight
        return fight is None or fight.result is not None

    def _report(self, event: Event) -> None:
        match event:
            case messages.Welcome():
                self._say(f"{event.player.name} is in the lobby at {event.link}")
            case Disconnected():
                self._say(wording.RECONNECTING)
            case RoundRestarted():
                self._say(wording.restarted(event.round))
            case SealMismatch():
                self._say(wording.mismatch(event.round))
            case _:
                pass

    def _take_turn(self, event: Event, turns: asyncio.TaskGroup) -> None:
        """In a task, so that a bot deep in thought does not keep its next challenger waiting."""
        fight = self._client.fight
        if not fight or not isinstance(event, _TURN_ENDERS) or event.fight != fight.id:
            return
        if self._turn and self._turn.cancel() and isinstance(event, messages.Revealed):
            self._say(f"Round {event.round}: the clock ran out before the bot chose.")
        self._turn = None
        if isinstance(event, messages.RoundStarted) and fight.can_throw:
            self._turn = turns.create_task(self._throw(fight))

    async def _throw(self, fight: FightView) -> None:
        if not self._seated or self._seated[0] is not fight:
            self._say(wording.matchup(fight))
            self._seat.close()
            self._seated = fight, self._seat.enter_context(self._build(fight))
        await self._client.throw(await self._seated[1].choose_move(fight.exchanges))

    async def _find_fights(self, event: Event) -> None:
        match event:
            case messages.Welcome():
                self._challenges, self._accepting = [], None
                if event.fight is None:
                    await self._move_on()
            case messages.Challenged():
                self._challenges.append(event.challenge)
                await self._accept_next()
            case messages.FightJoined():
                self._drop(event.challenge)
                self._accepting = None
                if self._opening and self._opening.kind == "accept":
                    self._search = None  # An invite is good for one fight.
            case messages.FightEnded():
                await self._move_on()
            case messages.Error(request="accept") if self._accepting:
                self._drop(self._accepting)
                self._accepting = None
                await self._move_on()
            case messages.ChallengeClosed() if event.challenge in self._challenges:
                self._drop(event.challenge)
            case _:
                if self._search and self._free and (news := await self._search.follow(event)):
                    self._say(news)

    async def _move_on(self) -> None:
        await self._accept_next()
        if self._search and self._free and not self._accepting:
            await self._search.start()

    async def _accept_next(self) -> None:
        if self._challenges and self._free and not self._accepting:
            self._accepting = self._challenges[0]
            await self._client.accept(self._accepting)

    def _drop(self, challenge: str | None) -> None:
        self._challenges = [other for other in self._challenges if other != challenge]
