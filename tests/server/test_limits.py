import asyncio
from itertools import pairwise

import pytest
from websockets.frames import Opcode

from support.players import invite, play_round, start_fight
from support.postgres import one_server_only
from support.virtual import ELSEWHERE, HERE, settle
from throwdown.server.net import porch


async def test_a_fast_sender_is_slowed_and_loses_nothing(lobby):
    ann = await lobby.join()
    for _ in range(1000):
        await ann.send("ping")
    await asyncio.sleep(2)
    assert ann.count("pong") == pytest.approx(200 + 2 * 50, abs=5)
    await asyncio.sleep(15)
    assert ann.count("pong") == 1000


async def test_what_is_sent_in_one_tick_is_one_frame(lobby):
    ann = await lobby.join()
    for _ in range(10):
        await ann.send("ping")
    await settle()
    assert (ann.frames, ann.count("pong")) == (2, 10)


async def test_a_message_in_fragments_is_put_together(lobby):
    tab = lobby.connect()
    await settle()
    tab.socket.send_text(b'{"type":', fin=False)
    tab.socket.send_ping(b"")
    tab.socket.send_continuation(b'"ping"}', fin=True)
    tab.flush()
    await tab.expect("pong")


async def test_deep_nesting_is_refused_and_a_large_frame_closes_with_a_reason(lobby):
    ann = await lobby.join()
    await ann.send_frame('{"type": "ping", "x": ' + "[" * 5000 + "]" * 5000 + "}")
    assert "recursion limit" in (await ann.expect("error", code="bad_message"))["message"]
    await ann.send("ping", padding="x" * 17_000)
    await settle()
    assert ann.socket.close_rcvd.code == 1009
    assert "16384" in ann.socket.close_rcvd.reason


async def test_only_an_unbroken_flood_of_bad_messages_closes_the_connection(lobby):
    ann = await lobby.join()
    for frame in ["junk"] * 99 + ['{"type": "ping"}'] + ["junk"] * 120:
        await ann.send_frame(frame)
    await asyncio.sleep(1)
    assert (ann.count("error"), ann.socket.close_rcvd.reason) == (199, "too many bad messages")


async def test_a_connection_that_only_pings_is_closed_for_want_of_a_hello(lobby):
    tab = lobby.connect()
    for _ in range(29):
        await tab.send("ping")
        await asyncio.sleep(1)
    assert not tab.wire.closed
    await asyncio.sleep(1.1)
    assert tab.socket.close_rcvd.reason == "no hello within 30 s"


async def test_a_request_that_never_ends_is_dropped(lobby):
    began = lobby.now()
    assert await lobby.raw(b"GET / HTTP/1.1\r\n") is None
    assert lobby.now() - began == pytest.approx(10, abs=0.1)


async def test_half_sent_requests_cannot_crowd_out_an_honest_one(lobby, monkeypatch):
    monkeypatch.setattr(porch, "MAX_PLACES", 5)
    idlers = [asyncio.create_task(lobby.raw(b"GET")) for _ in range(8)]
    await settle()
    assert [idler.done() for idler in idlers] == [True] * 3 + [False] * 5
    assert (await lobby.get("/healthz")).status == 200
    await asyncio.gather(*idlers)


async def test_an_idle_player_stays_and_a_vanished_one_is_let_go(lobby):
    ann, bob = await lobby.pair()
    bob.wire.stalled = True
    await asyncio.sleep(81)
    assert (ann.wire.closed, bob.wire.closed) == (False, True)
    assert [*lobby.server.lobby.online] == [ann.id]


async def test_a_reader_that_stopped_reading_is_cut_off_and_the_fight_goes_on(lobby):
    await lobby.restart(rate_limit=0)
    ann, bob = await lobby.pair()
    fight = await start_fight(ann, bob)
    stalled = await lobby.join()
    await stalled.send("watch", fight=fight)
    await settle()
    stalled.wire.stalled = True
    ann.wire.deliver = bob.wire.deliver = lambda _: None
    for _ in range(15_000):
        await ann.send("emote", fight=fight, emote="wow")
    await asyncio.sleep(1)
    assert 2**20 < len(stalled.wire.backlog) < 1.1 * 2**20
    assert stalled.wire.backlog.endswith(b"too much was left unread")
    await asyncio.sleep(10)
    assert stalled.wire.closed
    ann, bob = await lobby.join(token=ann.token), await lobby.join(token=bob.token)
    await play_round(ann, bob, fight, 1, "rock", "rock")


async def test_a_sender_that_does_not_read_is_not_answered_further(lobby):
    await lobby.restart(rate_limit=0)
    ann = await lobby.join()
    ann.wire.stalled = True
    for _ in range(20_000):
        await ann.send("ping")
    await asyncio.sleep(1)
    assert ann.wire.paused
    assert len(ann.wire.backlog) < 70_000


@pytest.mark.parametrize(
    ("setting", "cause", "others_get_in"),
    [("max_per_address", "your address", True), ("max_connections", "full", False)],
)
async def test_connections_past_a_limit_are_told_why(lobby, setting, cause, others_get_in):
    await lobby.restart(**{setting: 2})
    ann, _ = await lobby.pair()
    refused, stranger = lobby.connect(), lobby.connect(ELSEWHERE)
    assert cause in (await refused.expect("error", code="too_many_connections"))["message"]
    await settle()
    assert (refused.socket.close_rcvd.code, stranger.wire.closed) == (1013, not others_get_in)
    await ann.drop()
    await lobby.join()


async def test_a_player_has_at_most_twenty_connections(lobby):
    ann = await lobby.join()
    for _ in range(19):
        await lobby.join(token=ann.token)
    assert await lobby.connect().refused("hello", token=ann.token) == "too_many_connections"


