"""A node's lease on PostgreSQL: joining, eviction and leaving."""

import asyncio

import pytest

from support import postgres
from support.commands import until
from support.postgres import query
from support.postgres_nodes import node, other_program, someone_waits, win, wins
from throwdown.server.errors import StartupError
from throwdown.server.store.postgres import link, schema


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


async def test_a_process_frozen_in_a_transaction_does_not_keep_others_from_joining(url):
    frozen = await link.connect(url)
    await frozen.execute(f"BEGIN; {schema.TAKE_TURN}")
    async with asyncio.timeout(20), node(url):
        await until(frozen.is_closed, "PostgreSQL to hang up on it")
