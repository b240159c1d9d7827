"""One fight in lines of text, for screen readers and scripts."""

import asyncio
from collections.abc import Awaitable, Callable

from ...game.protocol import messages
from ...game.rules import Move
from .. import wording
from ..client import Client
from ..fight_view import FightView
from ..notices import Disconnected, Event, RoundRestarted, SealMismatch
from ..opening import Opening, Search
from .keys import latin_key

_MOVES = {word: move for move in Move for word in (move.value, move[0])}
_LEAVE = ("quit", "resign")
_HOW = "Type rock, paper or scissors (r, p or s), or quit."


class PlainGame:
    def __init__(
        self,
        client: Client,
        opening: Opening,
        read: Callable[[], Awaitable[str | None]],
        say: Callable[[str], None],
        *,
        online: bool,
    ) -> None:
        self._client = client
        self._search = Search(client, opening)
        self._read = read
        self._say = say
        self._online = online
        self._delayed = False
        self._fight: FightView | None = None
        self._welcome: messages.Welcome | None = None

    async def run(self) -> None:
        """Returns once the result is said."""
        event = asyncio.ensure_future(anext(self._client))
        line: asyncio.Future[str | None] | None = None
        try:
            while not (self._fight and self._fight.result):
                wanted = self._fight is not None and self._fight.can_throw
                if wanted and line is None:
                    line = asyncio.ensure_future(self._read())
                awaited = [event, line] if wanted and line else [event]
                await asyncio.wait(awaited, return_when=asyncio.FIRST_COMPLETED)
                if event.done():
                    await self._follow(event.result())
                    event = asyncio.ensure_future(anext(self._client))
                elif line and await self._obey(line.result()):
                    line = None
                else:
                    await asyncio.wait([event])
        finally:
            event.cancel()
            if line:
                line.cancel()
        self._say_result(self._fight, self._fight.result)

    async def _obey(self, line: str | None) -> bool:
        """Returns whether the line is used up. One that isn't is tried again after an event."""
        if line is None or line.lower() in _LEAVE:
            await self._client.resign()
            return False
        if move := _MOVES.get(latin_key(line)):
            return await self._client.throw(move)
        self._say(f'"{line[:40]}" is not a move. {_HOW}')
        return True

    async def _follow(self, event: Event) -> None:
        match event:
            case messages.Welcome():
                await self._arrive(event)
            case Disconnected():
                self._say(wording.RECONNECTING)
            case messages.FightJoined() if not self._fight:
                self._fight = self._client.fights[event.fight]
                self._say(wording.matchup(self._fight))
                if event.history:
                    self._say(f"Rounds so far: {len(event.history)}. {_score(self._fight)}")
                if event.seat is not None:
                    self._say(_HOW)
            case messages.FightJoined() if self._fight and event.fight == self._fight.id:
                self._say(f"Rounds so far: {len(event.history)}. {_score(self._fight)}")
            case messages.Error(request="throw"):
                self._say(event.message)
            case messages.Delayed() if not self._delayed:
                self._say(wording.DELAYED)
            case messages.Challenged():
                self._say(wording.challenged(event))
            case messages.ChallengeHeld() if self._fight:
                self._say(wording.held(event, self._client.player))
            case _:
                pass
        self._delayed = isinstance(event, messages.Delayed)
        if self._fight:
            if getattr(event, "fight", None) == self._fight.id:
                self._narrate(self._fight, event)
        elif news := await self._search.follow(event):
            if isinstance(event, messages.ChallengeOpened) and event.link:
                self._say(f"Give your friend this link: {event.link}")
                if self._welcome and self._welcome.local_only:
                    self._say(wording.LOCAL_ONLY)
            self._say(news)

    async def _arrive(self, welcome: messages.Welcome) -> None:
        if self._welcome:
            self._say(wording.RECONNECTED)
        elif welcome.fight:
            self._say(wording.ALREADY_FIGHTING)
        self._welcome = welcome
        if not welcome.fight and not self._fight:
            await self._search.start()

    def _narrate(self, fight: FightView, event: Event) -> None:
        match event:
            case messages.RoundStarted(seconds_left=seconds) if fight.can_throw:
                clock = "" if seconds is None else f" You have {seconds:.0f} seconds."
                if wording.missed_last_round(fight):
                    self._say(wording.MISSED)
                self._say(f"Round {fight.round}. Your move?{clock}")
            case messages.Revealed():
                last = fight.history[-1]
                throws = (
                    f"{wording.subject(fight, seat)} threw {last.moves[seat] or 'nothing'}."
                    for seat in wording.sides(fight)
                )
                outcome = wording.round_outcome(fight, last)
                self._say(f"{' '.join(throws)} {outcome}. {_score(fight)}")
            case messages.BotReacted():
                why = f" Why it threw that: {event.reason}." if event.reason else ""
                self._say(f"{fight.fighters[event.seat].name} looks {event.mood}.{why}")
            case messages.Emoted():
                self._say(f"{wording.subject(fight, event.seat)}: {wording.emote(event.emote)}")
            case RoundRestarted():
                self._say(wording.restarted(event.round))
            case SealMismatch():
                self._say(wording.mismatch(event.round))
            case _:
                pass

    def _say_result(self, fight: FightView, ended: messages.FightEnded) -> None:
        checks = list(fight.checks.values())
        if warning := wording.distrust(fight):
            self._say(warning)
        elif checked := len(checks) - checks.count("unseen"):
            self._say(f"Seals matched in {checked} of {len(fight.history)} rounds.")
        if self._online and self._welcome:
            self._say(f"Replay and transcript: {self._welcome.link}#/fight/{fight.id}")
        for line in wording.aftermath(fight, ended):
            self._say(line)
        self._say(wording.result(fight, ended))


def _score(fight: FightView) -> str:
    return f"Score {wording.score(fight)}."
