"""A real server on PostgreSQL: crashes, outages, bad starts, and moving there and back."""

import signal
import sys
from pathlib import Path
from unittest.mock import patch

import pytest
from hosting.crowd import Crowd

from support import postgres
from support.commands import admin, query, refusal, status_of, throwdown, until, win_a_fight
from support.parties import open_party, play_out
from support.players import invite, leave_hand, play_hand, play_round, start_fight
from support.postgres import PASSWORD
from support.process import free_port
from support.virtual import VirtualLobby, run_on_virtual_time
from throwdown.server.addresses import parse_database
from throwdown.server.errors import StartupError
from throwdown.server.store.copying import copy_lobby
from throwdown.server.store.sqlite import database
from throwdown.server.store.sqlite.admin import lobby_tables
from throwdown.server.store.sqlite.file import migrate

NO_LIMITS = ("--rate-limit", "0", "--round-clock", "600")


@pytest.fixture
def url():
    with postgres.database() as url:
        yield url


@pytest.fixture
def server(url, server):
    server.db = url
    yield server
    server.stop()
    assert not server.log.exists() or PASSWORD not in server.log.read_text()


def refused(*arguments, **options):
    line = refusal(*arguments, **options)
    assert PASSWORD not in line
    return line


def refused_start(db, *flags, **options):
    return refused("serve", "--port", "0", "--db", db, *flags, **options)


async def test_nothing_shown_is_lost_or_doubled_by_kill_9(server):
    crowd = Crowd(server, 10, rounds=5)
    for _ in range(2):
        server.start(*NO_LIMITS)
        async with crowd.playing():
            await crowd.play_on()
            server.stop()
    server.start(*NO_LIMITS)
    async with crowd.playing():
        await crowd.finish()
    assert server.stop(signal.SIGTERM) == 0
    assert query(server.db, "SELECT * FROM nodes") == []


async def test_a_server_that_cannot_start_afresh_says_why_and_tries_on(server, url):
    server.start()
    with postgres.unreadable(url):
        query(url, "DELETE FROM nodes")
        await until(lambda: "database is locked" in server.log.read_text(), "the cause")
    await until(lambda: status_of(server, "healthz") == 200, "a fresh start")
    await until(lambda: "has started" in server.log.read_text(), "the log to say so")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGQUIT])
async def test_fights_wait_for_postgresql_to_come_back(server, join, how):
    server.start(*NO_LIMITS)
    async with Crowd(server, 10, rounds=60).playing() as crowd:
        await crowd.play_on()
        with postgres.server().stopped(how):
            await until(lambda: status_of(server, "healthz") == 503, "the outage to show")
            assert status_of(server, "api/leaderboard") == 503
            assert status_of(server, "?fight=nothing") == 200
            newcomer = await join(server.socket_url, hello=False)
            assert await newcomer.refused("hello", name="Ann") == "unavailable"
        await until(lambda: status_of(server, "healthz") == 200, "the outage to end")
        await newcomer.hello("Ann")
        await crowd.finish()
    assert "Another server" in refused_start(server.db)


def test_a_stop_does_not_wait_for_postgresql(server):
    server.start()
    with postgres.server().stopped():
        assert server.stop(signal.SIGTERM) == 0


@pytest.mark.parametrize(
    ("db", "line"),
    [
        ("postgresql://me:{pw}@127.0.0.1:port/db", "Check its host and port"),
        ("postgresql://me:{pw}@127.0.0.1:99999/db", "Check its host and port"),
        ("postgresql://me:12/{pw}@127.0.0.1/db", "percent-encode"),
        ("postgresql://me:a@{pw}@127.0.0.1/db", "percent-encode"),
        ("postgresql:/me:{pw}@127.0.0.1/db", "Give a file, or postgresql://"),
        ("mysql://me:{pw}@127.0.0.1/db", "Give a file, or postgresql://"),
        ('"postgresql://me:{pw}@127.0.0.1/db"', "Give a file, or postgresql://"),
        ("me:{pw}@127.0.0.1/db", "Give a file, or postgresql://"),
        ("postgresql://postgres@{at}/postgres&password={pw}", "Put a ? before"),
        ("host=127.0.0.1 password={pw}", "Give a file, or postgresql://"),
        ("postgres://me@127.0.0.1:{closed}/db?password={pw}", "Connection refused. Check that"),
        ("postgresql://postgres@{at}/postgres?{pw}", "options are malformed"),
        ("postgresql://postgres@{at}/postgres?sslmode=maybe", "sslmode"),
        ("postgresql://postgres@{at}/postgres?sslmode=require", "TLS to"),
        ("postgresql://postgres@{at}/postgres?colour=red", "Take that option out"),
        ("postgresql://guarded:{pw}x@{at}/postgres", "Check the URL's user and password"),
        ("postgresql://guarded@{at}/postgres", "Check the URL's user and password"),
        ("postgresql://guarded:{pw}@{at}/missing", "does not exist. Make it with `createdb`"),
        ("postgresql://guarded:{pw}@{at}/postgres", "the owner of the database"),
    ],
)
def test_a_url_that_will_not_do_is_one_line_with_no_password(db, line):
    at = f"127.0.0.1:{postgres.server().port}"
    assert line in refused_start(db.format(pw=PASSWORD, at=at, closed=free_port()))


