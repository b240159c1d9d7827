"""The parts of a running server, wired together, with no socket yet."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import count
from random import Random, SystemRandom

from .challenges import Challenge
from .feed import Feed
from .ids import is_invite_code
from .limits import Limits
from .lobby import Lobby, no_such_challenge
from .metrics import Metrics
from .settings import Settings
from .store.database import open_database
from .store.store import Store
from .tasks import Tasks

_LAG_SAMPLE_SECONDS = 0.1
_TIDY_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Services:
    settings: Settings
    store: Store
    lobby: Lobby
    feed: Feed
    limits: Limits
    metrics: Metrics
    tasks: Tasks

    def find_challenge(self, typed: str, address: str) -> Challenge:
        """Invite codes are short enough to read aloud, so guesses at them are counted."""
        if challenge := self.lobby.board.find(typed):
            if challenge.kind == "invite":
                self.limits.invite_codes.check(address)
            return challenge
        if is_invite_code(typed):
            self.limits.invite_codes.spend(address)
        raise no_such_challenge()


@asynccontextmanager
async def open_services(
    settings: Settings, chance: Random | None = None, now: Callable[[], float] = time.time
) -> AsyncGenerator[Services]:
    """A test passes its own `chance` and `now`, to replay from a seed on virtual time."""
    metrics, tasks = Metrics(), Tasks()
    async with open_database(settings.db, now, metrics.commit_time.observe) as db:
        store = Store(db)
        lobby = Lobby(settings, store, tasks, metrics, chance or SystemRandom())
        services = Services(settings, store, lobby, Feed(lobby), Limits(settings), metrics, tasks)
        metrics.players.set_function(lambda: len(lobby.online))
        metrics.live_fights.set_function(lambda: len(lobby.fights.live))
        try:
            await lobby.restore()
            tasks.start(services.feed.run())
            tasks.start(lobby.fights.keep_seals_moving())
            tasks.start(_keep_house(services))
            tasks.start(_measure_lag(metrics))
            yield services
        finally:
            await tasks.cancel_all()
            lobby.board.stop_timers()


async def _keep_house(services: Services) -> None:
    for second in count():
        services.tasks.start(_chores(services, tidy=second % _TIDY_SECONDS == 0))
        await asyncio.sleep(1)


async def _chores(services: Services, *, tidy: bool) -> None:
    store, lobby = services.store, services.lobby
    if tidy:
        services.limits.forget_the_idle()
    if store.db.writer.fault:
        return
    if await store.db.changed_elsewhere():
        for banned in await lobby.accounts.reload():
            lobby.expel(banned)
    # Even with nothing to file this takes the lock, so /healthz learns of trouble before a player.
    await store.fights.file_rounds()
    if tidy:
        await store.players.delete_old_guests(keep=lobby.accounts.loaded)


async def _measure_lag(metrics: Metrics) -> None:
    loop = asyncio.get_running_loop()
    while True:
        due = loop.time() + _LAG_SAMPLE_SECONDS
        await asyncio.sleep(_LAG_SAMPLE_SECONDS)
        metrics.loop_lag.observe(max(0, loop.time() - due))
