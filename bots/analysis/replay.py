"""Scoring a bot against recorded rounds."""

import asyncio
from collections.abc import Sequence

from ...game.rules import Exchange, Fighter
from ..base import gain

# Rounds of a quick bot before the loop may run. One of a slow bot's is about a millisecond.
_STRETCH = 20
# Resting more often would make a report, and the queue for one, several times as long.
_ROUNDS_A_REST = 6


async def replay(bot: Fighter, rounds: Sequence[Exchange], rest: float = 0) -> list[int]:
    """What `bot` gains in each round, shown the rounds before it. `theirs` is its opponent.

    Give a slow bot a `rest`: the seconds that it sleeps after every few milliseconds of work.
    """
    gains: list[int] = []
    history: list[Exchange] = []
    for exchange in rounds:
        gains.append(gain(await bot.choose_move(history), exchange.theirs))
        history.append(exchange)
        if rest or len(history) % _STRETCH == 0:
            await asyncio.sleep(0 if len(history) % _ROUNDS_A_REST else rest)
    return gains
