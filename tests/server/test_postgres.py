"""The PostgreSQL back end on real connections: its schema, its lease, and broken networks."""

import asyncio
import logging
import re
import sqlite3
import time
from contextlib import AsyncExitStack, asynccontextmanager, closing
from random import Random
from unittest.mock import AsyncMock

import asyncpg
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from support import postgres
from support.commands import until
from support.postgres import query
from support.relay import relay_to
from throwdown.server.addresses import PostgresUrl
from throwdown.server.errors import RefusalError, ServiceAwayError, StartupError
from throwdown.server.store.admin import AdminStore
from throwdown.server.store.players import Name, PlayerRow
from throwdown.server.store.postgres import link, schema
from throwdown.server.store.postgres.dialect import literal
from throwdown.server.store.results import _ADD_BOT_RECORD
from throwdown.server.store.sqlite.file import migrate
from throwdown.server.store.statements import ROWS, ClashError, OutageError
from throwdown.server.store.store import open_store

ANN = PlayerRow("ann", Name("Ann", "ann", "ann"), b"hash")
LIVE_FIGHT = """INSERT INTO fights (id, player0, bot, rounds, listed, remembered, started_at)
                VALUES ('f', 'ann', 'dice', 3, true, true, 0)"""


@pytest.fixture
def url():
    with postgres.database() as url:
        yield url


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


def once(fate):
    fates = [fate]
    return lambda data: fates.pop() if fates and b"fence(" in data else None


async def someone_waits(url):
    waiting = "SELECT FROM pg_locks WHERE NOT granted"
    await until(lambda: query(url, waiting), "a wait for a lock")


def test_the_schema_is_sqlites(url, tmp_path):
    migrate(path := tmp_path / "a.db")
    of_each = "FROM sqlite_master AS t, pragma_{}(t.name) AS p WHERE t.type = 'table'"
    with closing(sqlite3.connect(path)) as db:
        columns = db.execute(
            f"""SELECT t.name, p.name, p.type, "notnull" OR pk, dflt_value
                {of_each.format("table_info")} AND t.name != 'new_rounds' ORDER BY t.name, cid"""
        ).fetchall()
        references = db.execute(f'SELECT t.name, "from" {of_each.format("foreign_key_list")}')
        references = {*references}
        keys = f"""SELECT t.name, (SELECT group_concat(name, ', ') FROM pragma_index_info(p.name))
                   {of_each.format("index_list")} AND "unique" """
        keys = {*db.execute(keys), ("fights", "number"), ("contests", "number")}
        indexes = db.execute("SELECT sql FROM sqlite_master WHERE type = 'index' AND sql NOT NULL")
        indexes = {sql for (sql,) in indexes}

    ours = "NOT IN ('installation', 'nodes', 'commits')"
    types = {
        "text": "TEXT",
        "int8": "INTEGER",
        "bool": "INTEGER",
        "float8": "REAL",
        "bytea": "BLOB",
    }
    defaults = {"false": "0", "true": "1"}
    found = query(
        url,
        f"""SELECT table_name, column_name, udt_name, is_nullable = 'NO',
            replace(column_default, '::text', '') FROM information_schema.columns
            WHERE table_schema = 'public' AND table_name {ours} AND column_name != 'rowid'
            ORDER BY table_name, ordinal_position""",
    )
    assert [(*at, types[t], n, defaults.get(d, d)) for *at, t, n, d in found] == columns
    collations = f"""SELECT DISTINCT collation_name FROM information_schema.columns
                     WHERE table_schema = 'public' AND table_name {ours} AND udt_name = 'text'"""
    assert query(url, collations) == [("C",)]
    rules = f"""SELECT relname, pg_get_constraintdef(c.oid)
                FROM pg_constraint AS c JOIN pg_class AS t ON t.oid = conrelid
                WHERE connamespace = 'public'::regnamespace AND relname {ours}"""

    def ruled(pattern):
        matches = ((table, re.fullmatch(pattern, rule)) for table, rule in query(url, rules))
        return {(table, match[1]) for table, match in matches if match}

    assert ruled(r"(?:PRIMARY KEY|UNIQUE) \((.*)\)") == keys
    assert ruled(r"FOREIGN KEY \((.*)\) REFERENCES players\(id\) ON DELETE CASCADE") == references
    made = """SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
              AND indexdef LIKE 'CREATE INDEX%'"""

    def bare(sql):
        return re.sub(r"public\.|USING btree|[()\s]", "", sql)

    assert {bare(sql) for (sql,) in query(url, made)} == {*map(bare, indexes)}


