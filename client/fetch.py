"""The lobby's HTTP routes."""

from http.client import HTTPException
from urllib.error import HTTPError, URLError
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

from .address import Address
from .errors import RefusedError, unreachable

TIMEOUT = 10
MAX_BYTES = 8 << 20


def fetch(address: Address, route: str, password: str | None) -> bytes:
    """Blocks. `route` has no leading slash."""
    request = Request(address.url + quote(route, errors="replace"))
    if password:
        bearer = f"Bearer {quote(password, safe='', errors='replace')}"
        request.add_unredirected_header("Authorization", bearer)
    opener = build_opener(ProxyHandler({} if address.on_this_machine else None))
    try:
        with opener.open(request, timeout=TIMEOUT) as response:
            return response.read(MAX_BYTES)
    except HTTPError as error:
        error.close()
        if error.code == 401:
            raise RefusedError("bad_password", "That is not this lobby's password.") from error
        if error.code == 404:
            raise RefusedError("not_found", f"Nothing is at {request.full_url}.") from error
        raise unreachable(address.url, f"it answered HTTP {error.code}") from error
    except URLError as error:
        raise unreachable(address.url, error.reason) from error
    except (OSError, HTTPException) as error:
        raise unreachable(address.url, error) from error
