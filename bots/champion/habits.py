"""Predictors that count moves in a context."""

from itertools import count
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..learning import Moves, Reals
from .family import Predictor


class Context(NamedTuple):
    """A situation made of earlier moves: 1 is the latest round, 2 the one before it.

    With an `anchor`, all moves count from that side's latest. Rock then paper is the same as
    paper then scissors, so such a habit is learnt three times as fast.
    """

    clue: str
    theirs: tuple[int, ...] = ()
    mine: tuple[int, ...] = ()
    anchor: Literal["theirs", "mine"] | None = None


CONTEXTS = (
    Context("your_favourite_move"),
    Context("your_last_move", theirs=(1,)),
    Context("your_last_two_moves", theirs=(1, 2)),
    Context("your_last_three_moves", theirs=(1, 2, 3)),
    Context("your_last_four_moves", theirs=(1, 2, 3, 4)),
    Context("its_last_move", mine=(1,)),
    Context("its_last_two_moves", mine=(1, 2)),
    Context("its_last_three_moves", mine=(1, 2, 3)),
    Context("its_last_four_moves", mine=(1, 2, 3, 4)),
    Context("last_round", theirs=(1,), mine=(1,)),
    Context("last_two_rounds", theirs=(1, 2), mine=(1, 2)),
    Context("your_move_two_rounds_back", theirs=(2,)),
    Context("its_move_two_rounds_back", mine=(2,)),
    Context("round_before_last", theirs=(2,), mine=(2,)),
    Context("your_last_two_moves_and_its_last", theirs=(1, 2), mine=(1,)),
    Context("its_last_two_moves_and_your_last", theirs=(1,), mine=(1, 2)),
    Context("steps_from_your_last_move", anchor="theirs"),
    Context("your_last_switch", theirs=(2,), anchor="theirs"),
    Context("your_last_two_switches", theirs=(2, 3), anchor="theirs"),
    Context("your_last_three_switches", theirs=(2, 3, 4), anchor="theirs"),
    Context("steps_from_its_last_move", anchor="mine"),
    Context("its_last_switch", mine=(2,), anchor="mine"),
    Context("its_last_two_switches", mine=(2, 3), anchor="mine"),
    Context("its_last_three_switches", mine=(2, 3, 4), anchor="mine"),
    Context("its_last_four_switches", mine=(2, 3, 4, 5), anchor="mine"),
    Context("who_won_the_last_round", mine=(1,), anchor="theirs"),
    Context("your_last_switch_and_its_result", theirs=(2,), mine=(1,), anchor="theirs"),
    Context("result_of_its_last_switch", theirs=(1,), mine=(2,), anchor="mine"),
    Context("shape_of_the_last_two_rounds", theirs=(2,), mine=(1, 2), anchor="theirs"),
    Context("shape_of_the_last_three_rounds", theirs=(2, 3), mine=(1, 2, 3), anchor="theirs"),
)
_FADES = np.array([1, 0.9, 0.5], dtype=np.float32)
_FIRST_ROWS = np.cumsum([0, *(3 ** len(c.theirs + c.mine) for c in CONTEXTS)])
_DEPTH = 5
_RUNS = 3**_DEPTH


