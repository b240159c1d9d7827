"""What crosses on its way between nodes, above all while one takes over from another."""

import asyncio
from contextlib import contextmanager
from unittest.mock import patch

import pytest

from support.cluster import cluster_only, without
from support.players import invite, play_round, start_fight
from support.virtual import settle
from throwdown.server.cluster import relay
from throwdown.server.sessions.inbox import MAX_BAD_IN_A_ROW

pytestmark = cluster_only


@contextmanager
def paused_after(owner, name):
    """Gives two events: the call has its answer, and it may return that."""
    reached, go_on, call = asyncio.Event(), asyncio.Event(), getattr(owner, name)

    async def paused(*arguments):
        answer = await call(*arguments)
        reached.set()
        await go_on.wait()
        return answer

    with patch.object(owner, name, paused):
        yield reached, go_on


async def watched_fight(lobby, **format_):
    _, near, far = lobby.nodes
    ann, bob, eve = await near.join(), await far.join(), await far.join()
    fight = await start_fight(ann, bob, **format_)
    await eve.send("watch", fight=fight)
    await eve.expect("round_started")
    return ann, bob, eve, fight


@pytest.mark.parametrize("read", ["pests.blocks", "fights.live"], ids=["before", "after"])
async def test_a_fight_that_ends_as_a_new_leader_reads_it_is_shown_once(lobby, read):
    *tabs, fight = await watched_fight(lobby, first_to=1)
    part, name = read.split(".")
    with paused_after(getattr(lobby.nodes[1].server.store, part), name) as (reached, go_on):
        await lobby.nodes[0].crash()
        await reached.wait()
        await play_round(*tabs[:2], fight, 1, "rock", "scissors")
        await settle()
        go_on.set()
    await asyncio.sleep(2)
    assert [(tab.count("fight_joined"), tab.count("fight_ended")) for tab in tabs] == [(1, 1)] * 3


async def test_a_spectator_is_carried_over_to_a_new_leader_unawares_and_unpriced(lobby):
    ann, bob, eve, fight = await watched_fight(lobby)
    lobby.nodes[1].server.limits.own_work.count(eve.id, 10_000)
    await lobby.nodes[0].crash()
    await asyncio.sleep(8)
    await ann.send("emote", fight=fight, emote="gg")
    await eve.expect("emoted")
    await play_round(ann, bob, fight, 1, "rock", "scissors")
    assert (eve.count("fight_joined"), eve.count("revealed")) == (1, 1)


async def test_a_result_that_died_with_the_leader_reaches_player_and_spectator(lobby):
    leader, near, far = lobby.nodes
    ann, bob, eve = await leader.join(), await near.join(), await far.join()
    fight = await start_fight(ann, bob, first_to=1)
    await eve.send("watch", fight=fight)
    await bob.send("throw", fight=fight, round=1, move="scissors")
    await settle()
    with without("nats", leader):
        await ann.send("throw", fight=fight, round=1, move="rock")
        await ann.expect("fight_ended")
        await leader.crash()
    await asyncio.sleep(8)
    assert (bob.count("fight_ended"), eve.count("fight_ended")) == (1, 1)


async def test_a_fight_whose_node_never_got_the_leaders_word_reaches_both_players(lobby):
    leader, near, far = lobby.nodes
    ann, bob = await far.join(), await near.join()
    code = await invite(ann)
    with without("nats", far):
        await bob.send("accept", challenge=code)
        await settle()
        await leader.crash()
    async with asyncio.timeout(10):
        fight = (await bob.expect("fight_joined"))["fight"]
        await ann.expect("round_started")
        await play_round(ann, bob, fight, 1, "rock", "paper")


async def test_a_request_made_with_no_leader_overrules_the_subscription_before_it(lobby):
    eve = await lobby.nodes[2].join()
    await eve.send("watch_lobby")
    await settle()
    await lobby.nodes[0].crash()
    await eve.send("watch_lobby", on=False)
    await asyncio.sleep(8)
    lists = eve.count("lobby")
    await lobby.join()
    await asyncio.sleep(3)
    assert eve.count("lobby") == lists


async def test_what_was_queued_behind_a_sign_out_leaves_nobody_online(lobby):
    ann = await lobby.nodes[1].join()
    await ann.send("delete_account")
    await ann.send("hello")
    await asyncio.sleep(5)
    assert ann.wire.closed
    assert (len(lobby.server.lobby.online), lobby.sql("SELECT id FROM players")) == (0, [])


async def test_a_request_that_an_older_leader_does_not_know_is_refused(lobby):
    ann = await lobby.nodes[1].join()
    with patch.object(relay, "write_request", lambda _: b'{"type":"from_a_later_release"}'):
        assert await ann.refused("forget") == "bad_message"
    await invite(ann)


async def test_bad_messages_count_though_it_is_the_leader_that_refuses_them(lobby):
    tab = lobby.nodes[1].connect()
    for _ in range(MAX_BAD_IN_A_ROW):
        assert await tab.refused("forget") == "hello_first"
    await settle()
    assert tab.socket.close_rcvd.reason == "too many bad messages"
