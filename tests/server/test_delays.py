"""The server's own delay never costs a player."""

import asyncio

import pytest

from support.players import challenge_bot, invite, start_fight
from support.postgres import one_server_only
from support.virtual import ELSEWHERE, http_request, settle
from throwdown.server.fights import seats

pytestmark = pytest.mark.protocol


async def test_a_throw_sent_during_a_stall_counts(lobby):
    await lobby.restart(round_clock=3)
    ann, bob = await lobby.pair()
    fight = await start_fight(ann, bob)
    await ann.send("throw", fight=fight, round=1, move="rock")
    await settle()
    lobby.stall(4)
    await settle()
    await bob.send("throw", fight=fight, round=1, move="paper")
    await bob.expect("revealed", moves=["rock", "paper"], winner=1)


async def test_a_stall_counts_on_no_timer(lobby):
    ann, bob, cat, dan = [await lobby.join() for _ in range(4)]
    fight = await start_fight(ann, bob)
    await bob.drop()
    await cat.send("challenge")
    await dan.send("challenge", invite=True)
    anonymous, head = lobby.connect(), http_request("/healthz")
    half_sent = asyncio.create_task(lobby.raw(head[:10]))
    await settle()

    lobby.stall(3600)
    await asyncio.sleep(1)
    assert not half_sent.done()
    assert [tab.wire.closed for tab in (ann, cat, dan, anonymous)] == [False] * 4
    assert [tab.count("fight_joined") for tab in (cat, dan)] == [0, 0]
    bob = await lobby.join(token=bob.token)
    started = await bob.expect("round_started", fight=fight, round=1)
    assert started["seconds_left"] == pytest.approx(28.7, abs=0.2)
    await cat.expect("fight_joined")
    await half_sent


async def test_a_fight_that_waits_to_be_stored_says_so_and_is_there_on_a_return(lobby):
    ann = await lobby.join()
    with lobby.locked():
        await ann.send("challenge", bot="dice")
        await ann.expect("delayed", request="challenge")
        await ann.drop()
        back = lobby.connect()
        await back.send("hello", token=ann.token)
        await back.expect("delayed", request="hello")
    fight = (await back.expect("welcome"))["fight"]
    await back.expect("round_started", fight=fight, round=1)


async def test_both_players_hear_that_their_start_is_delayed(lobby):
    ann, bob = await lobby.pair()
    code = await invite(ann)
    with lobby.locked():
        await bob.send("accept", challenge=code)
        await ann.expect("delayed", request="challenge")
        await bob.expect("delayed", request="accept")
    await bob.expect("fight_joined")


async def test_a_newcomer_who_reloads_during_a_wait_keeps_their_name(lobby):
    first, second = lobby.connect(), lobby.connect()
    with lobby.locked():
        await first.send("hello", name="Ann")
        await first.expect("delayed")
        await first.drop()
        await second.send("hello", name="Ann")
        await second.expect("delayed")
    assert (await second.expect("welcome"))["player"]["name"] == "Ann"
    assert lobby.sql("SELECT name FROM players") == [("Ann",)]


async def test_a_bot_does_not_wait_behind_another_addresss_seatings(lobby, monkeypatch):
    sit_down = seats.BotSeat.sit_down

    async def slowly(seat, *rounds):
        await asyncio.sleep(seat.info.name == "lstm")
        await sit_down(seat, *rounds)

    monkeypatch.setattr(seats.BotSeat, "sit_down", slowly)
    crowd = [await lobby.join() for _ in range(40)]
    ann = await lobby.connect(ELSEWHERE).hello()
    for tab in crowd:
        await tab.send("challenge", bot="lstm")
    await settle()
    began = lobby.now()
    await challenge_bot(ann, "champion")
    assert lobby.now() - began < 0.1
    assert (crowd[-1].count("fight_joined"), crowd[-1].count("round_started")) == (1, 0)
    await crowd[-1].expect("round_started")


async def resume_a_slow_lstm(lobby, monkeypatch, seconds):
    ann = await lobby.join()
    await challenge_bot(ann, "lstm")
    await lobby.restart()
    sit_down = seats.BotSeat.sit_down

    async def slowly(seat, *rounds):
        await asyncio.sleep(seconds * (seat.info.name == "lstm"))
        await sit_down(seat, *rounds)

    monkeypatch.setattr(seats.BotSeat, "sit_down", slowly)
    await lobby.connect().hello(token=ann.token)


@one_server_only  # each node has queues of its own
@pytest.mark.parametrize(
    ("bot", "catching_up", "waits"), [("markov", 2, 0), ("champion", 2, 2), ("champion", 60, 10)]
)
async def test_a_new_fights_costly_bot_gives_way_to_a_resumed_ones_but_not_for_long(
    lobby, monkeypatch, bot, catching_up, waits
):
    await resume_a_slow_lstm(lobby, monkeypatch, catching_up)
    bob, began = await lobby.connect(ELSEWHERE).hello(), lobby.now()
    await challenge_bot(bob, bot)
    assert lobby.now() - began == pytest.approx(waits, abs=0.2)


async def test_a_resignation_ends_a_bots_giving_way(lobby, monkeypatch):
    await resume_a_slow_lstm(lobby, monkeypatch, 60)
    bob, began = await lobby.connect(ELSEWHERE).hello(), lobby.now()
    await bob.send("challenge", bot="champion")
    await bob.send("resign", fight=(await bob.expect("fight_joined"))["fight"])
    await bob.expect("fight_ended")
    assert lobby.now() - began < 0.3
