"""The first-order predictors. Each offers a count of evidence for rock, paper and scissors.

Half of them forecast the champion's own move, as an opponent would: the mixer learns how this
opponent acts on such a forecast.
"""

import numpy as np

from ..learning import Moves, Reals
from .echoes import Echoes
from .family import Predictor
from .habits import Habits

# Row `n` is the three moves, counted from move `n`.
_COUNTED_FROM = np.array([[0, 1, 2], [2, 0, 1], [1, 2, 0]])


class Repeats:
    """Expects each side's move of one to four rounds ago."""

    predictors = tuple(Predictor("your_recent_move", "repeat", own) for own in (False, True)) * 4

    def __init__(self) -> None:
        self._counts = np.zeros((3, len(self.predictors)), dtype=np.float32)

    def counts(self) -> Reals:
        return self._counts

    def learn(self, theirs: int, mine: int) -> None:
        self._counts[:, 2:] = self._counts[:, :-2]
        self._counts[:, :2] = 0
        self._counts[theirs, 0] = self._counts[mine, 1] = 1

    def recall(self, theirs: Moves, mine: Moves) -> Reals:
        thrown = np.array([theirs, mine]).T[::-1].ravel() == np.arange(3)[:, None]
        newest_first = np.concatenate([thrown, self._counts], axis=1)
        self._counts = newest_first[:, : len(self.predictors)].copy()
        starts = np.arange(2 * len(theirs), 0, -2)[:, None]
        return newest_first.take(starts + np.arange(len(self.predictors)), axis=1).swapaxes(0, 1)


class Crowd:
    """What other people did after two rounds of the same shape. It helps before habits show."""

    predictors = (Predictor("what_most_people_do", "crowd"),)
    # The opening, then three shapes of one round, then 27 shapes of two.
    SITUATIONS = 1 + 3 + 27

    def __init__(self, table: Reals) -> None:
        self._table = table
        self._last_result: int | None = None
        self.situation = 0
        self.anchor = 0

    def counts(self) -> Reals:
        return self._table[self.situation, _COUNTED_FROM[self.anchor], None]

    def learn(self, theirs: int, mine: int) -> None:
        result = (mine - theirs) % 3
        if self._last_result is None:
            self.situation = 1 + result
        else:
            step = (theirs - self.anchor) % 3
            self.situation = 4 + 9 * self._last_result + 3 * step + result
        self._last_result, self.anchor = result, theirs

    def recall(self, theirs: Moves, mine: Moves) -> Reals:
        results = np.concatenate([[self._last_result or 0], (mine - theirs) % 3])
        anchors = np.concatenate([[self.anchor], theirs])
        later = 4 + 9 * results[:-1] + 3 * (np.diff(anchors) % 3) + results[1:]
        if self._last_result is None:
            later[0] = 1 + results[1]
        situations = np.concatenate([[self.situation], later[:-1]])
        self.situation, self.anchor = int(later[-1]), int(anchors[-1])
        self._last_result = int(results[-1])
        return self._table[situations[:, None], _COUNTED_FROM[anchors[:-1]], None]


FIRST_ORDER = (*Echoes.predictors, *Repeats.predictors, *Habits.predictors, *Crowd.predictors)
