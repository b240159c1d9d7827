"""The client's requests for keeping pests away."""

from abc import ABC, abstractmethod

from ..game.protocol import peace_requests as requests
from ..game.protocol.requests import Request


class PeaceCalls(ABC):
    """Part of `Client`. A `player` is an id. All but a report are answered by `Preferences`."""

    async def block(self, player: str) -> bool:
        return await self._send(requests.Block(player))

    async def unblock(self, player: str) -> bool:
        return await self._send(requests.Unblock(player))

    async def prefer(
        self, *, mute_emotes: bool | None = None, refuse_strangers: bool | None = None
    ) -> bool:
        """With neither, it only asks."""
        return await self._send(requests.Prefer(mute_emotes, refuse_strangers))

    async def report_name(self, player: str) -> bool:
        """Put their name on the host's list."""
        return await self._send(requests.ReportName(player))

    @abstractmethod
    async def _send(self, request: Request) -> bool: ...
