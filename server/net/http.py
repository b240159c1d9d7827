"""A new connection, for as long as it speaks HTTP."""

import asyncio
import re
from collections.abc import Callable
from typing import cast

from websockets.http11 import Response

from ..errors import RefusalError
from .alarms import Alarm, Alarms
from .porch import Porch
from .requests import MAX_HEAD_BYTES, HttpRequest, RequestParser
from .responses import refuse

REQUEST_SECONDS = 10
RESPONSE_SECONDS = 60
_BYTES_AT_A_STRETCH = 4096
_END_OF_HEAD = re.compile(rb"[^\r\n]\r?\n\r?\n")


class HttpConnection(asyncio.Protocol):
    """Hands on one request at a time, and the next once that is answered and the answer taken."""

    transport: asyncio.Transport

    def __init__(
        self,
        porch: Porch,
        alarms: Alarms,
        on_request: Callable[["HttpConnection", HttpRequest], None],
    ) -> None:
        self.peer = "0.0.0.0"
        self._porch = porch
        self._alarms = alarms
        self._on_request = on_request
        self._parser = RequestParser()
        self._unread: bytes = b""
        self._answering: HttpRequest | None = None
        self._backed_up = False
        self._no_more_comes = False
        self._timer: Alarm | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        if peer := transport.get_extra_info("peername"):
            self.peer = peer[0]
        self._abort_in(REQUEST_SECONDS)
        self._porch.enter(self.transport, self.peer)

    def data_received(self, data: bytes) -> None:
        self._unread += data
        self._go_on()

    def eof_received(self) -> bool:
        """A probe may close its sending side and still want its answer."""
        self._no_more_comes = True
        return self._answering is not None or self._backed_up

    def pause_writing(self) -> None:
        self._backed_up = True

    def resume_writing(self) -> None:
        self._backed_up = False
        self._go_on()

    def connection_lost(self, exc: Exception | None) -> None:
        self.hand_over()
        self._porch.leave(self.transport)

    def respond(self, response: Response) -> None:
        request, self._answering = self._answering, None
        if self.transport.is_closing():
            return
        keep_alive = request is not None and request.keep_alive
        response.headers["Connection"] = "keep-alive" if keep_alive else "close"
        if (request or self._parser).method == "HEAD":
            response.body = b""
        self.transport.write(response.serialize())
        if keep_alive:
            self._abort_in(RESPONSE_SECONDS if self._backed_up else REQUEST_SECONDS)
            self._go_on()
        else:
            self.transport.close()

    def hand_over(self) -> bytes:
        """Stop minding the connection. Returns whatever came after the request."""
        if self._timer:
            self._timer.cancel()
        self._parser.close()
        return self._unread

    def _go_on(self) -> None:
        parser, transport = self._parser, self.transport
        if transport.is_closing():
            return
        if not (self._answering or self._backed_up):
            while self._unread and not (parser.requests or parser.done):
                size = min(_BYTES_AT_A_STRETCH, MAX_HEAD_BYTES - parser.unfinished)
                # The parser takes all that it is given, so a pipeline would jump the pace.
                if end := _END_OF_HEAD.search(self._unread, 0, size):
                    size = end.end()
                self._unread = parser.feed(self._unread[:size]) + self._unread[size:]
            if parser.requests:
                self._take(parser.requests.popleft())
            elif self._no_more_comes:
                transport.close()
        if not transport.is_closing():
            # The rest of a long pipeline stays in the kernel.
            if not self._no_more_comes:
                (transport.pause_reading if self._unread else transport.resume_reading)()
            self._porch.weigh(transport, parser.unfinished + len(self._unread))

    def _take(self, request: HttpRequest | RefusalError) -> None:
        self._abort_in(RESPONSE_SECONDS)
        if isinstance(request, RefusalError):
            self.respond(refuse(request))
        else:
            self._answering = request
            self._on_request(self, request)

    def _abort_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._alarms.call_later(seconds, self.transport.abort)
