"""An async client for a Throwdown lobby. See docs/python.md."""

from ..game.protocol import messages
from .client import Client
from .errors import ClientError, RefusedError, UnreachableError
from .fight_view import FightView
from .notices import Disconnected, Event, PartyGone, RoundRestarted, SealMismatch, ThrowOverruled
from .party_view import PartyView, ShowdownView
from .solo_view import DailyView, HandsView, LadderView
from .unknown import UnknownFormat

__all__ = [
    "Client",
    "ClientError",
    "DailyView",
    "Disconnected",
    "Event",
    "FightView",
    "HandsView",
    "LadderView",
    "PartyGone",
    "PartyView",
    "RefusedError",
    "RoundRestarted",
    "SealMismatch",
    "ShowdownView",
    "ThrowOverruled",
    "UnknownFormat",
    "UnreachableError",
    "messages",
]
