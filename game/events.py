"""What a fight tells its recorder. The server sends these on as they are.

None has a field that could hold an unrevealed move.
"""

from dataclasses import dataclass
from typing import Literal

from .rules import Moves, Seat
from .scoring import Reason, Score

Salts = tuple[str | None, str | None]


@dataclass(slots=True)
class RoundStarted:
    fight: str
    round: int
    seconds_left: float | None
    type: Literal["round_started"] = "round_started"


@dataclass(slots=True)
class Sealed:
    fight: str
    round: int
    seat: Seat
    seal: str
    type: Literal["sealed"] = "sealed"


@dataclass(slots=True)
class Revealed:
    fight: str
    round: int
    moves: Moves
    salts: Salts
    winner: Seat | None
    score: Score
    type: Literal["revealed"] = "revealed"


@dataclass(slots=True)
class RatingChange:
    before: int
    after: int


@dataclass(slots=True)
class FightEnded:
    """The lobby fills in `stopped` and `ratings`, since it knows who fought."""

    fight: str
    winner: Seat | None
    score: Score
    reason: Reason
    stopped: bool = False
    ratings: tuple[RatingChange, RatingChange] | None = None
    type: Literal["fight_ended"] = "fight_ended"


Event = RoundStarted | Sealed | Revealed | FightEnded
