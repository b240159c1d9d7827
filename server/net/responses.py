"""HTTP responses, with their standard headers."""

import asyncio
from email.utils import formatdate
from http import HTTPStatus
from typing import cast

from pydantic_core import to_json
from websockets.datastructures import Headers
from websockets.http11 import Response

from ..errors import RefusalError

_ALWAYS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_DOCUMENT_POLICY = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "font-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
}
# These obey the policy of the document that loads them. Repeated, it is a tenth of the first load.
_PARTS_OF_A_DOCUMENT = ("text/css", "text/javascript", "font/")
_STATUSES = {
    "bad_origin": HTTPStatus.FORBIDDEN,
    "bad_method": HTTPStatus.METHOD_NOT_ALLOWED,
    "bad_password": HTTPStatus.UNAUTHORIZED,
    "bad_token": HTTPStatus.FORBIDDEN,
    "not_found": HTTPStatus.NOT_FOUND,
    "rate_limited": HTTPStatus.TOO_MANY_REQUESTS,
    "too_large": HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE,
    "unavailable": HTTPStatus.SERVICE_UNAVAILABLE,
    "upgrade_required": HTTPStatus.UPGRADE_REQUIRED,
}
_REQUIRED_HEADERS = {
    HTTPStatus.METHOD_NOT_ALLOWED: {"Allow": "GET, HEAD, OPTIONS"},
    HTTPStatus.UNAUTHORIZED: {"WWW-Authenticate": "Bearer"},
    HTTPStatus.UPGRADE_REQUIRED: {"Upgrade": "websocket"},
}


def respond(
    body: bytes,
    content_type: str,
    status: HTTPStatus = HTTPStatus.OK,
    headers: dict[str, str] | None = None,
) -> Response:
    about_body = {"Content-Type": content_type, "Content-Length": str(len(body))}
    if status is HTTPStatus.NOT_MODIFIED:
        about_body = {}  # a cache would take these for the stored file's
    policy = {} if content_type.startswith(_PARTS_OF_A_DOCUMENT) else _DOCUMENT_POLICY
    fields = {"Date": formatdate(usegmt=True), **_ALWAYS, **policy, **about_body, **(headers or {})}
    return Response(status, status.phrase, Headers(fields), body)


def respond_json(value: object) -> Response:
    return respond(to_json(value), "application/json")


def refuse(error: RefusalError) -> Response:
    status = _STATUSES.get(error.code, HTTPStatus.BAD_REQUEST)
    said = error.sentence
    body = to_json({"code": error.code, "message": said, "key": said.key, "args": said.args})
    return respond(body, "application/json", status, _REQUIRED_HEADERS.get(status))


class TurnedAway(asyncio.Protocol):
    """For a connection that comes while there is no server behind the port."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        response = refuse(RefusalError("unavailable"))
        response.headers["Connection"] = "close"
        cast(asyncio.Transport, transport).write(response.serialize())
        # Closing on unread input would reset the answer away.
        asyncio.get_running_loop().call_later(1, transport.close)