@pytest.mark.parametrize("db", ["me@work/lobby.db", "10:30.db", "C://me@work/a.db", "/a:b@c/d.db"])
def test_a_file_with_an_odd_name_is_not_taken_for_a_url(db):
    assert parse_database(db) == Path(db)


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_url_is_not_taken_for_a_backups_name(url, command):
    assert "FILE can't be a URL" in refused("admin", command, url.with_password, "--db", url)


def test_a_database_that_will_not_do_is_one_line_and_is_left_alone():
    theirs = postgres.server().blank_database()
    assert "There is no lobby at" in refused("admin", "list", "--db", theirs)
    query(theirs, "CREATE TABLE fights (name text)")
    assert "a database of its own" in refused_start(theirs)
    assert query(theirs, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == [
        ("fights",)
    ]
    assert "is in LATIN1" in refused_start(postgres.server().blank_database("ENCODING LATIN1"))


def test_a_broker_needs_a_sound_url_and_postgresql(tmp_path):
    db = tmp_path / "lobby.db"
    assert "Give nats://" in refused_start(db, "--broker", f"redis://me:{PASSWORD}@127.0.0.1")
    broker = f"nats://me:{PASSWORD}@127.0.0.1:{free_port()}"
    assert "--broker needs PostgreSQL" in refused_start(db, "--broker", broker)
    assert [*tmp_path.iterdir()] == []


def test_sqlite_needs_no_extra_and_postgresql_says_that_it_does(tmp_path):
    script = """import sys; sys.modules["asyncpg"] = None; del sys.argv[0]
from throwdown.cli.main import main; main()"""
    without = {"before": (sys.executable, "-P", "-c", script)}
    url = f"postgresql://me:{PASSWORD}@127.0.0.1:{free_port()}/db"
    assert "needs the cluster extra" in refused_start(url, **without)
    migrate(db := tmp_path / "lobby.db")
    assert "needs the cluster extra" in refused("admin", "copy", "--db", db, "--to", url, **without)
    assert admin(db, "copy", "--to", tmp_path / "new.db", **without).startswith("Copied")


async def fill_every_table(lobby):
    """Ends in a crash, with a live fight's last round still in the journal."""
    ann, bob, cat, dan = players = [
        await lobby.join(name) for name in ("Zoë", "O'H", "李雷", "Dan")
    ]
    party = await open_party(dan, cat, bob, ann)
    for kind in ("knockout", "showdown"):
        await dan.send("start_contest", party=party, kind=kind, first_to=1, pause=0.01)
        await play_out(*players)
    fights = [await win_a_fight(ann, bob), await win_a_fight(cat, ann)]
    await play_hand(bob, await leave_hand(ann, "rock", "rock", "rock"), "paper", "rock", "rock")
    await leave_hand(ann, "paper", "rock", "rock")
    for player, request in (
        (ann, {"type_": "play_daily"}),
        (dan, {"type_": "play_rung", "bot": "statue"}),
    ):
        player.unread.clear()
        await player.send(**request)
        fights.append(fight := (await player.expect("fight_joined"))["fight"])
        await player.expect("round_started", fight=fight)
        await player.send("throw", fight=fight, round=1, move="rock")
        await player.expect("revealed", fight=fight)
        await player.send("resign", fight=fight)
        await player.expect("fight_ended", fight=fight)
    await cat.send("block", player=dan.id)
    await cat.send("report_name", player=ann.id)
    await invite(dan, rounds=7)
    live = await start_fight(ann, bob, first_to=2)
    with patch.object(database, "ROUNDS_FILED_AT_ONCE", 0):
        await play_round(ann, bob, live, 1, "rock", "paper")
    await lobby.crash()
    assert lobby.sql("SELECT round FROM new_rounds") == [(1,)]
    paths = ["leaderboard", "bots", "tells", "hands", "ladder", f"parties/{party}"]
    paths += [f"fights/{fight}" for fight in (*fights, live)]
    paths += [f"players/{each.id}{tail}" for each in players for tail in ("", "/fights")]
    return players, live, paths


def rows_of(db):
    return {
        name: sorted(query(db, f"SELECT {', '.join(columns)} FROM {name}"), key=lambda r: r[:3])
        for name, columns in lobby_tables()
    }


def test_a_lobby_moves_to_postgresql_and_back_whole(url, tmp_path):
    async def answers(place):
        lobby = await VirtualLobby(place).start(rate_limit=0)
        headers = {"Throwdown-Token": players[0].token}
        pages = [await lobby.get(f"/api/{path}", headers) for path in paths]
        await lobby.crash()
        assert {page.status for page in pages} == {200}
        return [page.json for page in pages]

    async def play_on():
        lobby = await VirtualLobby(url, seed=1).start()
        ann, bob = [await lobby.join(token=each.token) for each in players[:2]]
        await play_round(ann, bob, live, 2, "rock", "paper")
        await ann.expect("fight_ended", fight=live, score=[0, 2])
        newest = await win_a_fight(ann, bob)
        assert lobby.sql("SELECT id FROM fights ORDER BY number DESC LIMIT 1") == [(newest,)]
        await open_party(await lobby.join())
        await lobby.stop()

    async def begin():
        return await fill_every_table(await VirtualLobby(tmp_path).start(rate_limit=0))

    players, live, paths = run_on_virtual_time(begin())
    first, back = tmp_path / "lobby.db", tmp_path / "back" / "lobby.db"
    query(first, "UPDATE lobby SET secret = randomblob(32)")
    rows = rows_of(first)
    journal = """SELECT number, round, move0, move1, salt0, salt1
                 FROM new_rounds JOIN fights ON id = fight_id"""
    rows["rounds"] += query(first, journal)
    assert [name for name in rows if not rows[name]] == []

    assert admin(first, "copy", "--to", url) == f"Copied {first} to {url}.\n"
    admin(url, "copy", "--to", back)
    assert rows_of(url) == rows_of(back) == rows
    then, there, again = (run_on_virtual_time(answers(at)) for at in (tmp_path, url, back.parent))
    assert then == there == again
    run_on_virtual_time(play_on())


async def test_a_copy_never_replaces_a_lobby_and_warns_of_a_server_on_its_source(
    server, url, join, tmp_path
):
    migrate(file := tmp_path / "empty.db")
    server.start()
    assert "Stop it, then try again" in refused("admin", "copy", "--db", file, "--to", url)
    await join(server.socket_url, "Ann")
    done = throwdown("admin", "copy", "--db", url, "--to", file)
    assert (done.returncode, "still using the source" in done.stderr) == (0, True)
    server.stop(signal.SIGTERM)
    query(file, "UPDATE players SET name = 'Anne'")
    for source, target in ((file, url), (url, file), (file, file), (url, url)):
        assert "already has a lobby" in refused("admin", "copy", "--db", source, "--to", target)
    assert [query(db, "SELECT name FROM players") for db in (url, file)] == [
        [("Ann",)],
        [("Anne",)],
    ]
    (notes := tmp_path / "notes").write_text("mine")
    assert "not a Throwdown database" in refused("admin", "copy", "--db", url, "--to", notes)
    assert "--to" in refused("admin", "copy", "--db", file, "--to", f"mysql://a:{PASSWORD}@b/c")
    server.db = file
    server.start()
    done = throwdown("admin", "copy", "--db", file, "--to", tmp_path / "other.db")
    assert (done.returncode, "still using the source" in done.stderr) == (0, True)


def test_a_copy_that_fails_leaves_nothing(tmp_path):
    migrate(file := tmp_path / "lobby.db")
    query(file, "INSERT INTO parties VALUES ('P', 'ann', 0, 0)")
    query(file, "INSERT INTO members VALUES ('P', 'ann', 0)")
    query(file, "INSERT INTO entrants VALUES ('c', 'not a number', 'ann', 0)")
    blank = postgres.server().blank_database()
    with pytest.raises(StartupError, match="entrants has a value"):
        copy_lobby(file, blank)
    assert query(blank, "SELECT FROM pg_tables WHERE schemaname = 'public'") == []


async def test_a_backup_is_one_file_which_an_empty_database_takes(server, url, join, tmp_path):
    server.start()
    await win_a_fight(*[await join(server.socket_url, name) for name in ("Ann", "Bob")])
    (folder := tmp_path / "backups").mkdir()
    admin(url, "backup", file := folder / "monday.db")
    assert ([*folder.iterdir()], file.stat().st_mode & 0o77) == ([file], 0)
    assert "replaces nothing" in refused("admin", "backup", file, "--db", url)
    assert "Choose a folder" in refused("admin", "backup", folder / "no" / "a.db", "--db", url)
    piped = admin(url, "backup", "-", encoding=None)
    assert "Stop it" in refused("admin", "restore", file, "--db", url)
    server.stop()
    assert "already has a lobby" in refused("admin", "restore", file, "--db", url)
    new = postgres.server().blank_database()
    assert "is damaged" in refused("admin", "restore", "-", "--db", new, stdin=piped[:6000])
    admin(new, "restore", "-", stdin=piped)
    assert rows_of(new) == rows_of(file) == rows_of(url)
