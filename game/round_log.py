"""A fight's revealed rounds."""

from collections.abc import Iterable
from itertools import product

from .events import Revealed
from .rules import Move, Moves
from .transcript import Round

_SHARED: dict[Moves, Moves] = {(a, b): (a, b) for a, b in product([*Move, None], repeat=2)}


class RoundLog:
    """Holds only strings and shared tuples, so long fights give the garbage collector no work."""

    __slots__ = ("_fight", "_salts", "moves")

    def __init__(self, fight: str, rounds: Iterable[Round]) -> None:
        self.moves: list[Moves] = []
        self._fight = fight
        self._salts: list[str | None] = []
        for each in rounds:
            self.add(each)

    def add(self, revealed: Round | Revealed) -> None:
        self.moves.append(_SHARED[revealed.moves])
        self._salts += revealed.salts

    def history(self) -> list[Round]:
        salts = iter(self._salts)
        return [
            Round.of(self._fight, number, moves, (next(salts), next(salts)))
            for number, moves in enumerate(self.moves, 1)
        ]
