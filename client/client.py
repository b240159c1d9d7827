"""A player in a lobby: requests go out through methods, and events come in by iterating."""

from collections import deque
from collections.abc import Mapping
from typing import Self

from ..game.protocol import requests
from ..game.protocol.messages import (
    Account,
    Error,
    FightEnded,
    FightJoined,
    PartyJoined,
    PartyLeft,
    PlayerInfo,
    Pong,
    Welcome,
)
from ..game.rules import Move
from .address import parse_address
from .connection import CaughtUp, LobbyConnection, ThrowAnswered
from .fetch import Api
from .fight_view import FightView
from .notices import Disconnected, Event, PartyGone, ThrowOverruled
from .party_calls import PartyCalls
from .party_view import PartyView, ShowdownView
from .peace_calls import PeaceCalls
from .solo_calls import SoloCalls
from .tracked_fight import FightMessage, TrackedFight
from .tracked_party import TrackedParty, TrackedShowdown

_ENDINGS_KEPT = 100


class Client(PartyCalls, PeaceCalls, SoloCalls):
    """Use it with `async with`, and read its events with `async for`.

    A request returns False if it could not be sent, and none is kept for later. The lobby's answer,
    or an `Error`, arrives as an event. `player` and `token` are set on entering.
    """

    player: PlayerInfo
    token: str

    def __init__(
        self,
        url: str,
        *,
        name: str | None = None,
        token: str | None = None,
        password: str | None = None,
        bot: bool = False,
    ) -> None:
        address = parse_address(url)
        hello = requests.Hello(name, token, password, bot, address.url)
        self._connection = LobbyConnection(address, hello)
        self._address, self._password = address, password
        self._notices = deque[Event]()
        self._last_word: Exception | None = None
        self._welcome: Welcome | None = None
        self._fight: TrackedFight | None = None
        self._fights: dict[str, TrackedFight] = {}
        self._parties: dict[str, TrackedParty] = {}
        self._thrown_in: TrackedFight | TrackedShowdown | None = None
        self._watching = set[str]()
        self._watching_lobby = False
        self._ended = deque[str](maxlen=_ENDINGS_KEPT)

    async def __aenter__(self) -> Self:
        welcome = await self._connection.open()
        self.player, self.token = welcome.player, welcome.token
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._connection.close()
        self._connection.inbox.put_nowait(StopAsyncIteration())

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Event:
        while not self._notices:
            event = self._last_word or await self._connection.inbox.get()
            if isinstance(event, Exception):
                self._last_word = event
                raise event
            if isinstance(event, CaughtUp):
                self._drop_lost_parties()
            elif isinstance(event, ThrowAnswered):
                if fight := self._fights.get(event.fight):
                    self._notices += fight.note_no_refusal(event.round)
            # A lobby that loses a node may show a finished fight again, unasked.
            elif not (isinstance(event, FightJoined | FightEnded) and event.fight in self._ended):
                await self._follow(event)
                return event
        return self._notices.popleft()

    @property
    def connected(self) -> bool:
        return self._connection.welcome is not None

    @property
    def lobby_is_old(self) -> bool:
        """Whether it is of version 1.0.0, as of the latest connection."""
        return self._connection.lobby_is_old

    @property
    def fight(self) -> FightView | None:
        """The player's live fight, or else their last one."""
        return self._fight

    @property
    def fights(self) -> Mapping[str, FightView]:
        """By id, with those being watched. A finished one is dropped when another is joined."""
        return self._fights

    @property
    def parties(self) -> Mapping[str, PartyView]:
        """Those of which the player is a member, by code."""
        return self._parties

    @property
    def contesting(self) -> PartyView | None:
        """The party in whose contest the player is still in."""
        return self._contesting

    @property
    def showdown(self) -> ShowdownView | None:
        """The one that the player is still in."""
        return self._showdown

    @property
    def _api(self) -> Api:
        return Api(self._address, self._password, self.token)

    @property
    def _contesting(self) -> TrackedParty | None:
        parties = [party for party in self._parties.values() if party.still_in]
        return min(parties, key=lambda party: party.status is None, default=None)

    @property
    def _showdown(self) -> TrackedShowdown | None:
        party = self._contesting
        return party.tracked_showdown if party and party.status else None

    async def challenge(
        self,
        *,
        to: str | None = None,
        bot: str | None = None,
        invite: bool = False,
        first_to: int | None = None,
        rounds: int | None = None,
        casual: bool = False,
    ) -> bool:
        """Challenge a player, a built-in bot or the holder of a link. With none, anyone."""
        rated = False if casual and bot is None else None
        return await self._send(
            requests.IssueChallenge(to, bot, invite or None, first_to, rounds, rated=rated)
        )

    async def accept(self, challenge: str, *, leave_bot: bool = False) -> bool:
        """`leave_bot` stops a fight against a built-in bot, with no loss, once this one starts."""
        return await self._send(requests.Accept(challenge, leave_bot or None))

    async def decline(self, challenge: str) -> bool:
        return await self._send(requests.Decline(challenge))

    async def cancel(self, challenge: str) -> bool:
        return await self._send(requests.Cancel(challenge))

    async def skip_wait(self, challenge: str) -> bool:
        """Have the watcher take your challenge now."""
        return await self._send(requests.SkipWait(challenge))

    async def throw(self, move: Move | str) -> bool:
        """Throw in the round last read. Returns False unless `(showdown or fight).can_throw`."""
        move, game = Move(move), self._showdown or self._fight
        # A throw decided on an earlier socket's news could land in a restarted round.
        if not game or not game.can_throw or self._welcome is not self._connection.welcome:
            return False
        game.note_throw(move)
        self._thrown_in = game
        return await self._send(requests.Throw(game.id, game.round, move))

    async def resign(self) -> bool:
        return self._fight is not None and await self._send(requests.Resign(self._fight.id))

    async def rematch(self) -> bool:
        return self._fight is not None and await self._send(requests.Rematch(self._fight.id))

    async def emote(self, emote: requests.Emote) -> bool:
        fight = self._fight
        return fight is not None and await self._send(requests.SendEmote(fight.id, emote))

    async def watch(self, fight: str) -> bool:
        self._watching.add(fight)
        if fight in self._ended:
            self._ended.remove(fight)
        return await self._send(requests.Watch(fight))

    async def unwatch(self, fight: str) -> bool:
        self._watching.discard(fight)
        if self._fights.get(fight) is not self._fight:
            self._fights.pop(fight, None)
        return await self._send(requests.Unwatch(fight))

    async def watch_lobby(self, on: bool = True) -> bool:
        self._watching_lobby = on
        return await self._send(requests.WatchLobby(on))

    async def set_away(self, away: bool) -> bool:
        """While you are away, whoever accepts your invite waits. It lasts across a drop."""
        return await self._connection.set_away(away)

    async def rename(self, name: str) -> bool:
        return await self._send(requests.Rename(name))

    async def remember(self, on: bool) -> bool:
        """Choose whether the built-in bots learn from your earlier fights."""
        return await self._send(requests.Remember(on))

    async def forget(self) -> bool:
        """Have the built-in bots forget your fights so far."""
        return await self._send(requests.Forget())

    async def delete_account(self) -> bool:
        return await self._send(requests.DeleteAccount())

    async def ping(self) -> bool:
        """Its `Pong` comes after all that the lobby had already said."""
        return await self._connection.ping(Pong())

    async def _send(self, request: requests.Request) -> bool:
        return await self._connection.send(request)

    async def _follow(self, event: Event) -> None:
        match event:
            case Welcome():
                returning = self._welcome is not None
                self._welcome, self.player, self.token = event, event.player, event.token
                # Not for a socket that is gone already, or a result could come twice.
                if returning and event is self._connection.welcome:
                    await self._catch_up(event)
            case Account():
                self.player = event.player
            case Disconnected():
                for fight in self._fights.values():
                    fight.pause()
                for party in self._parties.values():
                    party.pause()
            case PartyJoined() if event.party not in self._parties:
                self._parties[event.party] = TrackedParty(event, self.player.id)
            case PartyLeft():
                self._parties.pop(event.party, None)
            case FightJoined() if event.fight not in self._fights:
                await self._track(self._join(event), event)
            case Error(request="throw") if self._thrown_in:
                self._thrown_in.note_refused_throw(event.code)
            case _ if isinstance(event, FightMessage) and event.fight in self._fights:
                await self._track(self._fights[event.fight], event)
            case _:
                for party in self._parties.values():
                    self._notices += party.follow(event)

    def _drop_lost_parties(self) -> None:
        for party in list(self._parties.values()):
            if not party.accounted_for:
                del self._parties[party.code]
                self._notices.append(PartyGone(party.code))

    async def _track(self, fight: TrackedFight, message: FightMessage) -> None:
        notices = fight.follow(message)
        self._notices += notices
        if isinstance(message, FightEnded) and fight.id not in self._watching:
            self._ended.append(fight.id)
        for notice in notices:
            # If the lobby is honest, its refusal of our throw comes before this ping's answer.
            if isinstance(notice, ThrowOverruled):
                await self._connection.ping(ThrowAnswered(fight.id, notice.round))

    def _join(self, joined: FightJoined) -> TrackedFight:
        fight = TrackedFight(joined)
        resumed = self._welcome is not None and self._welcome.fight == fight.id
        if resumed or (fight.seat is not None and fight.id not in self._watching):
            self._fight = fight
        for old in [old for old in self._fights.values() if old.result and old is not self._fight]:
            del self._fights[old.id]
            self._watching.discard(old.id)
        self._fights[fight.id] = fight
        return fight

    async def _catch_up(self, welcome: Welcome) -> None:
        """Watching again also brings the result of a fight that ended while we were away."""
        for fight in list(self._fights.values()):
            if not fight.result and fight.id != welcome.fight:
                await self._send(requests.Watch(fight.id))
        if self._watching_lobby:
            await self._send(requests.WatchLobby())
        if self._parties:
            await self._connection.ping(CaughtUp())
