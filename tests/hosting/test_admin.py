"""`throwdown admin` as a real process, beside a real server."""

import csv
import io
import json
import os
import signal
import sqlite3
from contextlib import closing, nullcontext
from pathlib import Path

import pytest

from support import postgres
from support.commands import admin, query, refusal, snapshot, throwdown, win_a_fight
from support.players import play_round, start_fight
from throwdown.game.scoring import FirstTo
from throwdown.game.transcript import FighterInfo
from throwdown.server.ops.export import csv_lines
from throwdown.server.store.admin import AdminStore, Result
from throwdown.server.store.sqlite.file import migrate


@pytest.fixture(params=["sqlite", "postgres"])
async def pair(request, server, join):
    with postgres.database() if request.param == "postgres" else nullcontext(server.db) as db:
        server.db = db
        server.start()
        yield [await join(server.socket_url, name) for name in ("Ann", "Bob")]
        server.stop()


@pytest.fixture
def long_history(tmp_path):
    """2,500 old fights of 3 rounds: more than one page, and more than one batch."""
    migrate(db := tmp_path / "old.db")
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.executemany(
            """INSERT INTO fights (id, player0, bot, rounds, listed, remembered, started_at,
               ended_at, reason) VALUES (?, 'gone', 'statue', 3, 1, 0, 0, 60, 'finished')""",
            [(f"f{number}",) for number in range(2500)],
        )
        connection.execute(
            """INSERT INTO rounds (fight, round)
               SELECT number, value FROM fights, json_each('[1, 2, 3]')"""
        )
    return db


async def test_players_are_listed_from_the_database_that_the_environment_names(server, pair):
    await win_a_fight(*pair)
    admin(server.db, "ban", "Bob")
    listed = throwdown(
        "admin", "list", env={"THROWDOWN_DB": str(getattr(server.db, "with_password", server.db))}
    ).stdout
    heading, ann, bob = (line.split() for line in listed.splitlines())
    assert heading == ["ID", "SEEN", "FIGHTS", "RATING", "STATUS", "NAME"]
    rating = server.get_json(f"api/players/{pair[0].id}")["rating"]
    assert (ann[0], *ann[2:]) == (pair[0].id, "1", str(rating), "-", "Ann")
    assert bob[-2:] == ["banned", "Bob"]


async def test_a_name_can_neither_drive_the_terminal_nor_break_the_listing(server, pair):
    query(server.db, "UPDATE players SET name = ? WHERE name = 'Ann'", "\x1b[2J\nZoë")
    assert "\ufffd[2J\ufffdZoë\n" in admin(server.db, "list")
    assert "?[2J?Zo?\n" in admin(server.db, "list", env={"PYTHONIOENCODING": "ascii"})


async def test_a_reported_name_is_listed_with_what_became_of_it(server, pair):
    ann, bob = pair
    assert admin(server.db, "reports") == "No name has been reported.\n"
    await ann.send("report_name", player=bob.id)
    await ann.expect("name_reported")
    admin(server.db, "rename", "Bob", "Host")
    id_, _day, *rest = admin(server.db, "reports").splitlines()[1].split()
    assert (id_, *rest) == (bob.id, "1", "renamed", "Bob")


async def test_a_renamed_player_is_told_at_once(server, pair):
    assert admin(server.db, "rename", " a N n", "O'Hara") == "Ann is now called O'Hara.\n"
    await pair[0].expect("account", player={"id": pair[0].id, "name": "O'Hara", "bot": False})
    assert await pair[1].refused("rename", name="o\u2019hara") == "name_taken"


async def test_the_host_is_held_to_the_same_rules_for_names(server, pair):
    for name, cause in [("B O B", "already called"), ("watcher", "reserved"), ("\u200b", "seen")]:
        assert cause in refusal("admin", "rename", "Ann", name, "--db", server.db)
    assert query(server.db, "SELECT name FROM players ORDER BY name") == [("Ann",), ("Bob",)]


async def test_an_unknown_player_is_named_in_the_refusal(server, pair):
    for unknown in ("Cy", "%", os.fsdecode(b"\xff")):
        line = refusal("admin", "ban", unknown, "--db", server.db)
        assert f"No player has the name or id {unknown!r}" in line


async def test_an_id_means_its_owner_even_if_someone_took_it_as_a_name(server, pair):
    ann, bob = pair
    await bob.send("rename", name=ann.id)
    await bob.expect("account")
    assert admin(server.db, "ban", ann.id) == "Ann is banned.\n"


async def test_a_ban_ends_the_fight_and_lasts_until_it_is_lifted(server, pair, join):
    ann, bob = pair
    fight = await start_fight(ann, bob)
    admin(server.db, "ban", "ann")
    await ann.expect("signed_out", reason="banned")
    await bob.expect("fight_ended", fight=fight, winner=1, reason="resigned")
    again = await join(server.socket_url, hello=False)
    assert await again.refused("hello", token=ann.token) == "banned"
    admin(server.db, "unban", ann.id)
    assert (await again.hello(token=ann.token)).id == ann.id


async def test_a_new_token_replaces_the_old_one(server, pair, join):
    ann, _ = pair
    public = {"THROWDOWN_PUBLIC_URL": "https://games.test/rps"}
    done = throwdown("admin", "new-token", "Ann", "--db", server.db, env=public)
    token = done.stdout.strip()
    assert f"https://games.test/rps/#/carry/{token}\n" in done.stderr
    await ann.expect("signed_out", reason="token_replaced")
    again = await join(server.socket_url, hello=False)
    assert await again.refused("hello", token=ann.token) == "bad_token"
    assert (await again.hello(token=token)).id == ann.id


