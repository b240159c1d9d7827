"""What the families of first-order predictors have in common. Moves are indices here."""

from typing import NamedTuple, Protocol

from ..learning import Moves, Reals


class Predictor(NamedTuple):
    """`clue` is what it goes by, and names its sentence: `reason.champion.CLUE`.

    An opposing bot that keeps one predictor of a `kind` is likely to keep the others.
    """

    clue: str
    kind: str
    of_itself: bool = False


class Family(Protocol):
    def counts(self) -> Reals:
        """The evidence for the next round, by move and predictor."""
        ...

    def learn(self, theirs: int, mine: int) -> None: ...

    def recall(self, theirs: Moves, mine: Moves) -> Reals:
        """Learn many rounds, far faster than one by one. Returns the `counts` before each."""
        ...
