"""Keeps the screens' copy of the player's hands, today's bot and the ladder fresh."""

import asyncio
import contextlib
from collections.abc import Callable

from ...game.protocol import messages
from ..client import Client
from ..errors import ClientError
from ..notices import Event
from ..solo_view import DailyView, HandsView, LadderView
from . import solo_wording

RETRY_SECONDS = 5


class SoloState:
    def __init__(self, client: Client, tell: Callable[[str], None]) -> None:
        self.hands = HandsView([], [], [])
        self.daily: DailyView | None = None
        self.ladder: LadderView | None = None
        self._client = client
        self._tell = tell
        self._stale = asyncio.Event()

    @property
    def offered(self) -> bool:
        return not self._client.lobby_is_old

    def follow(self, event: Event) -> None:
        fight = self._client.fights.get(getattr(event, "fight", None) or "")
        scored = isinstance(event, messages.FightEnded) and fight and (fight.daily or fight.rung)
        if scored or isinstance(event, messages.Welcome | messages.HandsChanged):
            self._stale.set()

    async def keep_fresh(self, changed: Callable[[], None]) -> None:
        """Runs for ever. One task asks, so an old answer never replaces a newer one."""
        patience = None
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(patience):
                    await self._stale.wait()
            self._stale.clear()
            try:
                patience = await self._fetch()
            except ClientError:
                patience = RETRY_SECONDS if self.offered else None
            changed()

    async def _fetch(self) -> float:
        """Returns the seconds until there is a new daily bot."""
        first, before = self.daily is None, self.hands
        self.hands = await self._client.hands()
        if not first:
            self._announce(before)
        self.ladder, self.daily = await self._client.ladder(), await self._client.daily()
        return self.daily.seconds_left + 1

    def _announce(self, before: HandsView) -> None:
        known = {hand.challenge for hand in before.waiting} | {hand.fight for hand in before.played}
        for hand in self.hands.waiting:
            if hand.challenge not in known:
                self._tell(f"{solo_wording.hand_waiting(hand)}.")
        for played in self.hands.played:
            if played.fight not in known:
                self._tell(f"Your hand was played. {solo_wording.hand_played(played)}.")
