"""Finding a player's habits, and naming only those that luck doesn't explain."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

from ..game.rules import Exchange, Move
from .base import INDEX, MOVES, gain
from .luck import chance_of_hits

Outcome = Literal["win", "loss", "tie"]
Step = Literal["stay", "up", "down"]
Kind = Literal["favourite", "after_win", "after_loss", "after_tie", "run"]
Fights = Sequence[Sequence[Exchange]]

_OUTCOMES: dict[int, Outcome] = {1: "win", -1: "loss", 0: "tie"}
_AFTER: dict[Outcome, Kind] = {"win": "after_win", "loss": "after_loss", "tie": "after_tie"}
_STEPS: dict[Step, str] = {
    "stay": "throw the same move again",
    "up": "switch to the move that beats your last",
    "down": "switch to the move that your last one beats",
}
_RUN_LENGTHS = (2, 3)

# The most often that a random player is told of any habit. The five kinds share it equally.
FALSE_HABITS = 0.04
_PER_KIND = FALSE_HABITS / 5


@dataclass(frozen=True, slots=True)
class Habit:
    kind: Kind
    text: str


class _Suspicion(NamedTuple):
    luck: float
    text: str


def count_moves(fights: Fights) -> dict[Move, int]:
    counts = Counter(exchange.mine for fight in fights for exchange in fight)
    return {move: counts[move] for move in MOVES}


def count_steps(fights: Fights) -> dict[Outcome, dict[Step, int]]:
    """How each move stood to the one before it in the same fight, by that round's outcome."""
    after: dict[Outcome, dict[Step, int]] = {o: dict.fromkeys(_STEPS, 0) for o in _AFTER}
    steps = tuple(_STEPS)
    for fight in fights:
        for last, following in pairwise(fight):
            step = steps[INDEX[following.mine] - INDEX[last.mine]]
            after[_OUTCOMES[gain(*last)]][step] += 1
    return after


def find_habits(fights: Fights) -> list[Habit]:
    """The strongest habit of each kind, where there is one."""
    suspicions: dict[Kind, list[_Suspicion]] = {
        "favourite": list(_favourites(count_moves(fights))),
        **{_AFTER[o]: list(_reactions(o, steps)) for o, steps in count_steps(fights).items()},
        "run": list(_runs(fights)),
    }
    # The more suspicions of a kind, the more chances luck has had, so the higher the bar.
    return [
        Habit(kind, min(found).text)
        for kind, found in suspicions.items()
        if found and min(found).luck * len(found) <= _PER_KIND
    ]


def _favourites(moves: dict[Move, int]) -> Iterator[_Suspicion]:
    total = sum(moves.values())
    for move, times in moves.items():
        text = f"You favour {move}: {times} of your {total} throws."
        yield _Suspicion(chance_of_hits(times, total), text)


def _reactions(outcome: Outcome, steps: dict[Step, int]) -> Iterator[_Suspicion]:
    total = sum(steps.values())
    for step, times in steps.items():
        text = f"After a {outcome} you tend to {_STEPS[step]}: {times} times in {total}."
        yield _Suspicion(chance_of_hits(times, total), text)


def _runs(fights: Fights) -> Iterator[_Suspicion]:
    followers: defaultdict[tuple[Move, ...], Counter[Move]] = defaultdict(Counter)
    for fight in fights:
        moves = tuple(exchange.mine for exchange in fight)
        for length in _RUN_LENGTHS:
            for end in range(length, len(moves)):
                followers[moves[end - length : end]][moves[end]] += 1
    for run, counts in followers.items():
        total = counts.total()
        for move in MOVES:
            times = counts[move]
            text = f"After {'-'.join(run)} you tend to throw {move}: {times} times in {total}."
            yield _Suspicion(chance_of_hits(times, total), text)