@settings(max_examples=50)
@given(st.text() | st.binary() | st.integers() | st.floats(allow_nan=False) | st.booleans())
@example("'); DROP TABLE players; --\\' ? $1 {0} <rows>")
def test_a_value_put_in_place_comes_back_as_itself(value):
    server = postgres.server()
    db = server.connection(server.url("postgres"))
    expected = value.replace("\0", "\ufffd") if isinstance(value, str) else value
    assert postgres.blocking(db.fetchval, f"SELECT {literal(value)}") == expected


async def test_odd_text_finds_nothing_and_spares_the_reads_beside_it(url):
    async with node(url) as store:
        await store.players.add(ANN)
        asked = ("ann", "a\0", "\ud800", "ann", "nobody")
        found = await asyncio.gather(*map(store.standings.profile, asked), return_exceptions=True)
        assert [found[1], found[4]] == [None, None]
        assert isinstance(found[2], asyncpg.DataError)  # SQLite can't encode it either
        assert found[0] == found[3] == await store.standings.profile("ann") is not None
        assert [*await store.players.by_ids(asked)] == ["ann"]
        await store.hands.dismiss("ann", "'?\0{1}\\")
        assert store.fault is None


async def test_a_commit_is_one_message_and_may_have_a_key_twice(url):
    async with relayed_node(url) as (store, relay):
        relay.requests.clear()
        saves = [store.parties.save("P", host, False, 0) for host in "abc"]
        await asyncio.gather(*saves, win(store, "dice"), win(store, "dice", "statue"))
        (message,) = [each for each in relay.requests if re.search(rb"fence|INSERT|COMMIT", each)]
        assert message.count(b"INTO bot_records") == 1
    assert query(url, "SELECT host FROM parties") == [("c",)]
    assert wins(url) == {"dice": 2, "statue": 1}


async def test_a_round_that_another_node_stored_is_a_clash(url):
    query(url, LIVE_FIGHT)
    async with node(url) as one, node(url) as two:
        await one._db.add_round(("f", 1, None, None, None, None))
        rounds = [("f", 1), ("unknown", 1), ("f", 2)]
        writes = [two._db.add_round((*each, "r", "p", b"\0", b"'")) for each in rounds]
        ends = await asyncio.gather(*writes, return_exceptions=True)
    assert [*map(type, ends)] == [ClashError, ClashError, type(None)]
    assert query(url, "SELECT round, salt0 FROM rounds ORDER BY 1") == [(1, None), (2, b"\0")]


async def test_a_round_of_a_fight_that_another_node_ended_is_a_clash(url):
    query(url, LIVE_FIGHT)
    query(url, "UPDATE fights SET reason = 'abandoned'")
    async with node(url) as store:
        with pytest.raises(ClashError):
            await store._db.add_round(("f", 1, "r", "p", b"a", b"b"))


async def test_a_fight_that_ends_on_another_node_just_then_is_forgotten_too(url):
    query(url, LIVE_FIGHT)
    async with node(url) as store, other_program(url) as other:
        await store.players.add(ANN)
        await other.execute("""BEGIN; UPDATE fights SET reason = 'finished';
            INSERT INTO results SELECT 'ann', number, 0, 'won', NULL, remembered FROM fights""")
        forgetting = store.players.forget("ann")
        await someone_waits(url)
        await other.execute("COMMIT")
        await forgetting
    assert query(url, "SELECT remembered FROM results") == [(False,)]


