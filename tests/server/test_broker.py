"""The connection to NATS, against a stand-in that can fail in ways that are hard to time."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest

from throwdown.server.cluster import broker
from throwdown.server.errors import ServiceAwayError


@asynccontextmanager
async def nats_that_only_greets(**info):
    """Gives its URL, and a queue with the streams of each connection that it has greeted."""
    greeted, writers = asyncio.Queue(), []

    async def greet(reader, writer):
        writers.append(writer)
        writer.write(b"INFO %b\r\n" % json.dumps(info).encode())
        await reader.readuntil(b"PING\r\n")
        writer.write(b"PONG\r\n")
        greeted.put_nowait(reader)

    async with await asyncio.start_server(greet, "127.0.0.1", 0) as server:
        try:
            yield f"nats://127.0.0.1:{server.sockets[0].getsockname()[1]}", greeted
        finally:
            for writer in writers:
                writer.transport.abort()


async def test_a_connection_that_goes_silent_with_much_unsent_is_replaced(monkeypatch):
    monkeypatch.setattr(broker, "_PING_SECONDS", 0.3)
    async with nats_that_only_greets() as (url, greeted), broker.open_broker(url) as connection:
        await greeted.get()
        for _ in range(100):
            connection.publish("lost", bytes(200_000))
        async with asyncio.timeout(10):
            second = await greeted.get()
            heard = asyncio.create_task(second.readuntil(b"PUB next"))
            while not heard.done():
                connection.publish("next", b"")
                await asyncio.sleep(0.01)
        assert b"PUB lost" not in heard.result()


async def test_a_broker_that_would_not_carry_the_largest_packet_is_refused():
    async with nats_that_only_greets(max_payload=65536) as (url, _):
        with pytest.raises(ServiceAwayError, match="max_payload"):
            async with broker.open_broker(url):
                pass
