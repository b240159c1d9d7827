"""Scoring a bot against recorded rounds."""

import asyncio
from collections.abc import Sequence

from ...game.rules import Exchange, Fighter
from ..base import gain


async def replay(bot: Fighter, rounds: Sequence[Exchange]) -> list[int]:
    """What `bot` gains in each round, shown the rounds before it. `theirs` is its opponent."""
    gains: list[int] = []
    history: list[Exchange] = []
    for exchange in rounds:
        gains.append(gain(await bot.choose_move(history), exchange.theirs))
        history.append(exchange)
        if len(history) % 3 == 0:  # about a millisecond of the slowest bot
            await asyncio.sleep(0)
    return gains
