"""One fight, as a player or a spectator has seen it so far."""

import asyncio

from ..game.events import FightEnded, Revealed, RoundStarted, Sealed
from ..game.history import history_for
from ..game.protocol.messages import BotReacted, FightJoined
from ..game.rules import Exchange, Move, Seat
from ..game.transcript import Round
from .notices import Notice, RoundRestarted, SealMismatch
from .seal_check import Check, RoundSeals

FightMessage = FightJoined | RoundStarted | Sealed | Revealed | BotReacted | FightEnded


class FightView:
    """Read-only. It stands as of the last event that was read from the client."""

    def __init__(self, joined: FightJoined) -> None:
        self.id = joined.fight
        self.seat: Seat | None = joined.seat
        self.fighters = joined.fighters
        self.format = joined.format
        self.score = joined.score
        self.history = list(joined.history)
        self.move = joined.move
        self.checks: dict[int, Check] = {}
        self.reaction: BotReacted | None = None
        self.result: FightEnded | None = None
        self._seals = RoundSeals(self.seat)
        self._open = False
        self._deadline: float | None = None

    @property
    def round(self) -> int:
        """The number of the round that is being thrown, or is about to be."""
        return len(self.history) + 1

    @property
    def can_throw(self) -> bool:
        seat = self.seat
        return self._open and seat is not None and not self.move and not self.has_thrown(seat)

    @property
    def seconds_left(self) -> float | None:
        """None between rounds, and where there is no clock."""
        if not self._open or self._deadline is None:
            return None
        return max(0.0, self._deadline - asyncio.get_running_loop().time())

    @property
    def exchanges(self) -> tuple[Exchange, ...]:
        """What a fighter's `choose_move` takes. A spectator gets seat 0's side."""
        return tuple(history_for(self.seat or 0, (round_.moves for round_ in self.history)))

    def has_thrown(self, seat: Seat) -> bool:
        return seat in self._seals.shown


class TrackedFight(FightView):
    """The half of a view that the client alone uses."""

    def note_throw(self, move: Move) -> None:
        self.move = move
        self._seals.throw(move)

    def note_refused_throw(self) -> None:
        self.move = None
        self._seals.withdraw_throw()

    def pause(self) -> None:
        self._open = False

    def follow(self, message: FightMessage) -> list[Notice]:
        match message:
            case FightJoined():
                return self._rejoin(message)
            case RoundStarted(seconds_left=seconds):
                self._open = True
                now = asyncio.get_running_loop().time()
                self._deadline = None if seconds is None else now + seconds
            case Sealed():
                if self._seals.add(message.seat, message.seal):
                    return [RoundRestarted(self.id, self.round)]
            case Revealed():
                round_ = Round.of(self.id, self.round, message.moves, message.salts)
                self.history.append(round_)
                self.score = message.score
                return self._close_round(round_.round, *self._seals.check(round_))
            case BotReacted():
                self.reaction = message
            case FightEnded():
                self.result, self.score, self._open = message, message.score, False
        return []

    def _rejoin(self, joined: FightJoined) -> list[Notice]:
        notices: list[Notice] = []
        number = self.round
        if len(joined.history) >= number:
            told = joined.history[number - 1]
            round_ = Round.of(self.id, number, told.moves, told.salts)
            notices += self._close_round(number, *self._seals.check_missed_reveal(round_))
        elif self._seals.come_back(joined.move):
            notices.append(RoundRestarted(self.id, number))
        self.fighters, self.score, self.move = joined.fighters, joined.score, joined.move
        self.history = list(joined.history)
        self._open = False
        return notices

    def _close_round(self, number: int, check: Check, wrong: list[Seat]) -> list[Notice]:
        self.checks[number] = check
        self.move, self._open, self._seals = None, False, RoundSeals(self.seat)
        return [SealMismatch(self.id, number, seat) for seat in wrong]