async def test_live_fights_take_two_reads_however_many_they_are(url):
    for fight in "fgh":
        query(url, LIVE_FIGHT.replace("'f'", f"'{fight}'"))
    async with node(url) as store:
        for each in (("h", 2), ("f", 1), ("h", 1)):
            await store._db.add_round((*each, "r", None, b"a", None))
        db = store._db
        db._fetch, db.bulk._fetch = spies = [AsyncMock(wraps=r._fetch) for r in (db, db.bulk)]
        live = await store.fights.live()
    found = [(pairing.fight, [each.round for each in rounds]) for pairing, rounds in live]
    assert found == [("f", [1]), ("g", []), ("h", [1, 2])]
    assert sum(spy.await_count for spy in spies) == 2


async def test_nodes_that_add_to_the_same_rows_never_deadlock(url):
    async def play(store, seed):
        for _ in range(40):
            bots = Random(seed := seed + 3).sample("abcd", 4)
            between = ("DELETE FROM parties", ())
            await asyncio.gather(
                win(store, *bots[:2]), store._db.write(between), win(store, *bots[2:])
            )

    log = postgres.server().folder / "log"
    before = log.read_text().count("deadlock")
    async with node(url) as one, node(url) as two, node(url) as three:
        await asyncio.gather(*map(play, (one, two, three), range(3)))
    assert wins(url) == dict.fromkeys("abcd", 120)
    assert log.read_text().count("deadlock") == before


async def test_a_deadlock_is_tried_again(url):
    add = "UPDATE bot_records SET wins = wins + 1 WHERE bot = "
    async with node(url) as store, other_program(url) as other:
        await win(store, "a", "b")
        await other.execute(f"SET deadlock_timeout = '1min'; BEGIN; {add} 'b'")
        write = store._db.write((f"{add} 'a'", ()), (f"{add} 'b'", ()))
        await someone_waits(url)
        await other.execute(f"{add} 'a'; COMMIT")
        await write
    assert wins(url) == {"a": 3, "b": 3}


@pytest.mark.parametrize("fate", ["request", "answer"])
async def test_a_commit_in_doubt_is_stored_once(url, fate):
    async with relayed_node(url) as (store, relay):
        relay.lose = once(fate)
        first = win(store, "first")
        await until(lambda: any(b"first" in each for each in relay.requests), "the commit")
        await asyncio.gather(first, win(store, "second"))
        for deliver in relay.late:
            deliver()
            log = postgres.server().folder / "log"
            await until(lambda log=log: "gave up on commit 1" in log.read_text(), "its refusal")
    assert wins(url) == {"first": 1, "second": 1}


async def test_a_commit_in_doubt_vouches_for_no_other(url):
    """A server that is stopping gives each group one try, and goes on to the next."""
    async with relayed_node(url) as (store, relay):
        relay.lose, transact = once("answer"), store._db.writer._transact
        with pytest.raises(OutageError):
            await transact([[(_ADD_BOT_RECORD, ("first", 1, 0, 0, 0, 0))]])
        await win(store, "second")
    assert wins(url) == {"first": 1, "second": 1}


async def test_in_a_silence_writes_wait_and_reads_are_refused(url, caplog):
    async with relayed_node(url) as (store, relay):
        await store.players.add(ANN)
        relay.silent = True
        await until(lambda: store.is_away, "the outage to be noticed")
        assert store.fault
        write, patient = win(store, "dice"), asyncio.create_task(store.results.ratings("a", "b"))
        with pytest.raises(RefusalError, match="could not"):
            await store.standings.profile("ann")
        assert await store.lease.renew(beat=True) is None
        await store.lease.evict(store.lease.epoch, None)
        assert (write.done(), patient.done()) == (False, False)
        relay.silent = False
        await asyncio.gather(write, patient)
        assert (store.is_away, store.fault, wins(url)) == (False, None, {"dice": 1})
        assert await store.lease.renew(beat=False) == {store.lease.epoch: 0}
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]


