"""Clients that flood, or stop reading, beside a crowd that wants to play."""

import asyncio
import json
import socket
from contextlib import suppress
from statistics import median, quantiles

import psutil
from hosting.crowd import Crowd
from websockets.frames import Frame, Opcode

from support.commands import SOAK, sized, until

MEGABYTE = 2**20


def batch_of(type_, **fields):
    frame = Frame(Opcode.TEXT, json.dumps({"type": type_, **fields}).encode())
    return frame.serialize(mask=True) * 2000


async def flood(player, batch):
    """Write as fast as the server's end will take it."""
    transport = player.socket.transport
    while not transport.is_closing():
        if transport.get_write_buffer_size() < len(batch):
            transport.write(batch)
        await asyncio.sleep(0.001 if transport.get_write_buffer_size() < len(batch) else 0.02)


async def stalled_player(server, join):
    """One who has signed in, and will never read again."""
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", server.port))
    player = await join(server.socket_url, sock=narrow, ping_interval=None)
    player.socket.transport.pause_reading()
    return player


def is_online(server, player):
    return server.get_json(f"api/players/{player.id}")["online"]


async def waits_during(crowd, seconds):
    crowd.waits.clear()
    await asyncio.sleep(seconds)
    await crowd.play_on()
    return [*crowd.waits]


def describe(waits):
    return f"median {median(waits) * 1000:.1f} ms, p99 {quantiles(waits, n=100)[-1] * 1000:.1f} ms"


async def test_floods_and_stalls_cost_other_fights_nothing(server, join):
    server.start(*sized(("--ping-interval", "2"), ()))
    process, loop = psutil.Process(server.process.pid), asyncio.get_running_loop()
    async with Crowd(server, 20, rounds=50, think=0.05).playing() as crowd:
        calm = await waits_during(crowd, sized(1, 30))
        memory, began = process.memory_info().rss, loop.time()

        flooders = [await join(server.socket_url, ping_interval=None) for _ in range(3)]
        spectator = await stalled_player(server, join)
        for fight in [*crowd.shown][-12:]:
            await spectator.send("watch", fight=fight)
        batches = (batch_of("ping"), batch_of("draw_qr", text="x" * 100), batch_of("watch_lobby"))
        floods = [asyncio.create_task(flood(*each)) for each in zip(flooders, batches, strict=True)]

        stormy = await waits_during(crowd, sized(4, 65))
        await until(lambda: not is_online(server, spectator), "the stalled client to be dropped")
        grown = process.memory_info().rss - memory
        for task in floods:
            task.cancel()
        with suppress(TimeoutError):
            async with asyncio.timeout(0.5):
                await flooders[0].expect("never")
        allowed = 200 + 50 * (loop.time() - began)
        await crowd.finish()

    assert 200 <= flooders[0].count("pong") <= allowed + 1
    assert grown < 32 * MEGABYTE
    print(f"calm: {describe(calm)}; flooded: {describe(stormy)}; {grown / MEGABYTE:+.1f} MB")
    # Only the soak can expect a quiet machine.
    assert not SOAK or median(stormy) < 2 * median(calm) + 0.005


async def test_even_without_rate_limits_a_flood_that_never_reads_is_dropped(server, join):
    server.start("--rate-limit", "0", "--ping-interval", "2")
    process, sizes = psutil.Process(server.process.pid), []

    def is_gone():
        sizes.append(process.memory_info().rss)
        return not is_online(server, hog)

    async with Crowd(server, 10, rounds=20, think=0.05).playing() as crowd:
        await crowd.play_on()
        hog = await stalled_player(server, join)
        assert not is_gone()
        flooding = asyncio.create_task(flood(hog, batch_of("watch_lobby")))
        await crowd.play_on()
        await until(is_gone, "the flooder to be dropped", seconds=150)
        flooding.cancel()
        await crowd.finish()
    assert max(sizes) - sizes[0] < 32 * MEGABYTE
