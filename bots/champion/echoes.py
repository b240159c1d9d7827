"""Predictors that look for an earlier run like the latest."""

from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ..learning import Moves, Reals
from .family import Predictor

# Their move and its own, in the order of `3 * theirs + mine`.
_ROUNDS = tuple(product(range(3), range(3)))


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
    _EVIDENCE_TABLE = np.frombuffer(b"".join(map(b"".join, _EVIDENCE)), np.uint8).reshape(-1, 6)
    # By its sequel's age, the longest match that fits in the rounds kept.
    _ROOM = np.arange(_ROUNDS_KEPT)[::-1].clip(max=_LONGEST).astype(np.uint8)

    def __init__(self) -> None:
        self._streams = [bytearray(), bytearray(), bytearray()]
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

    def recall(self, theirs: Moves, mine: Moves) -> Reals:
        new = np.array([theirs, mine, 3 * theirs + mine], dtype=np.uint8)
        streams = np.hstack([np.array(self._streams, dtype=np.uint8), new])
        matches = self._matches(streams, len(theirs))
        # The greatest of these tells both the longest match and its earliest place.
        ranks = matches.astype(np.int16)
        ranks *= self._ROUNDS_KEPT
        ranks += np.arange(matches.shape[2], dtype=np.int16)
        longest, earliest = np.divmod(ranks.max(axis=2), self._ROUNDS_KEPT)
        latest = matches.argmax(axis=2)
        ages = [earliest, latest] + [
            np.where(longest > limit, (matches >= limit).argmax(axis=2), latest)
            for limit in self._LIMITS[1:]
        ]
        # By round, stream and limit.
        lengths = np.minimum(longest[..., None], [self._LONGEST, *self._LIMITS])
        # With no match, any sequel will do.
        places = np.arange(-len(theirs), 0)[:, None, None] - np.dstack(ages)
        rows: NDArray[np.int64] = len(_ROUNDS) * lengths + streams[2].take(places, mode="wrap")
        after = self._EVIDENCE_TABLE.take(rows, axis=0).tobytes()
        before = np.frombuffer(self._counts + after[: -len(self._counts)], dtype=np.uint8)
        self._streams = [bytearray(stream[-self._ROUNDS_KEPT :]) for stream in streams]
        self._lengths, self._counts = longest[-1].tolist(), after[-len(self._counts) :]
        return before.reshape(len(theirs), -1, 3).mT.astype(np.float32, order="C")

    def _matches(self, streams: NDArray[np.uint8], last: int) -> NDArray[np.uint8]:
        """The length of each match: by each of the `last` rounds, stream, and its sequel's age."""
        ages = min(streams.shape[1], self._ROUNDS_KEPT)
        rounds = min(streams.shape[1], last + self._LONGEST)
        padded = np.hstack([streams[:, ::-1], np.full((3, ages), -1, dtype=np.int8)], dtype=np.int8)
        earlier = sliding_window_view(padded, 1 + ages, axis=1).swapaxes(0, 1)[:rounds][::-1]
        matches = np.equal(earlier[..., 1:], earlier[..., :1], order="C").view(np.uint8)
        # A match that is whole for `span` rounds goes on with the one that ended that long ago.
        span = 1
        while span < self._LONGEST and (whole := matches[span:] == span).any():
            extra = whole.view(np.uint8)
            extra *= matches[:-span]
            matches[span:] += extra
            span *= 2
        return np.minimum(matches[-last:], self._ROOM[:ages], out=matches[-last:])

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
