"""The PostgreSQL back end when its network breaks."""

import asyncio
import logging
from contextlib import closing

import pytest

from support import postgres
from support.cluster import cluster_only
from support.commands import until
from support.postgres_nodes import ANN, node, relayed_node, win, wins
from throwdown.server.errors import RefusalError, ServiceAwayError
from throwdown.server.store.postgres.link import PostgresLink
from throwdown.server.store.results import _ADD_BOT_RECORD
from throwdown.server.store.statements import ROWS, OutageError


def once(fate):
    fates = [fate]
    return lambda data: fates.pop() if fates and b"fence(" in data else None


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


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        ("53100", "out of room"),
        ("55P03", "locked"),
        ("57014", "cancelled a statement"),
        ("57P01", "can't be reached"),
        ("58030", "can't use its files"),
    ],
)
async def test_an_outage_is_named_for_what_postgresql_answered(url, state, cause):
    with closing(PostgresLink(url, 60)) as link, pytest.raises(OutageError, match=cause):
        await link.run(lambda db: db.execute(f"DO $$ BEGIN RAISE SQLSTATE '{state}'; END $$"))


async def test_a_start_with_no_postgresql_may_be_tried_again(url):
    with postgres.server().stopped(), pytest.raises(ServiceAwayError):
        async with node(url):
            pass
    async with node(url) as store:
        await store._db.write((f"INSERT INTO parties {ROWS}", ("P", "ann", False, 0)))


@postgres.postgres_only
async def test_a_start_whose_read_is_refused_says_why(lobby):
    await lobby.stop()
    with postgres.unreadable(lobby.db), pytest.raises(ServiceAwayError, match="database is locked"):
        await lobby.start()
    await lobby.start()


@cluster_only
async def test_a_node_that_cannot_take_the_lead_says_why(lobby, caplog):
    with postgres.unreadable(lobby.db):
        await lobby.leader.crash()
        async with asyncio.timeout(10):
            while "could not take the lead" not in caplog.text:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
    failure = next(each for each in caplog.records if "could not take the lead" in each.message)
    assert failure.cause == "database is locked"
    await asyncio.sleep(10)
    await lobby.join()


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
