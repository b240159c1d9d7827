"""Three nodes on virtual time, and what happens to one of them, or to what they share."""

import asyncio
from unittest.mock import patch

import pytest

from support.cluster import cluster_only, without
from support.parties import open_party, play_out
from support.players import challenge_bot, invite, play_round, start_fight
from support.virtual import settle
from throwdown.server.cluster.link import Packet
from throwdown.server.sessions.prices import REFUSED_NAME

pytestmark = cluster_only

each_node = pytest.mark.parametrize("number", [0, 1], ids=["leader", "follower"])


async def fight_between(first, second, **format_):
    """It runs on the `first` node."""
    ann, bob = await first.join(), await second.join()
    fight = await start_fight(ann, bob, **format_)
    assert fight in first.server.runner
    return ann, bob, fight


def others(lobby, number):
    return [node for each, node in enumerate(lobby.nodes) if each != number]


async def statuses(lobby):
    return [(await node.get("/healthz")).status for node in lobby.nodes]


@each_node
async def test_a_killed_nodes_fight_goes_on_elsewhere_on_a_full_clock(lobby, number):
    doomed, (near, far) = lobby.nodes[number], others(lobby, number)
    ann, bob, fight = await fight_between(doomed, near, first_to=2)
    await play_round(ann, bob, fight, 1, "rock", "scissors")
    await bob.send("throw", fight=fight, round=2, move="rock")
    await asyncio.sleep(28)
    bob.unread.clear()
    await doomed.crash()
    killed = lobby.now()
    ann = await far.join(token=ann.token)
    for tab in (ann, bob):
        await tab.expect("fight_joined", fight=fight, score=[1, 0])
        assert (await tab.expect("round_started", round=2))["seconds_left"] > 29
    assert lobby.now() - killed < 7
    await ann.send("throw", fight=fight, round=2, move="paper")
    await bob.send("throw", fight=fight, round=2, move="rock")  # the first died with its seal
    await bob.expect("revealed", round=2, moves=["paper", "rock"])
    await bob.expect("fight_ended", score=[2, 0])
    assert bob.count("revealed") == 2
    assert lobby.sql("SELECT wins, losses FROM ratings ORDER BY 1") == [(0, 1), (1, 0)]


@each_node
async def test_a_player_whose_node_was_killed_gets_a_full_clock(lobby, number):
    doomed, (near, far) = lobby.nodes[number], others(lobby, number)
    _, bob, _ = await fight_between(near, doomed)
    await asyncio.sleep(28)
    await doomed.crash()
    bob = await far.join(token=bob.token)
    await asyncio.sleep(6)
    assert bob.seen[-1]["seconds_left"] > 29
    assert not bob.count("revealed")


@each_node
async def test_a_fight_with_no_player_on_the_killed_node_does_not_pause(lobby, number):
    ann, bob, fight = await fight_between(*others(lobby, number), rounds=30)
    await lobby.nodes[number].crash()
    for round_ in range(1, 31):
        began = lobby.now()
        await play_round(ann, bob, fight, round_, "rock", "scissors")
        assert lobby.now() - began < 0.02
        await asyncio.sleep(0.3)
    await bob.expect("fight_ended", winner=0)
    assert (ann.count("fight_joined"), bob.count("fight_joined")) == (1, 1)


async def test_a_fight_that_ends_with_no_leader_frees_its_players(lobby):
    ann, bob, fight = await fight_between(*others(lobby, 0), first_to=1)
    await lobby.nodes[0].crash()
    await play_round(ann, bob, fight, 1, "rock", "scissors")
    await ann.expect("fight_ended")
    assert await start_fight(ann, bob) != fight
    assert bob.count("fight_ended") == 1


async def test_a_result_that_its_node_stored_and_never_sent_is_shown(lobby):
    _, doomed, near = lobby.nodes
    ann, bob, fight = await fight_between(doomed, near, first_to=1)
    await bob.send("throw", fight=fight, round=1, move="scissors")
    await settle()
    with without("nats", doomed):
        await ann.send("throw", fight=fight, round=1, move="rock")
        await ann.expect("fight_ended")
        await doomed.crash()
    assert len((await bob.expect("fight_joined", score=[1, 0]))["history"]) == 1
    await bob.expect("fight_ended", winner=0)
    await challenge_bot(bob, "dice")


