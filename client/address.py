"""A lobby's address, read from whatever people paste."""

import ipaddress
import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote, urlsplit

from .errors import ClientError

DEFAULT_PORT = 8765

_SECURE = {"http": False, "ws": False, "https": True, "wss": True}
_LOCAL_SUFFIXES = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal", ".test")
_ROUTE = re.compile(r"/(?:ws|index\.html|api/fights/(?P<fight>[^/]+)/?)$")
_LINK = re.compile(r"/?(?P<kind>invite|fight|carry|party)/(?P<id>[^/?]+)")
_DAILY = re.compile(r"/?daily\b")
_HOST_NAME = re.compile(r"[\w.-]+", re.ASCII)


@dataclass(frozen=True, slots=True)
class Address:
    """`path` begins and ends with a slash. The last five are what a link may carry."""

    secure: bool
    host: str
    port: int
    path: str = "/"
    invite: str | None = None
    fight: str | None = None
    token: str | None = field(default=None, repr=False)
    party: str | None = None
    daily: bool = False

    @property
    def url(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port == (443 if self.secure else 80) else f":{self.port}"
        return f"{'https' if self.secure else 'http'}://{host}{port}{self.path}"

    @property
    def socket_url(self) -> str:
        return f"ws{self.url.removeprefix('http')}ws"

    @property
    def on_this_machine(self) -> bool:
        if ip := _ip_address(self.host):
            return ip.is_loopback or ip.is_unspecified
        return self.host == "localhost" or self.host.endswith(".localhost")

    @property
    def server(self) -> str:
        """The same text for each way of writing one server's address."""
        usual = self.host in ("127.0.0.1", "::1", "0.0.0.0", "::")
        return f"{'localhost' if usual else self.host}:{self.port}{self.path}"


def parse_address(pasted: str) -> Address:
    text = pasted.strip().strip("<>\"'")
    if ":" in text and _ip_address(text):
        text = f"[{text}]"
    try:
        return _parse(text)
    except ValueError:
        # Whatever stands before an @ may be a password, and a sign-in link ends in a token.
        shown = pasted.rpartition("@")[2].partition("#/carry")[0]
        raise ClientError(
            f'"{shown}" is not an address. Give HOST, HOST:PORT, or a link such as '
            "https://example.com/rps/, with no user name or password in it."
        ) from None


def read_token(pasted: str) -> str:
    """The token in a sign-in link, or else the text itself."""
    return _read_link("carry", pasted)


def read_party(pasted: str) -> str:
    """The code in a party's link, or else the text itself."""
    return _read_link("party", pasted)


def _read_link(kind: str, pasted: str) -> str:
    link = _LINK.match(unquote(pasted).strip().strip("<>\"'").partition("#")[2])
    return _target_of(link) if link and link["kind"] == kind else pasted.strip()


def _target_of(link: re.Match[str]) -> str:
    # A link at the end of a sentence often brings its full stop along.
    return link["id"].rstrip(".,!)")


def _parse(text: str) -> Address:
    parts = urlsplit(text if re.match(r"\w+://", text) else f"//{text}")
    host = (parts.hostname or "").encode("idna").decode()
    readable = _ip_address(host) or _HOST_NAME.fullmatch(host)
    if not readable or "@" in parts.netloc or parts.scheme not in ("", *_SECURE) or parts.port == 0:
        raise ValueError(text)

    if parts.scheme:
        secure = _SECURE[parts.scheme]
        port = parts.port or (443 if secure else 80)
    else:
        port = parts.port or (DEFAULT_PORT if _is_nearby(host) else 443)
        secure = port == 443

    path, targets = parts.path, dict[str, str]()
    if route := _ROUTE.search(path):
        path = path[: route.start()]
        if route["fight"]:
            targets["fight"] = unquote(route["fight"])
    if link := _LINK.match(unquote(parts.fragment)):
        targets[link["kind"]] = _target_of(link)
    path = quote(path.rstrip("/"), safe="/%:@+,=") + "/"
    carried = map(targets.get, ("invite", "fight", "carry", "party"))
    return Address(secure, host, port, path, *carried, daily=bool(_DAILY.match(parts.fragment)))


def _is_nearby(host: str) -> bool:
    """Such a host is likely to be `throwdown serve` itself, with no proxy and no certificate."""
    return bool(_ip_address(host)) or "." not in host or host.endswith(_LOCAL_SUFFIXES)


def _ip_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
