import asyncio

import pytest

from support.parties import start_contest
from support.players import play_round, start_fight
from support.postgres import one_server_only, sqlite_only
from support.virtual import settle
from throwdown.server.store.pace import Pace


def pace_for(fights):
    pace = Pace()
    pace.live_fights = fights
    return pace


async def seconds_waited(pace, *arrivals):
    loop = asyncio.get_running_loop()
    began = loop.time()

    async def wait(delay):
        await asyncio.sleep(delay)
        await pace.gather()
        return loop.time() - began

    return await asyncio.gather(*map(wait, arrivals))


@pytest.mark.parametrize(
    ("fights", "ms"), [(0, 0), (19, 0), (200, 5.6), (1100, 30), (1800, 30), (3600, 15)]
)
def test_commits_are_spaced_by_the_size_of_the_crowd(fights, ms):
    assert pace_for(fights).spacing == pytest.approx(ms / 1000)


async def test_a_small_lobby_waits_for_no_gathering(lobby):
    assert await seconds_waited(pace_for(19), 0) == [0]


async def test_a_crowd_goes_on_together_and_a_latecomer_with_the_next(lobby):
    waited = await seconds_waited(pace_for(1500), 0, 0.02, 0.11, 0.13)
    assert waited == pytest.approx([0.12, 0.12, 0.12, 0.25])


async def test_one_who_stops_waiting_strands_nobody(lobby):
    pace = pace_for(1500)
    first, second = asyncio.create_task(pace.gather()), asyncio.create_task(pace.gather())
    await asyncio.sleep(0.01)
    first.cancel()
    await asyncio.sleep(0.12)
    assert second.done()
    assert not second.cancelled()


async def test_a_reveal_does_not_wait_for_the_gathering_that_its_result_does(lobby):
    ann, bob = await lobby.join(), await lobby.join()
    fight = await start_fight(ann, bob, first_to=1)
    lobby.server.store.pace_for(1500)
    now = asyncio.get_running_loop().time
    began = now()
    await play_round(ann, bob, fight, 1, "rock", "paper")
    assert now() - began < 0.12
    await ann.expect("fight_ended")
    assert now() - began >= 0.12


async def test_an_invite_and_a_resignation_are_stored_with_no_gathering(lobby, monkeypatch):
    monkeypatch.setattr(lobby.server.store, "gather", asyncio.Event().wait)
    ann, bob = await lobby.join(), await lobby.join()
    fight = await start_fight(ann, bob)
    await ann.send("resign", fight=fight)
    assert (await bob.expect("fight_ended"))["reason"] == "resigned"


@one_server_only
async def test_a_bouts_start_waits_for_the_gathering(lobby, monkeypatch):
    monkeypatch.setattr(lobby.server.store, "gather", (gathered := asyncio.Event()).wait)
    _, _, (ann, _) = await start_contest(lobby, 2, "knockout", pause=0)
    await asyncio.sleep(1)
    assert ann.count("fight_joined") == 0
    gathered.set()
    await ann.expect("fight_joined")


@sqlite_only
async def test_in_a_crowd_a_seal_goes_out_with_the_next_commits_news(lobby):
    ann, bob, cat, dan = [await lobby.join() for _ in range(4)]
    first, second = await start_fight(ann, bob), await start_fight(cat, dan)
    lobby.server.store.pace_for(1500)
    now = asyncio.get_running_loop().time
    await play_round(ann, bob, first, 1, "rock", "paper")
    began = now()
    await ann.send("throw", fight=first, round=2, move="rock")
    for player in (cat, dan):
        await player.send("throw", fight=second, round=1, move="rock")
    await bob.expect("sealed", round=2)
    assert 0.025 < now() - began < 0.04
    await settle()
    assert cat.count("revealed") == 1
