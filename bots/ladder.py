"""The bots that a person can learn to beat, as a ladder of short matches."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..game.sentences import Sentence, say


@dataclass(frozen=True, slots=True)
class Rung:
    """`pass_mark` is a lead: rounds won less rounds lost. The bot starts with no memory."""

    bot: str
    rounds: int
    pass_mark: int

    @property
    def hint(self) -> Sentence:
        return say(f"hint.{self.bot}")


_RUNGS = (
    Rung("statue", 5, 3),
    Rung("cycler", 9, 4),
    Rung("watcher-hard", 12, 5),
    Rung("grudge", 18, 6),
    Rung("watcher", 20, 6),
    Rung("lstm", 24, 6),
    Rung("markov", 24, 6),
    Rung("champion", 30, 0),
)
# From the bottom up.
LADDER: Mapping[str, Rung] = {rung.bot: rung for rung in _RUNGS}
