"""The one fight loop, for people and bots, in the lobby and the arena."""

import asyncio
import logging
import os
from collections.abc import Awaitable, Callable, Sequence

from .clock import RoundClock, Timers
from .events import FightEnded, Revealed, RoundStarted, Sealed
from .history import EXCHANGES, History, history_for
from .round_log import RoundLog
from .rules import SEATS, Fighter, Move, Seat, other, round_winner
from .scoring import Format, Scoreboard, Verdict
from .seals import SALT_BYTES, seal_of
from .transcript import Round

log = logging.getLogger(__name__)

Recorder = Callable[[Revealed | FightEnded], Awaitable[None]]
Announcer = Callable[[RoundStarted | Sealed], None]


class Fight:
    """Asks two fighters for their moves and compares them, until there is a verdict.

    It waits for `record` at each reveal and at the end, and each round gets a full clock, so a slow
    recorder costs nobody their time. A round joins `rounds` and the `scoreboard` only once it is
    recorded, so those can be shown to anyone at any time. `announce` hears of the other events.
    """

    __slots__ = (
        "_announce", "_awaited", "_clock_seconds", "_fighters", "_histories", "_id", "_loop",
        "_moves", "_random_bytes", "_record", "_resignation", "_round_over", "_running_clock",
        "_salts", "_timers", "rounds", "scoreboard",
    )  # fmt: skip

    def __init__(
        self,
        id_: str,
        fighters: tuple[Fighter, Fighter],
        format_: Format,
        record: Recorder,
        *,
        announce: Announcer = lambda _: None,
        earlier: Sequence[Round] = (),
        clock: float | None = None,
        timers: Timers | None = None,
        random_bytes: Callable[[int], bytes] = os.urandom,
    ) -> None:
        self.rounds = RoundLog(id_, earlier)
        self.scoreboard = Scoreboard(format_, self.rounds.moves)
        self._id = id_
        self._loop = asyncio.get_running_loop()
        self._fighters = fighters
        self._record = record
        self._announce = announce
        self._clock_seconds = clock
        self._timers = timers
        self._random_bytes = random_bytes
        self._histories = (history_for(0, self.rounds.moves), history_for(1, self.rounds.moves))
        self._running_clock: RoundClock | None = None
        self._resignation: Verdict | None = None
        # The round that is under way.
        self._awaited: dict[asyncio.Future[Move], Seat] = {}
        self._moves: list[Move | None] = []
        self._salts: list[str | None] = []
        self._round_over: asyncio.Future[None] | None = None

    def open_round(self) -> RoundStarted | None:
        """The round that is under way, with the time that it has left."""
        clock = self._running_clock
        return clock and RoundStarted(self._id, self.scoreboard.played + 1, clock.seconds_left)

    def restart_clock(self) -> None:
        """The round that is under way gets its full time again."""
        if self._running_clock:
            self._running_clock.restart()

    def resign(self, seat: Seat) -> None:
        """End the fight at once, unless both moves are in: that round still counts."""
        self._resignation = self._resignation or Verdict(other(seat), "resigned")
        self._stop_waiting()

    async def run(self) -> FightEnded:
        scoreboard = self.scoreboard
        clock = RoundClock(self._clock_seconds, self._stop_waiting, self._timers)
        self._running_clock = clock
        try:
            while (verdict := scoreboard.verdict() or self._resignation) is None:
                await self._begin_round(clock)
                if revealed := self._end_round():
                    await self._record(revealed)
                    self._count(revealed)
        finally:
            self._running_clock = None
            clock.stop()
            self._cancel_answers()
        ended = FightEnded(self._id, verdict.winner, scoreboard.score, verdict.reason)
        await self._record(ended)
        return ended

    def _begin_round(self, clock: RoundClock) -> asyncio.Future[None]:
        """Done once both have answered, time is up, or someone resigns."""
        self._moves, self._salts = [None, None], [None, None]
        self._round_over = over = self._loop.create_future()
        for seat in SEATS:
            answer = self._ask(seat)
            self._awaited[answer] = seat
            answer.add_done_callback(self._take_answer)
        clock.restart()
        self._announce(RoundStarted(self._id, self.scoreboard.played + 1, clock.seconds))
        return over

    def _take_answer(self, answer: asyncio.Future[Move]) -> None:
        """As a callback it spares the fight's task a wake-up, and hands it any failure."""
        try:
            if answer in self._awaited:
                self._seal(answer)
                if not self._awaited:
                    self._stop_waiting()
        except Exception as error:
            if not self._round_over or self._round_over.done():
                raise
            self._round_over.set_exception(error)

    def _seal(self, answer: asyncio.Future[Move]) -> None:
        seat = self._awaited.pop(answer)
        if move := _move_in(answer, seat):
            number, salt = self.scoreboard.played + 1, self._random_bytes(SALT_BYTES).hex()
            self._moves[seat], self._salts[seat] = move, salt
            seal = seal_of(self._id, number, seat, move, salt)
            self._announce(Sealed(self._id, number, seat, seal))

    def _end_round(self) -> Revealed | None:
        """None if someone resigned first."""
        if self._awaited:
            for answer in [answer for answer in self._awaited if answer.done()]:
                self._seal(answer)
            if self._awaited and self._resignation:
                return None
            self._cancel_answers()
        moves, salts = (self._moves[0], self._moves[1]), (self._salts[0], self._salts[1])
        scoreboard, winner = self.scoreboard, round_winner(moves)
        return Revealed(
            self._id, scoreboard.played + 1, moves, salts, winner, scoreboard.score_after(winner)
        )

    def _count(self, revealed: Revealed) -> None:
        self.rounds.add(revealed)
        self.scoreboard.add(revealed.moves)
        left, right = revealed.moves
        if left and right:
            self._histories[0].append(EXCHANGES[left, right])
            self._histories[1].append(EXCHANGES[right, left])

    def _ask(self, seat: Seat) -> asyncio.Future[Move]:
        answer: Awaitable[Move]
        try:
            answer = self._fighters[seat].choose_move(History(self._histories[seat]))
            return answer if isinstance(answer, asyncio.Future) else asyncio.ensure_future(answer)
        except Exception as error:
            answer = self._loop.create_future()
            answer.set_exception(error)
            return answer

    def _cancel_answers(self) -> None:
        for answer in self._awaited:
            answer.cancel()
        self._awaited.clear()

    def _stop_waiting(self) -> None:
        if (over := self._round_over) and not over.done():
            over.set_result(None)


def _move_in(answer: asyncio.Future[Move], seat: Seat) -> Move | None:
    """A fighter that gives up, raises, or answers with no move, has missed the round."""
    if answer.cancelled():
        return None
    try:
        move: object = answer.result()
        return move if type(move) is Move else Move(move)
    except Exception as error:
        # Only the kind: an error's text could name the move.
        log.warning("seat %d raised %s and missed its round", seat, type(error).__name__)
        return None
