import asyncio
import sqlite3
import time
from types import SimpleNamespace

import pytest

from throwdown.server.store.sqlite import checkpoints
from throwdown.server.store.sqlite.admin import open_existing
from throwdown.server.store.sqlite.checkpoints import WAL_BYTES
from throwdown.server.store.sqlite.database import open_sqlite

BALLAST_BYTES = WAL_BYTES + 1_000_000
BALLAST = f"CREATE TABLE {{}} AS SELECT zeroblob({BALLAST_BYTES})"
RECORD = "INSERT INTO bot_records VALUES (?, 0, 0, 0, 0, 0)"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.db"


@pytest.fixture(autouse=True)
def _look_after_every_commit(monkeypatch):
    monkeypatch.setattr(checkpoints, "_LOOK_SECONDS", 0)


async def checkpoint_over(db):
    await asyncio.wrap_future(db._writing._checkpoints._thread.submit(int))


def ballasts_and_wal_bytes(path):
    return path.stat().st_size // BALLAST_BYTES, path.with_name("a.db-wal").stat().st_size


async def test_the_wal_is_emptied_into_the_file_once_it_is_long_whoever_filled_it(path):
    async with open_sqlite(path, time.time, print) as db:
        await db.write((BALLAST.format("ours"), ()))
        await checkpoint_over(db)
        assert ballasts_and_wal_bytes(path) == (1, WAL_BYTES)
        with open_existing(path) as admin:
            admin.execute(BALLAST.format("theirs"))
        await db.write()
        await checkpoint_over(db)
        assert ballasts_and_wal_bytes(path) == (2, WAL_BYTES)


async def test_a_wal_that_grows_between_looks_is_emptied_at_the_next(path, monkeypatch):
    monkeypatch.setattr(checkpoints, "_LOOK_SECONDS", 1)
    monkeypatch.setattr(checkpoints, "time", SimpleNamespace(monotonic=lambda: len(found) / 2))
    found = []
    async with open_sqlite(path, time.time, print) as db:
        for statements in ([], [(BALLAST.format("ours"), ())], []):
            await db.write(*statements)
            await checkpoint_over(db)
            found.append(ballasts_and_wal_bytes(path)[0])
    assert found == [0, 0, 1]


async def test_commits_go_on_meanwhile_and_the_last_pass_moves_what_is_left(path, monkeypatch):
    loop, names = asyncio.get_running_loop(), [*"abc"]

    async def commit(name):
        await db.write((RECORD, (name,)))
        if not names:
            reader.execute("ROLLBACK")

    def commit_after_a_pass(_):
        asyncio.run_coroutine_threadsafe(commit(names.pop(0)), loop).result(10)

    monkeypatch.setattr(checkpoints.os, "fsync", commit_after_a_pass)
    async with open_sqlite(path, time.time, print) as db:
        with open_existing(path) as reader:
            # Like a stream of commits, it keeps each of the earlier passes from finishing.
            reader.executescript("BEGIN; SELECT * FROM players")
            await db.write((BALLAST.format("ours"), ()))
            await checkpoint_over(db)
        await db.write((RECORD, ("z",)))
        assert ballasts_and_wal_bytes(path) == (1, WAL_BYTES)
        assert [row[0] for row in await db.read("SELECT bot FROM bot_records")] == [*"abcz"]


async def test_no_pass_starts_on_a_wal_that_a_commit_could_reset(path):
    statements = []
    async with open_sqlite(path, time.time, print) as db:
        for connection in (db._writing._db, db._writing._checkpoints._db):
            connection.set_trace_callback(statements.append)
        await db.write((BALLAST.format("ours"), ()))
    pragmas = [each.split()[1] for each in statements if each.startswith("PRAGMA")]
    assert pragmas == ["user_version", "wal_checkpoint"] * 4


async def test_a_long_read_does_not_cost_each_commit_a_checkpoint(path, monkeypatch):
    monkeypatch.setattr(checkpoints, "_RETRY_SECONDS", 3600)
    async with open_sqlite(path, time.time, print) as db:
        db._writing._db.set_trace_callback((statements := []).append)
        with open_existing(path) as admin:
            admin.executescript("BEGIN; SELECT * FROM players")
            await db.write((BALLAST.format("ours"), ()))
            for name in "abc":
                await checkpoint_over(db)
                await db.write((RECORD, (name,)))
    assert statements.count("PRAGMA wal_checkpoint") == 1


async def test_a_checkpoint_that_fails_is_logged_once_and_tried_again(path, monkeypatch, caplog):
    monkeypatch.setattr(checkpoints, "_RETRY_SECONDS", 0)
    async with open_sqlite(path, time.time, print) as db:
        aside = db._writing._checkpoints._db
        aside.set_authorizer(lambda *_: sqlite3.SQLITE_DENY)
        for statement in ((BALLAST.format("ours"), ()), (RECORD, ("a",))):
            await db.write(statement)
            await checkpoint_over(db)
        assert ballasts_and_wal_bytes(path)[0] == 0
        assert [record.cause for record in caplog.records] == ["not authorized"]
        aside.set_authorizer(None)
        await db.write()
        await checkpoint_over(db)
        assert ballasts_and_wal_bytes(path) == (1, WAL_BYTES)
