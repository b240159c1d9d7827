"""Connecting, staying connected, and saying why not."""

import asyncio
import os
import ssl
from collections.abc import Awaitable, Callable, Generator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

import asyncpg
from asyncpg.connect_utils import SessionAttribute

from ...addresses import PostgresUrl
from ...errors import ServiceAwayError, StartupError
from ..statements import OutageError

if TYPE_CHECKING:
    Postgres = asyncpg.Connection[asyncpg.Record]
else:
    Postgres = asyncpg.Connection
Answer = TypeVar("Answer")

_OLDEST_VERSION = 14
_CONNECT_SECONDS = 5
# What the code counts on, whatever the host's defaults. The first frees the locks of a process
# that is frozen in a transaction. A lock is waited for longer than it takes to find a deadlock.
_SESSION = """
    SET idle_in_transaction_session_timeout = 3000;
    SET lock_timeout = 1500;
    SET default_transaction_isolation = 'read committed';
    SET jit = off;
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off';
"""
_LOCKED = "55P03"
# By SQLSTATE: connections, read-only and idle transactions, rollbacks, resources, stops, disks.
_PASSING = ("08", "25006", "25P03", "40", "53", _LOCKED, "57", "58")
_BROKEN = (OSError, asyncpg.InterfaceError, asyncpg.InternalClientError)
_UNREACHABLE = "PostgreSQL can't be reached"
SEE_THE_LOG = "See PostgreSQL's log, and try again."


def sqlstate(error: BaseException) -> str:
    return getattr(error, "sqlstate", None) or ""


def _may_pass(error: Exception) -> bool:
    if isinstance(error, ValueError):  # asyncpg's word for a bad parameter
        return False
    return isinstance(error, _BROKEN) or sqlstate(error).startswith(_PASSING)


def _outage_of(state: str) -> str:
    outages = {
        "53": "PostgreSQL is out of room",
        "57014": "PostgreSQL cancelled a statement",
        "58": "PostgreSQL can't use its files",
    }
    return outages.get(state) or outages.get(state[:2]) or _UNREACHABLE


async def connect(url: PostgresUrl, settings: str = "") -> Postgres:
    """Raises StartupError."""
    with explained(url):
        try:
            db = await asyncpg.connect(
                url.with_password,
                timeout=_CONNECT_SECONDS,
                target_session_attrs=SessionAttribute.read_write,
                server_settings={"application_name": "throwdown"},
            )
        except (ValueError, IndexError, OverflowError) as error:
            # Only asyncpg's own complaints are sure not to quote the password.
            own = isinstance(error, asyncpg.InterfaceError)
            cause = str(error).splitlines()[0] if own else "its host, port or options are malformed"
            raise StartupError(f"Can't use {url}: {cause}. Correct the URL.") from None
        try:
            if (version := db.get_server_version().major) < _OLDEST_VERSION:
                least = f"{_OLDEST_VERSION} is the least. Upgrade it."
                raise StartupError(f"PostgreSQL at {url} is version {version}, and {least}")
            await asyncio.wait_for(db.execute(_SESSION + settings), _CONNECT_SECONDS)
        except BaseException:
            db.terminate()
            raise
    return db


@contextmanager
def explained(url: PostgresUrl) -> Generator[None]:
    """Turn what can go wrong with PostgreSQL into a StartupError that names the fix."""
    try:
        yield
    except asyncpg.TargetServerAttributeNotMatched:
        raise ServiceAwayError(f"{url} is read-only. Name the primary server.") from None
    except _BROKEN as error:
        raise _of_the_connection(url, error) from None
    except asyncpg.PostgresError as error:
        state, cause = sqlstate(error), str(error).partition("\n")[0].rstrip(".")
        fixes = {
            "28": "Check the URL's user and password, and that pg_hba.conf lets them in.",
            "3D": "Make it with `createdb`, or correct the URL.",
            "42501": "Make the URL's user the owner of the database.",
            "42704": "Take that option out of the URL.",
            "42P07": "It holds something else. Give Throwdown a database of its own.",
        }
        fix = fixes.get(state) or fixes.get(state[:2]) or SEE_THE_LOG
        kind = ServiceAwayError if _may_pass(error) else StartupError
        raise kind(f"Can't use {url}: {cause}. {fix}") from None


def _of_the_connection(url: PostgresUrl, error: Exception) -> StartupError:
    cause = str(error).partition("\n")[0].rstrip(".") or "it does not answer"
    if isinstance(error, ssl.SSLError) or "SSL" in cause:
        return ServiceAwayError(f"TLS to {url} failed: {cause}. Check sslmode and sslrootcert.")
    if isinstance(error, OSError) and error.errno:
        cause = os.strerror(error.errno) if error.errno > 0 else error.strerror
    fix = "Check that PostgreSQL is running, and the URL's host, port and files."
    return ServiceAwayError(f"Can't reach {url}: {cause}. {fix}")


class PostgresLink:
    """One connection, made when needed, that serves its callers in turn.

    A call that has no answer in `patience` seconds fails. While there is an `outage`, all do.
    """

    def __init__(self, url: PostgresUrl, patience: float, settings: str = "") -> None:
        self.outage: str | None = None
        self._url = url
        self._patience = patience
        self._settings = f"SET throwdown.serving = on; {settings}"
        self._db: Postgres | None = None
        self._turn = asyncio.Lock()
        self._deadline: asyncio.Timeout | None = None

    async def open(self) -> Postgres:
        """Raises StartupError."""
        if self._db is None or self._db.is_closed():
            self._db = await connect(self._url, self._settings)
        return self._db

    async def run(self, work: Callable[[Postgres], Awaitable[Answer]]) -> Answer:
        """Raises OutageError for whatever may pass."""
        async with self._turn:
            if self.outage:
                raise OutageError(self.outage)
            try:
                async with asyncio.timeout(None) as self._deadline:
                    db = await self.open()
                    if self._deadline.when() is None:
                        self._deadline.reschedule(_now() + self._patience)
                    return await work(db)
            except StartupError as error:
                raise OutageError(_UNREACHABLE) from error
            except Exception as error:
                if not _may_pass(error):
                    raise
                if sqlstate(error).startswith(("40", _LOCKED)):
                    raise OutageError("database is locked") from error
                self._hang_up()
                raise OutageError(_outage_of(sqlstate(error))) from error
            finally:
                self._deadline = None

    def cut(self) -> None:
        """Fail the call that is under way. The next one connects anew."""
        if self._deadline and not self._deadline.expired():
            self._deadline.reschedule(_now())
        self._hang_up()

    def close(self) -> None:
        self.outage = "the server is stopping"
        self.cut()

    def _hang_up(self) -> None:
        if db := self._db:
            self._db = None
            db.terminate()


def _now() -> float:
    return asyncio.get_running_loop().time()
