"""The browser page's files, read and compressed once."""

import gzip
import re
from collections.abc import Iterator
from functools import cached_property
from hashlib import sha256
from http import HTTPStatus
from importlib.resources.abc import Traversable
from pathlib import PurePath

from websockets.datastructures import Headers
from websockets.http11 import Response

from .caller import header
from .responses import respond

# Our own list, since the system's may call a script text/plain, which no browser will run.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}
# A weight of zero means "not this one".
_WANTED_GZIP = re.compile(r"gzip(;q=[0.]*[1-9].*)?")


class PageFile:
    def __init__(self, body: bytes, content_type: str) -> None:
        self._body = body
        self._type = content_type
        self._etag = f'W/"{sha256(body).hexdigest()[:20]}"'

    @cached_property
    def _zipped(self) -> bytes:
        return gzip.compress(self._body, mtime=0)

    def respond(self, request: Headers) -> Response:
        headers = {"ETag": self._etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if header(request, "If-None-Match") == self._etag:
            return respond(b"", self._type, HTTPStatus.NOT_MODIFIED, headers)
        if _takes_gzip(request):
            return respond(self._zipped, self._type, headers=headers | {"Content-Encoding": "gzip"})
        return respond(self._body, self._type, headers=headers)


def _takes_gzip(request: Headers) -> bool:
    codings = ",".join(request.get_all("Accept-Encoding")).lower().replace(" ", "").split(",")
    return any(_WANTED_GZIP.fullmatch(coding) for coding in codings)


def read_page(folder: Traversable) -> dict[str, PageFile]:
    """By URL path. Nothing else is ever served, so no path can lead out of the folder."""
    page = dict(_files(folder, "/"))
    return page | {"/": page["/index.html"]} if "/index.html" in page else page


def _files(folder: Traversable, prefix: str) -> Iterator[tuple[str, PageFile]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _files(entry, f"{prefix}{entry.name}/")
        elif content_type := _TYPES.get(PurePath(entry.name).suffix):
            yield prefix + entry.name, PageFile(entry.read_bytes(), content_type)
