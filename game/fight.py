"""The one fight loop, for people and bots, in the lobby and the arena."""

import asyncio
import logging
import os
from collections.abc import Awaitable, Callable, Sequence

from .clock import RoundClock, Timers
from .events import Event, FightEnded, Revealed, RoundStarted, Sealed
from .history import EXCHANGES, History, history_for
from .round_log import RoundLog
from .rules import Fighter, Move, Seat, other, round_winner
from .scoring import Format, Scoreboard, Verdict
from .seals import SALT_BYTES, seal_of
from .transcript import Round

log = logging.getLogger(__name__)

Recorder = Callable[[Event], Awaitable[None]]


class Fight:
    """Asks two fighters for their moves and compares them, until there is a verdict.

    The fight waits for `record` at every event, and each round gets a full clock, so a recorder
    that is slow to store a reveal costs nobody their time. A round joins `rounds` and the
    `scoreboard` only once it is recorded, so those can be shown to anyone at any time.
    """

    def __init__(
        self,
        id_: str,
        fighters: tuple[Fighter, Fighter],
        format_: Format,
        record: Recorder,
        *,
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
        self._clock_seconds = clock
        self._timers = timers
        self._random_bytes = random_bytes
        self._histories = (history_for(0, self.rounds.moves), history_for(1, self.rounds.moves))
        self._running_clock: RoundClock | None = None
        self._resignation: Verdict | None = None
        self._news: asyncio.Future[None] | None = None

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
        self._wake()

    async def run(self) -> FightEnded:
        board = self.scoreboard
        clock = self._running_clock = RoundClock(self._clock_seconds, self._wake, self._timers)
        try:
            while (verdict := board.verdict() or self._resignation) is None:
                if revealed := await self._play_round(board.played + 1, clock):
                    await self._record(revealed)
                    self._count(revealed)
        finally:
            self._running_clock = None
            clock.stop()
        ended = FightEnded(self._id, verdict.winner, board.score, verdict.reason)
        await self._record(ended)
        return ended

    async def _play_round(self, number: int, clock: RoundClock) -> Revealed | None:
        """None if someone resigns first."""
        moves: list[Move | None] = [None, None]
        salts: list[str | None] = [None, None]
        awaited: dict[Seat, asyncio.Future[Move]] = {0: self._ask(0), 1: self._ask(1)}
        try:
            clock.restart()
            await self._record(RoundStarted(self._id, number, clock.seconds))
            while awaited:
                if (seat := _first_done(awaited)) is not None:
                    if move := self._move_in(awaited.pop(seat), seat):
                        salt = self._random_bytes(SALT_BYTES).hex()
                        moves[seat], salts[seat] = move, salt
                        seal = seal_of(self._id, number, seat, move, salt)
                        await self._record(Sealed(self._id, number, seat, seal))
                elif self._resignation:
                    return None
                elif clock.time_is_up:
                    break
                else:
                    self._news = self._loop.create_future()
                    await self._news
        finally:
            for answer in awaited.values():
                answer.cancel()
        pair = (moves[0], moves[1])
        winner = round_winner(pair)
        score = self.scoreboard.score_after(winner)
        return Revealed(self._id, number, pair, (salts[0], salts[1]), winner, score)

    def _count(self, revealed: Revealed) -> None:
        self.rounds.add(revealed)
        self.scoreboard.add(revealed.moves)
        left, right = revealed.moves
        if left and right:
            self._histories[0].append(EXCHANGES[left, right])
            self._histories[1].append(EXCHANGES[right, left])

    def _ask(self, seat: Seat) -> asyncio.Future[Move]:
        history = History(self._histories[seat])
        answer: asyncio.Future[Move]
        try:
            answer = asyncio.ensure_future(self._fighters[seat].choose_move(history))
        except Exception as error:
            answer = self._loop.create_future()
            answer.set_exception(error)
        answer.add_done_callback(self._wake)
        return answer

    def _move_in(self, answer: asyncio.Future[Move], seat: Seat) -> Move | None:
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

    def _wake(self, _answer: object = None) -> None:
        if self._news and not self._news.done():
            self._news.set_result(None)


def _first_done(answers: dict[Seat, asyncio.Future[Move]]) -> Seat | None:
    for seat, answer in answers.items():
        if answer.done():
            return seat
    return None