async def test_pruning_takes_old_rounds_and_nothing_else(server, pair):
    old, recent = await win_a_fight(*pair), await win_a_fight(*pair)
    live = await start_fight(*pair)
    await play_round(*pair, live, 1, "rock", "rock")
    query(server.db, "UPDATE fights SET ended_at = ended_at - 31 * 86400 WHERE id = ?", old)
    pages = [f"api/fights/{recent}", "api/leaderboard", f"api/players/{pair[0].id}/fights"]
    before = [server.get(page) for page in pages], admin(server.db, "export")

    assert "pruned: 1. Rounds deleted: 2." in admin(server.db, "prune", "--older-than", "30")
    kept = server.get_json(f"api/fights/{old}")
    assert (kept["pruned"], kept["history"], kept["score"], kept["winner"]) == (True, [], [2, 0], 0)
    assert ([server.get(page) for page in pages], admin(server.db, "export")) == before

    assert "pruned: 1. Rounds deleted: 2." in admin(server.db, "prune", "--older-than", "0")
    left = """SELECT id FROM rounds JOIN fights ON number = fight
              UNION SELECT fight_id FROM new_rounds"""
    assert query(server.db, left) == [(live,)]


def test_pruning_lets_go_of_the_database_between_small_batches(long_history, monkeypatch):
    left = [7500]

    def write_meanwhile(_seconds):
        with closing(sqlite3.connect(long_history, timeout=0)) as other:
            other.execute("BEGIN IMMEDIATE")
            left.extend(other.execute("SELECT count(*) FROM rounds").fetchone())

    monkeypatch.setattr("time.sleep", write_meanwhile)
    assert AdminStore(long_history).prune(1) == (2500, 7500)
    assert left == [7500, 6000, 4500, 3000, 1500, 0]


@pytest.mark.parametrize("days", ["-1", "nan"])
def test_pruning_needs_a_real_age(long_history, days):
    assert "--older-than" in refusal("admin", "prune", "--older-than", days, "--db", long_history)


async def test_finished_fights_are_exported_as_json_or_csv(server, pair):
    ann, bob = pair
    admin(server.db, "rename", "Ann", '=1+1,"Zoë"')
    fight = await win_a_fight(ann, bob)
    await start_fight(ann, bob)
    (row,) = json.loads(admin(server.db, "export", "--format", "json"))
    assert row.pop("started_at") <= row.pop("ended_at")
    assert row == {
        "fight": fight,
        "first_to": 2,
        "rounds": None,
        "id0": ann.id,
        "name0": '=1+1,"Zoë"',
        "bot0": False,
        "score0": 2,
        "id1": bob.id,
        "name1": "Bob",
        "bot1": False,
        "score1": 0,
        "winner": 0,
        "reason": "finished",
        "stopped": False,
    }
    (line,) = csv.DictReader(io.StringIO(admin(server.db, "export", encoding="utf-8-sig")))
    assert (line["fight"], line["name0"], line["name1"]) == (fight, '\'=1+1,"Zoë"', "Bob")


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *[(name, f"'{name}") for name in ("=A1", "+1", "-1", "@x", "007", "3/4", "TRUE", "May 4")],
        *[(name, name) for name in ("Ann", "Brave Otter 42", "May", "李雷", "a=b", "True Grit")],
        ("a;=A1", "a;'=A1"),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(name, cell):
    fighter = FighterInfo(name, False, "id")
    result = Result("f", 0, 0, (fighter, fighter), FirstTo(1), (1, 0), 0, "finished", False)
    (row,) = csv.DictReader(csv_lines([result]))
    assert (row["name0"], row["name1"]) == (cell, cell)


def test_a_long_export_has_each_fight_once(long_history):
    rows = json.loads(admin(long_history, "export", "--format", "json"))
    assert [row["fight"] for row in rows] == [f"f{number}" for number in range(2500)]
    assert (rows[0]["name0"], rows[0]["name1"]) == ("Deleted player", "statue")
    assert rows[0]["ended_at"] == "1970-01-01T00:01:00Z"


def test_an_empty_lobby_exports_valid_json(server):
    server.start().stop(signal.SIGTERM)
    assert json.loads(admin(server.db, "export", "--format", "json")) == []


@pytest.mark.parametrize("command", ["list", "export", "backup -"])
def test_a_closed_pipe_is_quiet_and_a_full_disk_is_named(long_history, command):
    arguments = ("admin", *command.split(), "--db", long_history)
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        assert throwdown(*arguments, stdout=pipe).stderr == ""
    if (full := Path("/dev/full")).exists():
        with full.open("wb") as disk:
            assert "No space left" in refusal(*arguments, stdout=disk)
    assert [*long_history.parent.iterdir()] == [long_history]


@pytest.mark.parametrize(
    "command", ["list", "ban Ann", "prune --older-than 1", "export", "backup copy.db", "backup -"]
)
def test_no_command_makes_a_database_by_mistake(tmp_path, command):
    line = refusal("admin", *command.split(), "--db", "typo.db", cwd=tmp_path)
    assert "There is no database at typo.db" in line
    assert snapshot(tmp_path) == {}
