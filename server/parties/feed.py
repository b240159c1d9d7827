"""Telling a party's members and big screens how it stands, at a bounded cost."""

import asyncio
from collections.abc import Callable, Collection

from ...game.protocol.messages import Message, PartyState
from ..wire import Connection, encode
from .grounds import Grounds

_GAP_SECONDS = 0.4
# The more members there are, the less often each hears. Big screens always hear at once.
MEMBERS_A_SECOND = 200
_MEMBERS_AT_A_STRETCH = 50


class PartyFeed:
    """`state` says how the party stands, and `members` is the party's own collection of them."""

    def __init__(
        self, grounds: Grounds, members: Collection[str], state: Callable[[], PartyState]
    ) -> None:
        self.screens: dict[Connection, None] = {}
        self._grounds = grounds
        self._members = members
        self._state = state
        self._changed = self._urgent = self._running = self._members_behind = False
        self._shown = b""
        self._members_due = 0.0

    def touch(self, *, urgent: bool = False) -> None:
        """Something has changed. If it is `urgent`, even a large party's members hear at once."""
        self._changed = True
        self._urgent |= urgent
        if not self._running:
            self._running = True
            self._grounds.tasks.start(self._run())

    def greet(self, connection: Connection) -> None:
        """With the last state that was shown: a crowd's return would be slow to draw for each."""
        if self._shown:
            connection.send(self._shown)
        self.touch()

    def tell_all(self, message: Message) -> None:
        data = encode(message)
        for player in self._members:
            self._send(player, data)
        for screen in self.screens:
            screen.send(data)

    async def _run(self) -> None:
        try:
            while self._members and (self._changed or self._members_behind):
                await self._show()
                await asyncio.sleep(_GAP_SECONDS)
        finally:
            self._running = False

    async def _show(self) -> None:
        state, urgent = self._state(), self._urgent
        # Scores and clocks move by themselves.
        self._changed, self._urgent = bool(state.contest and not state.contest.finished), False
        data = encode(state)
        await self._grounds.store.settled()
        if data != self._shown:
            self._shown, self._members_behind = data, True
            for screen in self.screens:
                screen.send(data)
        now = self._grounds.clock.time()
        if self._members_behind and (urgent or now >= self._members_due):
            self._members_behind = False
            self._members_due = now + len(self._members) / MEMBERS_A_SECOND
            for count, player in enumerate([*self._members], 1):
                if player in self._members:
                    self._send(player, data)
                if count % _MEMBERS_AT_A_STRETCH == 0:
                    await asyncio.sleep(0.005)

    def _send(self, player: str, data: bytes) -> None:
        for connection in self._grounds.online.connections(player):
            connection.send(data)
