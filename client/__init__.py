"""An async client for a Throwdown lobby. See docs/python.md."""

from ..game.protocol import messages
from .client import Client
from .errors import ClientError, RefusedError, UnreachableError
from .fight_view import FightView
from .notices import Disconnected, Event, RoundRestarted, SealMismatch, ThrowOverruled
from .unknown import UnknownFormat

__all__ = [
    "Client",
    "ClientError",
    "Disconnected",
    "Event",
    "FightView",
    "RefusedError",
    "RoundRestarted",
    "SealMismatch",
    "ThrowOverruled",
    "UnknownFormat",
    "UnreachableError",
    "messages",
]
