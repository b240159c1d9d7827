import asyncio
import itertools
import random
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from support.process import ServerProcess, free_port
from throwdown.client import (
    Client,
    Disconnected,
    RefusedError,
    RoundRestarted,
    UnreachableError,
    connection,
)
from throwdown.client import messages as m
from throwdown.client.sign_in import leave_old_fight
from throwdown.game import Move

FIGHTERS = (m.FighterInfo("Ann", False, "P"), m.FighterInfo("Bob", False, "B"))
JOINED = m.FightJoined("F", 0, FIGHTERS, m.FirstTo(3), (0, 0), [], None)
STARTED = m.RoundStarted("F", 1, 30)


def test_importing_the_client_loads_neither_textual_nor_numpy():
    code = "import sys, throwdown.client; print({'textual', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_retries_are_jittered_and_never_more_than_five_seconds_apart():
    delays = list(itertools.islice(connection.retry_delays(random.Random(1)), 100))
    assert delays[0] <= 0.25
    assert 4 < max(delays) <= 5
    assert len(set(delays)) == 100


async def test_unknown_types_and_fields_are_ignored(scripted):
    async with Client(scripted.url) as client:
        await anext(client)
        await scripted.say({"type": "fireworks"}, {"type": "pong", "colour": "x" * 2_000_000})
        assert await anext(client) == m.Pong()


async def test_a_lobby_under_a_sub_path_is_reached_there(scripted):
    async with Client(f"{scripted.url}rps/#/invite/CODE"):
        assert scripted.socket.request.path == "/rps/ws"
        assert scripted.hellos[0]["url"] == f"{scripted.url}rps/"


async def test_loopback_traffic_goes_to_no_proxy(scripted, monkeypatch):
    for name in ("ws_proxy", "http_proxy", "https_proxy"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{free_port()}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    async with Client(scripted.url) as client:
        assert client.player.name == "Ann"


async def test_a_sign_up_outlasts_a_locked_database(server, monkeypatch):
    monkeypatch.setattr("throwdown.client.connection.WELCOME_TIMEOUT", 4)
    server.start()
    with closing(sqlite3.connect(server.db, isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        asyncio.get_running_loop().call_later(5, other_program.rollback)
        async with Client(server.url, name="Ann") as client:
            assert client.player.name == "Ann"


async def test_a_server_that_is_down_is_named():
    url = f"http://127.0.0.1:{free_port()}/"
    with pytest.raises(UnreachableError, match=f"Cannot reach {url}: nothing is listening"):
        await Client(url).__aenter__()


async def test_it_comes_back_with_its_token_and_waits_out_a_full_lobby(scripted, until):
    async with Client(scripted.url, password="sesame") as client:
        await anext(client)
        await client.watch_lobby()
        await scripted.hear()
        scripted.refusals = ["too_many_connections"]
        scripted.drop()
        assert await anext(client) == Disconnected()
        assert isinstance(await anext(client), m.Welcome)
        assert await scripted.hear() == {"type": "watch_lobby", "on": True}
    tries = [(hello.get("token"), hello["password"]) for hello in scripted.hellos]
    assert tries == [(None, "sesame"), ("TOKEN", "sesame"), ("TOKEN", "sesame")]


async def test_it_stops_trying_when_trying_cannot_help(scripted, until):
    async with Client(scripted.url) as client:
        scripted.refusals = ["banned"]
        scripted.drop()
        for _ in range(2):
            with pytest.raises(RefusedError) as refusal:
                await until(client, m.Pong)
            assert refusal.value.code == "banned"


async def test_a_socket_that_goes_silent_is_noticed(scripted, until, monkeypatch):
    monkeypatch.setattr(connection, "PING_INTERVAL", 0.05)
    monkeypatch.setattr(connection, "PING_TIMEOUT", 0.2)
    async with Client(scripted.url) as client:
        silent = scripted.socket.transport
        silent.pause_reading()
        await until(client, Disconnected)
        await until(client, m.Welcome)
        silent.abort()
    assert len(scripted.hellos) >= 2


async def test_a_throw_that_the_server_lost_is_reported_and_not_sent_again(scripted, until):
    async with Client(scripted.url) as client:
        await scripted.say(JOINED, STARTED)
        await until(client, m.RoundStarted)
        assert await client.throw(" Rock ")
        assert not await client.throw("paper")
        assert (await scripted.hear())["move"] == "rock"
        scripted.fight = "F"
        scripted.drop()
        await until(client, m.Welcome)
        await scripted.say(JOINED, STARTED)
        assert await until(client, RoundRestarted) == RoundRestarted("F", 1)
        await until(client, m.RoundStarted)
        assert client.fight.can_throw
        await client.ping()
        assert await scripted.hear() == {"type": "ping"}


async def test_a_throw_decided_before_a_drop_is_not_sent_after_it(scripted, until):
    async with Client(scripted.url) as client:
        await scripted.say(JOINED, STARTED)
        await until(client, m.RoundStarted)
        scripted.drop()
        while len(scripted.hellos) < 2 or not client.connected:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        assert not await client.throw("rock")


async def test_a_fight_is_played_and_checked_in_a_real_lobby(server, until):
    server.start()
    async with Client(server.url, name="Ann") as client:
        await client.challenge(bot="statue", rounds=1)
        await until(client, m.Sealed)
        await client.throw(Move.ROCK)
        await until(client, m.FightEnded)
        assert client.fight.checks == {1: "sealed_first"}
        assert client.fight.exchanges == ((Move.ROCK, Move.PAPER),)
        assert client.fight.result.score == (0, 1)


async def test_a_fight_that_ended_while_it_was_away_is_found_out(server, until):
    server.start()
    async with Client(server.url) as ann:
        await ann.challenge(bot="statue")
        await until(ann, m.RoundStarted)
        server.stop()
        await until(ann, Disconnected)
        # The same database on another port, where this client cannot hear the fight end.
        elsewhere = ServerProcess(server.db.parent).start()
        try:
            async with Client(elsewhere.url, token=ann.token) as other_tab:
                await leave_old_fight(other_tab)
        finally:
            elsewhere.stop()
        server.start()
        assert (await until(ann, m.FightEnded)).reason == "resigned"
        assert (ann.fight.seat, ann.fight.result.winner) == (0, 1)


async def test_a_spectator_goes_on_watching_after_a_restart(server, until):
    server.start()
    async with Client(server.url) as ann, Client(server.url) as fan:
        await ann.challenge(bot="statue", first_to=1)
        await until(ann, m.RoundStarted)
        await fan.watch(ann.fight.id)
        await until(fan, m.FightJoined)
        server.stop()
        server.start()
        await until(fan, m.FightJoined)
        await until(ann, m.RoundStarted)
        await ann.throw("scissors")
        await until(fan, m.FightEnded)
        assert (fan.fight, fan.fights[ann.fight.id].score) == (None, (1, 0))
