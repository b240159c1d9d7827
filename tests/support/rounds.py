"""Rounds written as letters, and bots to play them."""

import asyncio
from random import Random

from throwdown.bots.base import gain
from throwdown.game import Exchange, Move

LETTERS = {"R": Move.ROCK, "P": Move.PAPER, "S": Move.SCISSORS}


def rounds(theirs, mine=None):
    """`mine` is all rock unless given."""
    pairs = zip(mine or "R" * len(theirs), theirs, strict=True)
    return [Exchange(LETTERS[left], LETTERS[right]) for left, right in pairs]


def random_rounds(count, seed=0):
    dice = Random(f"rounds {seed}")
    return rounds(dice.choices("RPS", k=count), dice.choices("RPS", k=count))


async def gains_against(bot, letters):
    """What the bot gains in each round, playing live against those moves."""
    history = []
    for letter in letters:
        history.append(Exchange(await bot.choose_move(history), LETTERS[letter]))
    return [gain(*exchange) for exchange in history]


async def turns_taken(work):
    """How many times `work` let the event loop run."""
    task, turns = asyncio.ensure_future(work), 0
    while not task.done():
        await asyncio.sleep(0)
        turns += 1
    await task
    return turns
