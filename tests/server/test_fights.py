import asyncio
from random import Random

import pytest

from support.players import play_round, start_fight
from support.postgres import one_server_only, sqlite_only
from support.virtual import settle
from throwdown.server.store.sqlite import database

pytestmark = pytest.mark.protocol

MOVES = ["rock", "paper", "scissors"]


async def test_both_throwing_at_one_instant_for_200_rounds_gives_one_result_a_round(lobby):
    ann, bob = await lobby.pair()
    fight = await start_fight(ann, bob, rounds=200)
    dice = Random(7)
    script = [[dice.choice(MOVES), dice.choice(MOVES)] for _ in range(200)]
    for number, moves in enumerate(script, 1):
        await play_round(ann, bob, fight, number, *moves)
    ended = await bob.expect("fight_ended")
    margins = [(MOVES.index(left) - MOVES.index(right)) % 3 for left, right in script]
    assert ended["score"] == [margins.count(1), margins.count(2)]
    assert [each["moves"] for each in ann.seen if each["type"] == "revealed"] == script
    stored = (await lobby.get(f"/api/fights/{fight}")).json
    assert [each["moves"] for each in stored["history"]] == script
    assert (ann.count("sealed"), ann.count("error"), bob.count("error")) == (400, 0, 0)


async def test_a_repeated_throw_is_harmless_and_a_changed_or_stale_one_is_refused(lobby):
    ann, bob = await lobby.pair()
    fight = await start_fight(ann, bob)
    stale = await lobby.join(token=ann.token)
    for tab in (ann, ann, stale):
        await tab.send("throw", fight=fight, round=1, move="rock")
    assert await ann.refused("throw", fight=fight, round=1, move="paper") == "already_thrown"
    await bob.send("throw", fight=fight, round=1, move="paper")
    await stale.expect("revealed", moves=["rock", "paper"])
    await ann.send("throw", fight=fight, round=1, move="rock")
    for number in (-1, 0, 1, 3):
        assert (
            await stale.refused("throw", fight=fight, round=number, move="paper") == "wrong_round"
        )
    assert (ann.count("error"), bob.count("sealed")) == (1, 2)
    assert (await play_round(ann, bob, fight, 2, "scissors", "paper"))["score"] == [1, 1]


async def test_closing_one_of_two_tabs_changes_nothing(lobby):
    ann, bob = await lobby.pair()
    fight = await start_fight(ann, bob)
    await ann.send("throw", fight=fight, round=1, move="paper")
    other_tab = await lobby.join(token=ann.token)
    assert other_tab.welcome["fight"] == fight
    await other_tab.expect("fight_joined", move="paper", seat=0)
    seen_by_bob = len(bob.seen)
    await ann.drop()
    assert len(bob.seen) == seen_by_bob
    await bob.send("throw", fight=fight, round=1, move="rock")
    await other_tab.expect("revealed", winner=0)


async def test_a_drop_stops_no_clock_and_restarts_none(lobby):
    ann, bob = await lobby.pair()
    await start_fight(ann, bob)
    await ann.drop()
    await asyncio.sleep(20)
    ann = await lobby.join(token=ann.token)
    assert (await ann.expect("round_started"))["seconds_left"] == pytest.approx(9.9, abs=0.05)
    await bob.expect("revealed", round=1, moves=[None, None], salts=[None, None], winner=None)
    await bob.expect("fight_ended", winner=None, reason="abandoned")


@one_server_only
async def test_a_throw_after_the_clock_does_not_count_though_the_reveal_is_not_out(lobby):
    ann, bob = await lobby.pair()
    fight = await start_fight(ann, bob)
    lobby.latency = lambda: 0.3
    await asyncio.sleep(30.1)
    assert await ann.refused("throw", fight=fight, round=1, move="rock") == "wrong_round"
    await ann.expect("revealed", moves=[None, None])
    lobby.latency = lambda: 0


