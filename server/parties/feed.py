"""Telling a party's members and big screens how it stands, at a bounded cost."""

import asyncio
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ...game.protocol.messages import Cheered, Message, PartyState
from ..errors import RefusalError
from ..wire import Connection, encode
from .grounds import Grounds

MAX_SCREENS = 20
_GAP_SECONDS = 0.4
# The more members there are, the less often each hears. Big screens always hear at once.
MEMBERS_A_SECOND = 200
_MEMBERS_AT_A_STRETCH = 20
_REST_SECONDS = 0.015
_CHEER_BURST_SECONDS = 2
_LEAST_AUDIENCE = 20


class Pulse(NamedTuple):
    """The `scores` of live bouts are apart, since someone in a bout has no eyes for them."""

    progress: object = None
    scores: object = None


class PartyFeed:
    """`state` says how the party stands, and `members` is the party's own collection of them.

    `pulse` costs less, and differs whenever the state has changed with no `touch`.
    """

    def __init__(
        self,
        grounds: Grounds,
        members: Collection[str],
        state: Callable[[], PartyState],
        pulse: Callable[[], Pulse],
    ) -> None:
        self.screens: dict[Connection, None] = {}
        self._grounds = grounds
        self._members = members
        self._state = state
        self._pulse = pulse
        self._last_pulse = Pulse()
        self._changed = self._urgent = self._running = self._members_behind = False
        self._is_for_fighters = self._some_were_spared = False
        self._shown = b""
        self._last_state: PartyState | None = None
        self._members_due = self._cheers_paid_until = 0.0

    def add_screen(self, screen: Connection) -> None:
        if len(self.screens) >= MAX_SCREENS:
            raise RefusalError("rate_limited.screens", count=MAX_SCREENS)
        self.screens[screen] = None

    def remove_screen(self, screen: Connection) -> None:
        del self.screens[screen]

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

    def cheer(self, cheered: Cheered) -> bool:
        """Whether it was passed on. Cheers reach no more members a second than the state does."""
        now = self._grounds.clock.time()
        if heard := self._cheers_paid_until < now + _CHEER_BURST_SECONDS:
            cost = max(len(self._members), _LEAST_AUDIENCE) / MEMBERS_A_SECOND
            self._cheers_paid_until = max(self._cheers_paid_until, now) + cost
            self._tell_screens(data := encode(cheered))
            hears = partial(self._grounds.blocks.hears, sender=cheered.by.id)
            self._grounds.tasks.start(self._trickle(data, [*filter(hears, self._members)]))
        return heard

    def tell_all(self, message: Message) -> None:
        data = encode(message)
        for player in self._members:
            self._send(player, data)
        self._tell_screens(data)

    @property
    def _is_live(self) -> bool:
        contest = self._last_state and self._last_state.contest
        return contest is not None and not contest.finished

    async def _run(self) -> None:
        try:
            while self._members and (self._changed or self._members_behind or self._is_live):
                # Scores change unannounced, so a live contest is looked at again and again.
                before, self._last_pulse = self._last_pulse, self._pulse()
                self._is_for_fighters |= self._last_pulse.progress != before.progress
                if self._changed or self._members_behind or self._last_pulse != before:
                    await self._show()
                await asyncio.sleep(_GAP_SECONDS)
                await self._grounds.store.gather()
        finally:
            self._running = False

    async def _show(self) -> None:
        state, urgent = self._state(), self._urgent
        before, self._last_state = self._last_state, _without_clocks(state)
        is_news = self._changed or self._last_state != before
        self._is_for_fighters |= self._changed
        self._changed = self._urgent = False
        data = encode(state)
        await self._grounds.store.settled()
        if is_news and data != self._shown:
            self._members_behind = True
            self._tell_screens(data)
        self._shown = data
        # In a large league a bout may end out of sight, and its players must still catch up.
        self._members_behind |= self._is_for_fighters and self._some_were_spared
        now = self._grounds.clock.time()
        if self._members_behind and (urgent or now >= self._members_due):
            members = self._members if self._is_for_fighters else self._onlookers(state)
            self._some_were_spared = len(members) < len(self._members)
            self._members_behind = self._is_for_fighters = False
            self._members_due = now + len(self._members) / MEMBERS_A_SECOND
            await self._trickle(data, members)

    def _onlookers(self, state: PartyState) -> list[str]:
        fights = {player: self._grounds.roll.fight_of(player) for player in self._members}
        contest = state.contest.contest if state.contest else ""
        return [player for player, now in fights.items() if not now or now.contest != contest]

    async def _trickle(self, data: bytes, members: Iterable[str]) -> None:
        """A few members at a time, so that no reveal waits behind a thousand writes."""
        for count, player in enumerate([*members], 1):
            if player in self._members:
                self._send(player, data)
            if count % _MEMBERS_AT_A_STRETCH == 0:
                await asyncio.sleep(_REST_SECONDS)

    def _tell_screens(self, data: bytes) -> None:
        for screen in self.screens:
            screen.send(data)

    def _send(self, player: str, data: bytes) -> None:
        for connection in self._grounds.online.connections(player):
            connection.send(data)


def _without_clocks(state: PartyState) -> PartyState:
    """Clients count down by themselves, so a clock's running is no news, though its start is."""
    if (contest := state.contest) is None or not (contest.starts_in or contest.seconds_left):
        return state
    starts_in, seconds_left = contest.starts_in and 1, contest.seconds_left and 1
    return replace(state, contest=replace(contest, starts_in=starts_in, seconds_left=seconds_left))
