"""The client's requests about parties."""

from abc import ABC, abstractmethod

from ..game.contests.record import ContestKind, Goal
from ..game.protocol import party_requests as requests
from ..game.protocol.requests import Request
from ..game.protocol.shapes import Emote
from .address import read_party


class PartyCalls(ABC):
    """Part of `Client`. A `party` is its code, and a `player` is an id."""

    async def open_party(self) -> bool:
        return await self._send(requests.OpenParty())

    async def join_party(self, party: str) -> bool:
        """This one also takes the party's link."""
        return await self._send(requests.JoinParty(read_party(party)))

    async def leave_party(self, party: str) -> bool:
        return await self._send(requests.LeaveParty(party))

    async def start_contest(
        self,
        party: str,
        kind: ContestKind,
        *,
        first_to: int | None = None,
        goal: Goal | None = None,
        clock: float | None = None,
        pause: float | None = None,
        sit_out: bool = False,
    ) -> bool:
        """Raises ValueError for the goal `loser` in anything but a showdown."""
        rules = first_to, goal, clock, pause
        return await self._send(requests.StartContest(party, kind, *rules, sit_out or None))

    async def withdraw(self, party: str) -> bool:
        """Leave the contest, and stay in the party."""
        return await self._send(requests.Withdraw(party))

    async def enter_contest(self, party: str) -> bool:
        """Late or again, while the contest `takes_latecomers`."""
        return await self._send(requests.EnterContest(party))

    async def cheer(self, party: str, emote: Emote) -> bool:
        return await self._send(requests.Cheer(party, emote))

    async def call_off(self, party: str) -> bool:
        return await self._send(requests.CallOff(party))

    async def lock_party(self, party: str, on: bool = True) -> bool:
        return await self._send(requests.LockParty(party, on))

    async def remove_member(self, party: str, player: str) -> bool:
        return await self._send(requests.RemoveMember(party, player))

    async def hand_over(self, party: str, player: str) -> bool:
        return await self._send(requests.HandOver(party, player))

    async def take_over(self, party: str) -> bool:
        return await self._send(requests.TakeOver(party))

    async def close_party(self, party: str) -> bool:
        return await self._send(requests.CloseParty(party))

    @abstractmethod
    async def _send(self, request: Request) -> bool: ...
