"""One fight, as a player or a spectator has seen it so far."""

import asyncio

from ..game.events import FightEnded
from ..game.history import history_for
from ..game.protocol.messages import BotReacted, FightJoined
from ..game.rules import SEATS, Exchange, Seat
from .seal_check import Check, RoundSeals
from .unknown import are_known


class FightView:
    """Read-only. It stands as of the last event that was read from the client."""

    def __init__(self, joined: FightJoined) -> None:
        self.id = joined.fight
        self.seat: Seat | None = joined.seat if joined.seat in SEATS else None
        self.fighters = joined.fighters
        self.format = joined.format
        self.contest = joined.contest
        self.hand = joined.hand
        self.daily = joined.daily
        self.rung = joined.rung
        self.casual = joined.casual
        self.score = joined.score
        self.history = list(joined.history)
        self.move = joined.move
        self.checks: dict[int, Check] = {}
        self.reaction: BotReacted | None = None
        self.result: FightEnded | None = None
        self.rematch: str | None = None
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
        known = (round_.moves for round_ in self.history if are_known(round_.moves))
        return tuple(history_for(self.seat or 0, known))

    def has_thrown(self, seat: Seat) -> bool:
        return seat in self._seals.shown