async def test_what_is_under_way_as_a_silence_begins_is_not_left_hanging(url):
    async with asyncio.timeout(20), relayed_node(url) as (store, relay):
        relay.silent = True
        write, renewal = win(store, "dice"), asyncio.create_task(store.lease.renew(beat=True))
        with pytest.raises(RefusalError):
            await store.standings.profile("ann")
        assert await renewal is None
    assert not write.done()


async def test_epochs_grow_and_a_node_is_evicted_only_if_its_beats_stood_still(url):
    async with node(url) as one, node(url) as two:
        first, second = one.lease, two.lease
        assert (first.epoch < second.epoch, first.cluster) == (True, second.cluster)
        assert await second.renew(beat=True) == {first.epoch: 0, second.epoch: 1}
        await first.evict(second.epoch, 0)
        assert len(await second.renew(beat=False)) == 2
        await first.evict(second.epoch, 1)
        await second.evict(first.epoch, None)
        assert await second.renew(beat=True) == {first.epoch: 0}
        assert (first.lost.is_set(), second.lost.is_set()) == (False, True)
    assert query(url, "SELECT * FROM nodes") == []


async def test_an_evicted_node_stores_nothing_and_its_writes_never_end(url):
    async with node(url) as one, node(url) as two:
        await one.lease.evict(two.lease.epoch, None)
        writes = [win(two, "dice")]
        await two.lease.lost.wait()
        writes += [win(two, "dice"), two.fights.file_rounds()]
    assert (wins(url), [write.done() for write in writes]) == ({}, [False] * 3)


async def test_a_lease_does_not_carry_over_to_a_database_that_was_made_anew():
    url = postgres.server().blank_database()
    async with node(url) as store, other_program(url) as other:
        async with other.transaction():
            await other.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
            await schema.migrate(other, url)
            newcomer = "INSERT INTO nodes (shared) VALUES (true) RETURNING epoch"
            assert await other.fetchval(newcomer) == store.lease.epoch
        await until(store.lease.lost.is_set, "the lease to be lost")
    assert query(url, "SELECT count(*) FROM nodes") == [(1,)]


async def test_an_eviction_waits_for_a_commit_and_a_beat_does_not(url):
    async with node(url) as one, node(url) as two, other_program(url) as other:
        await other.execute("BEGIN; LOCK bot_records")
        win(two, "dice")
        await someone_waits(url)
        assert (await two.lease.renew(beat=True))[two.lease.epoch] == 1
        eviction = asyncio.create_task(one.lease.evict(two.lease.epoch, None))
        assert not (await asyncio.wait([eviction], timeout=0.2))[0]
        await other.execute("COMMIT")
        await eviction
        assert (wins(url), await one.lease.renew(beat=False)) == ({"dice": 1}, {one.lease.epoch: 0})


async def test_leaving_stores_what_is_queued(url):
    async with node(url) as store:
        write = win(store, "dice")
    assert (write.done(), wins(url)) == (True, {"dice": 1})


@pytest.mark.parametrize(
    ("first", "second", "line"),
    [
        (False, False, "Another server is using .* same --broker"),
        (False, True, "A server with no broker is using .* same --broker"),
        (True, False, "A cluster is using .* its --broker"),
    ],
)
async def test_a_lone_server_shares_with_nobody(url, first, second, line):
    async with node(url, shared=first) as store:
        with pytest.raises(StartupError, match=line):
            async with node(url, shared=second):
                pass
        assert await store.lease.renew(beat=False) == {store.lease.epoch: 0}


@pytest.mark.parametrize(("shared", "left"), [(False, [3]), (True, [2, 3])])
async def test_a_start_clears_the_rows_of_those_it_could_not_be_beside(url, shared, left):
    query(url, "INSERT INTO nodes (shared) VALUES (false), (true)")
    async with node(url, shared=shared) as store:
        assert [*await store.lease.renew(beat=False)] == left


