"""A throwaway PostgreSQL on loopback, and the real back end on virtual time."""

import asyncio
import atexit
import os
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from collections import Counter, defaultdict
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, partial
from itertools import count
from pathlib import Path

import asyncpg
import pytest
import uvloop

from support.process import free_port
from support.programs import missing
from throwdown.server.addresses import PostgresUrl
from throwdown.server.store.postgres import database as back_end
from throwdown.server.store.postgres import link, node
from throwdown.server.store.postgres.dialect import translated
from throwdown.server.store.postgres.schema import migrate

PASSWORD = "hunter2"
# For a test that is about SQLite itself, or has no need of both.
sqlite_only = pytest.mark.parametrize("place", ["sqlite"], indirect=True)
# For a test that times one process to the tick, or idles for minutes, which costs nodes real time.
one_server_only = pytest.mark.parametrize("place", ["sqlite", "postgres"], indirect=True)
postgres_only = pytest.mark.parametrize("place", ["postgres"], indirect=True)

_SETTINGS = {
    "listen_addresses": "127.0.0.1",
    "unix_socket_directories": "",
    "fsync": "off",
    "full_page_writes": "off",
    "shared_buffers": "32MB",
    "max_connections": 200,
    # It locks an emptied table to shrink it, and an InlineConnection's read would fail then.
    "autovacuum": "off",
}
_connect = asyncpg.connect
_spare_connections, _calls = defaultdict(list), Counter()


@cache
def _helper_loop():
    loop = uvloop.new_event_loop()
    threading.Thread(target=loop.run_forever, name="asyncpg", daemon=True).start()
    return loop


def blocking(work, *arguments, **options):
    """Runs asyncpg on a thread of its own and waits, so that no virtual time passes."""

    async def run():
        result = work(*arguments, **options)
        return await result if asyncio.iscoroutine(result) else result

    _calls["all"] += 1
    return asyncio.run_coroutine_threadsafe(run(), _helper_loop()).result(60)


def _programs():
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if initdb := shutil.which("initdb") or (debians and debians[-1]):
        return Path(initdb).resolve().parent
    return missing("PostgreSQL is not installed: apt install postgresql")


class PostgresServer:
    """Keeps its port and its data across restarts. Only the user `guarded` needs the password."""

    def __init__(self):
        self._programs = _programs()
        self.port, self.process = free_port(), None
        self.folder = Path(tempfile.mkdtemp(prefix="throwdown-postgres-"))
        self._numbers, self._connections, self._spare = count(), {}, []
        self._options = {"cwd": self.folder, "stdin": subprocess.DEVNULL}
        if os.getuid() == 0:  # which PostgreSQL refuses to run as
            shutil.chown(self.folder, "postgres")
            self._options["user"] = "postgres"
        atexit.register(self.remove)
        command = [self._programs / "initdb", "-D", "data", "-U", "postgres", "-E", "UTF8"]
        command += ["--no-sync", "--no-locale"]
        subprocess.run(command, check=True, capture_output=True, **self._options)
        rules = "host all guarded 127.0.0.1/32 scram-sha-256\nhost all all 127.0.0.1/32 trust\n"
        (self.folder / "data/pg_hba.conf").write_text(rules)
        self.start()
        self.run(f"CREATE ROLE guarded LOGIN PASSWORD '{PASSWORD}'")

    def start(self):
        flags = [f"--{name}={value}" for name, value in _SETTINGS.items()]
        command = [self._programs / "postgres", "-D", "data", "-p", str(self.port), *flags]
        if shutil.which("setpriv"):  # so that a test run that is killed takes it along
            command = ["setpriv", "--pdeathsig", "QUIT", *command]
        with (self.folder / "log").open("ab") as log:
            # That signal comes when the starting thread ends, and the helper's never does.
            self.process = blocking(
                subprocess.Popen, command, stdout=log, stderr=log, **self._options
            )
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError, asyncpg.PostgresError):
                return self.run("SELECT")
            time.sleep(0.02)
        raise AssertionError(f"PostgreSQL did not come up:\n{(self.folder / 'log').read_text()}")

    def stop(self, how=signal.SIGINT):
        """SIGINT is a fast shutdown, and SIGQUIT a crash."""
        while self._connections:
            blocking(self._connections.popitem()[1].terminate)
        if self.process:
            self.process.send_signal(how)
            self.process.wait(30)

    @contextmanager
    def stopped(self, how=signal.SIGINT):
        self.stop(how)
        try:
            yield
        finally:
            self.start()

    def remove(self):
        self.stop(signal.SIGQUIT)
        shutil.rmtree(self.folder, ignore_errors=True)

    def url(self, name, user="postgres", password=PASSWORD):
        address = f"127.0.0.1:{self.port}/{name}?sslmode=disable"
        return PostgresUrl(f"postgresql://{user}:{password}@{address}")

    def connection(self, url):
        if url not in self._connections:
            self._connections[url] = blocking(_connect, url.with_password, statement_cache_size=0)
        return self._connections[url]

    def run(self, script, url=None):
        blocking(self.connection(url or self.url("postgres")).execute, script)

    def blank_database(self, options=""):
        """A new one, with no tables."""
        name = f"lobby{next(self._numbers)}"
        self.run(f"CREATE DATABASE {name} TEMPLATE template0 {options}")
        return self.url(name)

    @contextmanager
    def database(self):
        """An empty lobby, whose secret is zeros so that a seed replays.

        Emptying a used one is far quicker than making one, so a test must leave its tables be.
        """
        if self._spare:
            url = self._spare.pop()
        else:
            url = self.blank_database()
            blocking(_migrate, self.connection(url), url)
        self.run(_EMPTY, url)
        yield url
        self._spare.append(url)