async def test_a_whole_classroom_behind_one_address_plays_on_the_defaults(lobby):
    async def pupil():
        tab = await lobby.join()
        await lobby.get("/api/bots")
        for _ in range(4):
            await tab.send("challenge", bot="statue", first_to=1)
            fight = (await tab.expect("round_started"))["fight"]
            await asyncio.sleep(10)
            await tab.send("throw", fight=fight, round=1, move="scissors")
            await tab.expect("fight_ended")
        return tab.count("error")

    assert await asyncio.gather(*(pupil() for _ in range(150))) == [0] * 150


async def test_new_players_are_limited_by_address_and_returning_ones_are_not(lobby):
    lobby.latency = lambda: 0
    for _ in range(500):
        (tab := await lobby.join()).wire.abort()
    assert await lobby.connect().refused("hello") == "rate_limited"
    await lobby.join(token=tab.token)
    await lobby.connect(ELSEWHERE).hello()
    await asyncio.sleep(5)
    await lobby.join()


async def test_password_guessing_is_stopped_on_the_socket_and_over_http_together(lobby):
    await lobby.restart(password="sesame")
    tab = lobby.connect()
    for _ in range(50):
        assert await tab.refused("hello", password="guess") == "bad_password"
        assert (await lobby.get("/metrics", {"Authorization": "Bearer guess"})).status == 401
    assert await tab.refused("hello", password="sesame") == "rate_limited"
    await lobby.connect(ELSEWHERE).hello(password="sesame")


async def test_guessing_invite_codes_is_stopped_even_on_a_hit(lobby):
    ann, bob = await lobby.pair()
    code = await invite(ann)
    for guess in range(100):
        assert await bob.refused("accept", challenge=f"{guess:010}") == "not_found"
    assert await bob.refused("accept", challenge=code) == "rate_limited"
    assert (await lobby.get(f"/api/invites/{code}")).status == 429
    assert (await lobby.get(f"/api/invites/{code}", address=ELSEWHERE)).status == 200


async def test_starting_bot_fights_is_limited(lobby):
    ann = await lobby.join()
    for _ in range(30):
        await ann.send("challenge", bot="dice")
        await ann.send("resign", fight=(await ann.expect("fight_joined"))["fight"])
        await ann.expect("fight_ended")
    assert await ann.refused("challenge", bot="dice") == "rate_limited"
    await asyncio.sleep(2)
    await ann.send("challenge", bot="dice")
    await ann.expect("fight_joined")


async def test_a_bot_in_too_many_fights_is_refused_but_never_the_watcher(lobby, monkeypatch):
    monkeypatch.setattr("throwdown.server.lobby.bot_seats.MAX_FIGHTS_A_BOT", 1)
    ann, bob, cat, dan = [await lobby.join() for _ in range(4)]
    for player, bot in ((ann, "champion"), (bob, "watcher"), (cat, "watcher")):
        await player.send("challenge", bot=bot)
        await player.expect("fight_joined")
    assert await dan.refused("challenge", bot="champion") == "rate_limited"
    fight = ann.seen[1]["fight"]
    await ann.send("resign", fight=fight)
    await ann.expect("fight_ended")
    await dan.send("challenge", bot="champion")
    await dan.expect("fight_joined")


async def test_long_transcripts_are_limited_by_the_rounds_in_them(lobby):
    ann, bob = await lobby.pair()
    fight = await start_fight(ann, bob, rounds=1)
    await play_round(ann, bob, fight, 1, "rock", "rock")
    lobby.server.limits.history.count(HERE, 101_000)
    assert (await lobby.get(f"/api/fights/{fight}")).status == 429
    assert await ann.refused("watch", fight=fight) == "rate_limited"
    assert (await lobby.get(f"/api/fights/{fight}", address=ELSEWHERE)).status == 200
    assert ELSEWHERE in lobby.server.limits.history._whole_at


def note_writes(tab):
    """When each write came, and whether it was a ping."""
    writes, deliver, now = [], tab.wire.deliver, asyncio.get_running_loop().time

    def note(data):
        writes.append((now(), data[0] & 0x0F == Opcode.PING))
        deliver(data)

    tab.wire.deliver = note
    return writes


async def test_a_socket_is_pinged_only_in_a_lull_and_never_quiet_for_longer(lobby):
    writes = note_writes(ann := await lobby.join())
    for pause in [4] * 20 + [7, 19, 21, 13, 45, 11, 70]:
        await ann.send("ping")
        await asyncio.sleep(pause)
    assert [is_ping for _, is_ping in writes[:21]] == [False] * 21
    assert max(after - before for (before, _), (after, _) in pairwise(writes)) < 20.1
    assert not ann.wire.closed


@one_server_only
async def test_what_is_sent_to_a_dead_socket_does_not_keep_it_open(lobby):
    ann = await lobby.join()
    ann.wire.deliver = lambda _: None
    [connection] = lobby.server.lobby.online.connections(ann.id)
    for _ in range(61):
        connection.send(b"{}")
        await asyncio.sleep(1)
    assert ann.wire.closed


@pytest.mark.parametrize("talks_for", [0, 15, 35])
async def test_a_socket_that_falls_silent_is_dropped_after_two_pings(lobby, talks_for):
    ann = await lobby.join()
    await asyncio.sleep(talks_for)
    await ann.send("ping")
    await ann.expect("pong")
    ann.wire.deliver = lambda _: None
    writes = note_writes(ann)
    await asyncio.sleep(40)
    assert not ann.wire.closed
    await asyncio.sleep(21)
    assert ann.wire.closed
    assert [is_ping for _, is_ping in writes] == [True, True]
