"""The lobby's HTTP routes."""

import contextlib
from dataclasses import dataclass
from http.client import HTTPException
from typing import TypeVar
from urllib.error import HTTPError, URLError
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

from pydantic import TypeAdapter, ValidationError

from ..game.protocol.messages import Error
from .address import Address
from .connection import USER_AGENT
from .errors import ClientError, RefusedError, unreachable
from .threads import in_background

TIMEOUT = 10
MAX_BYTES = 8 << 20

Shape = TypeVar("Shape")


@dataclass(frozen=True, slots=True)
class Api:
    """A `route` has no leading slash."""

    address: Address
    password: str | None = None
    token: str | None = None

    async def read(self, route: str, shape: type[Shape]) -> Shape:
        answer = await in_background(lambda: self.fetch(route))
        try:
            return TypeAdapter(shape).validate_json(answer)
        except ValidationError as error:
            raise unreachable(self.address.url, f"its {route} cannot be read") from error

    def fetch(self, route: str) -> bytes:
        """Blocks."""
        url = self.address.url
        request = Request(url + quote(route, errors="replace"), headers={"User-Agent": USER_AGENT})
        if self.password:
            bearer = f"Bearer {quote(self.password, safe='', errors='replace')}"
            request.add_unredirected_header("Authorization", bearer)
        if self.token:
            request.add_unredirected_header("Throwdown-Token", quote(self.token))
        opener = build_opener(ProxyHandler({} if self.address.on_this_machine else None))
        try:
            with opener.open(request, timeout=TIMEOUT) as response:
                return response.read(MAX_BYTES)
        except HTTPError as error:
            with error:
                raise self._refusal(error, request) from error
        except URLError as error:
            raise unreachable(url, error.reason) from error
        except (OSError, HTTPException) as error:
            raise unreachable(url, error) from error

    def _refusal(self, error: HTTPError, request: Request) -> ClientError:
        with contextlib.suppress(ValidationError, OSError, HTTPException):
            said = TypeAdapter(Error).validate_json(error.read(MAX_BYTES))
            # Any other 404 may be a mistyped address, which the player needs to see.
            if error.code != 404 or said.key == "refusal.not_found.daily":
                return RefusedError(said.code, said.message)
        if error.code == 404:
            return RefusedError("not_found", f"Nothing is at {request.full_url}.")
        if error.code == 401:
            return RefusedError("bad_password", "That is not this lobby's password.")
        return unreachable(self.address.url, f"it answered HTTP {error.code}")
