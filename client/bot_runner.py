"""Keeps an outsider's bot in a lobby. The bot runs here: the server gets only its throws."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, suppress

from ..game.contests import showdown
from ..game.protocol import messages
from ..game.rules import Fighter
from ..game.scoring import MAX_ROUNDS
from . import wording
from .client import Client
from .fight_view import FightView
from .notices import Disconnected, Event, PartyGone, RoundRestarted, SealMismatch
from .opening import Opening, Search
from .party_guest import PartyGuest
from .party_view import ShowdownView

_LEAVING_SECONDS = 3
_TURN_ENDERS = (messages.RoundStarted, messages.Revealed, messages.FightEnded)
_SHOWDOWN_TURN_ENDERS = (messages.ShowdownRound, messages.ShowdownRevealed)


class BotRunner:
    """Accepts direct challenges in the order they came, and else looks for its opening's fight.

    While it is still in a contest, it plays only that. `build` is given the most rounds to expect.
    """

    def __init__(
        self,
        client: Client,
        build: Callable[[int], AbstractContextManager[Fighter]],
        opening: Opening | None,
        say: Callable[[str], None],
    ) -> None:
        self._client = client
        self._build = build
        self._opening = opening
        self._search = Search(client, opening) if opening and opening.kind != "party" else None
        self._guest = PartyGuest(client, opening, say)
        self._say = say
        self._seated: tuple[FightView | ShowdownView, Fighter] | None = None
        self._seat = ExitStack()
        self._turn: asyncio.Task[None] | None = None
        self._challenges: list[str] = []
        self._accepting: str | None = None
        self._was_entrant = False

    async def run(self, fights: int | None) -> None:
        """Returns after that many fights, of which a contest is one, or when its party is over.

        If its bot raises or it is cancelled, it resigns and withdraws.
        """
        with self._seat:
            try:
                async with asyncio.TaskGroup() as turns:
                    await self._fight(fights, turns)
            except ExceptionGroup as failure:
                await self._withdraw()
                if not self._free:
                    await self._client.resign()
                raise failure.exceptions[0] from None
            except asyncio.CancelledError:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._leave(), _LEAVING_SECONDS)
                raise

    async def _withdraw(self) -> None:
        if (party := self._client.contesting) and await self._client.withdraw(party.code):
            self._say("Withdrew from the contest.")

    async def _leave(self) -> None:
        """The pong comes after any fight that the lobby has only just begun for us."""
        await self._withdraw()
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
            if self._seated and self._seated[0] is not self._game:
                self._stand_up()
            self._take_turn(event, turns)
            if isinstance(event, messages.FightEnded) and event.fight in self._client.fights:
                fight = self._client.fights[event.fight]
                self._say(
                    " ".join([*wording.aftermath(fight, event), wording.result(fight, event)])
                )
                fought += fight.contest is None
            self._report(event)
            await self._guest.follow(event)
            enough = fights is not None and fought + self._guest.contests_played >= fights
            if not (enough or self._guest.party_is_over):
                await self._find_fights(event)
            elif self._free and not self._guest.has_more_to_tell:
                return

    @property
    def _free(self) -> bool:
        fight = self._client.fight
        return fight is None or fight.result is not None

    @property
    def _available(self) -> bool:
        return self._free and not self._client.contesting

    @property
    def _game(self) -> FightView | ShowdownView | None:
        """What the bot is playing now."""
        return self._client.showdown or (None if self._free else self._client.fight)

    def _stand_up(self) -> None:
        if self._turn:
            self._turn.cancel()
        self._seat.close()
        self._seated = self._turn = None

    def _report(self, event: Event) -> None:
        match event:
            case messages.Welcome():
                title = f" {event.title}" if event.title else ""
                self._say(f"{event.player.name} is in the lobby{title} at {event.link}")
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
        game = self._client.showdown or self._client.fight
        if isinstance(event, _TURN_ENDERS):
            about = event.fight
        else:
            about = event.contest if isinstance(event, _SHOWDOWN_TURN_ENDERS) else None
        if not game or about != game.id:
            return
        cut_short = self._turn and self._turn.cancel()
        if cut_short and isinstance(event, messages.Revealed | messages.ShowdownRevealed):
            self._say(f"Round {event.round}: the clock ran out before the bot chose.")
        self._turn = None
        if isinstance(event, messages.RoundStarted | messages.ShowdownRound) and game.can_throw:
            self._turn = turns.create_task(self._throw(game))

    async def _throw(self, game: FightView | ShowdownView) -> None:
        if game is not self._game:
            return
        if not self._seated:
            most = showdown.MAX_ROUNDS
            if isinstance(game, FightView):
                self._say(wording.matchup(game))
                most = getattr(game.format, "rounds", MAX_ROUNDS)
            self._seated = game, self._seat.enter_context(self._build(most))
        await self._client.throw(await self._seated[1].choose_move(game.exchanges))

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
            case messages.FightEnded() | messages.PartyLeft() | PartyGone():
                await self._move_on()
            case messages.ContestStatus() if self._was_entrant:
                await self._move_on()
            case messages.Error(request="accept") if self._accepting:
                self._drop(self._accepting)
                self._accepting = None
                await self._move_on()
            case messages.ChallengeClosed() if event.challenge in self._challenges:
                self._drop(event.challenge)
            case _:
                if self._search and self._available and (news := await self._search.follow(event)):
                    self._say(news)
        self._was_entrant = self._client.contesting is not None

    async def _move_on(self) -> None:
        await self._accept_next()
        if self._search and self._available and not self._accepting:
            await self._search.start()

    async def _accept_next(self) -> None:
        if self._challenges and self._available and not self._accepting:
            self._accepting = self._challenges[0]
            await self._client.accept(self._accepting)

    def _drop(self, challenge: str | None) -> None:
        self._challenges = [other for other in self._challenges if other != challenge]
