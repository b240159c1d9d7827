"""The champion's predictors. Each offers a count of evidence for rock, paper and scissors.

Moves are indices here. Half of the predictors forecast the champion's own move, as an opponent
would: the mixer learns how this opponent acts on such a forecast.
"""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..learning import Reals

# Row `n` is the three moves, counted from move `n`.
_COUNTED_FROM = np.array([[0, 1, 2], [2, 0, 1], [1, 2, 0]])


class Predictor(NamedTuple):
    """`clue` is what it goes by, and names its sentence: `reason.champion.CLUE`."""

    clue: str
    of_itself: bool = False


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
_FADES = np.array([1.0, 0.9, 0.5], dtype=np.float32)
_DEPTH = 5
_ANCHORS = (None, "theirs", "mine")


def _place_values(context: Context) -> NDArray[np.int64]:
    """Numbers a context's situations, by reading its moves as digits in base 3."""
    values = np.zeros((len(_ANCHORS), 2, _DEPTH), dtype=np.int64)
    digits = [(0, back) for back in context.theirs] + [(1, back) for back in context.mine]
    for power, (side, back) in enumerate(digits):
        values[_ANCHORS.index(context.anchor), side, back - 1] = 3**power
    return values.ravel()


class Habits:
    """Counts what each side threw in each context, for good and in two fading memories."""

    _PLACE_VALUES = np.array([_place_values(context) for context in CONTEXTS])
    _ANCHOR_OF = np.array([_ANCHORS.index(context.anchor) for context in CONTEXTS])
    _FIRST_ROWS = np.cumsum([0, *(3 ** len(c.theirs + c.mine) for c in CONTEXTS)])
    predictors = tuple(
        Predictor(context.clue, of_itself)
        for context in CONTEXTS
        for of_itself in (False, True)
        for _fade in _FADES
    )

    def __init__(self) -> None:
        self._recent = np.zeros((2, _DEPTH), dtype=np.int64)
        # By situation and move, then side, then fade.
        self._table = np.zeros((3 * self._FIRST_ROWS[-1], 2, len(_FADES)), dtype=np.float32)
        self._look_up()

    def counts(self) -> Reals:
        return self._counts.reshape(3, -1)

    def learn(self, theirs: int, mine: int) -> None:
        counts = self._counts * _FADES
        counts[theirs, :, 0] += 1
        counts[mine, :, 1] += 1
        self._table[self._cells] = counts
        self._recent[:, 1:] = self._recent[:, :-1]
        self._recent[:, 0] = theirs, mine
        self._look_up()

    def _look_up(self) -> None:
        anchors = np.array([0, *self._recent[:, 0].tolist()])
        digits = (self._recent.ravel() - anchors[:, None]) % 3
        rows = self._FIRST_ROWS[:-1] + self._PLACE_VALUES @ digits.ravel()
        self._cells = 3 * rows + _COUNTED_FROM[anchors[self._ANCHOR_OF]].T
        self._counts = self._table.take(self._cells, axis=0)


class Echoes:
    """Finds the longest earlier run that matches the latest moves, and expects the same sequel."""

    _LONGEST = 24
    _ROUNDS_KEPT = 1000
    predictors = tuple(
        Predictor(f"earlier_run_of_{moves}", of_itself)
        for moves in ("your_moves", "its_moves", "rounds")
        for of_itself in (False, True)
    )

    def __init__(self) -> None:
        self._streams = (bytearray(), bytearray(), bytearray())
        self._lengths = [0, 0, 0]
        self._counts = np.zeros((3, len(self.predictors)), dtype=np.float32)

    def counts(self) -> Reals:
        return self._counts

    def learn(self, theirs: int, mine: int) -> None:
        for stream, symbol in zip(self._streams, (theirs, mine, 3 * theirs + mine), strict=True):
            stream.append(symbol)
            del stream[: -self._ROUNDS_KEPT]
        self._counts.fill(0)
        for index, stream in enumerate(self._streams):
            # A match grows by one round at most.
            length = min(self._lengths[index] + 1, self._LONGEST)
            start = 0
            while length and (start := stream.rfind(stream[-length:], 0, -1)) < 0:
                length -= 1
            self._lengths[index] = length
            if length:
                for side in (0, 1):
                    self._counts[self._streams[side][start + length], 2 * index + side] = length


class Crowd:
    """What other people did after two rounds of the same shape. It helps before habits show."""

    predictors = (Predictor("what_most_people_do"),)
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


PREDICTORS = (*Habits.predictors, *Echoes.predictors, *Crowd.predictors)
