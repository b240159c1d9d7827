"""Which nodes there are, and which leads. The database's leases alone decide both."""

import asyncio
import logging
import math
from contextlib import suppress

from ..signals import Signal
from ..store.lease import Lease
from .post import Post

log = logging.getLogger(__name__)

RENEW_SECONDS = 0.5
LEASE_SECONDS = 5
# The broker, or the database, counts as away once it has been silent for this long.
_AWAY_SECONDS = 1.5


class Roster:
    """The oldest node leads, so a leader changes only by losing its lease. `led` hears of each.

    A node adds to its beats only while it hears the broker, and judges others' beats only for as
    long as it has had both the broker and the database. So an outage for all evicts nobody, and no
    two clocks are ever compared.
    """

    def __init__(self, lease: Lease, post: Post) -> None:
        self.leader = 0
        self.led = Signal[int]()
        self._lease = lease
        self._post = post
        self._now = asyncio.get_running_loop().time
        self._renewed_at = self._ran_at = self._watching_since = self._now()
        self._beats: dict[int, tuple[int, float]] = {}  # and since when it has had that many
        self._rumoured = asyncio.Event()
        post.rumour.listen(self._hear_rumour)
        post.may_listen = self.may_act

    @property
    def has_broker(self) -> bool:
        return self._now() - self._post.echoed_at < _AWAY_SECONDS

    def heard_until(self) -> float:
        return min((link.heard_until for link in self._post.links.values()), default=math.inf)

    def may_act(self) -> bool:
        """Not after a pause so long that the others may have taken over."""
        if self._now() - self._ran_at > LEASE_SECONDS - 2 * RENEW_SECONDS:
            self._lease.lost.set()
        return not self._lease.lost.is_set()

    async def keep_time(self) -> None:
        while self.may_act():
            self._ran_at = now = self._now()
            # Cut off from both, it would not hear of its eviction, nor let its players go.
            if now - max(self._renewed_at, self._post.echoed_at) > LEASE_SECONDS:
                self._lease.lost.set()
            await asyncio.sleep(RENEW_SECONDS / 2)

    async def keep_lease(self) -> None:
        while self.may_act():
            self._rumoured.clear()
            await self.renew()
            with suppress(TimeoutError):
                async with asyncio.timeout(RENEW_SECONDS):
                    await self._rumoured.wait()

    async def renew(self) -> bool:
        """Whether the database answered."""
        post, known = self._post, {*self._post.links}
        rows = await self._lease.renew(beat=self.has_broker)
        if rows is None or not self.may_act():
            return False
        now = self._now()
        if now - self._renewed_at > _AWAY_SECONDS or not self.has_broker:
            self._watching_since = now
        self._renewed_at = now
        for node in sorted(known - rows.keys()):
            log.info("a node has left", extra={"node": node})
            self._beats.pop(node, None)
            post.part(node)
        others = {node: beats for node, beats in rows.items() if node != post.own}
        for node, beats in others.items():
            post.meet(node)
            if self._beats.get(node, (None,))[0] != beats:
                self._beats[node] = beats, now
        if (leader := min(rows)) != self.leader:
            self.leader = leader
            log.info("following a leader", extra={"node": post.own, "leader": leader})
            self.led.publish(leader)
        for node in others:
            await self._judge(node, now)
        return True

    def _hear_rumour(self, gone: int) -> None:
        # Without the database it would learn this no other way, and keep its players waiting.
        if gone == self._post.own:
            self._lease.lost.set()
        self._rumoured.set()

    async def _judge(self, node: int, now: float) -> None:
        (beats, since), watched = self._beats[node], now - self._watching_since
        out_of_touch = self._post.links[node].out_of_touch_for(now)
        if min(now - since, watched) > LEASE_SECONDS:
            await self._lease.evict(node, beats)
        elif node > self._post.own and min(out_of_touch, watched) > 2 * LEASE_SECONDS:
            log.warning("a node is alive but unheard; is its --broker ours?", extra={"node": node})
            await self._lease.evict(node, None)
        else:
            return
        self._rumoured.set()
        self._post.announce_parting(self._post.links)
