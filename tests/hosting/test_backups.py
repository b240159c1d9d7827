"""Backing up, restoring and upgrading."""

import os
import signal
import sqlite3
from contextlib import closing

import pytest

from support.commands import admin, query, refusal, snapshot, win_a_fight
from support.players import play_round, start_fight
from throwdown.server.app import open_server
from throwdown.server.errors import StartupError
from throwdown.server.settings import Settings
from throwdown.server.store.sqlite import file

VERSION = len(file.read_migrations())
NEW_COLUMN = "ALTER TABLE players ADD COLUMN motto TEXT;"


def names_in(db):
    return [name for (name,) in query(db, "SELECT name FROM players ORDER BY name")]


def dump(db):
    with closing(sqlite3.connect(db)) as connection:
        return [*connection.iterdump(), *connection.execute("PRAGMA user_version")]


@pytest.fixture
async def ann(server, join):
    server.start()
    return await join(server.socket_url, "Ann")


@pytest.fixture
def backup(server, ann, tmp_path):
    admin(server.db, "backup", backup := tmp_path / "monday.db")
    return backup


@pytest.fixture
def next_release(monkeypatch):
    """Gives this process more migrations. The `throwdown` command stays the release before."""
    released = file.read_migrations()
    return lambda *more: monkeypatch.setattr(file, "read_migrations", lambda: [*released, *more])


async def test_a_live_backup_restores_results_tokens_and_fights(server, ann, join, tmp_path):
    bob = await join(server.socket_url, "Bob")
    won, live = await win_a_fight(ann, bob), await start_fight(ann, bob)
    await play_round(ann, bob, live, 1, "paper", "rock")
    admin(server.db, "backup", backup := tmp_path / "monday.db")
    transcript = server.get(f"api/fights/{won}")
    await play_round(ann, bob, live, 2, "paper", "rock")
    await join(server.socket_url, "Cy")
    server.stop(signal.SIGKILL)
    assert (tmp_path / "lobby.db-wal").stat().st_size

    kept = tmp_path / "lobby.db.replaced"
    assert f"kept as {kept}" in admin(server.db, "restore", backup)
    server.start()
    assert server.get(f"api/fights/{won}") == transcript
    back = await join(server.socket_url, token=ann.token)
    await back.expect("round_started", fight=live, round=2)
    assert names_in(server.db) == ["Ann", "Bob"]
    assert names_in(kept) == ["Ann", "Bob", "Cy"]


async def test_a_backup_can_be_piped_to_a_new_machine(server, ann, tmp_path):
    piped = admin(server.db, "backup", "-", encoding=None)
    admin(new := tmp_path / "new" / "lobby.db", "restore", "-", stdin=piped)
    assert dump(new) == dump(server.db)
    assert not [*tmp_path.rglob("*.partial*")]


async def test_a_backup_is_one_private_file(backup, tmp_path):
    assert [*tmp_path.glob("monday*")] == [backup]
    assert backup.stat().st_mode & 0o777 == 0o600


async def test_a_backup_replaces_nothing(server, backup, tmp_path):
    server.stop(signal.SIGTERM)
    (tmp_path / "link").symlink_to(server.db)
    before = snapshot(tmp_path)
    for name in ("monday.db", "lobby.db", "link", ".", "lobby.db-wal", "lobby.db-journal"):
        assert "replaces nothing" in refusal("admin", "backup", tmp_path / name, "--db", server.db)
    nowhere = tmp_path / "missing" / "copy.db"
    assert f"Can't write {nowhere}" in refusal("admin", "backup", nowhere, "--db", server.db)
    assert snapshot(tmp_path) == before


async def test_a_restore_is_refused_while_a_server_runs(server, backup, join):
    await join(server.socket_url, "Bob")
    assert "Stop it, then restore" in refusal("admin", "restore", backup, "--db", server.db)
    assert names_in(server.db) == ["Ann", "Bob"]


