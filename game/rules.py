"""Moves, and who wins a round."""

from collections.abc import Awaitable, Sequence
from enum import StrEnum
from typing import Literal, NamedTuple, Protocol


class Move(StrEnum):
    """A throw. `Move(" Rock ")` is `Move.ROCK`: case and outer spaces don't matter."""

    ROCK = "rock"
    PAPER = "paper"
    SCISSORS = "scissors"

    @classmethod
    def _missing_(cls, value: object) -> "Move | None":
        wanted = value.strip().lower() if isinstance(value, str) else None
        return next((move for move in cls if move == wanted), None)

    @property
    def counter(self) -> "Move":
        """The move that beats this one."""
        return _COUNTERS[self]


_COUNTERS = {Move.ROCK: Move.PAPER, Move.PAPER: Move.SCISSORS, Move.SCISSORS: Move.ROCK}


class Exchange(NamedTuple):
    """A round in which both threw, from one fighter's side."""

    mine: Move
    theirs: Move


class Fighter(Protocol):
    """Whoever can be asked for a move: a person's seat or a bot."""

    def choose_move(self, history: Sequence[Exchange]) -> Awaitable[Move]:
        """Answer with the next move. `history` is this fight so far, oldest first."""
        ...


Seat = Literal[0, 1]
SEATS: tuple[Seat, Seat] = (0, 1)

# By seat. None is a move that missed the clock.
Moves = tuple[Move | None, Move | None]


def other(seat: Seat) -> Seat:
    return 0 if seat else 1


def round_winner(moves: Moves) -> Seat | None:
    """Any move beats a miss. Equal moves, or two misses, win nothing."""
    left, right = moves
    if left is right:
        return None
    if left is None:
        return 1
    return 1 if right is _COUNTERS[left] else 0
