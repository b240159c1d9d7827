"""Where the database and the broker are. Their URLs hold passwords, so no error quotes one."""

import re
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from .errors import StartupError

# Also one in quotes, or with no scheme. As a file, it would be made, and its password shown.
_MEANT_AS_URL = re.compile(
    r"""\w\w://|\bpassword=|^[\s"']*postgres(ql)?:|^[^/\\:]+:[^/\\]*@[^/\\]*/""", re.IGNORECASE
)
_HOST = r"(\[[\w:.%]+\]|[\w.%-]*)(:(\d{1,5}))?"


@dataclass(frozen=True, repr=False)
class PostgresUrl:
    """As text, it has no password and no options."""

    with_password: str

    def __repr__(self) -> str:
        url = urlsplit(self.with_password)
        login, at, hosts = url.netloc.rpartition("@")
        return f"{url.scheme}://{login.partition(':')[0]}{at}{hosts}{url.path}"


def is_meant_as_url(text: str) -> bool:
    return _MEANT_AS_URL.search(text) is not None


def parse_database(value: str | Path | PostgresUrl) -> Path | PostgresUrl:
    """Raises ValueError."""
    if isinstance(value, PostgresUrl):
        return value
    if isinstance(value, str) and is_meant_as_url(value):
        form = "a file, or postgresql://USER:PASSWORD@HOST:PORT/DATABASE"
        if "=" in _check_url(value, ("postgresql://", "postgres://"), form).path:
            raise ValueError("Put a ? before its options")
        return PostgresUrl(value)
    return expand_home(Path(value))


def parse_broker(value: str) -> str:
    """Raises ValueError."""
    urls = [each.strip() for each in value.split(",")]
    form = "nats://USER:PASSWORD@HOST:PORT or tls://..., with commas between several"
    if not all(_check_url(url, ("nats://", "tls://"), form).hostname for url in urls):
        raise ValueError(f"It names no host. Give {form}")
    return ",".join(urls)


def expand_home(path: Path) -> Path:
    try:
        return path.expanduser()
    except RuntimeError:
        raise ValueError("That home folder does not exist. Give the whole path") from None


def require_extra(module: str, needed_for: str) -> None:
    if find_spec(module) is None:
        fix = "Install Throwdown with it: pip install '.[cluster]'"
        raise StartupError(f"{needed_for} needs the cluster extra, which is missing. {fix}")


def _check_url(text: str, schemes: tuple[str, ...], form: str) -> SplitResult:
    if not text.startswith(schemes):
        raise ValueError(f"Give {form}")
    try:
        url = urlsplit(text)
        hosts = [re.fullmatch(_HOST, each) for each in url.netloc.rpartition("@")[2].split(",")]
        sound = all(host and int(host[3] or 0) < 2**16 for host in hosts)
    except ValueError:
        url, sound = None, False
    # With a stray @ or #, part of the password would pass for a host or a name, and be shown.
    if url and sound and text.count("@") == url.netloc.count("@") < 2 and "#" not in text:
        return url
    raise ValueError(f"Check its host and port, and percent-encode its password. Give {form}")
