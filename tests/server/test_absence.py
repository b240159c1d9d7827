"""Every fight ends, whatever the round clock."""

import asyncio

import pytest

from support.players import challenge_bot, play_round, start_fight
from support.postgres import one_server_only

pytestmark = pytest.mark.protocol

MINUTE = 60


@pytest.fixture(autouse=True)
async def no_clock(lobby):
    await lobby.restart(round_clock=0)


async def test_someone_who_is_gone_for_five_minutes_forfeits(lobby):
    ann, bob = await lobby.pair()
    fight = await start_fight(ann, bob)
    for number in (1, 2):
        await play_round(ann, bob, fight, number, "rock", "scissors")
    await bob.drop()
    await ann.send("throw", fight=fight, round=3, move="rock")
    await asyncio.sleep(5 * MINUTE - 1)
    assert not ann.count("fight_ended")
    ratings = (await ann.expect("fight_ended", winner=0))["ratings"]
    assert ratings[0]["after"] > ratings[0]["before"]


@one_server_only
async def test_from_then_on_they_miss_each_round_at_once(lobby):
    ann, bob = await lobby.pair()
    fight = await start_fight(ann, bob, rounds=100)
    await bob.drop()
    await asyncio.sleep(5 * MINUTE + 1)
    began = lobby.now()
    for number in (1, 2):
        await ann.send("throw", fight=fight, round=number, move="rock")
        await ann.expect("revealed", moves=["rock", None])
    await ann.expect("fight_ended", winner=0, reason="timeout")
    assert lobby.now() - began < 1


@pytest.mark.parametrize("away", [5 * MINUTE - 1, 5 * MINUTE + 1])
@one_server_only
async def test_a_return_before_the_opponent_has_thrown_costs_nothing(lobby, away):
    ann, bob = await lobby.pair()
    fight = await start_fight(ann, bob)
    await bob.drop()
    await asyncio.sleep(away)
    bob = await lobby.join(token=bob.token)
    await asyncio.sleep(6 * MINUTE)
    assert (await play_round(ann, bob, fight, 1, "rock", "paper"))["winner"] == 1


@pytest.mark.parametrize("restart", [False, True])
@one_server_only
async def test_a_fight_that_both_have_left_is_abandoned(lobby, restart):
    ann, bob = await lobby.pair()
    await start_fight(ann, bob)
    await ann.drop()
    await bob.drop()
    if restart:
        await lobby.restart(round_clock=0)
    await asyncio.sleep(5 * MINUTE + 1)
    assert lobby.sql("SELECT reason, winner FROM fights") == [("abandoned", None)]


@pytest.mark.parametrize("restart", [False, True])
@one_server_only
async def test_a_deserted_bot_fight_frees_its_seat(lobby, monkeypatch, restart):
    monkeypatch.setattr("throwdown.server.lobby.bot_seats.MAX_FIGHTS_A_BOT", 1)
    ann = await lobby.join()
    await challenge_bot(ann, "dice")
    await ann.drop()
    if restart:
        await lobby.restart(round_clock=0)
    bob = await lobby.join()
    assert await bob.refused("challenge", bot="dice") == "rate_limited"
    await asyncio.sleep(20 * MINUTE + 1)
    await challenge_bot(bob, "dice")
