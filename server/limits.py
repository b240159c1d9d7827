"""How often a player or an address may do the things that cost the server something."""

import asyncio
import hmac
import math
from collections.abc import AsyncGenerator, Callable
from contextlib import asynccontextmanager
from functools import partial

from .errors import RefusedError
from .ids import hash_token
from .settings import Settings


class Allowance:
    """Each key may do something `burst` times at once, and earns one more `every` so many seconds.

    A key is remembered only as the time at which its allowance is whole again.
    """

    def __init__(self, what: str, burst: int, every: float) -> None:
        self._what = what
        self._every = every
        self._credit = (burst - 1) * every
        self._whole_at: dict[str, float] = {}

    def check(self, key: str) -> None:
        wait = self._whole_at.get(key, -math.inf) - _now() - self._credit
        if wait > 0:
            message = f"Too many {self._what}. Try again in {math.ceil(wait)} s."
            raise RefusedError("rate_limited", message)

    def spend(self, key: str, times: int = 1) -> None:
        self.check(key)
        self.count(key, times)

    def count(self, key: str, times: int) -> None:
        if self._every:
            self._whole_at[key] = (
                max(self._whole_at.get(key, -math.inf), _now()) + times * self._every
            )

    def forget_the_idle(self) -> None:
        now = _now()
        self._whole_at = {key: at for key, at in self._whole_at.items() if at > now}


class Limits:
    """The allowances by address are sized for a whole classroom behind one router."""

    def __init__(self, settings: Settings) -> None:
        self._password = settings.password
        self._all: list[Allowance] = []

        def allow(what: str, burst: int, every: float) -> Allowance:
            self._all.append(Allowance(what, burst, every if settings.rate_limit else 0))
            return self._all[-1]

        self.new_players = allow("new players from your address", burst=500, every=5)
        self.passwords = allow("wrong passwords from your address", burst=100, every=5)
        self.invite_codes = allow("wrong invite codes from your address", burst=100, every=1)
        self.api_requests = allow("requests from your address", burst=1000, every=0.05)
        self.bot_fights_here = allow("bot fights from your address", burst=400, every=0.1)
        self.bot_fights = allow("bot fights in a row", burst=30, every=2)
        self.emotes = allow("emotes", burst=10, every=1)
        self.reports = allow("reports", burst=10, every=10)
        self.reports_here = allow("reports for your address", burst=100, every=2)
        self.qr_codes = allow("QR codes for your address", burst=300, every=0.5)
        self.history = allow("past rounds sent to your address", burst=100_000, every=0.0005)
        self._sending_history = asyncio.Lock()

    @asynccontextmanager
    async def sending_history(self, address: str) -> AsyncGenerator[Callable[[int], None]]:
        """Long fights are costly to send, so they go one a tick. Tell it how many rounds went."""
        async with self._sending_history:
            await asyncio.sleep(0)
            self.history.check(address)
            yield partial(self.history.count, address)

    def check_password(self, given: str | None, address: str) -> None:
        if not self._password:
            return
        if not given:
            raise RefusedError("bad_password", "This lobby is private: it needs a password.")
        # Past the limit even the right one is refused, or guessing could go on unhindered.
        self.passwords.check(address)
        if not hmac.compare_digest(hash_token(given), hash_token(self._password)):
            self.passwords.spend(address)
            raise RefusedError("bad_password", "That is not this lobby's password.")

    def forget_the_idle(self) -> None:
        for allowance in self._all:
            allowance.forget_the_idle()


def _now() -> float:
    return asyncio.get_running_loop().time()
