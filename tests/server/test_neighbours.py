"""What one address does can't spoil it for another, or for a fighter at the same one."""

import asyncio
import resource
from collections import Counter
from typing import get_args

import pytest
from websockets.frames import Frame, Opcode

from support.players import challenge_bot, invite, start_fight, throw_rocks
from support.virtual import ELSEWHERE, HERE, UPGRADE, Wire, http_request, settle
from throwdown.bots.lstm import Lstm
from throwdown.game.protocol.requests import Request
from throwdown.server.sessions import prices


def test_every_request_has_a_price():
    assert {*prices.REQUESTS} == {*get_args(Request)}


async def test_looking_at_the_lobby_again_and_again_is_refused_before_it_draws_much(lobby):
    crowd = [await lobby.join() for _ in range(40)]
    for tab in crowd:
        for _ in range(100):
            await tab.send("watch_lobby")
    await asyncio.sleep(5)
    assert sum(tab.count("lobby") for tab in crowd) < 3600
    assert "work" in (await crowd[-1].expect("error", code="rate_limited"))["key"]
    stranger = await lobby.connect(ELSEWHERE).hello()
    await stranger.send("watch_lobby")
    await stranger.expect("lobby")


async def test_a_qr_code_is_priced_by_its_bytes(lobby):
    ann = await lobby.join()
    lobby.server.limits.work.count(HERE, 29_000)
    await ann.send("draw_qr", text="😀" * 400)
    assert await ann.refused("draw_qr", text="x") == "rate_limited"


async def test_one_tab_cannot_use_up_its_classrooms_allowance(lobby):
    ann, bob = await lobby.pair()
    for _ in range(1000):
        await ann.send("watch_lobby")
    lobby.server.limits.work.count(HERE, 20_000)
    await ann.expect("error", key="refusal.rate_limited.own_work")
    await invite(bob)


async def test_a_fighter_comes_back_and_plays_whatever_their_address_has_used_up(lobby):
    await lobby.restart(max_per_address=2, password="sesame")
    ann = await lobby.join(password="sesame")
    await throw_rocks(ann, fight := await challenge_bot(ann, "dice", rounds=200), 121)
    await ann.drop()
    neighbours = [await lobby.join(password="sesame") for _ in range(2)]
    limits = lobby.server.limits
    for allowance in (limits.history, limits.work, limits.passwords, limits.fights):
        allowance.count(HERE, 10**7)
    assert await neighbours[0].refused("watch", fight=fight) == "rate_limited"

    ann = await lobby.join(token=ann.token, password="sesame")
    await ann.send("watch", fight=fight)
    await ann.send("throw", fight=fight, round=122, move="rock")
    await ann.expect("revealed", round=122)
    await settle()
    assert (ann.count("fight_joined"), ann.count("error")) == (2, 0)


@pytest.mark.parametrize(
    ("sent", "kept"),
    [(b"", 1200), (b"GET / HTTP/1.1\r\nX: " + b"x" * 60_000, 40)],
    ids=["", "long"],
)
async def test_unfinished_requests_are_capped_by_address_and_by_size(lobby, sent, kept):
    def caller(address):
        wire = Wire(lobby.gateway.new_connection(), address, print)
        wire.feed(sent)
        return wire

    stranger, wires = caller(ELSEWHERE), [caller(HERE) for _ in range(kept + 100)]
    await settle()
    assert (sum(not wire.closed for wire in wires), stranger.closed) == (kept, False)
    assert (await lobby.get("/healthz")).status == 200


async def test_at_the_file_limit_newcomers_are_told_and_health_is_answered(
    lobby, monkeypatch, caplog
):
    monkeypatch.setattr(resource, "getrlimit", lambda _: (130, 130))
    await lobby.restart()
    (warning,) = caplog.records
    assert ("--max-connections" in warning.message, warning.sockets) == (True, 2)
    await lobby.pair()
    assert await lobby.connect(ELSEWHERE).refused("hello") == "too_many_connections"
    silent = [asyncio.create_task(lobby.raw(b"")) for _ in range(100)]
    await settle()
    assert (await lobby.raw(http_request("/healthz"), ELSEWHERE)).status == 200
    await asyncio.gather(*silent)


