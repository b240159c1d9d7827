"""What a fighter is shown of the fight so far."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import overload

from .rules import Exchange, Move, Moves, Seat, other

# Every history shares these nine, so a round costs it one pointer.
EXCHANGES = {(mine, theirs): Exchange(mine, theirs) for mine in Move for theirs in Move}


def history_for(seat: Seat, rounds: Iterable[Moves]) -> list[Exchange]:
    """The rounds in which both threw, from that seat's side."""
    sides = ((moves[seat], moves[other(seat)]) for moves in rounds)
    return [EXCHANGES[mine, theirs] for mine, theirs in sides if mine and theirs]


class History(Sequence[Exchange]):
    """A read-only snapshot of a list that only grows, taken without copying it."""

    __slots__ = ("_exchanges", "_length")

    def __init__(self, exchanges: list[Exchange]) -> None:
        self._exchanges = exchanges
        self._length = len(exchanges)

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> Exchange: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Exchange, ...]: ...
    def __getitem__(self, index: int | slice) -> Exchange | tuple[Exchange, ...]:
        try:
            place = range(self._length)[index]
        except IndexError:
            raise IndexError("history index out of range") from None
        if isinstance(place, int):
            return self._exchanges[place]
        return tuple(map(self._exchanges.__getitem__, place))

    def __iter__(self) -> Iterator[Exchange]:
        return islice(self._exchanges, self._length)

    def __repr__(self) -> str:
        return repr(tuple(self))
