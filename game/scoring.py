"""Formats, the score, and when a fight is over."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from .rules import Moves, Seat, round_winner

MAX_FIRST_TO = 50
MAX_ROUNDS = 1000
MISSES_TO_LOSE = 2


@dataclass(frozen=True, slots=True)
class FirstTo:
    """The fight goes to whoever first wins this many rounds."""

    first_to: int

    def __str__(self) -> str:
        return f"first to {self.first_to}"


@dataclass(frozen=True, slots=True)
class FixedRounds:
    """The fight lasts this many rounds, draws included."""

    rounds: int

    def __str__(self) -> str:
        return f"{self.rounds} round{'' if self.rounds == 1 else 's'}"


Format = FirstTo | FixedRounds
Score = tuple[int, int]
Reason = Literal["finished", "resigned", "timeout", "abandoned"]


def format_of(first_to: int | None = None, rounds: int | None = None) -> Format:
    """The format that a pair of optional settings asks for."""
    return FixedRounds(rounds) if rounds else FirstTo(first_to or 3)


class Verdict(NamedTuple):
    winner: Seat | None
    reason: Reason


class Scoreboard:
    """All that the rounds so far say about how a fight stands."""

    __slots__ = ("_last_round", "_misses_in_a_row", "_wins_needed", "played", "score")

    def __init__(self, format_: Format, rounds: Iterable[Moves] = ()) -> None:
        self.score: Score = (0, 0)
        self.played = 0
        self._misses_in_a_row = (0, 0)
        if isinstance(format_, FirstTo):
            self._wins_needed, self._last_round = format_.first_to, MAX_ROUNDS
        else:
            self._wins_needed = self._last_round = format_.rounds
        for moves in rounds:
            self.add(moves)

    def add(self, moves: Moves) -> Seat | None:
        """Count a round, and return its winner."""
        winner = round_winner(moves)
        self.played += 1
        if winner is not None:
            self.score = self.score_after(winner)
        left, right = self._misses_in_a_row
        self._misses_in_a_row = (0 if moves[0] else left + 1, 0 if moves[1] else right + 1)
        return winner

    def score_after(self, winner: Seat | None) -> Score:
        if winner is None:
            return self.score
        left, right = self.score
        return (left, right + 1) if winner else (left + 1, right)

    def verdict(self) -> Verdict | None:
        """How the fight ends, or None while it goes on."""
        left, right = self._misses_in_a_row
        if left >= MISSES_TO_LOSE:
            return Verdict(None, "abandoned") if right >= MISSES_TO_LOSE else Verdict(1, "timeout")
        if right >= MISSES_TO_LOSE:
            return Verdict(0, "timeout")
        (left, right), needed = self.score, self._wins_needed
        if self.played < self._last_round and left < needed and right < needed:
            return None
        return Verdict(None if left == right else 0 if left > right else 1, "finished")
