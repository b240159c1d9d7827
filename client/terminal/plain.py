"""One fight, or a party, in lines of text, for screen readers and scripts."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

from ...game.protocol import messages
from .. import wording
from ..client import Client
from ..errors import ClientError, RefusedError
from ..fetch import Api
from ..fight_view import FightView
from ..notices import Disconnected, Event, RoundRestarted, SealMismatch
from ..opening import Opening, Search
from ..party_guest import PartyGuest
from . import solo_wording
from .keys import latin_key
from .replays import replay_link
from .solo_reports import read_epilogue
from .solo_wording import MOVE_WORDS

_LEAVE = ("quit", "resign")
_HOW = "Type rock, paper or scissors (r, p or s), or quit."
_UNFINISHED = "Your daily try is not over. Go on with it with --daily, where resign ends it."
_HOW_TO_WITHDRAW = "To leave a contest, type withdraw. To leave the game too, type quit."


class PlainGame:
    """`typed` says that the lines come from a keyboard, and not from a script."""

    def __init__(
        self,
        client: Client,
        api: Api,
        opening: Opening,
        read: Callable[[], Awaitable[str | None]],
        say: Callable[[str], None],
        *,
        online: bool,
        typed: bool = False,
    ) -> None:
        self._client = client
        self._api = api
        self._wants_daily = opening.kind == "daily"
        self._search = None if opening.kind == "party" else Search(client, opening)
        self._guest = PartyGuest(client, opening, say)
        self._in_party = False
        self._quitting = False
        self._read = read
        self._say = say
        self._online = online
        self._typed = typed
        self._delayed = False
        self._fight: FightView | None = None
        self._welcome: messages.Welcome | None = None

    async def run(self) -> None:
        """Returns once the result is said or, at a party, when there is no more to play."""
        event = asyncio.ensure_future(anext(self._client))
        line: asyncio.Future[str | None] | None = None
        try:
            while event.done() or not self._is_over(line):
                if line is None and (self._can_throw or self._in_party):
                    line = asyncio.ensure_future(self._read())
                awaited = [event, line] if line and self._is_due(line) else [event]
                await asyncio.wait(awaited, return_when=asyncio.FIRST_COMPLETED)
                if event.done():
                    await self._follow(event.result())
                    event = asyncio.ensure_future(anext(self._client))
                elif not line or not self._is_due(line):
                    continue
                elif await self._obey(line.result()):
                    line = None
                else:
                    await asyncio.wait([event])
        finally:
            event.cancel()
            if line:
                line.cancel()

    @property
    def _can_throw(self) -> bool:
        game = self._client.showdown or self._fight
        return game is not None and game.can_throw

    @property
    def _is_searching(self) -> bool:
        return not (self._in_party or self._client.contesting)

    def _is_due(self, line: asyncio.Future[str | None]) -> bool:
        """A move, or the end of input, waits for its round. At a party other words don't."""
        if self._can_throw or not self._in_party:
            return self._can_throw
        if not line.done():
            return True
        text = line.result()
        # A stray move between fights would keep a later "quit" from being read.
        stray = self._typed and not (self._fight and not self._fight.result)
        return stray or (text is not None and latin_key(text) not in MOVE_WORDS)

    def _is_over(self, line: asyncio.Future[str | None] | None) -> bool:
        guest = self._guest
        if self._quitting:
            return True
        if guest.has_more_to_tell or (self._fight and not self._fight.result):
            return False
        if self._search:
            return self._in_party or self._fight is not None
        input_ended = line is not None and line.done() and line.result() is None
        return guest.party_is_over or (input_ended and guest.contests_played > 0)

    async def _obey(self, line: str | None) -> bool:
        """Returns whether the line is used up. One that isn't is tried again after an event."""
        word = "quit" if line is None else line.lower()
        if self._in_party and word in ("quit", "withdraw"):
            return await self._withdraw(quitting=word == "quit")
        if word == "resign" and not (self._fight and not self._fight.result):
            self._say(f"You are in no fight. {_HOW_TO_WITHDRAW}")
            return True
        if word == "quit" and self._fight and self._fight.daily:
            self._say(solo_wording.TRY_KEPT)
            self._quitting = True
            return True
        if line is None or word in _LEAVE:
            return await self._client.resign() and self._in_party
        if move := MOVE_WORDS.get(latin_key(line)):
            if self._can_throw:
                return await self._client.throw(move)
            self._say("No round is open, so that move was not thrown.")
            return True
        self._say(f'"{line[:40]}" is not a move. {_HOW}')
        return True

    async def _withdraw(self, *, quitting: bool) -> bool:
        client, party = self._client, self._client.contesting
        if party and not await client.withdraw(party.code):
            self._say("Not connected, so you have not withdrawn.")
        elif party and quitting:
            self._say("You have withdrawn.")
        elif quitting and self._fight and not self._fight.result:
            await client.resign()
        elif not party and not quitting:
            self._say("You are in no contest.")
        self._quitting = quitting
        return True

    async def _follow(self, event: Event) -> None:
        await self._guest.follow(event)
        if self._guest.party and not self._in_party:
            self._in_party = True
            self._say(_HOW_TO_WITHDRAW)
        match event:
            case messages.Welcome():
                await self._arrive(event)
            case Disconnected():
                self._say(wording.RECONNECTING)
            case messages.FightJoined() if not self._fight or self._is_next_fight(event):
                self._fight = self._client.fights[event.fight]
                await self._introduce(self._fight)
                if event.history:
                    self._say(f"Rounds so far: {len(event.history)}. {_score(self._fight)}")
                if event.seat is not None:
                    self._say(_HOW)
            case messages.FightJoined() if self._fight and event.fight == self._fight.id:
                self._say(f"Rounds so far: {len(event.history)}. {_score(self._fight)}")
            case messages.ShowdownRound() if self._can_throw:
                if event.round == 1:
                    self._say(_HOW)
                self._say(_your_move(event.round, event.seconds_left))
            case RoundRestarted() if self._client.showdown:
                self._say(wording.restarted(event.round))
            case messages.FightEnded() if fight := self._client.fights.get(event.fight):
                await self._say_result(fight, event)
            case messages.Error(request="throw" | "withdraw"):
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
        elif self._search and self._is_searching and (news := await self._search.follow(event)):
            if isinstance(event, messages.ChallengeOpened) and event.link:
                self._say(f"Give your friend this link: {event.link}")
                if self._welcome and self._welcome.local_only:
                    self._say(wording.LOCAL_ONLY)
            self._say(news)

    def _is_next_fight(self, joined: messages.FightJoined) -> bool:
        own = self._client.fight
        is_own = own is not None and own.id == joined.fight
        return joined.contest is not None and is_own and own is not self._fight

    async def _arrive(self, welcome: messages.Welcome) -> None:
        if self._welcome:
            self._say(wording.RECONNECTED)
        else:
            for line in filter(None, (welcome.title, *wording.about(welcome))):
                self._say(line)
        self._welcome = welcome
        if self._search and not (welcome.fight or self._fight or self._in_party):
            await self._search.start()

    async def _introduce(self, fight: FightView) -> None:
        if self._welcome and self._welcome.fight == fight.id:
            # Lines that were meant for another fight must not use up the day's one try.
            if fight.daily and not self._wants_daily:
                raise RefusedError("busy", _UNFINISHED)
            if not fight.daily:
                self._say(wording.ALREADY_FIGHTING)
        self._say(wording.matchup(fight))
        if fight.hand:
            self._say(f"{fight.fighters[0].name} threw ahead.")
        elif fight.daily and fight.seat is not None:
            self._say(
                "It follows one hidden rule. You have one try: quit keeps it, resign ends it."
            )
        elif fight.rung:
            with contextlib.suppress(ClientError):
                if rung := (await self._client.ladder()).rung(fight.fighters[1].name):
                    self._say(solo_wording.goal(rung))
        if fight.hand or fight.daily:
            for round_ in fight.history:
                self._say(f"Round {round_.round}. {_throws(fight, round_)}")

    def _narrate(self, fight: FightView, event: Event) -> None:
        match event:
            case messages.RoundStarted(seconds_left=seconds) if fight.can_throw:
                if wording.missed_last_round(fight):
                    self._say(wording.MISSED)
                self._say(_your_move(fight.round, seconds))
            case messages.Revealed():
                last = fight.history[-1]
                outcome = wording.round_outcome(fight, last)
                self._say(f"{_throws(fight, last)} {outcome}. {_score(fight)}")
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

    async def _say_result(self, fight: FightView, ended: messages.FightEnded) -> None:
        checks = list(fight.checks.values())
        if warning := wording.distrust(fight):
            self._say(warning)
        elif checked := len(checks) - checks.count("unseen"):
            self._say(f"Seals matched in {checked} of {len(fight.history)} rounds.")
        if self._online and self._welcome:
            link = await replay_link(fight.id, self._welcome.link, self._client, self._api)
            self._say(f"Replay and transcript: {link}")
        try:
            for told in await read_epilogue(fight, self._client, self._api):
                self._say(told.text)
        except ClientError as error:
            self._say(str(error))
        if fight.hand and self._client.player.id in (each.id for each in fight.fighters):
            self._say("To send one back, give that link with --ahead.")
        for line in wording.aftermath(fight, ended):
            self._say(line)
        self._say(wording.result(fight, ended))


def _your_move(number: int, seconds: float | None) -> str:
    clock = "" if seconds is None else f" You have {seconds:.0f} seconds."
    return f"Round {number}. Your move?{clock}"


def _throws(fight: FightView, round_: messages.Round) -> str:
    return " ".join(
        f"{wording.subject(fight, seat)} threw {round_.moves[seat] or 'nothing'}."
        for seat in wording.sides(fight)
    )


def _score(fight: FightView) -> str:
    return f"Score {wording.score(fight)}."
