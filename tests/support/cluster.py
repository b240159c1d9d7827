"""Several nodes on virtual time, with a real PostgreSQL and a broker that can misbehave."""

import asyncio
from contextlib import asynccontextmanager, contextmanager, suppress
from itertools import count
from random import Random
from unittest.mock import patch

import pytest

from support.virtual import HERE, VirtualLobby
from throwdown.server.errors import ServiceAwayError

cluster_only = pytest.mark.parametrize("place", ["cluster"], indirect=True)


@contextmanager
def without(service, *nodes):
    """Those nodes can't reach "postgres", "nats" or "both"."""
    for node in nodes:
        node.cut_off, node.without_broker = service != "nats", service != "postgres"
    try:
        yield
    finally:
        for node in nodes:
            node.cut_off = node.without_broker = False


class VirtualBroker:
    """It loses a `loss` share of packets, and each takes `latency()`, so some overtake others."""

    def __init__(self, seed):
        self.loss, self.latency = 0, lambda: 0.0003
        self.carried = []
        self._dice = Random(seed)
        self._subscribers = {}

    @asynccontextmanager
    async def connection(self, node):
        if node.without_broker:
            raise ServiceAwayError("the broker is away")
        connection = _Connection(self, node)
        try:
            yield connection
        finally:
            self._subscribers.pop(connection.subject, None)

    def reaches(self, node):
        return not (node.without_broker or node.powered_off)

    def carry(self, subject, packet):
        if self._dice.random() >= self.loss:
            self.carried.append((subject, packet))
            del self.carried[:-10_000]
            asyncio.get_running_loop().call_later(self.latency(), self._deliver, subject, packet)

    def _deliver(self, subject, packet):
        node, receive = self._subscribers.get(subject, (None, None))
        if node and self.reaches(node):
            receive(packet)


class _Connection:
    def __init__(self, broker, node):
        self._broker, self._node, self.subject = broker, node, None

    def publish(self, subject, packet):
        if self._broker.reaches(self._node):
            self._broker.carry(subject, packet)

    async def subscribe(self, subject, receive):
        self.subject = subject
        self._broker._subscribers[subject] = self._node, receive


class VirtualNode(VirtualLobby):
    """Like `throwdown serve`, it starts afresh when it has lost its lease."""

    def __init__(self, cluster, seed):
        super().__init__(cluster.db, seed)
        self.without_broker = False
        self.rejoins = 0
        self._cluster, self._watching = cluster, None

    @property
    def leads(self):
        return self.up and self.server.lobby is not None

    async def start(self, **settings):
        self.powered_off = False
        await self._start(settings)
        self._watching = asyncio.create_task(self._rejoin(settings))
        return self

    async def stop(self):
        self.up = False
        if watching := self._watching:
            self._watching = None
            watching.cancel()
            await asyncio.wait([watching])
        await super().stop()

    async def _start(self, settings):
        connect = lambda _: self._cluster.broker.connection(self)  # noqa: E731
        async with self._cluster.starting:  # since patches must be undone in turn
            with patch("throwdown.server.cluster.broker.open_broker", connect):
                await super().start(broker="nats://127.0.0.1", **settings)

    async def _rejoin(self, settings):
        while True:
            await self.server.store.lease.lost.wait()
            self.up = False
            await super().stop()
            self.rejoins += 1
            while not self.up:
                with suppress(ServiceAwayError):
                    await self._start(settings)
                    break
                await asyncio.sleep(1)


class VirtualCluster(VirtualLobby):
    """Stands in for one lobby. Each connection goes to the next node that is up."""

    def __init__(self, place, seed=0, size=3):
        super().__init__(place, seed)
        self.broker, self.starting = VirtualBroker(seed), asyncio.Lock()
        self.nodes = [VirtualNode(self, seed * 100 + number) for number in range(size)]
        for node in self.nodes:
            node.latency, node.now = lambda: self.latency(), self.now
        self._turns = count(1)

    @property
    def leader(self):
        return next(node for node in self.nodes if node.leads)

    @property
    def server(self):
        return self.leader.server

    @property
    def servers(self):
        """Those with a lease."""
        epochs = {epoch for (epoch,) in self.sql("SELECT epoch FROM nodes")}
        up = [node.server for node in self.nodes if node.up]
        return [server for server in up if server.store.lease.epoch in epochs]

    @property
    def up(self):
        return any(node.up for node in self.nodes)

    @up.setter
    def up(self, _):
        pass

    @property
    def gateway(self):
        nodes = [node for node in self.nodes if node.up]
        return nodes[next(self._turns) % len(nodes)].gateway

    async def start(self, **settings):
        self.sql("DELETE FROM nodes")  # or each restart would wait out the old leases
        for node in self.nodes:
            await node.start(**settings)
        await self.healthy()
        return self

    async def healthy(self):
        async with asyncio.timeout(30):
            for node in self.nodes:
                while node.up and (await node.get("/healthz", address=HERE)).status != 200:  # noqa: ASYNC110
                    await asyncio.sleep(0.05)

    async def stop(self):
        await asyncio.gather(*(node.stop() for node in self.nodes))

    async def crash(self):
        await asyncio.gather(*(node.crash() for node in self.nodes))
