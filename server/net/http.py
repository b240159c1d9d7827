"""A new connection, for as long as it speaks HTTP."""

import asyncio
import re
from collections.abc import Callable
from contextlib import closing
from typing import cast

from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from ..errors import RefusedError
from .responses import refuse

REQUEST_SECONDS = 10
RESPONSE_SECONDS = 60
MAX_REQUEST_BYTES = 64 * 1024

_SCHEME_AND_HOST = re.compile(r"^https?://[^/?]*")
_END_OF_HEAD = re.compile(rb"\n\r?\n")


class HttpConnection(asyncio.Protocol):
    transport: asyncio.Transport

    def __init__(
        self,
        on_open: Callable[["HttpConnection"], None],
        on_speak: Callable[["HttpConnection"], None],
        on_request: Callable[["HttpConnection", Request], None],
        on_done: Callable[["HttpConnection"], None],
    ) -> None:
        self.peer = "0.0.0.0"
        self._on_open = on_open
        self._on_speak = on_speak
        self._on_request = on_request
        self._on_done = on_done
        self._received = bytearray()
        self._has_request = False
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        if peer := transport.get_extra_info("peername"):
            self.peer = peer[0]
        self._abort_in(REQUEST_SECONDS)
        self._on_open(self)

    def data_received(self, data: bytes) -> None:
        if self._has_request:
            return
        self._on_speak(self)
        searched = max(0, len(self._received) - 2)
        self._received += data
        try:
            if request := self._parse(searched):
                self._has_request = True
                self._abort_in(RESPONSE_SECONDS)
                self._on_request(self, request)
        except RefusedError as error:
            self._has_request = True
            self.respond(refuse(error))

    def eof_received(self) -> bool:
        """A probe may close its sending side and still want its answer."""
        return self._has_request

    def connection_lost(self, exc: Exception | None) -> None:
        self.finish()

    def respond(self, response: Response, *, keep_alive: bool = False) -> None:
        if self.transport.is_closing():
            return
        # Only while the caller keeps up, or unread responses could pile up here.
        keep_alive = keep_alive and not self.transport.get_write_buffer_size()
        response.headers["Connection"] = "keep-alive" if keep_alive else "close"
        self.transport.write(response.serialize())
        if keep_alive:
            self._has_request = False
            self._abort_in(REQUEST_SECONDS)
        else:
            self.transport.close()

    def finish(self) -> bytes:
        """Stop minding the connection. Returns whatever came after the request."""
        if self._timer:
            self._timer.cancel()
        self._on_done(self)
        return bytes(self._received)

    def _parse(self, searched: int) -> Request | None:
        if not self._received[:1].isalpha():
            raise RefusedError(
                "bad_message", "This port speaks plain HTTP. Use http://, not https://."
            )
        end = _END_OF_HEAD.search(self._received, searched)
        if (end.end() if end else len(self._received)) > MAX_REQUEST_BYTES:
            raise RefusedError("too_large", "The request's headers are too large.")
        if end is None:
            return None
        lines = self._received[: end.end()].splitlines()
        del self._received[: end.end()]
        # We set no cookies, and another app's on the same host can be too long for the parser.
        kept = (line + b"\r\n" for line in lines if not line.lower().startswith(b"cookie:"))
        parser = ServerProtocol()
        with closing(parser.parser):
            parser.receive_data(b"".join(kept))
        for request in parser.events_received():
            if isinstance(request, Request):
                request.path = _SCHEME_AND_HOST.sub("", request.path)
                return request
        raise RefusedError("bad_message", "That is not an HTTP request without a body.")

    def _abort_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self.transport.abort)
