"""All that has happened in a contest. Everything else about it follows from this."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from ..rules import Move
from ..scoring import Score

ContestKind = Literal["knockout", "league", "showdown"]
Goal = Literal["winner", "loser"]
# A showdown's round, for those who were still in. None is a miss.
Throws = Mapping[str, Move | None]


@dataclass(frozen=True, slots=True)
class ContestRules:
    kind: ContestKind
    goal: Goal = "winner"
    first_to: int = 2
    clock: float = 15
    pause: float = 5


@dataclass(slots=True)
class Bout:
    """A place in a stage. With one player it is a bye, and with no `fight` a walkover."""

    players: tuple[str, ...]
    done: bool = False
    winner: str | None = None
    fight: str | None = None
    score: Score = (0, 0)


@dataclass(slots=True)
class ContestRecord:
    """`entrants` are in the order drawn. Those after the first `starters` came late."""

    rules: ContestRules
    entrants: list[str]
    starters: int
    withdrawn: set[str] = field(default_factory=set[str])
    stages: list[list[Bout]] = field(default_factory=list[list[Bout]])
    rounds: list[Throws] = field(default_factory=list[Throws])
    finished: bool = False
    called_off: bool = False

    def present(self, players: Sequence[str]) -> list[str]:
        return [player for player in players if player not in self.withdrawn]

    def bouts(self) -> Iterator[Bout]:
        return (bout for stage in self.stages for bout in stage)

    def bout_of(self, players: Sequence[str]) -> Bout:
        """It is done at once unless two can fight it."""
        if len(present := self.present(players)) == 2:
            return Bout(tuple(players))
        return Bout(tuple(players), done=True, winner=next(iter(present), None))


def places_by(merits: Mapping[str, tuple[int, ...]]) -> dict[str, int]:
    """Best first. Equals share a place and keep their order, and the next place is skipped."""
    first_with: dict[tuple[int, ...], int] = {}
    ranked = sorted(merits, key=merits.__getitem__, reverse=True)
    return {each: first_with.setdefault(merits[each], at) for at, each in enumerate(ranked, 1)}
