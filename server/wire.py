"""Requests and messages as bytes. A message is encoded once, however many connections get it."""

import asyncio
from collections.abc import Callable
from typing import Literal, Protocol

from msgspec import DecodeError, Struct
from msgspec.json import Decoder, Encoder

from ..game.protocol.messages import Message, SignOutReason
from ..game.protocol.requests import Request, Throw, parse_request
from ..game.rules import Move
from .sharing import Sharer

_REASSURE_SECONDS = 2

# Pydantic's JSON in half the time, but for an int in a float's field, which gets no ".0".
# The hook makes a `Sentence` a plain string.
encode: Callable[[Message], bytes] = Encoder(enc_hook=str.__str__).encode


class _PlainThrow(Struct, forbid_unknown_fields=True):
    type: Literal["throw"]
    fight: str
    round: int
    move: Move


_decode_throw = Decoder(_PlainThrow).decode


def decode(message: bytes) -> Request:
    """`parse_request`, with a short cut for the well-formed throws that most requests are."""
    if message.find(b'"throw"') < 0:
        return parse_request(message)
    try:
        throw = _decode_throw(message)
    except (DecodeError, UnicodeDecodeError):
        return parse_request(message)
    return Throw(throw.fight, throw.round, throw.move)


class Reassurance:
    """Calls `tell` while a `with` block drags on, since a client takes silence for a drop."""

    def __init__(self, tell: Callable[[], None]) -> None:
        self._tell = tell

    def __enter__(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(_REASSURE_SECONDS, self._ring)

    def __exit__(self, *_: object) -> None:
        self._timer.cancel()

    def _ring(self) -> None:
        self.__enter__()
        self._tell()


class Viewer(Protocol):
    """One of a player's tabs or programs, as a fight sees it."""

    player: str
    address: str
    send: Callable[[bytes], None]


class Connection(Viewer, Protocol):
    """The same, as the lobby sees it."""

    sharer: Sharer
    away: bool

    def sign_out(self, reason: SignOutReason) -> None: ...