async def test_the_admins_changes_are_noticed_and_other_nodes_are_not(url):
    async with node(url) as one, node(url) as two:
        assert await one.changed_elsewhere()
        await two.players.add(ANN)
        await two.players.rename("ann", Name("Anne", "anne", "anne"))
        await one.lease._pulse()
        assert not await one.changed_elsewhere()
        AdminStore(url).set_banned("ann", True)
        await one.lease._pulse()
        assert [await one.changed_elsewhere() for _ in range(2)] == [True, False]


async def test_an_edit_counts_on_a_connection_that_a_pooler_took_back_from_a_server(url):
    ((before,),) = query(url, "SELECT edits FROM installation")
    async with other_program(url) as pooled:
        for statement in ("SET throwdown.serving = on", "DISCARD ALL", "DELETE FROM players"):
            await pooled.execute(statement)
    assert query(url, "SELECT edits FROM installation") == [(before + 1,)]


async def test_nodes_that_start_together_migrate_once(monkeypatch):
    url = postgres.server().blank_database()
    scripts = schema.read_migrations()
    for known in (scripts, [*scripts, "ALTER TABLE players ADD COLUMN motto text;"]):
        monkeypatch.setattr(schema, "read_migrations", lambda known=known: known)
        async with AsyncExitStack() as stack:
            stores = await asyncio.gather(*(stack.enter_async_context(node(url)) for _ in range(3)))
            assert len({(store.secret, store.lease.cluster) for store in stores}) == 1
            assert len(stores[0].secret) == 32
        assert query(url, "SELECT version FROM installation") == [(len(known),)]
    monkeypatch.undo()
    with pytest.raises(StartupError, match="from a newer Throwdown"):
        async with node(url):
            pass


async def test_a_start_with_no_postgresql_may_be_tried_again(url):
    with postgres.server().stopped(), pytest.raises(ServiceAwayError):
        async with node(url):
            pass
    async with node(url) as store:
        await store._db.write((f"INSERT INTO parties {ROWS}", ("P", "ann", False, 0)))


async def test_a_process_frozen_in_a_transaction_does_not_keep_others_from_joining(url):
    frozen = await link.connect(url)
    await frozen.execute(f"BEGIN; {schema.TAKE_TURN}")
    async with asyncio.timeout(20), node(url):
        await until(frozen.is_closed, "PostgreSQL to hang up on it")


@postgres.postgres_only
async def test_a_ban_is_not_lost_to_an_outage_just_as_it_is_noticed(lobby):
    ann, store = await lobby.join(), lobby.server.store
    look = store.changed_elsewhere

    async def look_and_lose_the_network():
        if lobby.cut_off or not await look():
            return False
        lobby.cut_off, store.changed_elsewhere = True, look
        return True

    await asyncio.sleep(2)
    store.changed_elsewhere = look_and_lose_the_network
    lobby.sql("UPDATE players SET banned = TRUE")
    await asyncio.sleep(10)
    assert (lobby.cut_off, store.is_away, ann.count("signed_out")) == (True, True, 0)
    lobby.cut_off = False
    await ann.expect("signed_out", reason="banned")


@postgres.postgres_only
async def test_a_bot_waits_for_its_memory_through_an_outage(lobby):
    ann, fights = await lobby.join(), lobby.server.store.fights
    recall = fights.past_for_bots

    async def lose_the_network_and_recall(*arguments):
        lobby.cut_off = True
        return await recall(*arguments)

    fights.past_for_bots = lose_the_network_and_recall
    await ann.send("challenge", bot="champion")
    await asyncio.sleep(60)
    assert (lobby.server.store.is_away, ann.count("round_started")) == (True, 0)
    lobby.cut_off = False
    await ann.expect("round_started", round=1)
