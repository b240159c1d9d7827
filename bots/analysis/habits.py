"""Finding a player's habits, and naming only those that luck doesn't explain."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

from ...game.rules import Exchange, Move
from ...game.sentences import SentenceArgs, say
from ..base import INDEX, MOVES, gain, name_run
from .luck import chance_of_hits

Outcome = Literal["win", "loss", "tie"]
Step = Literal["stay", "up", "down"]
Kind = Literal["favourite", "after_win", "after_loss", "after_tie", "run"]
Fights = Sequence[Sequence[Exchange]]

_OUTCOMES: dict[int, Outcome] = {1: "win", -1: "loss", 0: "tie"}
_AFTER: dict[Outcome, Kind] = {"win": "after_win", "loss": "after_loss", "tie": "after_tie"}
_STEPS: tuple[Step, ...] = ("stay", "up", "down")
_RUN_KEYS = {2: "habit.run_of_two", 3: "habit.run_of_three"}

# The most often that a random player is told of any habit. The five kinds share it equally.
FALSE_HABITS = 0.04
_PER_KIND = FALSE_HABITS / 5


@dataclass(frozen=True, slots=True)
class Habit:
    kind: Kind
    text: str
    key: str
    args: SentenceArgs


class _Suspicion(NamedTuple):
    luck: float
    key: str
    args: SentenceArgs


def count_moves(fights: Fights) -> dict[Move, int]:
    counts = Counter(exchange.mine for fight in fights for exchange in fight)
    return {move: counts[move] for move in MOVES}


def count_steps(fights: Fights) -> dict[Outcome, dict[Step, int]]:
    """How each move stood to the one before it in the same fight, by that round's outcome."""
    after: dict[Outcome, dict[Step, int]] = {o: dict.fromkeys(_STEPS, 0) for o in _AFTER}
    for fight in fights:
        for last, following in pairwise(fight):
            step = _STEPS[INDEX[following.mine] - INDEX[last.mine]]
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
    habits: list[Habit] = []
    for kind, found in suspicions.items():
        least_luck = min((each.luck for each in found), default=1)
        if found and least_luck * len(found) <= _PER_KIND:
            text = min(say(key, **args) for luck, key, args in found if luck == least_luck)
            habits.append(Habit(kind, text, text.key, text.args))
    return habits


def _suspect(key: str, times: int, total: int, **moves: Move) -> _Suspicion:
    return _Suspicion(chance_of_hits(times, total), key, {**moves, "times": times, "total": total})


def _favourites(moves: dict[Move, int]) -> Iterator[_Suspicion]:
    total = sum(moves.values())
    for move, times in moves.items():
        yield _suspect("habit.favourite", times, total, move=move)


def _reactions(outcome: Outcome, steps: dict[Step, int]) -> Iterator[_Suspicion]:
    total = sum(steps.values())
    for step, times in steps.items():
        yield _suspect(f"habit.{_AFTER[outcome]}.{step}", times, total)


def _runs(fights: Fights) -> Iterator[_Suspicion]:
    followers: defaultdict[tuple[Move, ...], Counter[Move]] = defaultdict(Counter)
    for fight in fights:
        moves = tuple(exchange.mine for exchange in fight)
        for length in _RUN_KEYS:
            for end in range(length, len(moves)):
                followers[moves[end - length : end]][moves[end]] += 1
    for run, counts in followers.items():
        total, named = counts.total(), name_run(run)
        for move in MOVES:
            yield _suspect(_RUN_KEYS[len(run)], counts[move], total, **named, move=move)
