"""A one-layer LSTM that reads a sequence and forecasts the next of three symbols.

Inside, each window is a column, so that each gate's rows lie together in memory.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .learning import Reals, softmax

Symbols = NDArray[np.int64]

SYMBOLS = 3
# Stands for the time before the first symbol.
BLANK = SYMBOLS
_ONE_HOT = np.eye(SYMBOLS + 1)


class _Step(NamedTuple):
    """What the backward pass needs to know of one step forward."""

    inputs: Reals
    gates: Reals
    candidate: Reals
    old_cell: Reals
    squashed_cell: Reals


class Network:
    """All its weights are views into `parameters`, so that one optimiser step moves them all."""

    def __init__(self, units: int, dice: np.random.Generator) -> None:
        self._units = units
        self._write, self._keep, self._show = (slice(n * units, (n + 1) * units) for n in range(3))
        cut = 4 * units * (len(_ONE_HOT) + units)
        self.parameters = dice.normal(0, 0.3, cut + SYMBOLS * units)
        self._cell_weights = self.parameters[:cut].reshape(4 * units, -1)
        self._output_weights = self.parameters[cut:].reshape(SYMBOLS, units)

    def forecast(self, windows: Symbols) -> Reals:
        """The chance of each symbol coming next, for each row of `windows`."""
        hidden, _ = self._read(windows)
        return softmax(self._output_weights @ hidden, axis=0).T

    def gradient(self, windows: Symbols, sequels: Reals) -> Reals:
        """Of the weighted cross-entropy, by backpropagation through time.

        `sequels` has a row for each window: the weight of each symbol's coming next.
        """
        hidden, steps = self._read(windows)
        chances = softmax(self._output_weights @ hidden, axis=0)
        error = chances * sequels.sum(axis=1) - sequels.T
        d_cell_weights = np.zeros(self._cell_weights.shape)
        d_hidden = self._output_weights.T @ error
        d_cell = np.zeros(hidden.shape)
        for inputs, gates, candidate, old_cell, squashed_cell in reversed(steps):
            d_cell += d_hidden * gates[self._show] * (1.0 - squashed_cell * squashed_cell)
            d_candidate = d_cell * gates[self._write] * (1.0 - candidate * candidate)
            d_sums = np.concatenate(
                (d_cell * candidate, d_cell * old_cell, d_hidden * squashed_cell, d_candidate)
            )
            d_sums[: -self._units] *= gates - gates * gates
            d_cell_weights += d_sums.dot(inputs.T)
            d_hidden = self._cell_weights.T[-self._units :].dot(d_sums)
            d_cell *= gates[self._keep]
        return np.concatenate((d_cell_weights, error @ hidden.T), axis=None)

    def _read(self, windows: Symbols) -> tuple[Reals, list[_Step]]:
        hidden = cell = np.zeros((self._units, len(windows)))
        steps: list[_Step] = []
        # A one-hot input always has one unit on, so its weights serve as the biases too.
        for symbols in _ONE_HOT[windows.T].mT:
            inputs = np.concatenate((symbols, hidden))
            sums = self._cell_weights.dot(inputs)
            gates = 1.0 / (1.0 + np.exp(-sums[: -self._units]))
            candidate = np.tanh(sums[-self._units :])
            old_cell, cell = cell, gates[self._keep] * cell + gates[self._write] * candidate
            squashed_cell = np.tanh(cell)
            hidden = gates[self._show] * squashed_cell
            steps.append(_Step(inputs, gates, candidate, old_cell, squashed_cell))
        return hidden, steps