async def test_at_the_file_limit_a_fighter_still_comes_back(lobby, monkeypatch):
    monkeypatch.setattr(resource, "getrlimit", lambda _: (130, 130))
    await lobby.restart()
    ann, _ = await lobby.pair()
    fight = await challenge_bot(ann, "dice")
    await ann.drop()
    await lobby.join()
    await throw_rocks(await lobby.join(token=ann.token), fight, 1)


async def test_an_address_may_start_only_so_many_fights_however_they_begin(lobby):
    ann, bob = await lobby.pair()
    lobby.server.limits.fights.count(HERE, 19_999)
    fight = await start_fight(ann, bob)
    await ann.send("resign", fight=fight)
    await ann.expect("fight_ended")
    stranger = await lobby.connect(ELSEWHERE).hello()
    code = await invite(stranger)
    assert await ann.refused("challenge") == "rate_limited"
    assert await ann.refused("rematch", fight=fight) == "rate_limited"
    assert await ann.refused("accept", challenge=code) == "rate_limited"
    await asyncio.sleep(4)
    await challenge_bot(ann, "dice")


async def test_a_reader_that_asks_for_much_and_pauses_gets_it_all(lobby):
    await lobby.restart(rate_limit=0)
    ann, bob = await lobby.pair()
    await throw_rocks(ann, fight := await challenge_bot(ann, "dice", rounds=1000), 250)
    bob.wire.stalled = True
    for _ in range(20):
        await bob.send("watch", fight=fight)
    await asyncio.sleep(4)
    assert len(bob.wire.backlog) < 200_000
    bob.wire.read_on()
    await asyncio.sleep(1)
    assert (bob.count("fight_joined"), bob.wire.closed) == (20, False)


async def come_and_go(lobby, sent):
    """A neighbour's connections, each of which has its say and leaves before it can be slowed."""
    for _ in range(100):
        wires = [Wire(lobby.gateway.new_connection(), HERE, len) for _ in range(10)]
        for wire in wires:
            wire.feed(sent)
        await asyncio.sleep(0.005)
        for wire in wires:
            wire.abort()


@pytest.mark.parametrize(
    "sent",
    [
        http_request("/healthz", {f"X{number}": "x" for number in range(100)}),
        http_request("/ws", UPGRADE) + Frame(Opcode.TEXT, bytes(16_000)).serialize(mask=True),
    ],
    ids=["requests", "messages"],
)
async def test_connections_that_come_and_go_leave_a_neighbour_no_long_wait(lobby, sent):
    ann = await lobby.join()
    fight = await challenge_bot(ann, "dice")
    await ann.drop()
    await come_and_go(lobby, sent)
    began = lobby.now()
    await throw_rocks(await lobby.join(token=ann.token), fight, 1)
    assert lobby.now() - began < 1.1


async def test_one_addresss_crowd_of_requests_goes_a_few_at_a_time_and_delays_no_other(lobby):
    loop, answered = asyncio.get_running_loop(), {HERE: [], ELSEWHERE: []}
    for address in [HERE] * 80 + [ELSEWHERE]:
        times = answered[address]
        wire = Wire(
            lobby.gateway.new_connection(), address, lambda _, to=times: to.append(loop.time())
        )
        wire.feed(http_request("/healthz"))
    await settle()
    assert len(answered[HERE]) == 80
    assert max(Counter(answered[HERE]).values()) <= 8
    assert answered[ELSEWHERE] == answered[HERE][:1]


async def test_an_address_has_one_costly_move_a_tick_and_a_resigner_gives_up_their_turn(
    lobby, monkeypatch
):
    loop, decide, this_tick, crowding = asyncio.get_running_loop(), Lstm._decide, [], []

    def counted(bot):
        loop.call_soon(this_tick.clear)
        this_tick.append(bot)
        crowding.append(len(this_tick))
        return decide(bot)

    async def play(tab, fight, resigns):
        await throw_rocks(tab, fight, 1)
        if resigns:
            await tab.send("resign", fight=fight)
        else:
            await tab.expect("sealed", round=2, seat=1)

    tabs = [await lobby.join() for _ in range(10)] + [await lobby.connect(ELSEWHERE).hello()]
    fights = [await challenge_bot(tab, "lstm") for tab in tabs]
    await settle()
    monkeypatch.setattr(Lstm, "_decide", counted)
    await asyncio.gather(*map(play, tabs, fights, [True] * 8 + [False] * 3))
    assert max(crowding) == 2  # one from each address
    assert len(crowding) < len(tabs)  # some resigned while their bot was in the queue
