"""What a write is made of, and how it can fail."""

from collections.abc import Iterable, Sequence

Statement = tuple[str, Sequence[object]]

# In a statement, stands for a VALUES list with a row for each time that it is queued, so that the
# database takes them all in one step. In an upsert, a row starts with its key.
ROWS = "<rows>"
# Starts a statement that adds to rows which every server adds to. Its place in a transaction makes
# no difference, so it may be put off to the end, where its locks can close no circle.
HOT = "/* hot */"


class ClashError(Exception):
    """A write broke a key or a constraint."""


class OutageError(Exception):
    """Nothing can be stored just now, but that may pass. The text says why, to anyone."""


def batched(writes: Iterable[Sequence[Statement]]) -> list[tuple[str, list[Sequence[object]]]]:
    """Like statements together, as far as each write keeps its order.

    A statement without ROWS also keeps its place among those of the other writes.
    """
    batches: list[tuple[str, list[Sequence[object]]]] = []
    joinable: dict[str, int] = {}
    for write in writes:
        reached = 0
        for sql, row in write:
            if (place := joinable.get(sql, -1)) < reached:
                place = joinable[sql] = len(batches)
                batches.append((sql, []))
                if ROWS not in sql:
                    joinable.clear()
            batches[place][1].append(row)
            reached = place
    return batches
