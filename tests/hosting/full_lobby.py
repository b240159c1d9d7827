"""Whether the default limits fit a small machine. Only `make soak` runs this."""

import asyncio
import resource
from itertools import chain, repeat

import psutil

from support.players import play_round, start_fight
from throwdown.server.lobby.bot_seats import MAX_FIGHTS_A_BOT
from throwdown.server.settings import Settings

CONNECTIONS = Settings.model_fields["max_connections"].default
PER_ADDRESS = Settings.model_fields["max_per_address"].default


async def fight_a_bot(player, bot):
    await player.send("challenge", bot=bot)
    fight = (await player.expect("round_started"))["fight"]
    await player.send("throw", fight=fight, round=1, move="rock")
    await player.expect("revealed")


async def fight_each_other(ann, bob):
    await play_round(ann, bob, await start_fight(ann, bob), 1, "rock", "paper")


async def test_a_full_lobby_fits_one_core_and_512_mb(server, join):
    """Everyone is in a fight: one in five against a bot, as many as may be the champion."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 2 * CONNECTIONS), hard))
    server.start("--round-clock", "600")
    process = psutil.Process(server.process.pid)
    for thread in process.threads():
        psutil.Process(thread.id).cpu_affinity(process.cpu_affinity()[:1])
    empty = process.memory_info().rss

    bots = chain(["champion"] * MAX_FIGHTS_A_BOT, repeat("lstm"))
    for address in range(CONNECTIONS // PER_ADDRESS):
        options = {"local_addr": (f"127.0.1.{address + 1}", 0), "ping_interval": None}
        joining = (join(server.socket_url, **options) for _ in range(PER_ADDRESS))
        players = await asyncio.gather(*joining)
        alone, paired = players[: PER_ADDRESS // 5], players[PER_ADDRESS // 5 :]
        await asyncio.gather(
            *map(fight_a_bot, alone, bots), *map(fight_each_other, paired[::2], paired[1::2])
        )

    one_more = await join(server.socket_url, hello=False)
    await one_more.expect("error", code="too_many_connections")
    assert f"throwdown_fights_live {CONNECTIONS * 0.6}\n" in server.get("metrics")
    full = process.memory_info().rss
    print(f"empty: {empty / 2**20:.0f} MB; {CONNECTIONS} players fighting: {full / 2**20:.0f} MB")
    assert full < 512 * 2**20