async def test_a_spectator_follows_once_cannot_act_and_can_leave(lobby):
    ann, bob = await lobby.pair()
    fight = await start_fight(ann, bob)
    eve = await lobby.join()
    for tab in (eve, eve, ann):
        await tab.send("watch", fight=fight)
    await eve.expect("fight_joined", seat=None)
    for request in ("throw", "resign", "emote"):
        code = await eve.refused(request, fight=fight, round=1, move="rock", emote="gg")
        assert code == "not_seated"
    await play_round(ann, bob, fight, 1, "rock", "rock")
    await eve.send("unwatch", fight=fight)
    await settle()
    await play_round(ann, bob, fight, 2, "rock", "rock")
    assert (eve.count("revealed"), ann.count("revealed")) == (1, 2)


async def test_a_finished_fight_can_be_watched_and_still_takes_a_good_game(lobby):
    ann, bob = await lobby.pair()
    fight = await start_fight(ann, bob, first_to=1)
    await play_round(ann, bob, fight, 1, "rock", "paper")
    await ann.expect("fight_ended")
    await ann.send("emote", fight=fight, emote="gg")
    await bob.expect("emoted", seat=0, emote="gg")
    eve = await lobby.join()
    await eve.send("watch", fight=fight)
    assert len((await eve.expect("fight_joined", score=[0, 1]))["history"]) == 1
    await eve.expect("fight_ended", winner=1)
    assert await eve.refused("watch", fight="nothing") == "not_found"


async def test_after_a_crash_the_open_round_is_thrown_again_on_a_full_clock(lobby):
    ann, bob = await lobby.pair()
    fight = await start_fight(ann, bob, first_to=2)
    await play_round(ann, bob, fight, 1, "rock", "scissors")
    await ann.send("throw", fight=fight, round=2, move="rock")
    await asyncio.sleep(29)
    await lobby.crash()
    await asyncio.sleep(3600)
    await lobby.start()
    ann, bob = await lobby.join(token=ann.token), await lobby.join(token=bob.token)
    await ann.expect("fight_joined", fight=fight, score=[1, 0], move=None)
    assert (await ann.expect("round_started", round=2))["seconds_left"] > 29.9
    await play_round(ann, bob, fight, 2, "paper", "rock")
    await bob.expect("fight_ended", score=[2, 0])


@sqlite_only
async def test_a_restart_finds_rounds_both_filed_and_not_yet_filed(lobby, monkeypatch):
    monkeypatch.setattr(database, "ROUNDS_FILED_AT_ONCE", 0)
    ann, bob = await lobby.pair()
    fight = await start_fight(ann, bob, rounds=3)
    await play_round(ann, bob, fight, 1, "rock", "scissors")
    await asyncio.sleep(1.2)
    await play_round(ann, bob, fight, 2, "paper", "paper")
    await lobby.crash()
    assert lobby.sql("SELECT round FROM rounds UNION ALL SELECT -round FROM new_rounds") == [
        (1,),
        (-2,),
    ]
    await lobby.start()
    ann, bob = await lobby.join(token=ann.token), await lobby.join(token=bob.token)
    await play_round(ann, bob, fight, 3, "scissors", "rock")
    await ann.expect("fight_ended", score=[1, 1])
    assert lobby.sql("SELECT round, move0 FROM rounds") == [(1, "r"), (2, "p"), (3, "s")]
    assert lobby.sql("SELECT * FROM new_rounds") == []


@sqlite_only
async def test_a_restart_finds_an_early_round_that_an_older_release_left_unfiled(lobby):
    ann, bob = await lobby.pair()
    fight = await start_fight(ann, bob, rounds=3)
    await play_round(ann, bob, fight, 1, "rock", "scissors")
    await play_round(ann, bob, fight, 2, "paper", "paper")
    await lobby.crash()
    columns = "round, move0, move1, salt0, salt1"
    lobby.sql(f"INSERT INTO new_rounds SELECT ?, {columns} FROM rounds WHERE round = 1", fight)
    lobby.sql("DELETE FROM rounds WHERE round = 1")
    await lobby.start()
    joined = await (await lobby.join(token=ann.token)).expect("fight_joined", score=[1, 0])
    assert [each["moves"][0] for each in joined["history"]] == ["rock", "paper"]


