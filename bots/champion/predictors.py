"""The first-order predictors. Each offers a count of evidence for rock, paper and scissors.

Moves are indices here. Half of the predictors forecast the champion's own move, as an opponent
would: the mixer learns how this opponent acts on such a forecast.
"""

from itertools import product
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..learning import Reals

# Row `n` is the three moves, counted from move `n`.
_COUNTED_FROM = np.array([[0, 1, 2], [2, 0, 1], [1, 2, 0]])
# Their move and its own, in the order of `3 * theirs + mine`.
_ROUNDS = tuple(product(range(3), range(3)))


class Predictor(NamedTuple):
    """`clue` is what it goes by, and names its sentence: `reason.champion.CLUE`.

    An opposing bot that keeps one predictor of a `kind` is likely to keep the others.
    """

    clue: str
    kind: str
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
# By their move and its own: what a round adds to the counts.
_TALLIES = np.zeros((3, 3, 3, len(CONTEXTS), 2, len(_FADES)), dtype=np.float32)
for _move in range(3):
    _TALLIES[_move, :, _move, :, 0] = _TALLIES[:, _move, _move, :, 1] = 1


class Habits:
    """Counts what each side threw in each context, over three lengths of memory."""

    predictors = tuple(
        Predictor(context.clue, kind, of_itself)
        for context in CONTEXTS
        for of_itself in (False, True)
        for kind in ("lasting count", "fading count", "fleeting count")
    )
    _KEPT = np.tile(_FADES, (3, len(CONTEXTS), 2, 1))
    _ROUNDS_NEEDED = np.array([max((*c.theirs, *c.mine, bool(c.anchor))) for c in CONTEXTS])

    def __init__(self) -> None:
        self._rounds = self._their_run = self._my_run = 0
        # By situation and move, then side, then fade.
        self._table: Reals = np.zeros((3 * _FIRST_ROWS[-1], 2, len(_FADES)), dtype=np.float16)
        self._look_up()

    def counts(self) -> Reals:
        return self._counts.reshape(3, -1)

    def learn(self, theirs: int, mine: int) -> None:
        tallies = _TALLIES[theirs, mine]
        if self._rounds < _DEPTH:
            tallies = tallies * (self._rounds >= self._ROUNDS_NEEDED)[:, None, None]
        self._table[self._cells] = self._counts * self._KEPT + tallies
        self._rounds += 1
        if self._rounds % 1000 == 0:
            # Half precision can't count past 2,048.
            by_situation = self._table.reshape(-1, 3, 2 * len(_FADES))
            by_situation /= 1 + (by_situation.max(axis=1, keepdims=True) > 1000)
        self._their_run = (3 * self._their_run + theirs) % _RUNS
        self._my_run = (3 * self._my_run + mine) % _RUNS
        self._look_up()

    def _look_up(self) -> None:
        theirs, mine = self._their_run, self._my_run
        self._cells: NDArray[np.int16] = _PARTS[0, theirs, mine % 3] + _PARTS[1, mine, theirs % 3]
        self._counts: Reals = self._table.take(self._cells, axis=0).astype(np.float32)


class Echoes:
    """Finds an earlier run that matches the latest moves, and expects the same sequel.

    It reads three streams: their moves, its own, and whole rounds.
    """

    _LONGEST = 24
    _ROUNDS_KEPT = 1000
    # After the earliest of the longest matches, it takes the latest of at most each length.
    _LIMITS = (_LONGEST, 6, 4, 3, 2, 1)
    predictors = tuple(
        Predictor(f"earlier_run_of_{moves}", "long echo" if limit > 3 else "short echo", of_itself)
        for moves, limit, of_itself in product(
            ("your_moves", "its_moves", "rounds"), (_LONGEST, *_LIMITS), (False, True)
        )
    )

    # By a match's length and the round after it: the counts for their move, then for its own.
    _EVIDENCE = tuple(
        [bytes(length * (move == n) for move in moves for n in range(3)) for moves in _ROUNDS]
        for length in range(_LONGEST + 1)
    )

    def __init__(self) -> None:
        self._streams = (bytearray(), bytearray(), bytearray())
        self._lengths = [0, 0, 0]
        self._counts = bytes(3 * len(self.predictors))

    def counts(self) -> Reals:
        """The evidence for a sequel is the length of its match."""
        return np.frombuffer(self._counts, dtype=np.uint8).reshape(-1, 3).T.astype(np.float32)

    def learn(self, theirs: int, mine: int) -> None:
        for stream, symbol in zip(self._streams, (theirs, mine, 3 * theirs + mine), strict=True):
            stream.append(symbol)
            del stream[: -self._ROUNDS_KEPT]
        self._counts = b"".join(self._sequels(0) + self._sequels(1) + self._sequels(2))

    def _sequels(self, index: int) -> list[bytes]:
        stream, rounds = self._streams[index], self._streams[2]
        # A match grows by one round at most.
        length = min(self._lengths[index] + 1, self._LONGEST)
        while (start := stream.find(stream[len(stream) - length :], 0, -1)) < 0:
            length -= 1
        self._lengths[index] = length
        sequels = [self._EVIDENCE[length][rounds[start + length]]]
        latest = b""
        for limit in self._LIMITS:
            if limit < length or not latest:
                length = min(limit, length)
                start = stream.rfind(stream[-length:], 0, -1)
                latest = self._EVIDENCE[length][rounds[start + length]]
            sequels.append(latest)
        return sequels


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


FIRST_ORDER = (*Echoes.predictors, *Repeats.predictors, *Habits.predictors, *Crowd.predictors)