async def test_challenges_holds_and_subscriptions_outlive_the_leader(lobby):
    leader, near, far = lobby.nodes
    ann, cat, eve = [await near.join(name) for name in ("Ann", "Cat", "Eve")]
    bob, dan = await far.join("Bob"), await far.join("Dan")
    await eve.send("watch_lobby")
    await ann.send("challenge", to="Bob")
    challenge = (await bob.expect("challenged"))["challenge"]
    code = await invite(cat)
    await cat.send("presence", away=True)
    await settle()
    await dan.send("accept", challenge=code)
    await dan.expect("challenge_held")
    await leader.crash()
    await bob.send("accept", challenge=challenge)
    await ann.expect("fight_joined", challenge=challenge)
    await cat.send("presence", away=False)
    await dan.expect("fight_joined", challenge=code)
    await asyncio.sleep(2)
    assert len(eve.seen[-1]["fights"]) == 1  # an invite's fight is not listed


@each_node
@pytest.mark.parametrize("kind", ["knockout", "league", "showdown"])
async def test_a_contest_goes_on_when_a_node_is_killed(lobby, number, kind):
    host, *guests = players = [await node.join() for node in others(lobby, number) * 2]
    party = await open_party(host, *guests)
    await host.send("start_contest", party=party, kind=kind, pause=1)
    await host.expect("contest_started")
    await asyncio.sleep(1.5)
    await lobby.nodes[number].crash()
    places = [ended["place"] for ended in await play_out(*players)]
    assert min(places) == 1 < max(places)
    assert lobby.sql("SELECT id FROM fights WHERE reason IS NULL") == []


async def test_a_showdowns_entrant_whose_node_was_killed_gets_a_full_clock(lobby):
    host, guest = await lobby.nodes[0].join(), await lobby.nodes[1].join()
    party = await open_party(host, guest, await lobby.nodes[0].join())
    await host.send("start_contest", party=party, kind="showdown", pause=1)
    full = (await guest.expect("showdown_round"))["seconds_left"]
    await asyncio.sleep(full - 2)
    await lobby.nodes[1].crash()
    await asyncio.sleep(8)
    guest = await lobby.nodes[2].join(token=guest.token)
    assert (await guest.expect("showdown_round", round=1))["seconds_left"] > full - 4


@each_node
async def test_a_resignation_sent_to_a_dead_node_still_counts(lobby, number):
    _, bob, fight = await fight_between(lobby.nodes[number], others(lobby, number)[0])
    await lobby.nodes[number].crash()
    await bob.send("resign", fight=fight)
    await bob.expect("fight_ended", winner=0, reason="resigned")


async def test_a_leader_that_gives_up_is_not_waited_for(lobby):
    lobby.nodes[0].server.store.lease.lost.set()
    await asyncio.sleep(1)
    assert lobby.nodes[1].leads


@each_node
async def test_a_refused_name_slows_its_address_on_its_own_node(lobby, number):
    tab = lobby.nodes[number].connect()
    pace = lobby.nodes[number].server.limits.message_pace
    with patch.object(type(pace), "count", autospec=True, side_effect=type(pace).count) as count:
        assert await tab.refused("hello", name="x" * 99) == "bad_name"
    charged = [call.args[2:] for call in count.call_args_list if call.args[0] is pace]
    assert charged.count((REFUSED_NAME,)) == 1


async def test_a_busy_node_gathers_its_notes_into_fewer_packets(lobby):
    eve, packets = await lobby.nodes[2].join(), []
    for sockets in (0, 5000):
        with patch.object(lobby.nodes[2].server.gateway.headcount, "total", sockets):
            lobby.broker.carried.clear()
            for _ in range(20):
                await eve.send("resign", fight="0" * 20)
                await asyncio.sleep(0.001)
            await settle()
        sent = [Packet.unpack(data) for _, data in lobby.broker.carried]
        packets.append(sum(b"resign" in each.body and b"Relayed" in each.body for each in sent))
    assert eve.count("error") == 40
    assert packets[0] == 20 > 3 * packets[1]


async def test_nodes_that_stop_in_turn_each_hand_over_at_once(lobby):
    ann, bob, fight = await fight_between(*lobby.nodes[:2], rounds=4)
    for round_, node in enumerate(lobby.nodes, 1):
        began = lobby.now()
        await node.stop()
        ann, bob = [await lobby.join(token=tab.token) for tab in (ann, bob)]
        await ann.expect("round_started", round=round_)
        await play_round(ann, bob, fight, round_, "rock", "paper")
        assert lobby.now() - began < 1
        await node.start()
        await lobby.healthy()


