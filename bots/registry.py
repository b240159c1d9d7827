"""Every built-in bot, by name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random, SystemRandom

from ..game.rules import Exchange, Fighter
from .base import Bot
from .champion.bot import Champion
from .counting import Conditional0, Conditional1, Conditional2, FiveGram, Markov
from .lstm import Lstm
from .simple import Cycler, Dice, Grudge, Statue
from .watcher import Watcher

# Takes a challenge when no person does.
FALLBACK = "watcher"


@dataclass(frozen=True, slots=True)
class Entry:
    """`difficulty` runs from 1 to 5. docs/bots.md says how it is measured."""

    name: str
    difficulty: int
    description: str
    build: Callable[[Random, Sequence[Exchange]], Bot]


_ENTRIES = (
    Entry("dice", 2, "Throws at random. It can't read you, and you can't read it.", Dice),
    Entry("statue", 1, "Has one idea, and sticks to it.", Statue),
    Entry("cycler", 1, "Goes round and round. Spot the pattern.", Cycler),
    Entry(
        "watcher-easy",
        2,
        "Glances at your last five moves, but mostly rolls the dice.",
        partial(Watcher, dice_chance=0.8),
    ),
    Entry(
        "watcher",
        2,
        "Watches your last five moves, and often answers your favourite.",
        partial(Watcher, dice_chance=0.34),
    ),
    Entry(
        "watcher-hard",
        2,
        "Nearly always answers your recent favourite. Hard on a habit, easy to lead.",
        partial(Watcher, dice_chance=0.1),
    ),
    Entry("grudge", 2, "Can't let go of the last move it lost with.", Grudge),
    Entry("conditional-0", 3, "Plays the odds of all that you have thrown.", Conditional0),
    Entry("conditional-1", 3, "Plays the odds of what follows your last move.", Conditional1),
    Entry("conditional-2", 3, "Plays the odds of how you react to its last move.", Conditional2),
    Entry("markov", 3, "Learns what you throw after each pair of moves.", Markov),
    Entry("five-gram", 4, "Remembers every run of five, and what came next.", FiveGram),
    Entry("lstm", 3, "A neural network that trains on you while you play.", Lstm),
    Entry(
        "champion", 5, "Weighs 187 theories about you, and bets only what it can afford.", Champion
    ),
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
    return find_bot(name).build(SystemRandom() if seed is None else Random(seed), past)


def make_bot(name: str, *, seed: int | None = None, past: Sequence[Exchange] = ()) -> Fighter:
    """A new built-in bot, for one fight.

    `past` is this opponent's earlier fights, oldest first and from the bot's side. Without a
    `seed`, its dice come from the system. An unknown name raises `ValueError`.
    """
    return build_bot(name, seed=seed, past=past)
