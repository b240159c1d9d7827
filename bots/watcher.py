"""The bot that takes a challenge when nobody else does."""

from collections import deque
from collections.abc import Sequence
from random import Random
from typing import ClassVar

from ..game.rules import Exchange, Move
from ..game.sentences import say
from .base import MOVES, Bot, Choice


class Watcher(Bot):
    """Answers the commonest of the opponent's last five moves, when it doesn't roll the dice."""

    memory = 5
    dice_chance: ClassVar[float] = 0.34

    def __init__(self, dice: Random, past: Sequence[Exchange] = ()) -> None:
        super().__init__(dice, past)
        self._seen: deque[Move] = deque(maxlen=self.memory)

    def _learn(self, exchange: Exchange) -> None:
        self._seen.append(exchange.theirs)

    def _decide(self) -> Choice:
        seen = self._seen
        if not seen or self._dice.random() < self.dice_chance:
            return self._roll()
        # In a tie, `max` keeps the first: the oldest move seen, then rock, paper, scissors.
        guess = max((seen[0], *MOVES), key=seen.count)
        if len(seen) == 1:
            return Choice(guess.counter, say("reason.watcher.last", move=guess))
        times = seen.count(guess)
        key = "reason.watcher.once" if times == 1 else "reason.watcher"
        return Choice(guess.counter, say(key, times=times, total=len(seen), move=guess))


class EasyWatcher(Watcher):
    dice_chance = 0.8


class HardWatcher(Watcher):
    dice_chance = 0.1
