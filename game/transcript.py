"""The public record of a fight."""

from dataclasses import dataclass

from .events import Salts
from .rules import SEATS, Moves, Seat, round_winner
from .scoring import Format, Reason, Score
from .seals import seal_of


@dataclass(frozen=True, slots=True)
class FighterInfo:
    """`id` is None for a built-in bot, and for a player who deleted their account."""

    name: str
    bot: bool
    id: str | None = None


@dataclass(slots=True)
class Round:
    """A revealed round. Each pair goes by seat, with None for a missed move."""

    round: int
    moves: Moves
    salts: Salts
    seals: tuple[str | None, str | None]
    winner: Seat | None

    @classmethod
    def of(cls, fight: str, number: int, moves: Moves, salts: Salts) -> "Round":
        """Work out the seals and the winner, which follow from the rest."""
        left, right = (
            seal_of(fight, number, seat, move, salt) if move and salt else None
            for seat, move, salt in zip(SEATS, moves, salts, strict=True)
        )
        return cls(number, moves, salts, (left, right), round_winner(moves))


@dataclass(slots=True)
class Transcript:
    """`reason` is None while the fight is live. `pruned` means that its rounds were removed."""

    fight: str
    fighters: tuple[FighterInfo, FighterInfo]
    format: Format
    score: Score
    history: list[Round]
    winner: Seat | None
    reason: Reason | None
    stopped: bool = False
    pruned: bool = False
    contest: str | None = None
    hand: bool = False
    daily: str | None = None
    rung: bool = False
    casual: bool = False
