"""Sees each of the player's requests through: the lobby answers it, or the player is told."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from ...game.protocol.messages import Delayed, Error, Pong, Welcome
from ..client import Client
from ..notices import Disconnected, Event

SLOW_SECONDS = 1.5
# The lobby repeats `delayed` every 2 s.
_DELAY_SECONDS = 3


@dataclass(slots=True)
class _Errand:
    wish: str | None
    then: Callable[[], object] | None
    sent_at: float


class Errands:
    """A send proves nothing on a silent link. A ping follows each, and is answered after it."""

    def __init__(self, client: Client, tell: Callable[[str], None]) -> None:
        self._client = client
        self._tell = tell
        self._open = deque[_Errand]()
        self._lost: list[str] = []
        self._delayed_until = 0.0

    @property
    def slow(self) -> bool:
        now = asyncio.get_running_loop().time()
        overdue = bool(self._open) and now - self._open[0].sent_at > SLOW_SECONDS
        return overdue or now < self._delayed_until

    async def run(
        self, wish: str, request: Awaitable[bool], then: Callable[[], object] | None = None
    ) -> bool:
        """`wish` follows "to", as in "to resign". `then` is called unless the lobby refuses."""
        if not await request:
            self._tell(f"Not connected, so your request to {wish} was not sent.")
            return False
        await self._ping(wish, then)
        return True

    async def once_caught_up(self, then: Callable[[], object]) -> None:
        await self._ping(None, then)

    def follow(self, event: Event) -> None:
        match event:
            case Pong() if self._open:
                if then := self._open.popleft().then:
                    then()
            case Error() if (
                self._open and self._open[0].wish and event.request not in ("throw", None)
            ):
                self._open[0].then = None
            case Delayed():
                self._delayed_until = asyncio.get_running_loop().time() + _DELAY_SECONDS
            case Disconnected():
                self._lost += (errand.wish for errand in self._open if errand.wish)
                self._open.clear()
            case Welcome():
                for wish in dict.fromkeys(self._lost):
                    self._tell(f"Your request to {wish} may have been lost with the connection.")
                self._lost.clear()
            case _:
                pass

    async def _ping(self, wish: str | None, then: Callable[[], object] | None) -> None:
        if self._client.connected:
            self._open.append(_Errand(wish, then, asyncio.get_running_loop().time()))
            await self._client.ping()
