"""Salts for the seals, drawn in bulk."""

from collections.abc import Callable
from io import BytesIO

_BYTES_A_DRAW = 1024


class SaltSupply:
    """A call to the system for each salt would cost as much as its seal."""

    def __init__(self, random_bytes: Callable[[int], bytes]) -> None:
        self._random_bytes = random_bytes
        self._unused = BytesIO()

    def take(self, size: int) -> bytes:
        while len(salt := self._unused.read(size)) < size:
            self._unused = BytesIO(self._random_bytes(max(size, _BYTES_A_DRAW)))
        return salt
