"""Making a built-in bot ready for its fight, without holding up anyone else's."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from datetime import date
from functools import partial
from random import Random, SystemRandom

from ...bots.daily import rule_for
from ...game.history import history_for
from ...game.rules import Moves
from ..store.fights import RECENT_ROUNDS, Pairing
from ..store.store import Store
from ..turns import Turns
from .seats import BotSeat

# However long the resumed fights' queue is, a new fight gives way for only 10 s.
_WAITS, _SECONDS_A_WAIT = 100, 0.1


class BotSeating:
    def __init__(self, store: Store, chance: Random) -> None:
        self._store = store
        self._chance = chance
        # A slow bot pauses as it catches up, but a crowd of them in one tick would still add up.
        self._catching_up = Turns(each=2, in_all=3)
        # While a crowd comes back ticks are long anyway, and fewer at once would lag far behind it.
        self._coming_back = Turns(each=2, in_all=20)
        self._costly_moves = Turns()

    def new_seat(self, bot: str, pairing: Pairing) -> BotSeat:
        # Only a test's seeded chance is handed on. Otherwise a bot's dice are the system's own.
        seed = None if isinstance(self._chance, SystemRandom) else self._chance.getrandbits(64)
        day = date.fromisoformat(pairing.daily) if pairing.daily else None
        rule = day and rule_for(day, self._store.secret)
        return BotSeat(bot, seed, rule, remembers=pairing.remembered)

    async def give_way(self, has_resigned: Callable[[], bool]) -> None:
        """After a restart, a new fight's costly bot lets those of resumed ones go first."""
        for _ in range(_WAITS):
            if self._coming_back.is_idle or has_resigned():
                return
            await asyncio.sleep(_SECONDS_A_WAIT)

    async def seat(
        self, bot: BotSeat, player: str, address: str, rounds: Sequence[Moves], *, resumed: bool
    ) -> None:
        kind, history = bot.kind, history_for(1, rounds)
        wanted = RECENT_ROUNDS if kind.memory is None else kind.memory
        needs_past = bot.remembers and wanted > 0
        past = await self._store.fights.past_for_bots(player, wanted) if needs_past else []
        is_slow = kind.is_costly or len(history) > kind.rounds_at_a_stretch
        turns = self._coming_back if resumed else self._catching_up
        async with turns.take(address) if is_slow else nullcontext():
            await bot.sit_down(past, history, partial(self._costly_moves.take, address))
