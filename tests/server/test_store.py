import asyncio
import re
import sqlite3
import time

import pytest

from support.players import play_round, start_fight
from support.postgres import sqlite_only
from throwdown.game import Move
from throwdown.game.events import Revealed
from throwdown.server.errors import StartupError
from throwdown.server.store.hands import HandRow
from throwdown.server.store.sqlite import database
from throwdown.server.store.sqlite.admin import open_existing
from throwdown.server.store.sqlite.database import ROUNDS_FILED_AT_ONCE, open_sqlite
from throwdown.server.store.statements import ROWS, ClashError

ADD = f"INSERT INTO bot_records {ROWS}"


def record(name):
    return ADD, (name, 0, 0, 0, 0, 0)


async def test_writes_queued_together_share_one_durable_commit(tmp_path):
    commits = []
    async with open_sqlite(tmp_path / "a.db", time.time, commits.append) as db:
        await asyncio.gather(*(db.write(record(str(number))) for number in range(2500)))
        assert (await db.read_one("SELECT count(*) FROM bot_records"))[0] == 2500
        settings = "SELECT * FROM pragma_journal_mode, pragma_synchronous, pragma_fullfsync"
        assert db._writing._db.execute(settings).fetchone() == ("wal", 2, 1)
    assert len(commits) == 1


async def test_a_write_that_fails_is_undone_whole_and_spares_its_group(tmp_path):
    async with open_sqlite(tmp_path / "a.db", time.time, print) as db:
        writes = [[record("a")], [record("b"), record("a")], [record("c")]]
        done = await asyncio.gather(*(db.write(*each) for each in writes), return_exceptions=True)
        assert [type(each) for each in done] == [type(None), ClashError, type(None)]
        assert [bot for (bot,) in await db.read("SELECT bot FROM bot_records")] == ["a", "c"]


async def test_a_write_that_fails_at_a_stop_spares_its_group_too(tmp_path):
    async with open_sqlite(tmp_path / "a.db", time.time, print) as db:
        writes = [db.write(record(name)) for name in "aab"]
    assert [each.done() for each in writes] == [True, False, True]


async def test_a_hands_delete_does_not_overtake_its_insert(lobby):
    hands, player = lobby.server.store.hands, (await lobby.join()).id
    hand = HandRow("new", player, None, 1, 0)
    await asyncio.gather(hands.delete("old"), hands.add(hand, [Move.ROCK]), hands.delete("new"))
    assert await hands.waiting() == []


@sqlite_only
@pytest.mark.parametrize("filed_at_once", [0, ROUNDS_FILED_AT_ONCE])
async def test_a_round_that_is_committed_twice_is_resumed_once(lobby, monkeypatch, filed_at_once):
    monkeypatch.setattr(database, "ROUNDS_FILED_AT_ONCE", filed_at_once)
    fight, store = await start_fight(*await lobby.pair()), lobby.server.store.fights
    revealed = Revealed(fight, 1, (Move.ROCK, Move.ROCK), ("00", "00"), None, (0, 0))
    await asyncio.gather(store.add_round(revealed), store.add_round(revealed))
    assert [len(rounds) for _, rounds in await store.live()] == [1]


async def test_each_write_keeps_its_order_among_like_statements(tmp_path):
    parent, child = (f"INSERT INTO {table} {ROWS}" for table in ("parents", "children"))
    async with open_sqlite(tmp_path / "a.db", time.time, print) as db:
        await db.write(
            ("CREATE TABLE parents (id PRIMARY KEY)", ()),
            ("CREATE TABLE children (parent REFERENCES parents)", ()),
            (parent, (1,)),
        )
        db._writing._db.set_trace_callback((statements := []).append)
        await asyncio.gather(db.write((child, (1,))), db.write((parent, (2,)), (child, (2,))))
    assert re.findall(r"INTO (\w+)", " ".join(statements)) == ["children", "parents", "children"]


async def test_a_short_read_that_meets_a_lock_waits_off_the_loop(tmp_path):
    async with open_sqlite(tmp_path / "a.db", time.time, print) as db:
        await db.write(record("a"))
        db._fetch.args[0].set_progress_handler(lambda: True, 1)  # an OperationalError, as a lock is
        assert (await db.read_one("SELECT bot FROM bot_records"))["bot"] == "a"


