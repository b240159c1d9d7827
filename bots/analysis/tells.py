"""A private report on how readable a player is."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass

from ...game.rules import Exchange, Move
from ..registry import ROSTER, build_bot
from .habits import Fights, Habit, Outcome, Step, count_moves, count_steps, find_habits
from .luck import chance_of_lead
from .replay import replay

FEWEST_TO_REPLAY = 20
# The most often that a random player is given a nemesis.
FALSE_NEMESES = 0.01


@dataclass(frozen=True, slots=True)
class Edge:
    """A bot's net wins a round."""

    name: str
    edge: float


@dataclass(frozen=True, slots=True)
class Tells:
    rounds: int
    moves: dict[Move, int]
    after: dict[Outcome, dict[Step, int]]
    habits: list[Habit]
    bots: list[Edge]
    nemesis: str | None


async def read_tells(fights: Fights) -> Tells:
    """`fights` are oldest first, and `mine` is the player. The same fights give the same report."""
    rounds = [Exchange(theirs, mine) for fight in fights for mine, theirs in fight]
    habits = find_habits(fights)
    leads: dict[str, int] = {}
    if len(rounds) >= FEWEST_TO_REPLAY:
        for seed, name in enumerate(ROSTER):
            await asyncio.sleep(0)
            bot = build_bot(name, seed=seed)
            # A server's loop must rest now and then, or its other threads wait long for the GIL.
            leads[name] = sum(await replay(bot, rounds, rest=0.001 if bot.is_costly else 0))
    ranked = sorted(leads, key=lambda name: -leads[name])
    return Tells(
        rounds=len(rounds),
        moves=count_moves(fights),
        after=count_steps(fights),
        habits=habits,
        bots=[Edge(name, round(leads[name] / len(rounds), 3)) for name in ranked],
        nemesis=find_nemesis(leads, len(rounds)),
    )


def find_nemesis(leads: Mapping[str, int], rounds: int) -> str | None:
    """The bot with the most net wins, unless the luckiest of so many could have as many."""
    best = max(leads, key=lambda name: leads[name], default=None)
    if best and chance_of_lead(leads[best], rounds) * len(leads) <= FALSE_NEMESES:
        return best
    return None
