"""What the bots' small networks have in common."""

import json
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..game.rules import Exchange
from .base import INDEX

Reals = NDArray[np.floating[Any]]
Moves = NDArray[np.int64]


def as_indices(rounds: Sequence[Exchange]) -> Moves:
    """A row of the bot's moves, and a row of the opponent's."""
    moves = map(INDEX.__getitem__, chain.from_iterable(rounds))
    return np.fromiter(moves, np.int64).reshape(-1, 2).T


def softmax(scores: Reals, axis: int | tuple[int, ...] = -1) -> Reals:
    """Scores as shares that add up to one."""
    odds = np.exp(scores - scores.max(axis=axis, keepdims=True))
    return odds / odds.sum(axis=axis, keepdims=True)


def quiet_product(left: Reals, right: Reals) -> Reals:
    """`left @ right`, in parts too small to wake OpenBLAS's threads, which would then spin."""
    step = 2**18 // (len(left) * right.shape[1])
    product = left[:, :step] @ right[:step]
    for start in range(step, len(right), step):
        product += left[:, start : start + step] @ right[start : start + step]
    return product


class Adam:
    """Kingma and Ba's optimiser. It changes `parameters` in place."""

    def __init__(self, parameters: Reals) -> None:
        self._parameters = parameters
        self._sum = np.zeros_like(parameters)
        self._sum_of_squares = np.zeros_like(parameters)
        self._steps = 0

    def step(self, gradient: Reals, rate: float) -> None:
        self._steps += 1
        self._sum *= 0.9
        self._sum += gradient
        self._sum_of_squares *= 0.99
        self._sum_of_squares += gradient * gradient
        # What turns each fading sum into a mean goes on the scalars, which spares three passes.
        to_mean = 0.1 / (1 - 0.9**self._steps)
        to_root_mean = (0.01 / (1 - 0.99**self._steps)) ** 0.5
        spread = np.sqrt(self._sum_of_squares) + 1e-6 / to_root_mean
        self._parameters -= rate * to_mean / to_root_mean * self._sum / spread


def load_weights(path: Path) -> dict[str, Reals]:
    stored: dict[str, Any] = json.loads(path.read_bytes())
    return {name: np.array(values, dtype=np.float32) for name, values in stored.items()}


def save_weights(path: Path, weights: Mapping[str, Reals]) -> None:
    rounded = {name: values.astype(float).round(3).tolist() for name, values in weights.items()}
    path.write_text(json.dumps(rounded) + "\n")
