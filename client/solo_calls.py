"""The client's requests and routes for hands, the daily bot and the ladder."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from ..game.protocol import solo_requests as requests
from ..game.protocol.requests import Request
from ..game.rules import Move
from .errors import RefusedError
from .fetch import Api, Shape
from .old_lobby import SOLO, TOO_OLD, too_old_for
from .solo_view import DailyView, HandsView, LadderView


class SoloCalls(ABC):
    """Part of `Client`. The three that return a view ask over HTTP, and raise ClientError."""

    async def leave_hand(self, moves: Iterable[Move | str], *, back: str | None = None) -> bool:
        """`back` is a played hand's fight, whose other player alone gets this one.

        Raises ValueError unless there are 1, 3, 5, 7 or 9 moves.
        """
        return await self._send(requests.LeaveHand([Move(move) for move in moves], back))

    async def dismiss_hand(self, fight: str) -> bool:
        """Take a result off `played`."""
        return await self._send(requests.DismissHand(fight))

    async def play_daily(self) -> bool:
        """Start today's one try, or be shown the live one again."""
        return await self._send(requests.PlayDaily())

    async def play_rung(self, bot: str) -> bool:
        return await self._send(requests.PlayRung(bot))

    async def hands(self) -> HandsView:
        return await self._read("api/hands", HandsView)

    async def daily(self) -> DailyView:
        return await self._read("api/daily", DailyView)

    async def ladder(self) -> LadderView:
        return await self._read("api/ladder", LadderView)

    async def _read(self, route: str, shape: type[Shape]) -> Shape:
        if self.lobby_is_old:
            raise RefusedError(TOO_OLD, too_old_for(SOLO))
        return await self._api.read(route, shape)

    @property
    @abstractmethod
    def lobby_is_old(self) -> bool: ...

    @property
    @abstractmethod
    def _api(self) -> Api: ...

    @abstractmethod
    async def _send(self, request: Request) -> bool: ...
