"""A showdown: each round asks everyone who is still in, as a fight asks its two."""

from functools import partial

from ...game.clock import RoundClock
from ...game.contests import showdown
from ...game.contests.record import ContestRecord, Throws
from ...game.protocol.messages import (
    ContestStatus,
    MoveCounts,
    ShowdownRevealed,
    ShowdownRound,
    ShownContest,
)
from ...game.rules import Move
from ..errors import RefusalError
from ..fights.seats import PersonSeat
from ..wire import Connection, encode
from .contest import Contest
from .feed import PartyFeed
from .grounds import Grounds

# As long as it takes to lose a node, whose entrants must then find another.
_OUTAGE_SECONDS = 3


class ShowdownContest(Contest):
    """An unrevealed move lives in its own seat alone."""

    def __init__(
        self, id_: str, party: str, record: ContestRecord, grounds: Grounds, feed: PartyFeed
    ) -> None:
        super().__init__(id_, party, record, grounds, feed)
        self._seats: dict[str, PersonSeat] = {}  # while a round is open or being stored
        self._clock = RoundClock(record.rules.clock, self._news.set, grounds.clock)

    async def play(self) -> None:
        try:
            while not self._is_decided:
                await self._count_down(showdown.still_in(self.record))
                if not self._is_decided:
                    throws = await self._ask_everyone()
                    if not self.record.called_off:
                        await self._reveal(throws)
        finally:
            self._clock.stop()
            self._seats = {}

    def throw(self, player: str, number: int, move: Move) -> None:
        rounds = self.record.rounds
        if 0 < number == len(rounds) and rounds[-1].get(player) is move:
            return  # a repeat that crossed its own reveal on the way
        if not self.holds(player):
            raise RefusalError("not_seated")
        if number != self._stage or player not in self._seats:
            raise RefusalError("wrong_round", round=self._stage)
        self._seats[player].throw(move)
        self.tell_status([player])

    def greet(self, connection: Connection, player: str) -> None:
        super().greet(connection, player)
        if self.holds(player) and player in self._seats:
            connection.send(encode(self._open_round()))

    def status_of(self, player: str) -> ContestStatus:
        status = super().status_of(player)
        if self.holds(player) and (player in self._seats or self._countdown):
            status.starts_in = self._starts_in
            status.status = "fighting" if player in self._seats else "next"
            status.move = self._seats[player].move if player in self._seats else None
        return status

    def shown(self) -> ShownContest:
        shown, played = super().shown(), len(self.record.rounds)
        shown.revealed = reveal(self.id, self.record, played) if played else None
        if self._seats:
            shown.seconds_left = self._clock.seconds_left
            shown.thrown = sum(seat.move is not None for seat in self._seats.values())
        return shown

    @property
    def _stage(self) -> int:
        return len(self.record.rounds) + (not self.record.finished)

    @property
    def _is_decided(self) -> bool:
        return self.record.called_off or showdown.is_over(self.record)

    def _open_round(self) -> ShowdownRound:
        return ShowdownRound(self.id, self._stage, self._clock.seconds_left or 0.0)

    def _announce_round(self) -> None:
        self.tell_status(players := [*filter(self.holds, self._seats)])
        for player in players:
            self._grounds.online.tell(player, self._open_round())

    def _make_up_for_outage(self, seconds: float) -> None:
        if seconds > _OUTAGE_SECONDS:
            self._clock.restart()
            self._announce_round()
            self._feed.touch()

    async def _ask_everyone(self) -> Throws:
        players = showdown.still_in(self.record)
        self._seats = {player: PersonSeat(self._grounds.names[player]) for player in players}
        answers = {player: seat.choose_move(()) for player, seat in self._seats.items()}
        awaited = {*players}

        def note_answer(player: str, _answer: object) -> None:
            awaited.remove(player)
            self._news.set()

        for player, answer in answers.items():
            answer.add_done_callback(partial(note_answer, player))
        self._clock.restart()
        try:
            self._announce_round()
            with self._grounds.clock.woke.heard_by(self._make_up_for_outage):
                while awaited and not (self._clock.time_is_up or self.record.called_off):
                    await self._next_news()
        finally:
            for answer in answers.values():
                answer.cancel()
        return {each: self._seats[each].move if self.holds(each) else None for each in players}

    async def _reveal(self, throws: Throws) -> None:
        await self._store.add_round(self.id, number := self._stage, throws)
        self.record.rounds.append(throws)
        self._seats = {}
        self._feed.tell_all(reveal(self.id, self.record, number))
        left = {*showdown.survivors(self.record)}
        for player in (out := [each for each in throws if each not in left]):
            self._release(player)
        self.tell_status(out)

    def _on_withdrawal(self, player: str) -> None:
        if player in self._seats:
            self._seats[player].miss()


def reveal(contest: str, record: ContestRecord, number: int) -> ShowdownRevealed:
    throws = record.rounds[number - 1]
    counts, staying = (
        showdown.count_moves(throws),
        showdown.moves_that_stay(throws, record.rules.goal),
    )
    return ShowdownRevealed(
        contest,
        number,
        MoveCounts(*counts.values()),
        missed=len(throws) - sum(counts.values()),
        staying=[move for move in staying if move],
        still_in=sum(move in staying for move in throws.values()),
    )
