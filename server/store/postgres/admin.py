"""PostgreSQL, from outside the servers that may be running."""

import asyncio
from collections.abc import Awaitable, Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache, partial
from threading import Thread
from typing import TypeVar

from ...addresses import PostgresUrl
from ...errors import StartupError
from ..outside import BATCH_ROWS, Load, Snapshot, Table, refusal_to_replace
from ..rows import Row
from .dialect import storable, translated
from .link import Postgres, connect, explained
from .schema import SERVING_LOCK, migrate, version_of

Outcome = TypeVar("Outcome")

_PATIENCE_SECONDS = 120
# A copy's transaction waits for the other database, and holds up no server.
_UNHURRIED = "SET LOCAL idle_in_transaction_session_timeout = 0"
_SERVERS = f"""
    SELECT 1 FROM pg_locks JOIN pg_database ON oid = database WHERE datname = current_database()
    AND locktype = 'advisory' AND (classid::bigint << 32 | objid::bigint) = {SERVING_LOCK}"""
_COLUMNS = """
    SELECT table_name, column_name, data_type = 'boolean', is_identity = 'YES'
    FROM information_schema.columns WHERE table_schema = current_schema()"""


@cache
def _loop() -> asyncio.AbstractEventLoop:
    """The commands block, and asyncpg can't, so it runs on a thread."""
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, name="postgres", daemon=True).start()
    return loop


class PostgresConnection:
    def __init__(self, url: PostgresUrl) -> None:
        self._url = url
        self._db = self._wait(partial(connect, url, "SET lock_timeout = 10000"))

    def run(self, work: Callable[[Postgres], Awaitable[Outcome]]) -> Outcome:
        return self._wait(partial(work, self._db))

    def has_format(self, number: int) -> bool:
        return True

    def read(self, sql: str, *parameters: object) -> Sequence[Row]:
        return self.run(lambda db: db.fetch(translated(sql), *map(storable, parameters)))

    def change(self, sql: str, *parameters: object) -> int:
        status = self.run(lambda db: db.execute(translated(sql), *map(storable, parameters)))
        return int(count) if (count := status.rpartition(" ")[2]).isdigit() else 0

    @contextmanager
    def transaction(self) -> Generator[None]:
        """One that fails is undone by `close`."""
        self.change("BEGIN")
        yield
        self.change("COMMIT")

    def close(self) -> None:
        async def hang_up(db: Postgres) -> None:
            db.terminate()

        self.run(hang_up)

    def _wait(self, work: Callable[[], Awaitable[Outcome]]) -> Outcome:
        async def bounded() -> Outcome:
            with explained(self._url):
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    return await work()

        return asyncio.run_coroutine_threadsafe(bounded(), _loop()).result()


class PostgresPlace:
    def __init__(self, url: PostgresUrl) -> None:
        self._url = url

    @contextmanager
    def open(self) -> Generator[PostgresConnection]:
        with closing(PostgresConnection(self._url)) as db:
            if not db.run(partial(version_of, url=self._url)):
                fix = "Name the server's database with --db or THROWDOWN_DB."
                raise StartupError(f"There is no lobby at {self._url}. {fix}")
            yield db

    @contextmanager
    def snapshot(self) -> Generator[Snapshot]:
        def batches(table: Table) -> Iterator[Sequence[Row]]:
            sql = f"SELECT {', '.join(table.columns)} FROM {table.name}"
            db.change(f"DECLARE all_{table.name} NO SCROLL CURSOR FOR {sql}")
            while rows := db.read(f"FETCH {BATCH_ROWS} FROM all_{table.name}"):
                yield rows

        with self.open() as db:
            db.change(f"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {_UNHURRIED}")
            yield Snapshot(batches, served=bool(db.read(_SERVERS)))

    @contextmanager
    def filling(self, tables: Sequence[Table]) -> Generator[Load]:
        with closing(PostgresConnection(self._url)) as db, db.transaction():
            db.change(_UNHURRIED)
            if not db.read(f"SELECT pg_try_advisory_xact_lock({SERVING_LOCK})")[0][0]:
                raise StartupError(f"A server is using {self._url}. Stop it, then try again.")
            db.run(partial(migrate, url=self._url))
            db.change("DELETE FROM nodes; DELETE FROM lobby")
            if any(db.read(f"SELECT FROM {table.name} LIMIT 1") for table in tables):
                raise StartupError(refusal_to_replace(self._url))
            columns = db.read(_COLUMNS)
            yield partial(_load, db, {(table, name) for table, name, flag, _ in columns if flag})
            for table, column, _, counts_itself in columns:
                if counts_itself and table != "nodes":
                    sequence = f"pg_get_serial_sequence('{table}', '{column}')"
                    db.read(f"SELECT setval({sequence}, max({column})) FROM {table}")
            for table in tables:
                db.change(f"ANALYZE {table.name}")


def _load(
    db: PostgresConnection, flags: set[tuple[str, str]], table: Table, rows: Sequence[Row]
) -> None:
    name, columns = table
    are_flags = [(name, column) in flags for column in columns]
    records = [
        [bool(value) if flag else value for flag, value in zip(are_flags, row, strict=True)]
        for row in rows
    ]
    try:
        db.run(lambda raw: raw.copy_records_to_table(name, records=records, columns=[*columns]))
    except (TypeError, ValueError, OverflowError) as error:
        problem = f"The table {name} has a value that Throwdown never writes: {error}."
        raise StartupError(f"{problem} Nothing was copied. Mend it, or use a backup.") from None
