"""Stores that share one PostgreSQL database, and ways to write to it and watch it."""

import time
from contextlib import asynccontextmanager

import asyncpg

from support import postgres
from support.commands import until
from support.postgres import query
from support.relay import relay_to
from throwdown.server.addresses import PostgresUrl
from throwdown.server.store.players import Name, PlayerRow
from throwdown.server.store.results import _ADD_BOT_RECORD
from throwdown.server.store.store import open_store

ANN = PlayerRow("ann", Name("Ann", "ann", "ann"), b"hash")


def node(url, *, shared=True):
    return open_store(url, time.time, lambda _: None, shared=shared)


@asynccontextmanager
async def relayed_node(url):
    async with relay_to(port := postgres.server().port) as relay:
        through = PostgresUrl(url.with_password.replace(str(port), str(relay.port)))
        async with node(through) as store:
            yield store, relay


@asynccontextmanager
async def other_program(url):
    db = await asyncpg.connect(url.with_password)
    try:
        yield db
    finally:
        await db.close()


def win(store, *bots):
    return store._db.write(*((_ADD_BOT_RECORD, (bot, 1, 0, 0, 0, 0)) for bot in bots))


def wins(url):
    return dict(query(url, "SELECT bot, wins FROM bot_records"))


async def someone_waits(url):
    waiting = "SELECT FROM pg_locks WHERE NOT granted"
    await until(lambda: query(url, waiting), "a wait for a lock")
