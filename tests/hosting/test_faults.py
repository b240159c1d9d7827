"""Real servers under load, killed, stalled, starved of disk and locked out of their database."""

import asyncio
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from random import Random
from subprocess import DEVNULL

import psutil
import pytest
from hosting.crowd import Crowd

from support.commands import admin, query, sized, status_of, until
from support.process import THROWDOWN

CLOCK = sized(4, 30)
OUTAGE = sized(9, 65)  # two clocks would lose a fight


def copy_as_left(db, folder):
    """Looking at the database itself would repair it, which is the next server's job."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for file in db.parent.glob(f"{db.name}*"):
        shutil.copy(file, folder)
    return folder / db.name


async def kill_while_starting(server, after):
    command = (THROWDOWN, "serve", "--port", "0", "--db", server.db)
    process = await asyncio.create_subprocess_exec(*command, stdout=DEVNULL, stderr=DEVNULL)
    try:
        # Python's imports come first, and nothing is at stake until the database is open.
        files = psutil.Process(process.pid).open_files
        await until(lambda: any(".db" in file.path for file in files()), "the database to open")
        await asyncio.sleep(after)
    finally:
        process.kill()
        await process.wait()


# The whole database is checked after each kill, so the soak takes a new one for each hundred.
@pytest.mark.parametrize("seed", range(sized(1, 10)))
async def test_kill_9_loses_nothing_that_was_shown_and_every_fight_resumes(server, tmp_path, seed):
    crowd, chance = Crowd(server, sized(20, 50), rounds=12), Random(seed)
    undecided = """SELECT id, player0, player1 FROM fights WHERE reason IS NULL
                   AND fights.rounds > (SELECT count(*) FROM rounds WHERE fight = number)
                       + (SELECT count(*) FROM new_rounds WHERE fight_id = id)"""
    live, resumed, kills = [], 0, sized(4, 100)
    for life in range(kills + 1):
        if life % 5 == 0:
            await kill_while_starting(server, after=chance.uniform(0, 0.02))
        server.start("--rate-limit", "0", "--round-clock", "600")
        async with crowd.playing():
            seated = {player.id: player.welcome["fight"] for player in crowd.players}
            for fight, *players in live:
                assert {seated[player] for player in players if player} == {fight}
            resumed += len(live)
            if life == kills:
                await crowd.finish()
                break
            await crowd.play_on()
            await asyncio.sleep(chance.uniform(0, 0.5))
            server.stop()
            await asyncio.gather(*(player.socket.wait_closed() for player in crowd.players))
        crowd.check_stored(left := copy_as_left(server.db, tmp_path / "left"))
        live = query(left, undecided)
    assert resumed >= kills
    rounds = sum(map(len, crowd.shown.values()))
    print(f"{kills} kills: {resumed} resumptions, {rounds} rounds, {len(crowd.results)} results")


@contextmanager
def locked_database(server):
    with closing(sqlite3.connect(server.db, timeout=30)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def failing_writes(server):
    """Every write to a file fails, the log's too. Unlike a small disk, this needs no privilege."""
    process = psutil.Process(server.process.pid)
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, before[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, before)


@contextmanager
def full_disk(server):
    ballast = server.db.with_name("ballast")
    with pytest.raises(OSError, match="No space left"):
        ballast.write_bytes(bytes(shutil.disk_usage(ballast.parent).total + 1))
    yield
    ballast.unlink()


@pytest.fixture
def outage(request, server, tmp_path):
    if request.param is not locked_database and sys.platform != "linux":
        pytest.skip("needs Linux")
    if request.param is not full_disk:
        yield request.param
        return
    (disk := tmp_path / "disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", disk]
    if os.geteuid() or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("this user may not mount a small disk")
    server.db = disk / "lobby.db"
    yield full_disk
    server.stop()
    subprocess.run(["umount", "--lazy", disk], check=True)


@pytest.mark.parametrize("outage", [locked_database, failing_writes, full_disk], indirect=True)
async def test_fights_outlast_an_outage_and_nobody_is_timed_out(server, join, outage):
    server.start("--round-clock", str(CLOCK))
    loop = asyncio.get_running_loop()
    async with Crowd(server, 20, rounds=20, think=0.03).playing() as crowd:
        token = (await join(server.socket_url)).token
        await crowd.play_on()
        with outage(server):
            await until(lambda: status_of(server, "healthz") == 503, "/healthz to tell")
            newcomer = await join(server.socket_url, hello=False)
            await newcomer.send("hello")
            over = loop.time() + OUTAGE
            while loop.time() < over:
                returning = await join(server.socket_url, token=token)
                await returning.send("watch_lobby")
                assert (await returning.expect("lobby"))["fights"]
                await returning.close()
                for page in ("", "api/leaderboard", "metrics"):
                    assert await asyncio.to_thread(status_of, server, page) == 200
                await asyncio.sleep(1)
            assert await asyncio.to_thread(status_of, server, "healthz") == 503
        await until(lambda: status_of(server, "healthz") == 200, "/healthz to recover")
        await newcomer.expect("welcome")
        assert newcomer.count("delayed") >= OUTAGE // 4
        await crowd.finish()
    assert max(crowd.waits) > CLOCK
    assert "storing works again" in server.log.read_text()


async def test_nobody_loses_a_round_to_a_server_that_is_stopped_for_longer_than_the_clock(server):
    server.start("--round-clock", "3")
    stalls = sized([4], [4] * 10 + [70])
    async with Crowd(server, 20, rounds=10, think=0.3).playing() as crowd:
        for seconds in stalls:
            await crowd.play_on()
            server.process.send_signal(signal.SIGSTOP)
            await asyncio.sleep(seconds)
            server.process.send_signal(signal.SIGCONT)
        await crowd.finish()
    assert max(crowd.waits) > 3
    print(f"{len(stalls)} stalls: {sum(map(len, crowd.shown.values()))} rounds, none missed")


async def test_a_backup_taken_under_load_is_whole(server, tmp_path):
    server.start("--rate-limit", "0")
    async with Crowd(server, 20, rounds=12, think=0.01).playing() as crowd:
        await until(lambda: crowd.results, "a result")
        so_far = Crowd(server, 0, rounds=12)
        so_far.results = dict(crowd.results)
        so_far.shown = {fight: dict(rounds) for fight, rounds in crowd.shown.items()}
        await asyncio.to_thread(admin, server.db, "backup", tmp_path / "copy.db")
        await crowd.finish()
    so_far.check_stored(tmp_path / "copy.db")
