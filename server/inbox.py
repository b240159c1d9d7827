"""One connection's requests: parsed, taken in order, and each failure answered with its cause."""

import asyncio
import logging
from collections.abc import Awaitable

from ..game.protocol.messages import Delayed, Error
from ..game.protocol.requests import Request, Resign, Throw, parse_request
from .errors import RefusedError, server_fault
from .services import Services
from .session import Session
from .wire import Peer, encode

log = logging.getLogger(__name__)

MAX_BAD_IN_A_ROW = 100
MAX_QUEUED = 16
_REASSURE_SECONDS = 2


class Inbox:
    """While a request is `waiting` on the database, later ones queue behind it.

    A throw or a resignation goes ahead, since the round clock waits for nobody. Once the queue is
    `full`, the peer must stop reading until it is told to resume.
    """

    def __init__(self, session: Session, peer: Peer, services: Services) -> None:
        self.session = session
        self.waiting = False
        self.full = False
        self._peer = peer
        self._services = services
        self._queue: list[Request] = []
        self._bad_in_a_row = 0
        self._reassurance: asyncio.TimerHandle | None = None

    def receive(self, message: bytes) -> None:
        try:
            request = parse_request(message)
        except ValueError as error:
            self._refuse(RefusedError("bad_message", str(error)), None)
            return
        if not self.waiting or (self.session.player and isinstance(request, Throw | Resign)):
            self._carry_out(request)
        else:
            self._queue.append(request)
            self.full = len(self._queue) >= MAX_QUEUED

    def close(self) -> None:
        self._queue.clear()
        self.session.end()

    def _carry_out(self, request: Request) -> None:
        try:
            answer = self.session.handle(request)
        except Exception as error:
            self._refuse(error, request.type)
            return
        self._bad_in_a_row = 0
        if answer:
            self.waiting = True
            task = self._services.tasks.start(self._wait_for(answer, request.type))
            # For a task that a stop cancels before it has begun.
            task.add_done_callback(lambda _: answer.close())

    async def _wait_for(self, answer: Awaitable[None], request: str) -> None:
        self._reassure_soon(request)
        try:
            await answer
        except Exception as error:
            self._refuse(error, request)
        finally:
            if self._reassurance:
                self._reassurance.cancel()
                self._reassurance = None
        self.waiting = self.full = False
        while self._queue and not self.waiting:
            self._carry_out(self._queue.pop(0))
        self._peer.resume()

    def _reassure_soon(self, request: str) -> None:
        """A `ping` queues like the rest, so a client would take a silent wait for a drop."""

        def reassure() -> None:
            self._peer.send(encode(Delayed(request)))
            self._reassure_soon(request)

        self._reassurance = asyncio.get_running_loop().call_later(_REASSURE_SECONDS, reassure)

    def _refuse(self, error: Exception, request: str | None) -> None:
        if not isinstance(error, RefusedError):
            log.error("a request failed", exc_info=error, extra={"request": request})
            error = server_fault()
        self._services.metrics.refusals.labels(error.code).inc()
        self._peer.send(encode(Error(error.code, error.message, request)))
        self._bad_in_a_row += error.code in ("bad_message", "hello_first")
        if self._bad_in_a_row >= MAX_BAD_IN_A_ROW:
            self._peer.close("too many bad messages")
