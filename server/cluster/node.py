"""A server as one node of a cluster."""

import logging
import math
from collections.abc import AsyncGenerator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from ..addresses import require_extra
from ..assembly import Server
from ..errors import RefusalError, ServiceAwayError
from . import notes
from .far_desk import FarDesk
from .leader import Leader
from .post import Carrier, Post
from .relay import Relay
from .roster import Roster

log = logging.getLogger(__name__)


@asynccontextmanager
async def open_node(
    urls: str,
) -> AsyncGenerator[Callable[[Server], AbstractAsyncContextManager[None]]]:
    """Enter this before the store, and what it gives after.

    So a node takes no lease without the broker, and can tell the others once it has given it up.
    """
    require_extra("nats", "--broker")
    from .broker import open_broker

    posts: list[Post] = []

    @asynccontextmanager
    async def take_part(server: Server) -> AsyncGenerator[None]:
        node = _Node(server, broker)
        posts.append(node.post)
        try:
            await node.join()
            yield
        finally:
            node.post.close()

    async with open_broker(urls) as broker:
        try:
            yield take_part
        finally:
            for post in posts:
                post.announce_parting(post.links)


class _Node:
    def __init__(self, server: Server, carrier: Carrier) -> None:
        assert server.store.lease, "the settings allow a broker only with PostgreSQL"
        self._server = server
        self._lease = lease = server.store.lease
        self.post = post = Post(carrier, lease.cluster, lease.epoch, server.tasks)
        self._roster = roster = Roster(lease, post)
        self._relay = Relay(server, post, roster)
        self._leader = Leader(server, post)
        post.sockets = lambda: server.gateway.headcount.total
        roster.led.listen(self._note_leader)
        server.clock.heard_until = self._heard_until
        server.limits.guessed.listen(self._tell_of_guess)
        post.on(notes.Guessed, lambda _, note: server.limits.passwords.count(note.guesser, 1))

    async def join(self) -> None:
        server, roster = self._server, self._roster
        server.open_gateway(self._relay, FarDesk(self.post, roster), self._trouble)
        await self.post.open()
        # Requests need somewhere to go.
        if not await roster.renew():
            raise ServiceAwayError("PostgreSQL went away as this node joined. Start it again.")
        for work in (roster.keep_time(), roster.keep_lease(), self._relay.host.report_scores()):
            server.tasks.start(work)

    def _trouble(self) -> RefusalError | None:
        """Not a change of leader, or a balancer would drop every node just as players come back."""
        is_in_touch = self._roster.has_broker and self._relay.was_ever_served
        cut_off = None if is_in_touch else RefusalError("unavailable.cluster")
        return self._server.store_trouble() or cut_off

    def _heard_until(self) -> float:
        """Nobody can sign in without the database and a leader."""
        can_sign_in = self._relay.is_served and not self._server.store.is_away
        return self._roster.heard_until() if can_sign_in else -math.inf

    def _tell_of_guess(self, guesser: str) -> None:
        for node in self.post.links:
            self.post.send(node, notes.Guessed(guesser))

    def _note_leader(self, leader: int) -> None:
        if leader == self.post.own:
            self._server.tasks.start(self._lead())

    async def _lead(self) -> None:
        try:
            await self._leader.take_over()
        except Exception as error:
            unforeseen = None if isinstance(error, RefusalError) else error
            cause = {"cause": str(error.__cause__ or error)}
            log.warning("this node could not take the lead", exc_info=unforeseen, extra=cause)
            self._lease.lost.set()