async def test_a_bad_backup_is_refused_and_changes_nothing(server, backup, tmp_path):
    server.stop(signal.SIGTERM)
    good, bad = backup.read_bytes(), tmp_path / "bad.db"
    for content, cause in [
        (b"", "is empty"),
        (b"Buy milk.", "is not a Throwdown database"),
        (good[:-5000], "is damaged"),
        (good[:8192] + bytes(4096) + good[12288:], "is damaged"),
        (good[:60] + (999).to_bytes(4) + good[64:], "is from a newer Throwdown"),
    ]:
        bad.write_bytes(content)
        before = snapshot(tmp_path)
        assert f"{bad} {cause}" in refusal("admin", "restore", bad, "--db", server.db)
        assert snapshot(tmp_path) == before
    for no_file in (tmp_path / "none.db", "/"):
        assert f"Can't read {no_file}" in refusal("admin", "restore", no_file, "--db", server.db)


async def test_half_of_a_crashed_database_is_not_taken_for_a_backup(server, ann, tmp_path):
    server.stop(signal.SIGKILL)
    line = refusal("admin", "restore", server.db, "--db", tmp_path / "new.db")
    assert f"is in {server.db}-wal" in line


async def test_each_restore_keeps_what_it_replaces_even_a_ruin(server, backup, tmp_path):
    server.stop(signal.SIGTERM)
    for ruin in ("first", "second"):
        server.db.write_text(ruin)
        admin(server.db, "restore", backup)
    kept = sorted(tmp_path.glob("lobby.db.replaced*"))
    assert [path.read_text() for path in kept] == ["first", "second"]
    assert names_in(server.db) == ["Ann"]


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
async def test_a_restore_by_root_leaves_the_file_to_its_owner(server, backup):
    server.stop(signal.SIGTERM)
    os.chown(server.db, 10001, 10001)
    admin(server.db, "restore", backup)
    assert server.db.stat().st_uid == 10001


async def test_an_upgrade_backs_up_first_and_can_be_rolled_back(server, ann, join, next_release):
    bob = await join(server.socket_url, "Bob")
    live = await start_fight(ann, bob)
    await play_round(ann, bob, live, 1, "paper", "rock")
    server.stop(signal.SIGKILL)

    next_release(NEW_COLUMN)
    async with open_server(Settings(db=server.db, port=server.port)):
        back = await join(server.socket_url, token=ann.token)
        await back.expect("round_started", fight=live, round=2)
        await join(server.socket_url, "Cy")
    assert query(server.db, "SELECT count(*), count(motto) FROM players") == [(3, 0)]

    assert "newer Throwdown" in refusal("serve", "--port", "0", "--db", server.db)
    admin(server.db, "restore", f"{server.db}.v{VERSION}.backup")
    server.start()
    back = await join(server.socket_url, token=ann.token)
    await back.expect("round_started", fight=live, round=2)
    assert names_in(server.db) == ["Ann", "Bob"]


async def test_an_upgrade_spares_an_earlier_backup(server, ann, next_release, tmp_path):
    server.stop(signal.SIGTERM)
    (earlier := tmp_path / f"lobby.db.v{VERSION}.backup").write_text("earlier")
    before = dump(server.db)
    next_release(NEW_COLUMN)
    file.migrate(server.db)
    file.migrate(server.db)
    assert earlier.read_text() == "earlier"
    (new,) = tmp_path.glob("*.backup.*")
    assert dump(new) == before


async def test_a_failed_upgrade_changes_nothing(server, ann, next_release, tmp_path):
    server.stop(signal.SIGTERM)
    before = snapshot(tmp_path)
    next_release(NEW_COLUMN, "DELETE FROM players; DROP TABLE no_such_table;")
    with pytest.raises(StartupError, match=r"Can't upgrade .* no_such_table\. It is unchanged"):
        file.migrate(server.db)
    assert snapshot(tmp_path) == before


async def test_there_is_no_upgrade_without_its_backup(server, ann, next_release, monkeypatch):
    def fill_the_disk(_db, _target):
        raise sqlite3.OperationalError("database or disk is full")

    server.stop(signal.SIGTERM)
    before = dump(server.db)
    next_release(NEW_COLUMN)
    monkeypatch.setattr(file, "back_up", fill_the_disk)
    with pytest.raises(StartupError, match="disk is full"):
        file.migrate(server.db)
    assert dump(server.db) == before


def test_an_admin_leaves_a_newer_servers_database_alone(server):
    query(server.start().db, "PRAGMA user_version = 999")
    assert "from a newer Throwdown" in refusal("admin", "list", "--db", server.db)
