"""Links to pass on: `PAGE?i=TAG.de#/invite/CODE`.

The fragment opens the thing, and never reaches a server. The query is all that a chat's crawler
sends, so its tag tells this lobby what to preview, and tells nobody else anything.
"""

import hmac
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from enum import StrEnum
from typing import NamedTuple

from .links import Links

_CHECK_BYTES = 8
# Whatever a chat app adds, such as a parameter of its own, is ignored.
_QUERY = re.compile(r"(?:^|&)([ihpfd])=([\w-]{24})(?:\.([\w-]{2,12}))?", re.ASCII)


class Kind(StrEnum):
    INVITE = "i"
    HAND = "h"
    PARTY = "p"
    FIGHT = "f"
    DAILY = "d"

    @property
    def has_code(self) -> bool:
        """The others have a fight's id. Either is ten bytes."""
        return self not in (Kind.FIGHT, Kind.DAILY)


_FRAGMENTS = {
    Kind.INVITE: "invite/{}",
    Kind.HAND: "invite/{}",
    Kind.PARTY: "party/{}",
    Kind.FIGHT: "fight/{}",
    Kind.DAILY: "daily",  # the try itself would give the rule away
}


class Shared(NamedTuple):
    """`subject` is a code or a fight's id, and `language` is the sharer's."""

    kind: Kind
    subject: str
    language: str | None


class Sharing:
    """A tag is its subject under the SIV construction, with HMAC and the lobby's secret.

    That is a keyed check, then the subject masked by a keyed hash of the check. So nothing is
    stored, and without the secret a tag can be neither read nor made. The lobby makes a fight's
    for any id on request. The check covers the kind, so that is no way to test a guess at a code.
    """

    def __init__(self, links: Links, secret: bytes) -> None:
        self._links = links
        self._key = hmac.digest(secret, b"link tags", "sha256")

    def sharer(self, reached_at: str | None, language: str | None) -> "Sharer":
        return Sharer(self, *self._links.for_visitor(reached_at), language)

    def tag(self, kind: Kind, subject: str) -> str:
        plain = subject.encode() if kind.has_code else bytes.fromhex(subject)
        check = self._check(kind, plain)
        return urlsafe_b64encode(check + self._masked(plain, check)).decode()

    def read(self, query: str) -> Shared | None:
        """None unless it has a tag that this lobby made."""
        if (found := _QUERY.search(query)) is None:
            return None
        kind, tag = Kind(found[1]), urlsafe_b64decode(found[2])
        check = tag[:_CHECK_BYTES]
        plain = self._masked(tag[_CHECK_BYTES:], check)
        if not hmac.compare_digest(check, self._check(kind, plain)):
            return None
        return Shared(kind, plain.decode() if kind.has_code else plain.hex(), found[3])

    def _check(self, kind: Kind, plain: bytes) -> bytes:
        return hmac.digest(self._key, kind.encode() + plain, "sha256")[:_CHECK_BYTES]

    def _masked(self, data: bytes, check: bytes) -> bytes:
        mask = hmac.digest(self._key, b"mask" + check, "sha256")
        return bytes(left ^ right for left, right in zip(data, mask, strict=False))


class Sharer(NamedTuple):
    """Someone who is given links: the page's address for them, and their language if known."""

    sharing: Sharing
    page: str
    local_only: bool
    language: str | None

    def link(self, kind: Kind, subject: str) -> str:
        tag = self.sharing.tag(kind, subject) + (f".{self.language}" if self.language else "")
        return f"{self.page}?{kind}={tag}#/{_FRAGMENTS[kind].format(subject)}"
