"""The bot with a neural network that trains as it plays."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from ..game.rules import Exchange
from ..game.sentences import say
from .base import INDEX, MOVES, Bot, Choice
from .learning import Adam, as_indices
from .recurrent import BLANK, SYMBOLS, Network

_WINDOW = 4
_MOVES_KEPT = 200
_BATCH = 8
_ROUNDS_A_LESSON = 3
_LEARNING_RATE = 0.03
# Row `n` gives move `n` one window's share of a batch.
_SHARES = np.eye(SYMBOLS) / _BATCH

_REVISIONS = 8
_REVISION_RATE = 0.2
# Remembered rounds this old count half.
_HALF_LIFE = 100
_PLACE_VALUES = (BLANK + 1) ** np.arange(_WINDOW)


class Lstm(Bot):
    """Forecasts the opponent's next move from their last four, and answers it.

    Every third round it trains on the newest windows and on a few older ones. It revises a
    `past` in a few large steps, each on all of it, which is far cheaper than living it again.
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
            ages = self._training_dice.integers(min(self._moves_seen, _MOVES_KEPT), size=_BATCH)
            ages[:_ROUNDS_A_LESSON] = range(_ROUNDS_A_LESSON)
            lessons = self._moves[np.arange(-_WINDOW - 1, 0) - ages[:, None]]
            gradient = self._network.gradient(lessons[:, :-1], _SHARES[lessons[:, -1]])
            self._optimiser.step(gradient, _LEARNING_RATE)

    def _recall(self, past: Sequence[Exchange]) -> Iterator[None]:
        _, theirs = as_indices(past)
        moves = np.concatenate([self._moves, theirs])
        self._moves, self._moves_seen = moves[-len(self._moves) :].copy(), len(past)
        ages = np.arange(len(past))
        windows = moves[np.arange(-_WINDOW - 1, -1) - ages[:, None]]
        # Few windows are distinct, so it reads each once, with all that has followed it.
        _, firsts, kinds = np.unique(
            windows @ _PLACE_VALUES, return_index=True, return_inverse=True
        )
        weights = 0.5 ** (ages / _HALF_LIFE)
        sequels = np.zeros((len(firsts), SYMBOLS))
        np.add.at(sequels, (kinds, theirs[::-1]), weights / weights.sum())
        windows = windows[firsts]
        for revision in range(1, min(_REVISIONS, len(past) // _ROUNDS_A_LESSON) + 1):
            self._optimiser.step(self._network.gradient(windows, sequels), _REVISION_RATE)
            if revision % 3 == 0:
                yield

    def _decide(self) -> Choice:
        if self._moves_seen < _ROUNDS_A_LESSON:
            return self._roll("reason.nothing_to_go_on")
        chances = self._network.forecast(self._moves[None, -_WINDOW:])[0]
        guess = MOVES[int(chances.argmax())]
        percent = round(100 * float(chances.max()))
        return Choice(guess.counter, say("reason.lstm", percent=percent, move=guess))
