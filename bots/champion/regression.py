"""A forecast that adds many weak votes up, where a track record judges each alone."""

import numpy as np

from ..learning import Reals, softmax

_LEARNING_RATE = 0.006
_KEPT_A_ROUND = 0.997


class Regression:
    """Online logistic regression. A vote gains weight only for what the others had missed."""

    def __init__(self, votes: int) -> None:
        self.weights = np.zeros(votes, dtype=np.float32)
        self.chances = np.full(3, 1 / 3, dtype=np.float32)

    def forecast(self, votes: Reals) -> None:
        """`votes` has a row for each move."""
        self.chances = softmax(votes @ self.weights)

    def learn(self, votes: Reals, thrown: int) -> None:
        self.weights *= _KEPT_A_ROUND
        self.weights += _LEARNING_RATE * (votes[thrown] - self.chances @ votes)
