"""All that can be asked of one database."""

from collections.abc import AsyncGenerator, Callable
from contextlib import asynccontextmanager
from datetime import UTC, date, datetime
from pathlib import Path

from ..addresses import PostgresUrl, require_extra
from .contests import ContestStore
from .database import Database
from .fights import FightStore
from .hands import HandStore
from .outlines import OutlineStore
from .parties import PartyStore
from .pests import PestStore
from .players import PlayerStore
from .progress import ProgressStore
from .results import ResultStore
from .sqlite.database import open_sqlite
from .standings import Standings


class Store:
    """`secret` is random, and this lobby's for good."""

    def __init__(self, db: Database, secret: bytes) -> None:
        self.secret = secret
        self.players = PlayerStore(db)
        self.pests = PestStore(db)
        self.fights = FightStore(db)
        self.outlines = OutlineStore(db)
        self.results = ResultStore(db)
        self.parties = PartyStore(db)
        self.contests = ContestStore(db)
        self.hands = HandStore(db)
        self.progress = ProgressStore(db.bulk)
        self.standings = Standings(db.bulk)
        self.changed_elsewhere = db.changed_elsewhere
        self.gather = db.writer.pace.gather
        self.put_off = db.put_off
        self.lease = db.lease
        self.now = db.now
        self._db = db

    @property
    def fault(self) -> str | None:
        """Why nothing can be stored just now, or None when all is well."""
        return self._db.outage or self._db.writer.fault

    @property
    def is_away(self) -> bool:
        """Whether PostgreSQL can't be reached just now."""
        return self._db.outage is not None

    def today(self) -> date:
        return datetime.fromtimestamp(self.now(), UTC).date()

    async def settled(self) -> None:
        """Wait until all that was written before is on disk."""
        await self._db.writer.settled()

    def pace_for(self, live_fights: int) -> None:
        """The more fights there are, the longer a commit waits for company."""
        self._db.writer.pace.live_fights = live_fights

    def longest_doze(self) -> float:
        """For how long the loop may sleep between commits just now."""
        return self._db.writer.pace.spacing if self._db.dozes else 0


@asynccontextmanager
async def open_store(
    db: Path | PostgresUrl,
    now: Callable[[], float],
    on_commit: Callable[[float], None],
    *,
    shared: bool = False,
) -> AsyncGenerator[Store]:
    """`shared` is for a node of a cluster, on PostgreSQL. Raises StartupError."""
    if isinstance(db, PostgresUrl):
        require_extra("asyncpg", "PostgreSQL")
        from .postgres.database import open_postgres

        opening = open_postgres(db, now, on_commit, shared=shared)
    else:
        opening = open_sqlite(db, now, on_commit)
    async with opening as database:
        ((secret,),) = await database.read("SELECT secret FROM lobby")
        yield Store(database, secret)
