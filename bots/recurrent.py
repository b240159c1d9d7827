"""A one-layer LSTM that reads a sequence and forecasts the next of three symbols.

Inside, each window is a column, so that each gate's rows lie together in memory. The arrays are so
small that a call to numpy costs more than its arithmetic, so the code makes few calls, in place.
"""

from functools import lru_cache
from threading import get_ident

import numpy as np
from numpy.typing import NDArray

from .learning import Reals, softmax

Symbols = NDArray[np.int64]

SYMBOLS = 3
# Stands for the time before the first symbol.
BLANK = SYMBOLS
_ONE_HOT = np.eye(SYMBOLS + 1)
# numpy would convert a plain number at every call.
_ZERO, _ONE = np.array(0.0), np.array(1.0)
# A step's state has three gates (write, keep, show), and then what each lets through (the
# candidate, the old cell, the squashed cell).
_KEEP, _CANDIDATE, _OLD_CELL = 1, 3, 4


class _Tape:
    """What each step takes in and works out, which the backward pass needs too.

    Its views are cut once, since each costs half as much as a call.
    """

    def __init__(self, units: int, windows: int, length: int) -> None:
        inputs = np.zeros((length + 1, len(_ONE_HOT) + units, windows))
        states = np.zeros((length + 1, 6, units, windows))
        sums = states[:, :_OLD_CELL].reshape(length + 1, -1, windows)
        hidden = inputs[1:, len(_ONE_HOT) :]
        self.inputs, self.symbols = inputs[:-1].mT, inputs[:-1, : len(_ONE_HOT)].mT
        self.slopes, self.last_hidden = _Slopes(states[:-1]), hidden[-1]
        self.steps = [
            (inputs[n], sums[n], state[:_CANDIDATE], [*state], states[n + 1, _OLD_CELL], hidden[n])
            for n, state in enumerate(states[:-1])
        ]


class _Slopes:
    """By step: how each sum moves what it feeds, and how the cell moves the hidden state.

    The backward pass turns the first of these into the gradient's `d_sums`, in place.
    """

    def __init__(self, states: Reals) -> None:
        length, _, units, windows = states.shape
        self._states = states.swapaxes(0, 1)
        # In a copy where each of a state's parts lies together, one call serves every step.
        self._copy, self._slopes = self._states.copy(), self._states.copy()
        self._by_step = np.zeros((length, _OLD_CELL, units, windows))
        self.d_sums = self._by_step.reshape(length, -1, windows)
        self.steps_back = [
            (self.d_sums[n], [*self._by_step[n]], states[n, _KEEP], self._slopes[-1, n])
            for n in reversed(range(length))
        ]

    def work_out(self) -> None:
        self._copy[:] = self._states
        gates, passed = self._copy[:_CANDIDATE], self._copy[_CANDIDATE:]
        let_through = gates * passed
        np.subtract(let_through, let_through * gates, self._slopes[:_CANDIDATE])
        np.subtract(gates, let_through * passed, self._slopes[_CANDIDATE:])
        self._by_step[:] = self._slopes[:_OLD_CELL].swapaxes(0, 1)


@lru_cache(maxsize=16)
def _shared_tape(_thread: int, units: int, windows: int, length: int) -> _Tape:
    """A tape outweighs its network, and is needed only for the length of a call."""
    return _Tape(units, windows, length)


class Network:
    """All its weights are views into `parameters`, so that one optimiser step moves them all."""

    def __init__(self, units: int, dice: np.random.Generator) -> None:
        self._units = units
        cut = 4 * units * (len(_ONE_HOT) + units)
        self.parameters = dice.normal(0, 0.3, cut + SYMBOLS * units)
        self._cell_weights = self.parameters[:cut].reshape(4 * units, -1)
        self._output_weights = self.parameters[cut:].reshape(SYMBOLS, units)

    def forecast(self, windows: Symbols) -> Reals:
        """The chance of each symbol coming next, for each row of `windows`."""
        return self._chances(self._read(windows)).T

    def gradient(self, windows: Symbols, sequels: Symbols) -> Reals:
        """Of the mean cross-entropy, by backpropagation through time."""
        tape = self._read(windows)
        error = (self._chances(tape) - _ONE_HOT[:SYMBOLS].take(sequels, axis=1)) / len(sequels)
        slopes = tape.slopes
        slopes.work_out()
        hidden_weights = self._cell_weights.T[-self._units :]
        d_cell, weights, d_fed = _ZERO, self._output_weights.T, error
        for d_sums, (d_write, d_keep, d_show, d_candidate), keep, cell_slope in slopes.steps_back:
            d_hidden = weights.dot(d_fed)
            d_cell = d_cell + d_hidden * cell_slope
            d_write *= d_cell
            d_keep *= d_cell
            d_show *= d_hidden
            d_candidate *= d_cell
            d_cell, weights, d_fed = d_cell * keep, hidden_weights, d_sums
        d_cell_weights = np.add.reduce(slopes.d_sums @ tape.inputs)
        return np.concatenate((d_cell_weights, error.dot(tape.last_hidden.T)), axis=None)

    def _chances(self, tape: _Tape) -> Reals:
        return softmax(self._output_weights.dot(tape.last_hidden), axis=0)

    def _read(self, windows: Symbols) -> _Tape:
        tape = _shared_tape(get_ident(), self._units, *windows.shape)
        # A one-hot input always has one unit on, so its weights serve as the biases too.
        tape.symbols[:] = _ONE_HOT.take(windows.T, axis=0)
        for inputs, sums, gates, state, cell, hidden in tape.steps:
            write, keep, show, candidate, old_cell, squashed_cell = state
            self._cell_weights.dot(inputs, sums)
            np.exp(gates, gates)  # it overflows past 709, far above what a fight can reach
            gates /= gates + _ONE
            np.add(keep * old_cell, write * np.tanh(candidate, candidate), cell)
            np.multiply(show, np.tanh(cell, squashed_cell), hidden)
        return tape