@pytest.mark.parametrize("service", ["postgres", "nats"])
async def test_in_a_minutes_outage_fights_wait_and_nobody_loses_on_the_clock(lobby, service):
    _, near, far = lobby.nodes
    ann, bob, fight = await fight_between(near, far)
    await asyncio.sleep(28)
    with without(service, *lobby.nodes):
        await ann.send("throw", fight=fight, round=1, move="rock")
        await asyncio.sleep(3)
        assert await statuses(lobby) == [503] * 3
        await asyncio.sleep(57)
    await asyncio.sleep(20)
    assert await statuses(lobby) == [200] * 3
    assert (await play_round(ann, bob, fight, 1, "rock", "paper"))["winner"] == 1
    assert [node.rejoins for node in lobby.nodes] == [0] * 3


@each_node
@pytest.mark.parametrize("service", ["postgres", "nats", "both"])
async def test_a_node_that_is_cut_off_lets_its_players_go_and_rejoins(lobby, number, service):
    alone, (near, far) = lobby.nodes[number], others(lobby, number)
    stale_ann, stale_bob, fight = await fight_between(alone, alone)
    await stale_ann.send("throw", fight=fight, round=1, move="scissors")
    with without(service, alone):
        await asyncio.sleep(8)
        assert stale_ann.wire.closed
        ann, bob = await near.join(token=stale_ann.token), await far.join(token=stale_bob.token)
        await bob.expect("round_started")
        await play_round(ann, bob, fight, 1, "rock", "paper")
    await asyncio.sleep(5)
    assert (stale_ann.count("revealed"), alone.rejoins) == (0, 1)
    assert lobby.sql("SELECT move0, move1 FROM rounds") == [("r", "p")]
    await (await alone.join(token=ann.token)).expect("round_started", round=2)


async def test_a_node_that_does_not_know_of_its_eviction_reveals_nothing(lobby):
    node = lobby.nodes[1]
    ann, bob, fight = await fight_between(node, node)
    lobby.sql("DELETE FROM nodes WHERE epoch = ?", node.server.store.lease.epoch)
    for tab in (ann, bob):
        await tab.send("throw", fight=fight, round=1, move="rock")
    await asyncio.sleep(3)
    assert (ann.count("sealed"), ann.count("revealed"), node.rejoins) == (1, 0, 1)
    assert lobby.sql("SELECT * FROM rounds") == []


async def test_a_throw_that_was_in_time_counts_however_late_it_crosses(lobby):
    ann, bob, fight = await fight_between(*lobby.nodes[1:])
    await ann.send("throw", fight=fight, round=1, move="rock")
    await asyncio.sleep(29.9)
    lobby.broker.loss = 1
    await bob.send("throw", fight=fight, round=1, move="paper")
    await asyncio.sleep(0.05)
    lobby.broker.loss = 0
    await ann.expect("revealed", moves=["rock", "paper"])


async def test_the_leader_hears_nothing_of_the_rounds_of_a_fight_elsewhere(lobby):
    ann, bob, fight = await fight_between(*lobby.nodes[1:], rounds=9)
    await asyncio.sleep(1)
    lobby.broker.carried.clear()
    for round_ in range(1, 4):
        await play_round(ann, bob, fight, round_, "rock", "rock")
        await asyncio.sleep(1)
    bodies = {subject for subject, data in lobby.broker.carried if Packet.unpack(data).body}
    told = {int(subject.rpartition(".")[2]) for subject in bodies}
    assert told == {node.server.store.lease.epoch for node in lobby.nodes[1:]}


async def test_a_ban_holds_on_every_node(lobby):
    ann = await lobby.nodes[1].join()
    tabs = [ann, await lobby.nodes[2].join(token=ann.token)]
    lobby.sql("UPDATE players SET banned = TRUE")
    await lobby.nodes[0].crash()
    for tab in tabs:
        await tab.expect("signed_out", reason="banned")


async def test_password_guesses_count_across_nodes(lobby):
    await lobby.restart(password="sesame")
    for tab in [node.connect() for node in lobby.nodes[:2]] * 50:
        assert await tab.refused("hello", password="guess") == "bad_password"
    await asyncio.sleep(0.01)
    assert await lobby.nodes[2].connect().refused("hello", password="sesame") == "rate_limited"
