"""This server's row in `nodes`, and the pulse that tells whether PostgreSQL is there."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress

from ...addresses import PostgresUrl
from ...errors import DatabaseInUseError
from ..statements import OutageError
from .link import Postgres, PostgresLink, explained
from .schema import SERVING_LOCK, TAKE_TURN, migrate

log = logging.getLogger(__name__)

_PULSE_SECONDS = 0.4
# Silence is counted in short waits, so that a stall of our own counts as only one of them.
_WAIT_SECONDS, _WAITS = 0.25, 3
_RENEW_SECONDS = 2
_EVICT_SECONDS = 5
_JOIN_SECONDS = 60
# The lock of a server that was killed lasts until PostgreSQL has seen its socket close.
_LOCK_TRIES, _LOCK_PAUSE = 20, 0.05
# The timeout frees the serving lock of a machine that vanished without closing its sockets.
_PULSE_SETTINGS = "SET synchronous_commit = off; SET idle_session_timeout = 10000"

_JOIN = """
    WITH node AS (INSERT INTO nodes (shared) VALUES ($1) RETURNING epoch)
    INSERT INTO commits SELECT epoch FROM node RETURNING epoch"""
_RENEW = """
    WITH beat AS (UPDATE nodes SET beats = beats + 1 WHERE epoch = $1 AND $2 RETURNING epoch, beats)
    SELECT epoch, coalesce(beat.beats, nodes.beats) FROM nodes LEFT JOIN beat USING (epoch)
    ORDER BY epoch"""


class NodeLease:
    """The Lease. It also tells `links` of each `outage`, and keeps `edits` up to date."""

    def __init__(self, url: PostgresUrl, links: Sequence[PostgresLink], *, shared: bool) -> None:
        self.epoch = self.edits = 0
        self.cluster = ""
        self.lost = asyncio.Event()
        self.outage: str | None = None
        self._url = url
        self._shared = shared
        self._lock = f"pg_try_advisory_lock{'_shared' * shared}({SERVING_LOCK})"
        self._own = PostgresLink(url, _RENEW_SECONDS, _PULSE_SETTINGS)
        self._evicting = PostgresLink(url, _EVICT_SECONDS, "SET lock_timeout = 4000")
        self._links = [*links, self._evicting]

    async def join(self) -> None:
        """Raises StartupError."""
        db = await self._own.open()
        with explained(self._url):
            async with asyncio.timeout(_JOIN_SECONDS):
                await self._take_lock(db)
                await db.execute("BEGIN; SET LOCAL synchronous_commit = on")
                await migrate(db, self._url)
                await db.execute("DELETE FROM nodes WHERE NOT (shared AND $1)", self._shared)
                self.epoch = await db.fetchval(_JOIN, self._shared)
                ((self.cluster, self.edits),) = await db.fetch(
                    "SELECT cluster, edits FROM installation"
                )
                await db.execute("COMMIT")

    async def renew(self, *, beat: bool) -> dict[int, int] | None:
        if self.outage:
            return None
        try:
            async with asyncio.timeout(_RENEW_SECONDS):
                rows = await self._own.run(lambda db: db.fetch(_RENEW, self.epoch, beat))
        except (OutageError, TimeoutError):
            return None
        nodes = {row[0]: row[1] for row in rows}
        if self.epoch not in nodes:
            self.lost.set()
        return nodes

    async def evict(self, epoch: int, beats: int | None) -> None:
        # In turn, or two nodes could each evict the other.
        sql = f"""{TAKE_TURN}; DELETE FROM nodes WHERE epoch = {epoch:d}
                  AND beats = {"beats" if beats is None else int(beats)}
                  AND EXISTS (SELECT FROM nodes WHERE epoch = {self.epoch})"""
        with suppress(OutageError):
            await self._evicting.run(lambda db: db.execute(sql))

    async def leave(self) -> None:
        """Even if `lost`: it may have given up a lease that others would have to wait out."""
        if not self.outage:
            sql = "DELETE FROM nodes USING installation WHERE epoch = $1 AND cluster = $2"
            with suppress(OutageError):
                await self._own.run(lambda db: db.execute(sql, self.epoch, self.cluster))

    def close(self) -> None:
        for link in (self._own, *self._links):
            link.close()

    async def watch(self) -> None:
        while True:
            async with asyncio.TaskGroup() as group:
                pulse = group.create_task(self._pulse())
                for _ in range(_WAITS):
                    if (await asyncio.wait([pulse], timeout=_WAIT_SECONDS))[0]:
                        break
                else:
                    self._note(self.outage or "PostgreSQL does not answer")
            await asyncio.sleep(_PULSE_SECONDS)

    async def _pulse(self) -> None:
        # It asks for the lock each time, since that goes with a connection that breaks.
        # A database that was made anew has another cluster, and may have given our epoch away.
        sql = f"""SELECT edits, (SELECT {self._lock} FROM nodes WHERE epoch = $1 AND cluster = $2)
                  FROM installation"""
        ours = self.epoch, self.cluster
        try:
            ((self.edits, locked),) = await self._own.run(lambda db: db.fetch(sql, *ours))
        except Exception as error:
            cause = str(error) if isinstance(error, OutageError) else "PostgreSQL has no lobby"
            self._note(cause, error.__cause__ or error)
            for link in self._links:
                link.cut()
        else:
            if locked is None:
                self.lost.set()
            self._note(None)

    def _note(self, outage: str | None, cause: BaseException | None = None) -> None:
        if outage and not self.outage:
            log.warning("PostgreSQL is away", extra={"cause": str(cause or "") or outage})
        elif self.outage and not outage:
            log.info("PostgreSQL is back")
        self.outage = outage
        for link in self._links:
            link.outage = outage

    async def _take_lock(self, db: Postgres) -> None:
        for _ in range(_LOCK_TRIES):
            if await db.fetchval(f"SELECT {self._lock}"):
                return
            await asyncio.sleep(_LOCK_PAUSE)
        if self._shared:
            user, fix = "A server with no broker", "Stop it, or restart it with the same --broker."
        elif await db.fetchval(f"SELECT pg_try_advisory_lock_shared({SERVING_LOCK})"):
            user, fix = "A cluster", "Join it with its --broker, or stop all its nodes."
        else:
            user, fix = "Another server", "Stop that one, or give both the same --broker."
        raise DatabaseInUseError(f"{user} is using {self._url}. {fix}")
