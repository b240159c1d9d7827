"""One connection's requests: parsed, taken in order, and each failure answered with its cause."""

import logging
from collections.abc import Awaitable

from ...game.protocol.messages import Delayed
from ...game.protocol.requests import Request, Resign, Throw
from ..errors import RefusalError
from ..tasks import Tasks
from ..wire import Reassurance, decode
from .session import Dispatching, Session

log = logging.getLogger(__name__)

MAX_BAD_IN_A_ROW = 100
# Room for hours of pings, so that a long wait never shuts out a throw.
MAX_QUEUED_BYTES = 32 * 1024


def as_refusal(error: Exception, request: str | None) -> RefusalError:
    if isinstance(error, RefusalError):
        return error
    log.error("a request failed", exc_info=error, extra={"request": request})
    return RefusalError("unavailable")


class Inbox:
    """While a request is `waiting`, or the peer is backed up, later ones queue.

    A throw or a resignation goes ahead, since the round clock waits for nobody. Once the queue is
    `full`, the peer must stop reading until it is told to resume.
    """

    __slots__ = ("_bad", "_dispatcher", "_queue", "_queued_bytes", "_tasks", "session", "waiting")

    def __init__(self, session: Session, dispatcher: Dispatching, tasks: Tasks) -> None:
        self.session = session
        self.waiting = False
        self._dispatcher = dispatcher
        self._tasks = tasks
        self._queue: list[tuple[Request, int]] = []
        self._queued_bytes = 0
        self._bad = 0  # messages in a row

    @property
    def full(self) -> bool:
        return self._queued_bytes >= MAX_QUEUED_BYTES

    def receive(self, message: bytes) -> None:
        try:
            request = decode(message)
        except ValueError as error:
            self._refuse(RefusalError("bad_message", problem=str(error)), None)
            return
        must_queue = self.waiting or self._queue
        if not must_queue or (self.session.player and isinstance(request, Throw | Resign)):
            self._carry_out(request)
        else:
            self._queue.append((request, len(message)))
            self._queued_bytes += len(message)

    def go_on(self) -> None:
        """Carry out what is queued, for as long as nothing says to wait."""
        while self._queue and not (self.waiting or self.session.peer.backed_up):
            request, size = self._queue.pop(0)
            self._queued_bytes -= size
            self._carry_out(request)

    def close(self) -> None:
        self._queue.clear()
        self.session.end()

    def _carry_out(self, request: Request) -> None:
        if self.session.ended:
            return
        try:
            answer = self._dispatcher.handle(self.session, request)
        except Exception as error:
            self._refuse(error, request.type)
            return
        if answer:
            self.waiting = True
            task = self._tasks.start(self._wait_for(answer, request.type))
            # For a task that a stop cancels before it has begun.
            task.add_done_callback(lambda _: answer.close())
        else:
            self._bad = 0

    async def _wait_for(self, answer: Awaitable[None], request: str) -> None:
        try:
            with Reassurance(lambda: self.session.reply(Delayed(request))):
                await answer
            self._bad = 0
        except Exception as error:
            self._refuse(error, request)
        self.waiting = False
        self.go_on()
        self.session.peer.resume()

    def _refuse(self, error: Exception, request: str | None) -> None:
        error = as_refusal(error, request)
        self._dispatcher.refusals[error.code] += 1
        self.session.reply(error.as_message(request))
        self._bad += error.code in ("bad_message", "hello_first")
        if self._bad >= MAX_BAD_IN_A_ROW:
            self.session.peer.close("too many bad messages")
