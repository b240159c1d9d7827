"""Real nodes of one lobby, on a PostgreSQL and a NATS of the test's own."""

import asyncio
import re
from contextlib import suppress

from support import postgres
from support.process import ServerProcess


class Nodes(list):
    """None is started yet, and the database is blank. Each keeps its port across restarts."""

    def __init__(self, folder, broker):
        self.broker = broker
        self.db = postgres.server().blank_database()
        self.flags = ()
        for name in ("first", "second", "third"):
            (folder / name).mkdir()
            self.append(node := ServerProcess(folder / name))
            node.db = self.db

    async def start(self, *flags):
        """In turn, so the first leads."""
        self.flags = flags
        for node in self:
            await self.restart(node)
        return self

    async def restart(self, node):
        await asyncio.to_thread(node.start, "--broker", self.broker.url, *self.flags)

    def leader(self):
        """Only the leader counts the players, so somebody must be connected."""
        (leader,) = (node for node in self if metric(node, "players_online"))
        return leader

    def are_healthy(self):
        with suppress(OSError):
            return all(node.get("healthz") for node in self)

    def logs(self):
        return "".join(node.log.read_text() for node in self if node.log.exists())


def metric(node, name):
    return float(re.search(rf"(?m)^throwdown_{name} (.*)", node.get("metrics"))[1])