def _cell_parts() -> NDArray[np.int16]:
    """Each context's cells in the table are the sum of two parts, one for each side's moves.

    By side, that side's last five moves in base 3, the other's last move, next move and context.
    """
    run, other, move = np.ogrid[:_RUNS, :3, :3]
    parts = np.zeros((2, _RUNS, 3, 3, len(CONTEXTS)), dtype=np.int16)
    for column, context in enumerate(CONTEXTS):
        place = 3
        for side, name in enumerate(("theirs", "mine")):
            anchor = run % 3 if context.anchor == name else other if context.anchor else 0
            part = 3 * _FIRST_ROWS[column] + (move - anchor) % 3 if side else 0
            for back in (context.theirs, context.mine)[side]:
                part = part + place * ((run // 3 ** (back - 1) - anchor) % 3)
                place *= 3
            parts[side, ..., column] = part
    return parts


_PARTS = _cell_parts()
_THROWN = np.eye(3, dtype=np.float32)
# By their move and its own: what a round adds to the counts.
_TALLIES = [
    [np.tile(_THROWN[:, [theirs, mine]].repeat(len(_FADES), 1), len(CONTEXTS)) for mine in range(3)]
    for theirs in range(3)
]


def _as_cells(counts: Reals) -> NDArray[np.void]:
    """A view in which a cell's six counts are one item, which numpy moves faster than a row."""
    return counts.view(f"V{2 * len(_FADES) * counts.itemsize}")


def _cells(their_run: int | Moves, my_run: int | Moves) -> NDArray[np.int16]:
    """By next move and context."""
    return _PARTS[0, their_run, my_run % 3] + _PARTS[1, my_run, their_run % 3]


def _runs_along(run: int, moves: Moves) -> Moves:
    """A side's last five moves in base 3: before the first of `moves`, and then after each."""
    powers = 3 ** np.arange(_DEPTH)
    return np.convolve(np.concatenate([run // powers[::-1] % 3, moves]), powers, mode="valid")


class Habits:
    """Counts what each side threw in each context, over three lengths of memory."""

    predictors = tuple(
        Predictor(context.clue, kind, of_itself)
        for context in CONTEXTS
        for of_itself in (False, True)
        for kind in ("lasting count", "fading count", "fleeting count")
    )
    _KEPT = np.tile(_FADES, (3, 2 * len(CONTEXTS)))
    _ROUNDS_NEEDED = np.repeat([max((*c.theirs, *c.mine, bool(c.anchor))) for c in CONTEXTS], 6)

    def __init__(self) -> None:
        self._rounds = self._their_run = self._my_run = 0
        # By situation and move, then side and fade.
        self._table: Reals = np.zeros((3 * _FIRST_ROWS[-1], 2 * len(_FADES)), dtype=np.float16)
        self._look_up()

    def counts(self) -> Reals:
        return self._counts

    def learn(self, theirs: int, mine: int) -> None:
        counts = self._counts * self._KEPT + self._tallies(self._rounds, theirs, mine)
        _as_cells(self._table).put(self._cells, _as_cells(counts.astype(self._table.dtype)))
        their_run, my_run = 3 * self._their_run + theirs, 3 * self._my_run + mine
        self._move_on(1, their_run % _RUNS, my_run % _RUNS)

    def recall(self, theirs: Moves, mine: Moves) -> Reals:
        their_runs, my_runs = _runs_along(self._their_run, theirs), _runs_along(self._my_run, mine)
        cells = _cells(their_runs[:-1], my_runs[:-1]).astype(np.intp)
        tallies = map(self._tallies, count(self._rounds), theirs.tolist(), mine.tolist())
        # Half precision is slow to convert, so that happens once.
        table = self._table.astype(np.float32)
        counts, new = np.empty((len(cells), *self._KEPT.shape), np.float32), self._KEPT.copy()
        table_cells, new_cells = _as_cells(table), _as_cells(new)
        for where, found, old, added in zip(cells, _as_cells(counts), counts, tallies, strict=True):
            # In its default mode, `take` would fill a buffer first.
            table_cells.take(where, out=found, mode="clip")
            np.multiply(old, self._KEPT, new)
            new += added
            table_cells.put(where, new_cells)
        self._table = table.astype(np.float16)
        self._move_on(len(cells), int(their_runs[-1]), int(my_runs[-1]))
        return counts

    def _tallies(self, rounds: int, theirs: int, mine: int) -> Reals:
        tallies = _TALLIES[theirs][mine]
        return tallies if rounds >= _DEPTH else tallies * (rounds >= self._ROUNDS_NEEDED)

    def _move_on(self, rounds: int, their_run: int, my_run: int) -> None:
        self._rounds += rounds
        if self._rounds % 1000 < rounds:
            # Half precision can't count past 2,048.
            by_situation = self._table.reshape(-1, 3, 2 * len(_FADES))
            by_situation /= 1 + (by_situation.max(axis=1, keepdims=True) > 1000)
        self._their_run, self._my_run = their_run, my_run
        self._look_up()

    def _look_up(self) -> None:
        self._cells = _cells(self._their_run, self._my_run)
        counts = self._table.take(self._cells, axis=0)
        self._counts: Reals = counts.astype(np.float32).reshape(3, -1)
