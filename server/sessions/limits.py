"""How often a player or an address may do the things that cost the server something."""

import asyncio
import hmac
import math
from collections.abc import AsyncGenerator, Callable
from contextlib import asynccontextmanager

from ..errors import RefusalError
from ..ids import hash_token
from ..signals import Signal
from ..turns import Turns

# A fight of more rounds than this takes long enough to send that it waits its turn.
SHORT_FIGHT = 20
# Then the loop rests, for about as long as the sending took.
_REST_A_ROUND = 0.00001
# An address may send as many messages as this many connections.
CONNECTIONS_AT_FULL_RATE = 20
# Connections that leave before they can be slowed would run up a debt for their neighbours to pay.
_LONGEST_PAUSE = 0.5
_TIDY_SECONDS = 60


class Allowance:
    """Each key may do something `burst` times at once, and earns one more `every` so many seconds.

    A key is remembered only as the time at which its allowance is whole again.
    """

    def __init__(self, name: str, burst: int, every: float, longest_wait: float) -> None:
        self._name = name
        self._every = every
        self._credit = (burst - 1) * every
        self._most_owed = self._credit + longest_wait
        self._whole_at: dict[str, float] = {}
        self._now = asyncio.get_running_loop().time

    def check(self, key: str) -> None:
        wait = self._whole_at.get(key, -math.inf) - self._now() - self._credit
        if wait > 0:
            raise RefusalError(f"rate_limited.{self._name}", seconds=math.ceil(wait))

    def spend(self, key: str, times: int = 1) -> None:
        self.check(key)
        self.count(key, times)

    def count(self, key: str, times: float) -> float:
        """Returns how long it is until the key has some allowance again, which may be negative."""
        if not self._every:
            return 0
        now = self._now()
        # Every message comes through here, and `max` and `min` would double the cost.
        owed = self._whole_at.get(key, now) - now
        owed = (owed if owed > 0 else 0) + times * self._every
        if owed > self._most_owed:
            owed = self._most_owed
        self._whole_at[key] = now + owed
        return owed - self._credit

    def forget_the_idle(self) -> None:
        now = self._now()
        self._whole_at = {key: at for key, at in self._whole_at.items() if at > now}


class RateLimits:
    """The allowances by address are sized for a whole classroom behind one router.

    `guessed` hears of each wrong password, by its guesser.
    """

    def __init__(self, rate_limit: float, password: str | None) -> None:
        self.guessed = Signal[str]()
        # Seating a bot reads through the same connection, and must not queue behind one address.
        self.reading = Turns()
        self._password = password
        self._all: list[Allowance] = []
        self._sending_history = Turns(in_all=2)
        self._coming_back = Turns(in_all=2)  # apart, so that no fighter waits for a spectator

        def allow(name: str, burst: int, every: float, longest_wait: float = math.inf) -> Allowance:
            self._all.append(Allowance(name, burst, every if rate_limit else 0, longest_wait))
            return self._all[-1]

        # By address. A pace refuses nothing: past it, the address's connections are read slowly.
        rate = (rate_limit or 1) * CONNECTIONS_AT_FULL_RATE
        self.message_pace = allow("work", burst=300, every=1 / rate, longest_wait=_LONGEST_PAUSE)
        self.http_pace = allow("work", burst=100, every=0.0005, longest_wait=_LONGEST_PAUSE)
        self.work = allow("work", burst=30_000, every=0.001)
        self.fights = allow("fights", burst=20_000, every=4)
        self.new_players = allow("new_players", burst=500, every=5)
        self.parties = allow("parties", burst=100, every=60)
        self.hands = allow("hands", burst=2000, every=60)
        self.blocks = allow("blocks", burst=1000, every=60)
        self.name_reports = allow("name_reports", burst=100, every=60)
        self.passwords = allow("passwords", burst=100, every=5)
        self.invite_codes = allow("invite_codes", burst=100, every=1)
        self.bot_fights_here = allow("bot_fights_here", burst=400, every=0.1)
        self.reports_here = allow("reports_here", burst=100, every=2)
        self.history = allow("history", burst=100_000, every=0.0005)
        # By player.
        self.bot_fights = allow("bot_fights", burst=30, every=2)
        self.own_work = allow("own_work", burst=5000, every=0.005)
        self.emotes = allow("emotes", burst=10, every=1)
        self.reports = allow("reports", burst=10, every=10)
        self.own_history = allow("own_history", burst=10_000, every=0.01)

    def charge(self, player: str, address: str, points: int) -> None:
        """A player has a share of their own, so that one tab can't price out a whole classroom."""
        self.work.check(address)
        self.own_work.spend(player or address, points)
        self.work.count(address, points)

    @asynccontextmanager
    async def sending_history(self, address: str) -> AsyncGenerator[Callable[[int], object]]:
        """Long fights are costly to send, so they take turns. Tell it how many rounds went."""
        async with self._sending_history.take(address):
            await asyncio.sleep(0)
            self.history.check(address)
            sent: list[int] = []
            yield sent.append
            self.history.count(address, rounds := sum(sent))
            if rounds > SHORT_FIGHT:
                await asyncio.sleep(rounds * _REST_A_ROUND)

    async def come_back(self, player: str, address: str, rounds: int) -> bool:
        """Take a turn to send a player their own fight, and return whether that was a wait.

        Only they can use this allowance up.
        """
        self.own_history.spend(player, max(rounds, 10))
        if rounds > SHORT_FIGHT:
            async with self._coming_back.take(address):
                await asyncio.sleep(0)
        return rounds > SHORT_FIGHT

    def check_password(self, given: str | None, guesser: str) -> None:
        if not self._password:
            return
        if not given:
            raise RefusalError("bad_password.missing")
        # Past the limit even the right one is refused, or guessing could go on unhindered.
        self.passwords.check(guesser)
        if not hmac.compare_digest(hash_token(given), hash_token(self._password)):
            self.passwords.spend(guesser)
            self.guessed.publish(guesser)
            raise RefusalError("bad_password")

    async def keep_tidy(self) -> None:
        while True:
            await asyncio.sleep(_TIDY_SECONDS)
            for allowance in self._all:
                allowance.forget_the_idle()
