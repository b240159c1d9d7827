"""What every kind of contest does: hold its entrants, count down, and say how each stands."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from ...game.contests import league, standings
from ...game.contests.record import ContestRecord
from ...game.protocol.messages import ContestStatus, Placing, PlayerInfo, ShownContest
from ..clock import Timer
from ..errors import RefusalError
from ..wire import Connection, encode
from .feed import PartyFeed, Pulse
from .grounds import Grounds

MAX_PLACINGS = 16
MAX_CHOSEN = 3


class Contest(ABC):
    """One task runs `play`. All else changes the record at once, and wakes that task."""

    def __init__(
        self, id_: str, party: str, record: ContestRecord, grounds: Grounds, feed: PartyFeed
    ) -> None:
        self.id = id_
        self.record = record
        self._party = party
        self._grounds = grounds
        self._store = grounds.store.contests
        self._feed = feed
        self._entrants = {*record.entrants}
        self._held: set[str] = set()
        self._in_at_the_end: set[str] = set()
        self._open = not record.finished
        self._countdown: Timer | None = None
        self._news = asyncio.Event()
        self._placings: dict[str, Placing] = {}
        self._rank_all()

    @abstractmethod
    async def play(self) -> None:
        """From wherever the record stands, until it is over or called off and no fight is live."""

    @property
    def takes_latecomers(self) -> bool:
        return False

    def holds(self, player: str) -> bool:
        """Whether they are still in."""
        return player in self._held

    def hold_entrants(self) -> None:
        for player in standings.still_in(self.record):
            self._hold(player)

    def release_all(self) -> None:
        """It is over: nothing changes the record from now on."""
        self._open = False
        self._in_at_the_end = {*self._held}
        for player in sorted(self._held):
            self._release(player)

    def finish(self) -> None:
        """Its end is stored."""
        self.record.finished = True
        self._rank_all()

    def place_of(self, player: str) -> int | None:
        return self._placings[player].place if player in self._placings else None

    def enter(self, player: str) -> None:
        if self.holds(player):
            return
        if not self.takes_latecomers:
            raise RefusalError("busy.too_late")
        if not self._grounds.roll.could_be_free(player):
            self._grounds.roll.require_free(player)
        if player not in self._entrants:
            self._entrants.add(player)
            self.record.entrants.append(player)
        self.record.withdrawn.discard(player)
        self._hold(player)
        self._save_entrant(player)

    def withdraw(self, player: str) -> None:
        if self.holds(player):
            self.record.withdrawn.add(player)
            self._release(player)
            self._save_entrant(player)
            self._on_withdrawal(player)
            self._news.set()

    def call_off(self) -> None:
        if self._open:
            self.record.called_off = True
            self._store.call_off(self.id)
            self._news.set()

    def greet(self, connection: Connection, player: str) -> None:
        connection.send(encode(self.status_of(player)))

    def tell_status(self, players: Iterable[str]) -> None:
        for player in players:
            self._grounds.online.tell(player, self.status_of(player))

    def status_of(self, player: str) -> ContestStatus:
        status = "waiting" if self.holds(player) or player in self._in_at_the_end else "out"
        if self.record.finished:
            status = "over"
        elif player in self.record.withdrawn:
            status = "withdrawn"
        elif player not in self._entrants:
            status = "watching"
        placing = self._placings.get(player)
        return ContestStatus(self._party, self.id, status, self._stage, placing=placing)

    def shown(self) -> ShownContest:
        record, rules = self.record, self.record.rules
        return ShownContest(
            *(self.id, rules.kind, rules.goal, rules.first_to, record.finished, record.called_off),
            entrants=len(record.entrants),
            still_in=len(standings.still_in(record)),
            standings=[*islice(placings(record, self._grounds.names), MAX_PLACINGS)],
            chosen=self._grounds.named(standings.chosen(record)[:MAX_CHOSEN]),
            stage=self._stage,
            starts_in=self._starts_in,
            stages=None,
            bouts=[],
            takes_latecomers=self.takes_latecomers,
        )

    def pulse(self) -> Pulse:
        """Differs whenever `shown` would, names aside."""
        return Pulse(self.shown())

    @property
    @abstractmethod
    def _stage(self) -> int:
        """The stage or round that is under way or next, from 1."""

    @abstractmethod
    def _on_withdrawal(self, player: str) -> None: ...

    @property
    def _is_decided(self) -> bool:
        """Whether there is nothing left to throw for."""
        return self.record.called_off or len(self._held) < 2

    @property
    def _starts_in(self) -> float | None:
        return self._countdown and round(self._countdown.seconds_left, 1)

    async def _count_down(self, players: Iterable[str]) -> None:
        """Tell them what comes next, and wait out the pause. An early end cuts it short."""
        rung = False

        def ring() -> None:
            nonlocal rung
            rung = True
            self._news.set()

        timer = self._countdown = self._grounds.clock.call_later(self.record.rules.pause, ring)
        try:
            self._rank_all()
            self.tell_status(players)
            self._feed.touch()
            while not (rung or self._is_decided):
                await self._next_news()
        finally:
            timer.cancel()
            self._countdown = None

    async def _next_news(self) -> None:
        self._news.clear()
        await self._news.wait()

    def _rank_all(self) -> None:
        """Only between stages, since it goes through the whole record."""
        self._placings = {row.player.id: row for row in placings(self.record, self._grounds.names)}

    def _hold(self, player: str) -> None:
        self._held.add(player)
        self._grounds.matchmaker.reserve(player)

    def _release(self, player: str) -> None:
        if self.holds(player):
            self._held.remove(player)
            self._grounds.roll.note_out(player)

    def _save_entrant(self, player: str) -> None:
        stored = self._store.save(self.id, self.record, entrants=[player])
        stored.add_done_callback(lambda _: self.tell_status([player]))


def placings(record: ContestRecord, names: Mapping[str, PlayerInfo]) -> Iterator[Placing]:
    """Best first. While a showdown looks for a loser, those still in come first all the same."""
    left, final = {*standings.still_in(record)}, standings.is_played_out(record)
    points = league.points(record) if record.rules.kind == "league" else None
    ranks = standings.ranks(record)
    worst_first = record.rules.goal == "loser" and not record.finished
    for player in reversed(ranks) if worst_first else ranks:
        yield Placing(
            names[player],
            place=ranks[player] if final else None,
            rank=ranks[player],
            points=None if points is None else points[player],
            still_in=player in left,
            withdrawn=player in record.withdrawn,
        )
