"""How many sockets are open, and whether there is room for one more."""

import logging
import math
import sys
from collections import Counter

from ..errors import RefusalError
from ..settings import Settings

log = logging.getLogger(__name__)

# The database and the like, and connections that are accepted but not yet counted.
_FILES_IN_USE = 64
# Kept from sockets, so that a full lobby can still say so, and answer /healthz.
_FILES_FOR_HTTP = 64


class Headcount:
    def __init__(self, settings: Settings) -> None:
        self.total = 0
        self._by_address = Counter[str]()
        self._most_an_address = settings.max_per_address or math.inf
        self._most_in_all = settings.max_connections or math.inf
        self._files = _file_limit() - _FILES_IN_USE
        if (room := self._files - _FILES_FOR_HTTP) < settings.max_connections:
            log.warning(
                "the limit on open files allows fewer sockets than --max-connections",
                extra={"sockets": max(room, 0), "fix": "raise it with ulimit -n or LimitNOFILE"},
            )

    def spare_files(self) -> float:
        return self._files - self.total

    def crowding(self, address: str, *, fighting: bool) -> RefusalError | None:
        """Someone who is coming back to a fight gets in up to twice the limits."""
        leeway = 2 if fighting else 1
        out_of_files = self.spare_files() <= _FILES_FOR_HTTP / leeway
        if out_of_files or self.total >= self._most_in_all * leeway:
            return RefusalError("too_many_connections.lobby")
        if self._by_address[address] >= self._most_an_address * leeway:
            return RefusalError("too_many_connections.address")
        return None

    def count(self, address: str, change: int) -> None:
        self.total += change
        self._by_address[address] += change
        if not self._by_address[address]:
            del self._by_address[address]


def _file_limit() -> float:
    if sys.platform == "win32":
        return math.inf
    import resource

    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return math.inf if soft == resource.RLIM_INFINITY else soft
