"""HTTP requests out of bytes, by way of httptools."""

from collections import deque
from typing import NamedTuple

import httptools
from websockets.datastructures import Headers
from websockets.exceptions import InvalidHeaderValue

from ..errors import RefusalError

MAX_HEAD_BYTES = 64 * 1024
MAX_HEADERS = 128


class HttpRequest(NamedTuple):
    method: str
    path: str
    query: str
    headers: Headers
    keep_alive: bool


class RequestParser:
    """Feed it bytes, and take what is whole from `requests`. A body is ignored.

    `unfinished` is how much it holds of the next request. After a request that asks for another
    protocol, or one that is the connection's last, it is `done`.
    """

    def __init__(self) -> None:
        self.requests = deque[HttpRequest | RefusalError]()
        self.unfinished = 0
        self.done = False
        self.method = ""
        self._parser = httptools.HttpRequestParser(self)
        self._has_seen_return = False
        self._url = b""
        self._fields: list[tuple[bytes, bytes]] = []

    def feed(self, data: bytes) -> bytes:
        """Returns the bytes that belong to the next protocol, if any."""
        is_tls = not self.unfinished and data.startswith(b"\x16")
        self._has_seen_return |= b"\r" in data
        if not self._has_seen_return:
            # Probes that are typed or echoed end their lines in a bare line feed.
            data = data.replace(b"\n", b"\r\n")
        self.unfinished += len(data)
        try:
            self._parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            return data[upgrade.args[0] :]
        except httptools.HttpParserError:
            self._refuse(RefusalError("bad_message.tls" if is_tls else "bad_message.not_http"))
        if self.unfinished >= MAX_HEAD_BYTES or len(self._fields) > MAX_HEADERS:
            self._refuse(RefusalError("too_large"))
        return b""

    def close(self) -> None:
        """httptools refers back to this, and the pair would wait for the collector."""
        self.__dict__.pop("_parser", None)

    def on_url(self, part: bytes) -> None:
        self.method = self._parser.get_method().decode()
        self._url += part

    def on_header(self, name: bytes, value: bytes) -> None:
        self._fields.append((name, value))

    def on_headers_complete(self) -> None:
        url, fields = self._url, self._fields
        self._url, self._fields, self.unfinished = b"", [], 0
        if len(fields) > MAX_HEADERS:
            self._refuse(RefusalError("too_large"))
        if self.done:
            return
        try:
            headers = Headers((name.decode(), v.decode("latin-1").strip()) for name, v in fields)
            target = httptools.parse_url(url)
        except (InvalidHeaderValue, httptools.HttpParserInvalidURLError):
            self._refuse(RefusalError("bad_message.not_http"))
            return
        has_body = "Transfer-Encoding" in headers or {*headers.get_all("Content-Length")} - {"0"}
        parser = self._parser
        self.done = bool(has_body) or parser.should_upgrade() or not parser.should_keep_alive()
        path = (target.path or b"/").decode("latin-1")
        query = (target.query or b"").decode("latin-1")
        self.requests.append(HttpRequest(self.method, path, query, headers, not self.done))

    def _refuse(self, error: RefusalError) -> None:
        if not self.done:
            self.done = True
            self.requests.append(error)
