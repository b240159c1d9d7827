"""Every built-in bot, by name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random, SystemRandom

from ..game.rules import Exchange, Fighter
from ..game.sentences import Sentence, say
from .base import Bot
from .champion.bot import Champion
from .counting import Conditional0, Conditional1, Conditional2, FiveGram, Markov
from .lstm import Lstm
from .simple import Cycler, Dice, Grudge, Statue
from .watcher import EasyWatcher, HardWatcher, Watcher

# Takes a challenge when no person does.
FALLBACK = "watcher"


@dataclass(frozen=True, slots=True)
class Entry:
    """`difficulty` runs from 1 to 5. docs/bots.md says how it is measured."""

    name: str
    difficulty: int
    kind: type[Bot]

    @property
    def title(self) -> Sentence:
        return say(f"title.{self.name}")

    @property
    def description(self) -> Sentence:
        return say(f"bot.{self.name}")


_ENTRIES = (
    Entry("dice", 2, Dice),
    Entry("statue", 1, Statue),
    Entry("cycler", 1, Cycler),
    Entry("watcher-easy", 2, EasyWatcher),
    Entry("watcher", 2, Watcher),
    Entry("watcher-hard", 2, HardWatcher),
    Entry("grudge", 2, Grudge),
    Entry("conditional-0", 3, Conditional0),
    Entry("conditional-1", 3, Conditional1),
    Entry("conditional-2", 3, Conditional2),
    Entry("markov", 3, Markov),
    Entry("five-gram", 4, FiveGram),
    Entry("lstm", 3, Lstm),
    Entry("champion", 5, Champion),
)
ROSTER: Mapping[str, Entry] = {entry.name: entry for entry in _ENTRIES}


class UnknownBotError(ValueError):
    """Its text names the choices."""


def find_bot(name: str) -> Entry:
    if name not in ROSTER:
        raise UnknownBotError(f"there is no bot named {name!r}; choose from {', '.join(ROSTER)}")
    return ROSTER[name]


def build_bot(name: str, *, seed: int | None = None, past: Sequence[Exchange] = ()) -> Bot:
    """`make_bot`, for callers that also need `reason` and `catch_up`."""
    return find_bot(name).kind(SystemRandom() if seed is None else Random(seed), past)


def make_bot(name: str, *, seed: int | None = None, past: Sequence[Exchange] = ()) -> Fighter:
    """A new built-in bot, for one fight.

    `past` is this opponent's earlier fights, oldest first and from the bot's side. Without a
    `seed`, its dice come from the system. An unknown name raises `ValueError`.
    """
    return build_bot(name, seed=seed, past=past)
