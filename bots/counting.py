"""Bots that count what the opponent threw in each situation."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random
from typing import ClassVar

from ..game.rules import Exchange, Move
from ..game.sentences import say
from .base import INDEX, MOVES, Bot, Choice, name_run

Run = tuple[Move, ...]


class CountingBot(Bot):
    """Counts the opponent's moves after each run of `run_length` moves, and answers a guess."""

    run_length: ClassVar[int]
    reason_key: ClassVar[str]

    def __init__(self, dice: Random, past: Sequence[Exchange] = ()) -> None:
        super().__init__(dice, past)
        self._run: Run = ()
        self._counts: dict[Run, list[int]] = {}

    @abstractmethod
    def _guess(self, counts: list[int]) -> Move: ...

    def _watched_move(self, exchange: Exchange) -> Move:
        return exchange.theirs

    def _learn(self, exchange: Exchange) -> None:
        run = (*self._run, self._watched_move(exchange))
        if len(self._run) == self.run_length:
            self._counts.setdefault(self._run, [0, 0, 0])[INDEX[exchange.theirs]] += 1
            run = run[1:]
        self._run = run

    def _decide(self) -> Choice:
        counts = self._counts.get(self._run)
        if counts is None:
            return self._roll("reason.nothing_to_go_on")
        guess = self._guess(counts)
        times = counts[INDEX[guess]]
        key = f"{self.reason_key}.once" if times == 1 else self.reason_key
        reason = say(key, **name_run(self._run), move=guess, times=times, total=sum(counts))
        return Choice(guess.counter, reason)


class Conditional0(CountingBot):
    """Draws its guess, weighted by the counts."""

    run_length = 0
    reason_key = "reason.count.overall"

    def _guess(self, counts: list[int]) -> Move:
        return self._dice.choices(MOVES, counts)[0]


class Conditional1(Conditional0):
    run_length = 1
    reason_key = "reason.count.after_one"


class Conditional2(Conditional1):
    """Counts what followed its own latest move."""

    reason_key = "reason.count.after_facing"

    def _watched_move(self, exchange: Exchange) -> Move:
        return exchange.mine


class Markov(CountingBot):
    run_length = 2
    reason_key = "reason.count.after_two"

    def _guess(self, counts: list[int]) -> Move:
        return self._dice.choice([move for move in MOVES if counts[INDEX[move]] == max(counts)])


class FiveGram(CountingBot):
    run_length = 5
    reason_key = "reason.count.after_five"

    def _guess(self, counts: list[int]) -> Move:
        return MOVES[counts.index(max(counts))]
