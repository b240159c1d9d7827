"""Reads and writes on PostgreSQL, beside other nodes and programs."""

import asyncio
import re
from random import Random
from unittest.mock import AsyncMock

import asyncpg
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from support import postgres
from support.postgres import query
from support.postgres_nodes import ANN, node, other_program, relayed_node, someone_waits, win, wins
from throwdown.server.store.admin import AdminStore
from throwdown.server.store.players import Name
from throwdown.server.store.postgres.dialect import literal
from throwdown.server.store.statements import ClashError

LIVE_FIGHT = """INSERT INTO fights (id, player0, bot, rounds, listed, remembered, started_at)
                VALUES ('f', 'ann', 'dice', 3, true, true, 0)"""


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
