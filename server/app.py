"""Starting and stopping a server."""

import asyncio
import logging
import math
import socket
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random, SystemRandom

from .assembly import LobbyParts, Server
from .community import Community
from .errors import ServiceAwayError, StartupError
from .links import Links
from .net.interfaces import lan_addresses
from .net.listener import accept_all, listen
from .net.responses import TurnedAway
from .ops.huge_pages import keep_in_huge_pages
from .ops.metrics import Metrics
from .settings import Settings
from .store.store import open_store
from .tasks import Tasks

log = logging.getLogger(__name__)

_REJOIN_SECONDS = 1


@asynccontextmanager
async def start_server(
    settings: Settings,
    links: Links,
    chance: Random | None = None,
    now: Callable[[], float] = time.time,
) -> AsyncGenerator[Server]:
    """All but the listening socket.

    A test passes its own `chance` and `now`, to replay from a seed on virtual time.
    """
    community, metrics = Community.read(settings), Metrics()
    async with AsyncExitStack() as stack:
        take_part = _stand_alone
        if settings.broker:
            from .cluster.node import open_node  # it is slow to load, and needs an extra

            take_part = await stack.enter_async_context(open_node(settings.broker))
        on_commit, shared = metrics.commit_time.observe, bool(settings.broker)
        store = await stack.enter_async_context(
            open_store(settings.db, now, on_commit, shared=shared)
        )
        server = Server(settings, community, links, store, metrics, chance or SystemRandom())
        stack.push_async_callback(server.stop)
        await stack.enter_async_context(take_part(server))
        stack.push_async_callback(server.gateway.close)
        yield server


@asynccontextmanager
async def _stand_alone(server: Server) -> AsyncGenerator[None]:
    # Without the database, whoever loses their connection can't sign in again.
    server.clock.heard_until = lambda: -math.inf if server.store.is_away else math.inf
    lobby = LobbyParts(server, server.runner)
    server.open_gateway(lobby.dispatcher, lobby.desk, server.store_trouble)
    await lobby.restore()
    yield


@asynccontextmanager
async def open_server(settings: Settings) -> AsyncGenerator[Links]:
    """Raises StartupError. The port is taken first, so that failing to get it changes nothing."""
    with listen(settings.host, settings.port) as listener:
        host, port = listener.getsockname()[:2]
        links = Links(host, port, settings.public_url, settings.in_container, lan_addresses)
        started = asyncio.Event()
        try:
            async with asyncio.TaskGroup() as group:
                serving = group.create_task(_serve(settings, links, listener, started))
                await started.wait()
                yield links
                serving.cancel()
        except BaseExceptionGroup as failures:
            raise failures.exceptions[0] from None


async def _serve(
    settings: Settings, links: Links, listener: socket.socket, started: asyncio.Event
) -> None:
    """A server that has lost its lease can trust nothing that it holds, so it starts afresh."""
    new_connection: Callable[[], asyncio.Protocol] = TurnedAway
    accepting, last_cause = Tasks(), ""
    try:
        while True:
            try:
                async with start_server(settings, links) as server:
                    new_connection = server.gateway.new_connection
                    server.tasks.start(keep_in_huge_pages(server.runner))
                    if not started.is_set():
                        accepting.start(accept_all(listener, lambda: new_connection(), accepting))  # noqa: B023
                        started.set()
                    else:
                        log.info("this server has started afresh")
                    lease = server.store.lease
                    try:
                        await (lease.lost if lease else asyncio.Event()).wait()
                    finally:
                        new_connection = TurnedAway
                log.warning("this server has lost its place, and starts afresh")
                last_cause = ""
            except StartupError as error:
                if not (started.is_set() and isinstance(error, ServiceAwayError)):
                    raise
                if (cause := str(error)) != last_cause:
                    log.warning("this server can't start yet", extra={"cause": cause})
                    last_cause = cause
            await asyncio.sleep(_REJOIN_SECONDS)
    finally:
        await accepting.cancel_all()
