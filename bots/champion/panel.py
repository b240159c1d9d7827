"""All the predictors together: their votes, and how well each has done."""

from typing import NamedTuple

import numpy as np

from ..learning import Reals
from .predictors import PREDICTORS, Crowd, Echoes, Habits

# How much of a track record is left after a round: memories of 1 to about 300 rounds.
_MEMORIES = np.array([0.0, 0.65, 0.87, 0.955, 0.987, 0.997], dtype=np.float32)[:, None, None]
_RECORD_SCALE = np.sqrt(1 - _MEMORIES**2) / 2
# Row `n`: the vote that came true when move `n` was thrown, under each of the three twists.
UNTWISTED = np.array([[0, 2, 1], [1, 0, 2], [2, 1, 0]])
FEATURES = 4 * len(_MEMORIES) + 4


class Ballot(NamedTuple):
    """One column for each predictor.

    `votes` lean towards or away from each move. `features` are all that the mixer is told: they
    say how good a vote is likely to be, and nothing of which move it is for.
    """

    votes: Reals
    features: Reals


class Panel:
    """Scores each vote under three twists: as it stands, one move up, and two moves up.

    An opponent who answers the champion's likeliest move shows as a good record one move up.
    """

    def __init__(self, crowd_table: Reals) -> None:
        self._families = (Habits(), Echoes(), Crowd(crowd_table))
        self._records = np.zeros((len(_MEMORIES), 3, len(PREDICTORS)), dtype=np.float32)
        self.rounds = 0
        self._vote()

    def learn(self, theirs: int, mine: int) -> None:
        self._records *= _MEMORIES
        self._records += self.votes[UNTWISTED[theirs]]
        self.rounds += 1
        for family in self._families:
            family.learn(theirs, mine)
        self._vote()

    def ballot(self) -> Ballot:
        records = self._records * _RECORD_SCALE
        memories = len(_MEMORIES)
        features = np.empty((FEATURES, len(PREDICTORS)), dtype=np.float32)
        features[: 3 * memories] = records.reshape(3 * memories, -1)
        features[3 * memories : -4] = records.max(axis=(1, 2))[:, None] / 2
        features[-4] = np.log1p(self._evidence) / 2
        features[-3] = 2 * self._lean / (self._evidence + 0.5)
        features[-2] = np.log1p(self._lean)
        features[-1] = 4 / np.sqrt(4 + self.rounds)
        return Ballot(self.votes, features)

    def _vote(self) -> None:
        counts = np.concatenate([family.counts() for family in self._families], axis=1)
        self._evidence = counts.sum(axis=0)
        leaning = counts - self._evidence / 3
        self._lean = np.sqrt((leaning * leaning).sum(axis=0))
        self.votes = leaning / (self._lean + 0.01)
