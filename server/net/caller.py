"""Who is calling and from where, as far as the headers can be believed."""

from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from websockets.datastructures import Headers

from ..links import origin_of
from ..settings import Settings

_LONGEST_ADDRESS = 300  # as for the one in a hello


def header(headers: Headers, name: str) -> str | None:
    return next(iter(headers.get_all(name)), None)


def is_forwarded(headers: Headers) -> bool:
    return "X-Forwarded-For" in headers or "Forwarded" in headers


def client_address(peer: str, headers: Headers, settings: Settings) -> str:
    """The key for limits by address: the nearest hop that is not a trusted proxy."""
    address = _parse_address(peer)
    hops = ",".join(headers.get_all("X-Forwarded-For")).split(",")
    with suppress(ValueError):
        while hops and _is_trusted(address, settings):
            address = _parse_address(hops.pop())
    # One IPv6 customer has a whole /64 to choose from.
    return str(ip_network((address, 64), strict=False) if address.version == 6 else address)


def is_trusted_proxy(peer: str, settings: Settings) -> bool:
    return _is_trusted(_parse_address(peer), settings)


def reached_at(headers: Headers) -> str | None:
    """The page's address as this caller sees it, for links that go back to them alone."""
    if (host := _first(headers, "X-Forwarded-Host") or header(headers, "Host")) is None:
        return None
    scheme = _first(headers, "X-Forwarded-Proto") or "http"
    url = f"{scheme}://{host}{_first(headers, 'X-Forwarded-Prefix') or ''}"
    return url if len(url) <= _LONGEST_ADDRESS else None


def origin_allowed(headers: Headers, settings: Settings) -> bool:
    """Programs send no Origin. A browser's must be the lobby's own, or a listed one."""
    if (origin := header(headers, "Origin")) is None:
        return True
    # A page can't set either header on a WebSocket, so both are safe to believe here.
    hosts = filter(None, (header(headers, "Host"), _first(headers, "X-Forwarded-Host")))
    try:
        own = [f"{urlsplit(origin).scheme}://{host}" for host in hosts]
        known = filter(None, (settings.public_url, *settings.allowed_origins, *own))
        return origin_of(origin) in map(origin_of, known)
    except ValueError:
        return False


def listed_origin(headers: Headers, settings: Settings) -> str | None:
    """The caller's Origin, if it is one of --allowed-origins."""
    origin = header(headers, "Origin")
    return origin if origin in settings.allowed_origins else None


def _is_trusted(address: IPv4Address | IPv6Address, settings: Settings) -> bool:
    return any(address in network for network in settings.trusted_proxies)


def _first(headers: Headers, name: str) -> str | None:
    return (header(headers, name) or "").split(",")[0].strip() or None


@lru_cache(maxsize=1024)  # each connection asks three times, and a restart brings many at once
def _parse_address(text: str) -> IPv4Address | IPv6Address:
    text = text.strip()
    # Some proxies add the port.
    if text.startswith("[") or text.count(":") == 1:
        text = urlsplit(f"//{text}").hostname or ""
    address = ip_address(text.partition("%")[0])
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
