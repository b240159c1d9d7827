"""Making and upgrading the tables."""

import logging

from ....migrations import postgres as migrations
from ...addresses import PostgresUrl
from ...errors import StartupError
from ..scripts import check_format, read_scripts
from .link import Postgres

log = logging.getLogger(__name__)

# Advisory locks. A lone server holds the first alone, and a cluster's nodes share it.
SERVING_LOCK = int.from_bytes(b"Thrwserv")
# This one puts migrations, joins and evictions in a row.
TAKE_TURN = f"SELECT pg_advisory_xact_lock({int.from_bytes(b'Thrwturn')})"


def read_migrations() -> list[str]:
    return read_scripts(migrations)


async def version_of(db: Postgres, url: PostgresUrl) -> int:
    """0 if it has no tables yet. Raises StartupError if they are newer than we know."""
    # Unlike to_regclass, this sees tables that were made while we waited for our turn.
    tables = "SELECT 1 FROM pg_tables WHERE tablename = 'installation' AND schemaname = "
    if not await db.fetchval(tables + "current_schema()"):
        return 0
    version: int = await db.fetchval("SELECT version FROM installation")
    check_format(url, version, len(read_migrations()))
    return version


async def migrate(db: Postgres, url: PostgresUrl) -> None:
    """Within a transaction, which from here on has its turn."""
    await db.execute(f"SET LOCAL lock_timeout = 0; {TAKE_TURN}")
    scripts, version = read_migrations(), await version_of(db, url)
    if version == len(scripts):
        return
    if (encoding := await db.fetchval("SHOW server_encoding")) != "UTF8":
        fix = "Make one with `createdb --encoding UTF8 --template template0`."
        raise StartupError(f"{url} is in {encoding}, which can't hold every name. {fix}")
    stamp = f"UPDATE installation SET version = {len(scripts)}"
    await db.execute("\n".join([*scripts[version:], stamp]))
    if version:
        log.info("database upgraded", extra={"format": len(scripts)})
