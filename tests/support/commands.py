"""What the hosting tests do as a host would: run commands, look at files, wait for a change."""

import asyncio
import os
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, suppress
from urllib.error import HTTPError

from support.forking import THROWDOWN, launch
from support.players import Player, play_round, start_fight
from throwdown.server.addresses import PostgresUrl

SOAK = bool(os.environ.get("SOAK"))


def sized(quick, soak):
    """`make soak` runs the same tests at their full size."""
    return soak if SOAK else quick


def pipe():
    reading, writing = os.pipe()
    return os.fdopen(reading, "rb"), os.fdopen(writing, "wb", buffering=0)


def throwdown(*arguments, stdin=b"", stdout=None, encoding="utf-8", before=(), **options):
    """Runs a command to its end, on pipes. With no `encoding`, its outputs are bytes."""
    (source, feed), (out, out_end), (err, err_end) = pipe(), pipe(), pipe()
    command = [*before, THROWDOWN, *(getattr(each, "with_password", each) for each in arguments)]
    with source, out_end, err_end:
        process = launch(command, stdin=source, stdout=stdout or out_end, stderr=err_end, **options)
    with out, err, ThreadPoolExecutor() as threads:
        threads.submit(_feed, feed, stdin)
        outputs = threads.map(lambda stream: stream.read(), (out, err))
        try:
            status = process.wait(60)
        finally:
            process.kill()
        outputs = [each.decode(encoding) if encoding else each for each in outputs]
    return subprocess.CompletedProcess(command, status, *outputs)


def _feed(stream, data):
    with stream, suppress(BrokenPipeError):
        stream.write(data)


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
    if isinstance(db, PostgresUrl):
        from support import postgres

        return postgres.query(db, sql, *parameters)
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