async def _migrate(db, url):
    async with db.transaction():
        await migrate(db, url)


_EMPTY = """
    SELECT pg_terminate_backend(pid, 5000) FROM pg_locks JOIN pg_database ON oid = database
    WHERE datname = current_database() AND locktype = 'advisory';
    DO $$ DECLARE name text; BEGIN
        FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'public'
            AND tablename NOT IN ('lobby', 'installation')
        LOOP EXECUTE 'DELETE FROM ' || name; END LOOP;
    END $$;
    SELECT setval(oid, 1, false) FROM pg_class WHERE relkind = 'S';
    UPDATE lobby SET secret = decode(repeat('00', 32), 'hex');
    UPDATE installation SET cluster = md5(random()::text)"""


@cache
def server():
    """This test process's own."""
    return PostgresServer()


def database():
    return server().database()


_NO_JOURNAL = "(SELECT '' AS fight_id, 0 AS round WHERE false) AS new_rounds"


def query(url, sql, *parameters):
    sql = translated(sql).replace("new_rounds", _NO_JOURNAL)
    rows = blocking(server().connection(url).fetch, sql, *parameters)
    return [tuple(row) for row in rows]


@contextmanager
def locked(url, lock="commits IN EXCLUSIVE MODE"):
    """By default no server can commit, but all can read and beat."""
    other_program = blocking(_connect, url.with_password)
    try:
        blocking(other_program.execute, f"BEGIN; LOCK {lock}")
        yield
    finally:
        blocking(other_program.close)


def unreadable(url):
    """A server can join, but can't read all that it must take up."""
    return locked(url, "blocks IN ACCESS EXCLUSIVE MODE")


class InlineConnection:
    """Stands in for asyncpg's. A call is atomic on virtual time. Only a join waits for a lock.

    No time passes within a transaction of several calls either, so nobody ever meets one.
    """

    def __init__(self, lobby, dsn, options):
        # Real ones are used again, since a new one's first statements would be most of a test.
        self._lobby, self._spare, self._closed = lobby, _spare_connections[dsn], False
        self._spare[:] = [each for each in self._spare if not each.is_closed()]
        self._db = db = self._spare.pop() if self._spare else blocking(_connect, dsn, **options)
        self._last_pulse = (None, 0, None)
        self.get_server_version = db.get_server_version
        self.fetchval = partial(self._call, partial(blocking, db.fetchval))
        self.fetchmany = partial(self._call, partial(blocking, db.fetchmany))

    def is_closed(self):
        return self._closed or self._db.is_closed()

    async def fetch(self, sql, *parameters):
        work = self._pulse if sql.startswith("SELECT edits") else partial(blocking, self._db.fetch)
        return await self._call(work, sql, *parameters)

    async def execute(self, sql, *parameters):
        if "SET lock_timeout" in sql:
            # PostgreSQL counts real time, in which a busy machine may stall us at any point.
            sql += "; SET lock_timeout = 1; SET idle_session_timeout = 0"
            sql += "; SET idle_in_transaction_session_timeout = 0"
        return await self._call(partial(blocking, self._db.execute), sql, *parameters)

    def terminate(self):
        if not self.is_closed():
            self._closed = True
            with suppress(Exception):
                undo = "ROLLBACK;" * self._db.is_in_transaction()
                blocking(self._db.execute, f"{undo} SELECT pg_advisory_unlock_all(); RESET ALL")
                self._spare.append(self._db)

    def _pulse(self, *arguments):
        """Through hours of virtual quiet, PostgreSQL is asked only now and then."""
        calls, at, answer = self._last_pulse
        if calls != _calls["all"] - _calls["pulses"] or time.monotonic() > at + 0.05:
            _calls["pulses"] += 1
            answer = blocking(self._db.fetch, *arguments)
            self._last_pulse = _calls["all"] - _calls["pulses"], time.monotonic(), answer
        return answer

    async def _call(self, work, *arguments):
        await self._travel()
        result = work(*arguments)
        await self._travel()
        return result

    async def _travel(self):
        if not (self.is_closed() or self._db.is_in_transaction()):
            await _travel(self._lobby)
        if self.is_closed():
            raise asyncpg.InterfaceError("connection is closed")


async def _travel(lobby):
    await asyncio.sleep(lobby.latency())
    while lobby.cut_off and not lobby.powered_off:  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    if lobby.powered_off:
        raise ConnectionResetError("the power is off")


_lobby = ContextVar("lobby", default=None)


async def _connect_inline(lobby, dsn, *, timeout, **options):  # noqa: ASYNC109
    async with asyncio.timeout(timeout):
        await _travel(lobby)
    return InlineConnection(lobby, dsn, options)


class _LinkOfALobby(link.PostgresLink):
    """Remembers whose it is, since it may connect again in anyone's task."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._lobby = _lobby.get()

    async def open(self):
        with on_virtual_time(self._lobby):
            return await super().open()


@contextmanager
def on_virtual_time(lobby):
    """A store that is opened in here, or by a task begun in here, goes through `lobby`'s hooks."""
    token = _lobby.set(lobby)
    try:
        yield
    finally:
        _lobby.reset(token)


def _connect_as_fits(dsn, **options):
    lobby = _lobby.get()
    return _connect_inline(lobby, dsn, **options) if lobby else _connect(dsn, **options)


asyncpg.connect = _connect_as_fits
node.PostgresLink = back_end.PostgresLink = _LinkOfALobby