async def test_a_result_comes_with_all_the_rounds_of_a_long_fight(lobby):
    ann, bob = await lobby.pair()
    fight = await start_fight(ann, bob, rounds=(length := database.ROUNDS_FILED_AT_ONCE + 2))
    for number in range(1, length + 1):
        await play_round(ann, bob, fight, number, "rock", "rock")
    await ann.expect("fight_ended")
    assert lobby.sql("SELECT count(*) FROM rounds") == [(length,)]


@one_server_only
async def test_a_crash_between_the_last_round_and_the_result_rates_the_fight_once(lobby):
    ann, bob = await lobby.pair()
    fight = await start_fight(ann, bob, first_to=1)
    await play_round(ann, bob, fight, 1, "rock", "scissors")
    await lobby.crash()
    assert lobby.sql("SELECT reason FROM fights") == [(None,)]
    for _ in range(2):
        await lobby.start()
        await settle()
        assert lobby.sql("SELECT wins, losses FROM ratings ORDER BY 1") == [(0, 1), (1, 0)]
        await lobby.stop()


async def test_while_the_database_is_locked_nothing_is_shown_and_nobody_times_out(lobby):
    ann, bob = await lobby.pair()
    eve = await lobby.join()
    fight = await start_fight(ann, bob)
    with lobby.locked():
        await asyncio.sleep(2)
        # PostgreSQL has no lock on the whole database, so only a write can meet one.
        assert (await lobby.get("/healthz")).status == 503 or lobby.on_postgres
        await ann.send("rename", name="Annie")
        await ann.send("ping")
        for player in (ann, bob):
            await player.send("throw", fight=fight, round=1, move="rock")
        await eve.send("challenge", invite=True)
        await (newcomer := lobby.connect()).send("hello")
        await asyncio.sleep(120)
        assert (await lobby.get("/healthz")).status == 503
        assert (ann.count("revealed"), eve.count("challenge_opened")) == (0, 0)
        assert {message["type"] for message in newcomer.seen} == {"delayed"}
        assert (ann.count("sealed"), ann.count("pong")) == (2, 0)
    await ann.expect("revealed", moves=["rock", "rock"])
    await ann.expect("round_started", round=2, seconds_left=30)
    await eve.expect("challenge_opened")
    await newcomer.expect("welcome")
    assert (await lobby.get("/healthz")).status == 200


async def test_on_a_busy_server_the_second_seal_shares_the_reveals_frame_unless_that_is_late(lobby):
    for _ in range(20):
        ann, bob = await lobby.join(), await lobby.join()
        fight = await start_fight(ann, bob)
    frames = ann.frames
    await play_round(ann, bob, fight, 1, "rock", "rock")
    assert [each["type"] for each in ann.seen[-4:]] == ["sealed"] * 2 + [
        "revealed",
        "round_started",
    ]
    assert ann.frames == frames + 2

    lobby.latency = lambda: 1
    for player in (ann, bob):
        await player.send("throw", fight=fight, round=2, move="rock")
    await asyncio.sleep(0.2)
    assert (bob.count("sealed"), bob.count("revealed")) == (4, 1)
    lobby.latency = lambda: 0
    await bob.expect("revealed", round=2)
    assert bob.count("sealed") == 4


async def test_one_fights_failure_ends_that_fight_alone(lobby, caplog):
    ann, bob = await lobby.pair()
    cat, dan = await lobby.join(), await lobby.join()
    doomed, fine = await start_fight(ann, bob), await start_fight(cat, dan)
    if lobby.on_postgres:  # as if another node had stored this round
        lobby.sql("INSERT INTO rounds SELECT number, 1 FROM fights WHERE id = ?", doomed)
    else:
        lobby.sql(f"""CREATE TRIGGER fault BEFORE INSERT ON rounds
            WHEN new.fight = (SELECT number FROM fights WHERE id = '{doomed}')
            BEGIN SELECT raise(ABORT, 'a fault'); END""")
    for player, fight in ((ann, doomed), (bob, doomed), (cat, fine), (dan, fine)):
        await player.send("throw", fight=fight, round=1, move="rock")
    await ann.expect("fight_ended", reason="abandoned")
    await cat.expect("round_started", round=2)
    assert [record.message for record in caplog.records] == ["a fight failed"]
    caplog.clear()
    await start_fight(ann, bob)
