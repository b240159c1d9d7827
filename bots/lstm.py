"""The bot with a neural network that trains as it plays."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from ..game.rules import Exchange
from ..game.sentences import say
from .base import INDEX, MOVES, Bot, Choice
from .learning import Adam, as_indices
from .recurrent import BLANK, Network, Symbols

_WINDOW = 4
_MOVES_KEPT = 200
_BATCH = 8
_ROUNDS_A_LESSON = 3
_LEARNING_RATE = 0.03
_LESSONS_AT_A_STRETCH = 8
# From the end: a window, and the move that followed it.
_LATEST = np.arange(-_WINDOW - 1, 0)


class Lstm(Bot):
    """Forecasts the opponent's next move from their last four, and answers it.

    Every third round it trains on the newest windows and on a few older ones. Training less
    often than it plays keeps a long `past` cheap.
    """

    rounds_at_a_stretch = _ROUNDS_A_LESSON
    is_costly = True

    def __init__(self, dice: Random, past: Sequence[Exchange] = ()) -> None:
        super().__init__(dice, past)
        # Training has dice of its own, so that it goes the same way live and when catching up.
        self._training_dice = np.random.default_rng(dice.getrandbits(64))
        self._network = Network(units=12, dice=self._training_dice)
        self._optimiser = Adam(self._network.parameters)
        self._moves = np.full(_WINDOW + _MOVES_KEPT, BLANK)
        self._moves_seen = 0

    def _learn(self, exchange: Exchange) -> None:
        self._moves[:-1] = self._moves[1:]
        self._moves[-1] = INDEX[exchange.theirs]
        self._moves_seen += 1
        if self._moves_seen % _ROUNDS_A_LESSON == 0:
            ages = self._draw_ages(min(self._moves_seen, _MOVES_KEPT), lessons=1)
            self._train(self._moves[_LATEST - ages[0]])

    def _recall(self, past: Sequence[Exchange]) -> Iterator[None]:
        """The very lessons that `_learn` would give, all drawn at once."""
        moves = np.concatenate([self._moves, as_indices(past)[1]])
        self._moves, self._moves_seen = moves[-len(self._moves) :].copy(), len(past)
        seen = np.arange(_ROUNDS_A_LESSON, len(past) + 1, _ROUNDS_A_LESSON)[:, None]
        ages = self._draw_ages(np.minimum(seen, _MOVES_KEPT), len(seen))
        for count, lesson in enumerate(moves[_LATEST - ages - (len(past) - seen[:, None])], 1):
            self._train(lesson)
            if count % _LESSONS_AT_A_STRETCH == 0:
                yield

    def _draw_ages(self, kept: int | Symbols, lessons: int) -> Symbols:
        """How many rounds back each of a lesson's windows lies."""
        ages = self._training_dice.integers(kept, size=(lessons, _BATCH))
        ages[:, :_ROUNDS_A_LESSON] = range(_ROUNDS_A_LESSON)
        return ages[..., None]

    def _train(self, lesson: Symbols) -> None:
        gradient = self._network.gradient(lesson[:, :-1], lesson[:, -1])
        self._optimiser.step(gradient, _LEARNING_RATE)

    def _decide(self) -> Choice:
        if self._moves_seen < _ROUNDS_A_LESSON:
            return self._roll("reason.nothing_to_go_on")
        chances = self._network.forecast(self._moves[None, -_WINDOW:])[0]
        guess = MOVES[int(chances.argmax())]
        percent = round(100 * float(chances.max()))
        return Choice(guess.counter, say("reason.lstm", percent=percent, move=guess))
