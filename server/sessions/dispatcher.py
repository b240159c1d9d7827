"""Takes each request, at its price, to its handler."""

from collections import Counter
from collections.abc import Sequence

from ...game.protocol.party_requests import WatchParty
from ...game.protocol.requests import DrawQr, Hello, Ping, Request, Unwatch, Watch
from ..errors import RefusalError
from ..players.accounts import Accounts
from . import prices
from .limits import RateLimits
from .session import Dispatching, Feature, Handlers, Pending, Session

_FOR_ANYONE = (Hello, Ping, WatchParty)
_FOR_SCREENS = (*_FOR_ANYONE, Watch, Unwatch, DrawQr)


class Dispatcher(Dispatching):
    def __init__(self, features: Sequence[Feature], accounts: Accounts, limits: RateLimits) -> None:
        self.refusals = Counter[str]()
        self._features = features
        self._accounts = accounts
        self._limits = limits
        self._handlers: Handlers = {}
        for feature in features:
            self._handlers |= feature.handlers()

    def handle(self, session: Session, request: Request) -> Pending:
        kind = type(request)
        signed_in = session.player and not self._accounts.is_leaving(session.player)
        if not (signed_in or kind in (_FOR_SCREENS if session.is_screen else _FOR_ANYONE)):
            raise RefusalError("hello_first")
        if price := prices.REQUESTS[kind]:
            self._limits.charge(session.player, session.address, price)
        return self._handlers[kind](session, request)

    def on_end(self, session: Session) -> None:
        for feature in self._features:
            feature.on_end(session)
