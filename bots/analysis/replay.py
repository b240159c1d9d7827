"""Scoring a bot against recorded rounds."""

import asyncio
from collections.abc import Sequence

from ...game.rules import Exchange, Fighter
from ..base import gain


async def replay(bot: Fighter, rounds: Sequence[Exchange], rest: float = 0) -> list[int]:
    """What `bot` gains in each round, shown the rounds before it. `theirs` is its opponent.

    With `rest`, it sleeps that many seconds after each.
    """
    gains: list[int] = []
    history: list[Exchange] = []
    for exchange in rounds:
        gains.append(gain(await bot.choose_move(history), exchange.theirs))
        history.append(exchange)
        if rest or len(history) % 20 == 0:
            await asyncio.sleep(rest)
    return gains
