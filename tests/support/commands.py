"""What the hosting tests do as a host would: run commands, look at files, wait for a change."""

import asyncio
import os
import sqlite3
import subprocess
import time
from contextlib import asynccontextmanager, closing
from urllib.error import HTTPError

from support.players import Player, play_round, start_fight
from support.process import THROWDOWN

SOAK = bool(os.environ.get("SOAK"))


def sized(quick, soak):
    """`make soak` runs the same tests at their full size."""
    return soak if SOAK else quick


def throwdown(*arguments, env=None, before=(), **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options}
    command = [*before, THROWDOWN, *map(str, arguments)]
    return subprocess.run(command, env=os.environ | (env or {}), timeout=60, **options)


def admin(db, *arguments, **options):
    """The output of a command that must succeed."""
    done = throwdown("admin", *arguments, "--db", db, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal(*arguments, **options):
    """The one line with which a command must fail."""
    done = throwdown(*arguments, **options)
    assert done.returncode != 0
    assert not done.stdout
    (line,) = done.stderr.splitlines()
    assert line.startswith("throwdown: ")
    return line


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def query(db, sql, *parameters):
    with closing(sqlite3.connect(db, timeout=30)) as connection, connection:
        return connection.execute(sql, parameters).fetchall()


def status_of(server, path):
    try:
        server.get(path)
    except HTTPError as error:
        with error:
            return error.code
    return 200


async def until(condition, what, seconds=60):
    """The condition may block: it runs in a thread, so that the players go on meanwhile."""
    deadline = time.monotonic() + seconds
    while not await asyncio.to_thread(condition):
        assert time.monotonic() < deadline, f"still waiting for {what}"
        await asyncio.sleep(0.02)


async def win_a_fight(ann, bob):
    """Ann wins 2-0. Returns the fight's id."""
    fight = await start_fight(ann, bob, first_to=2)
    for number in (1, 2):
        await play_round(ann, bob, fight, number, "rock", "scissors")
    await ann.expect("fight_ended", fight=fight, winner=0)
    return fight


@asynccontextmanager
async def closing_players():
    players = []

    async def join(url, name=None, *, hello=True, token=None, **options):
        players.append(player := await Player.connect(url, **options))
        return await player.hello(name, token=token) if hello else player

    try:
        yield join
    finally:
        for player in players:
            player.socket.transport.abort()
        await asyncio.gather(*(player.socket.wait_closed() for player in players))
