"""Every press of a move counts once: in this round or, if that has its throw, in the next."""

from collections import deque

from ...game.rules import Move, Seat, other
from ..client import Client
from ..fight_view import FightView

MOST_HELD = 100


class EarlyThrows:
    def __init__(self, client: Client, fight: FightView) -> None:
        self.held = deque[Move]()
        self._client = client
        self._fight = fight
        self._far: Seat = other(fight.seat or 0)

    async def press(self, move: Move) -> None:
        if not self.held and await self._client.throw(move):
            return
        # While a person thinks, a second press is a change of mind. Against a bot it is the next.
        if not self._fight.fighters[self._far].bot:
            self.held.clear()
        if len(self.held) < MOST_HELD:
            self.held.append(move)
        await self.release()

    async def release(self, *, unsealed: bool = False) -> None:
        """A built-in bot's seal may come first, so that a held throw proves as much as any."""
        opponent = self._fight.fighters[self._far]
        seal_due = opponent.bot and opponent.id is None and not self._fight.has_thrown(self._far)
        live = self._fight is self._client.fight and self._fight.can_throw
        if self.held and live and (unsealed or not seal_due):
            await self._client.throw(self.held.popleft())

    def drop(self) -> int:
        """Returns how many there were."""
        count = len(self.held)
        self.held.clear()
        return count