@pytest.mark.parametrize(
    ("rounds_a_second", "results_a_second", "journal"),
    [(5, 0, [0, 0, 0]), (2000, 0, [2000, 4000, 0]), (300, 5, [300, 0, 300])],
)
async def test_filing_is_put_off_only_while_rounds_pour_in_and_few_fights_end(
    tmp_path, rounds_a_second, results_a_second, journal
):
    async with open_sqlite(tmp_path / "a.db", time.time, print) as db:
        for left in journal:
            for number in range(rounds_a_second):
                db.add_round(("F", ROUNDS_FILED_AT_ONCE + 1 + number, "r", "r", b"", b""))
            for _ in range(results_a_second):
                db.write(*db.file_rounds_of("another"))
            await db.file_rounds()
            assert len(await db.unfiled_rounds()) == left


async def test_a_filing_that_failed_is_made_again(tmp_path):
    async with open_sqlite(tmp_path / "a.db", time.time, print) as db:
        await db.add_round(("F", ROUNDS_FILED_AT_ONCE + 1, "r", "r", b"", b""))
        fault = "CREATE TRIGGER fault AFTER DELETE ON new_rounds BEGIN SELECT raise(FAIL, ''); END"
        await db.write((fault, ()))
        with pytest.raises(ClashError):
            await db.file_rounds()
        await db.write(("DROP TRIGGER fault", ()))
        await db.file_rounds()
        assert await db.unfiled_rounds() == []


async def test_an_admin_never_checkpoints_beside_a_server(tmp_path):
    async with open_sqlite(path := tmp_path / "a.db", time.time, print):
        before = path.read_bytes()
        with open_existing(path) as admin:
            admin.execute("CREATE TABLE ballast AS SELECT zeroblob(3000000)")
        assert path.read_bytes() == before


async def test_an_old_sqlite_is_refused_at_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 32, 3))
    with pytest.raises(StartupError, match=r"3\.33 is the least"):
        async with open_sqlite(tmp_path / "a.db", time.time, print):
            pass
    assert [*tmp_path.iterdir()] == []


@sqlite_only
async def test_no_statement_of_a_fight_or_a_page_scans_a_table_that_grows(lobby):
    db, statements = lobby.server.store._db, []
    for connection in (db._writing._db, db._fetch.args[0], db.bulk._fetch.args[0].db):
        connection.set_trace_callback(statements.append)

    async def fight_and_look():
        ann, bob = await lobby.join(), await lobby.join()
        await lobby.join(token=ann.token)
        fight = await start_fight(ann, bob, first_to=1)
        await play_round(ann, bob, fight, 1, "rock", "paper")
        await ann.expect("fight_ended")
        await ann.send("challenge", bot="dice")
        await ann.expect("round_started", seconds_left=600)
        me = f"players/{ann.id}"
        for path in (f"fights/{fight}", me, f"{me}/fights", "leaderboard", "tells"):
            assert (await lobby.get(f"/api/{path}", {"Throwdown-Token": ann.token})).status == 200

    await asyncio.gather(fight_and_look(), fight_and_look())
    assert len(statements) > 30
    for statement in statements:
        plan = "\n".join(row[3] for row in lobby.sql(f"EXPLAIN QUERY PLAN {statement}"))
        scan = r"SCAN (TABLE )?(players|fights|rounds|results|ratings|met|head_to_head|invites)\b"
        narrow_index = r" USING (COVERING )?INDEX (leaderboard|banned_players)"
        assert not re.search(f"{scan}(?!{narrow_index})", plan), statement


async def test_a_commit_that_waits_for_a_lock_lets_the_loop_run(tmp_path):
    async with open_sqlite(path := tmp_path / "a.db", time.time, print) as db:
        with open_existing(path) as admin:
            admin.execute("BEGIN IMMEDIATE")
            stored = db.write(record("a"))
            for _ in range(10):
                await asyncio.sleep(0)
            # Had the loop waited for SQLite to give up, there would be a fault by now.
            assert (stored.done(), db.writer.fault) == (False, None)
            admin.execute("ROLLBACK")
        await stored
