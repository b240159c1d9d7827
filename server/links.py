"""Which address to give out, so that a link works for whoever receives it."""

import re
from collections.abc import Callable
from functools import lru_cache
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

_DEFAULT_PORTS = {"http": 80, "https": 443}
# Every hello asks about the address that it came by, and a lobby has few.
_ADDRESSES_KEPT = 16


def origin_of(url: str) -> str:
    """Scheme, host and port, as a browser writes them. Raises ValueError."""
    parts = urlsplit(url)
    if (
        parts.scheme not in _DEFAULT_PORTS
        or not parts.hostname
        or re.search(r"[\s\0-\x1f]|\[.*\[", url)
    ):
        raise ValueError("It should be an address such as https://games.example.com")
    port = None if parts.port == _DEFAULT_PORTS[parts.scheme] else parts.port
    return f"{parts.scheme}://{_authority(parts.hostname, port)}"


@lru_cache(_ADDRESSES_KEPT)
def page_url(url: str) -> str:
    """The page's own address, ending in a slash. Raises ValueError."""
    return origin_of(url) + urlsplit(url).path.removesuffix("index.html").rstrip("/") + "/"


def is_local(host: str) -> bool:
    """Whether this host means "my own machine" to everyone who uses it."""
    try:
        address = ip_address(host)
    except ValueError:
        return host.rsplit(".", 1)[-1] == "localhost"
    return address.is_loopback or address.is_unspecified


class Link(NamedTuple):
    url: str
    local_only: bool


class Links:
    """`local` opens the lobby on this machine. `shared` opens it elsewhere, if that is known.

    `others` are the less likely addresses that `shared` could have been.
    """

    def __init__(
        self,
        host: str,
        port: int,
        public_url: str | None,
        in_container: bool,
        lan_addresses: Callable[[], list[str]],
    ) -> None:
        everywhere = ip_address(host).is_unspecified
        self.local = f"http://{_authority('127.0.0.1' if everywhere else host, port)}/"
        self._public = public_url
        hosts = [] if public_url or in_container else lan_addresses() if everywhere else [host]
        urls = [f"http://{_authority(each, port)}/" for each in hosts if not is_local(each)]
        self.shared = public_url or next(iter(urls), None)
        self.others = urls[1:]

    def for_visitor(self, reached_at: str | None) -> Link:
        """An address that worked for someone on another machine will work for their friends."""
        try:
            url = self._public or page_url(reached_at or self.local)
            if not _is_local_url(url):
                return Link(url, local_only=False)
        except ValueError:
            url = self.local
        url = self.shared or url
        return Link(url, _is_local_url(url))


@lru_cache(_ADDRESSES_KEPT)
def _is_local_url(url: str) -> bool:
    return is_local(urlsplit(url).hostname or "")


def _authority(host: str, port: int | None) -> str:
    return (f"[{host}]" if ":" in host else host) + (f":{port}" if port else "")
