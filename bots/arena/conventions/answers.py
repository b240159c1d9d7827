"""What the conventions share: reading a move, and bots that are told one round at a time."""

import reprlib
from collections.abc import Callable, Sequence

from ....game.rules import Exchange, Move
from ...base import MOVES

LETTERS = {move: move[0].upper() for move in MOVES}
_SPELLINGS = {spelling: move for move in MOVES for spelling in (move.value, move[0])}

# Answers with a move, or with an awaitable of one.
Chooser = Callable[[Sequence[Exchange]], object]


class WrongBotError(Exception):
    """The bot raised nothing, but cannot play. `culprit` is the function to point at."""

    def __init__(self, cause: str, culprit: object = None) -> None:
        super().__init__(cause)
        self.culprit = culprit


def read_move(answer: object) -> Move | None:
    """A word or its first letter, in any case."""
    return _SPELLINGS.get(answer.strip().lower()) if isinstance(answer, str) else None


def move_from(function: object, answer: object, wanted: str = "rock, paper or scissors") -> Move:
    if move := read_move(answer):
        return move
    raise wrong_answer(function, answer, wanted)


def wrong_answer(function: object, answer: object, wanted: str) -> WrongBotError:
    name = getattr(function, "__name__", "it")
    return WrongBotError(f"{name} returned {reprlib.repr(answer)}, not {wanted}", function)


def round_by_round(step: Callable[[Exchange | None], Move]) -> Chooser:
    """`step` gets None, then each round exactly once, though a lobby may skip or repeat some."""
    moves: list[Move] = []

    def choose_move(history: Sequence[Exchange]) -> Move:
        while len(moves) <= len(history):
            moves.append(step(history[len(moves) - 1] if moves else None))
        return moves[-1]

    return choose_move
