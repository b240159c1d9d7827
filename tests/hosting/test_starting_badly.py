"""Each exits non-zero with one line that names the thing and the fix, and changes nothing."""

import os
import signal
import socket

import pytest

from support.commands import query, refusal, snapshot
from support.programs import require_program


@pytest.fixture
def refused(tmp_path):
    def refused(*flags, db=tmp_path / "lobby.db", **options):
        before = snapshot(tmp_path)
        line = refusal("serve", "--port", "0", "--db", db, *flags, **options)
        assert snapshot(tmp_path) == before
        return line

    return refused


@pytest.fixture
def unprivileged():
    """A command's prefix that makes even root obey a file's permissions."""
    if os.geteuid():
        return ()
    setpriv = require_program("setpriv", how="apt-get install util-linux")
    return (setpriv, "--inh-caps=-all", "--bounding-set=-all")


def test_a_port_in_use(refused, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        line = refused("--port", port, db=tmp_path / "new" / "lobby.db")
    assert f"Port {port} is in use" in line
    assert "--port" in line


@pytest.mark.parametrize(
    ("flag", "value", "fix"),
    [
        ("--port", "70000", "65535"),
        ("--db", "~nobody9/lobby.db", "home folder"),
        ("--round-clock", "soon", "number"),
        ("--bot-after", "-1", "greater than or equal to 0"),
        ("--public-url", "games.example.com", "https://"),
        ("--trusted-proxies", "127.0.0.1,caddy", "network"),
        ("--log-format", "xml", "'text' or 'json'"),
    ],
)
def test_a_bad_flag(refused, flag, value, fix):
    line = refused(flag, value)
    assert f"{flag} can't be {value!r}" in line
    assert fix in line


def test_a_bad_variable(refused):
    line = refused(env={"THROWDOWN_MAX_CONNECTIONS": "lots"})
    assert "THROWDOWN_MAX_CONNECTIONS can't be 'lots'" in line
    assert "integer" in line


def test_a_folder_that_is_not_ours_to_write(refused, unprivileged, tmp_path):
    (folder := tmp_path / "data").mkdir(0o555)
    line = refused(db=folder / "lobby.db", before=unprivileged)
    assert f"may not write to {folder}." in line
    assert f"`sudo chown {os.getuid()} {folder}`" in line

    line = refused(db=folder / "more" / "lobby.db", before=unprivileged)
    assert f"`sudo install -d -o {os.getuid()} {folder / 'more'}`" in line


@pytest.mark.parametrize("name", ["lobby.db", "lobby.db-wal", "lobby.db.lock"])
def test_a_file_that_is_not_ours_to_write(refused, unprivileged, server, tmp_path, name):
    server.start().stop()
    (tmp_path / name).chmod(0o444)
    problem, fix = refused(before=unprivileged).split("sudo chown")
    assert f"may not write to {tmp_path / name}." in problem
    assert str(tmp_path / name) in fix


def test_a_text_file(refused, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Buy milk.\n")
    assert f"{notes} is not a Throwdown database. Move it away" in refused(db=notes)


def test_another_programs_database(refused, tmp_path):
    query(theirs := tmp_path / "theirs.db", "CREATE TABLE players (name)")
    assert f"{theirs} is not a Throwdown database" in refused(db=theirs)


@pytest.mark.parametrize("make", [os.mkdir, os.mkfifo])
def test_something_that_is_no_file(refused, tmp_path, make):
    make(path := tmp_path / "data")
    assert f"{path} is not a file. Move it away" in refused(db=path)


def test_a_database_from_a_newer_release(refused, server):
    server.start().stop(signal.SIGTERM)
    query(server.db, "PRAGMA user_version = 999")
    line = refused()
    assert f"{server.db} is from a newer Throwdown" in line
    assert "Upgrade" in line


def test_a_database_that_was_cut_short(refused, server):
    server.start().stop(signal.SIGTERM)
    os.truncate(server.db, 6000)
    line = refused()
    assert f"{server.db} is damaged" in line
    assert "backup" in line


@pytest.mark.parametrize("name", ["lobby.db", "link.db"])
async def test_a_second_server_on_the_same_database(server, join, tmp_path, name):
    server.start()
    (tmp_path / "link.db").symlink_to(server.db)
    ann, files = await join(server.socket_url, "Ann"), sorted(tmp_path.iterdir())
    line = refusal("serve", "--port", "0", "--db", tmp_path / name)
    assert f"Another server is using {tmp_path / name}. Stop that one" in line
    assert sorted(tmp_path.iterdir()) == files
    await ann.send("rename", name="Anne")
    await ann.expect("account")
    assert query(server.db, "SELECT name FROM players") == [("Anne",)]
