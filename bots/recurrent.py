"""A one-layer LSTM that reads a sequence and forecasts the next of three symbols."""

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
        self._inputs = len(_ONE_HOT) + units
        self.parameters = dice.normal(0, 0.3, (4 * self._inputs + SYMBOLS) * units)
        self._cell_weights, self._output_weights = self._split(self.parameters)

    def forecast(self, windows: Symbols) -> Reals:
        """The chance of each symbol coming next, for each row of `windows`."""
        hidden, _ = self._read(windows)
        return self._chances(hidden)

    def gradient(self, windows: Symbols, sequels: Symbols) -> Reals:
        """Of the mean cross-entropy, by backpropagation through time."""
        units = self._units
        hidden, steps = self._read(windows)
        gradient = np.zeros_like(self.parameters)
        d_cell_weights, d_output_weights = self._split(gradient)
        error = (self._chances(hidden) - _ONE_HOT[sequels, :SYMBOLS]) / len(sequels)
        d_output_weights += hidden.T @ error
        d_hidden = error @ self._output_weights.T
        d_cell = np.zeros_like(hidden)
        for inputs, gates, candidate, old_cell, squashed_cell in reversed(steps):
            write, keep, show = self._each_gate(gates)
            d_cell = d_cell + d_hidden * show * (1 - squashed_cell**2)
            d_gates = np.concatenate(
                (d_cell * candidate, d_cell * old_cell, d_hidden * squashed_cell), axis=1
            )
            d_sums = np.concatenate(
                (d_gates * gates * (1 - gates), d_cell * write * (1 - candidate**2)), axis=1
            )
            d_cell_weights += inputs.T @ d_sums
            d_hidden = d_sums @ self._cell_weights[-units:].T
            d_cell = d_cell * keep
        return gradient

    def _read(self, windows: Symbols) -> tuple[Reals, list[_Step]]:
        units = self._units
        hidden = cell = np.zeros((len(windows), units))
        steps: list[_Step] = []
        # A one-hot input always has one unit on, so its weights serve as the biases too.
        for symbols in _ONE_HOT[windows.T]:
            inputs = np.concatenate((symbols, hidden), axis=1)
            sums = inputs @ self._cell_weights
            gates = 0.5 + 0.5 * np.tanh(0.5 * sums[:, :-units])  # a sigmoid that can't overflow
            candidate = np.tanh(sums[:, -units:])
            write, keep, show = self._each_gate(gates)
            old_cell, cell = cell, keep * cell + write * candidate
            squashed_cell = np.tanh(cell)
            hidden = show * squashed_cell
            steps.append(_Step(inputs, gates, candidate, old_cell, squashed_cell))
        return hidden, steps

    def _chances(self, hidden: Reals) -> Reals:
        return softmax(hidden @ self._output_weights)

    def _each_gate(self, gates: Reals) -> tuple[Reals, Reals, Reals]:
        units = self._units
        return gates[:, :units], gates[:, units:-units], gates[:, -units:]

    def _split(self, flat: Reals) -> tuple[Reals, Reals]:
        cut = self._inputs * 4 * self._units
        return flat[:cut].reshape(self._inputs, -1), flat[cut:].reshape(self._units, SYMBOLS)
