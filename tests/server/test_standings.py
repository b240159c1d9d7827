import asyncio
import sqlite3

from support.players import play_round, start_fight
from support.postgres import sqlite_only


async def one_round_fight(ann, bob, left, right):
    fight = await start_fight(ann, bob, rounds=1)
    await play_round(ann, bob, fight, 1, left, right)
    return await ann.expect("fight_ended", fight=fight)


async def test_ratings_records_and_head_to_head_follow_the_results(lobby):
    ann, bob = await lobby.pair()
    first = await one_round_fight(ann, bob, "rock", "scissors")
    await one_round_fight(bob, ann, "rock", "paper")
    last = await one_round_fight(ann, bob, "rock", "rock")
    winner, loser = first["ratings"]
    assert loser["after"] < loser["before"] == 1000 == winner["before"] < winner["after"]

    rating, record = last["ratings"][0]["after"], {"wins": 2, "losses": 0, "draws": 1}
    profile = (await lobby.get(f"/api/players/{ann.id}")).json
    assert (profile["rating"], profile["record"], profile["online"]) == (rating, record, True)
    assert [point["rating"] for point in profile["ratings"]][::2] == [winner["after"], rating]
    assert profile["opponents"] == [
        {"opponent": {"name": "Bob", "bot": False, "id": bob.id}, **record}
    ]
    leaders = (await lobby.get("/api/leaderboard")).json["players"]
    rank = {"place": 1, "provisional": True}
    assert leaders[0] == {"id": ann.id, "name": "Ann", "rating": rating, **record, **rank}


async def test_a_token_finds_its_own_profile_and_programs_are_counted_apart(lobby):
    hal, marvin = [await lobby.join(name, bot=True) for name in ("Hal", "Marvin")]
    ended = await one_round_fight(hal, marvin, "rock", "scissors")
    own = (await lobby.get("/api/me", {"Throwdown-Token": hal.token})).json
    assert own == (await lobby.get(f"/api/players/{hal.id}")).json
    assert own["starting_rating"] == ended["ratings"][0]["before"]
    assert (await lobby.get("/api/me", {"Throwdown-Token": "0"})).json["code"] == "bad_token"
    leaderboard = (await lobby.get("/api/leaderboard")).json
    assert (leaderboard["total"], leaderboard["programs_total"]) == (0, 2)


async def test_a_fight_is_unrated_unless_two_people_both_threw(lobby):
    ann, bob = await lobby.pair()
    fight = await start_fight(ann, bob, first_to=1)
    await ann.send("throw", fight=fight, round=1, move="rock")
    await ann.expect("fight_ended", winner=0, ratings=None)
    await bob.send("resign", fight=await start_fight(ann, bob))
    await ann.expect("fight_ended", winner=0, ratings=None)
    program = await lobby.join("Program", bot=True)
    assert (await one_round_fight(program, ann, "rock", "scissors"))["ratings"] is None
    assert (await lobby.get("/api/leaderboard")).json["players"] == []


async def test_history_is_paged_and_keeps_unlisted_fights_to_their_players(lobby):
    ann, bob = await lobby.pair()
    fights = [(await one_round_fight(ann, bob, "rock", "paper"))["fight"] for _ in range(23)]
    path, own = f"/api/players/{bob.id}/fights", {"Throwdown-Token": bob.token}
    page = (await lobby.get(path, own)).json
    rest = (await lobby.get(f"{path}?before={page['next']}", own)).json
    assert [each["fight"] for each in page["fights"] + rest["fights"]] == fights[::-1]
    assert (len(page["fights"]), rest["next"]) == (20, None)
    assert (rest["fights"][0]["score"], rest["fights"][0]["outcome"]) == ([1, 0], "won")
    assert {each["fight"] for each in (await lobby.get(path)).json["fights"]} == {None}
    assert (await lobby.get(f"{path}?before=soon")).status == 400


async def test_the_lobby_lists_open_things_and_no_invited_fight(lobby):
    ann, bob = await lobby.pair()
    cat, dan, viewer = await lobby.join("Cat"), await lobby.join("Dan"), await lobby.join("Eve")
    await viewer.send("watch_lobby")
    await viewer.expect("lobby", online=5, challenges=[], fights=[])
    await start_fight(ann, bob)
    await cat.send("challenge", bot="dice")
    await dan.send("challenge", rounds=4)
    await asyncio.sleep(1.5)
    lists = viewer.seen[-1]
    assert [each["by"]["name"] for each in lists["challenges"]] == ["Dan"]
    assert [each["fighters"][0]["name"] for each in lists["fights"]] == ["Cat"]
    assert [each["name"] for each in lists["players"] if each["fighting"]] == ["Cat", "Bob", "Ann"]
    assert dan.count("lobby") == 0


async def test_lobby_updates_are_batched_capped_and_sent_only_on_a_change(lobby):
    viewer = await lobby.join()
    await viewer.send("watch_lobby")
    for _ in range(50):
        await lobby.join()
    await asyncio.sleep(10)
    assert viewer.count("lobby") == 2
    assert (viewer.seen[-1]["online"], len(viewer.seen[-1]["players"])) == (51, 30)
    await viewer.send("watch_lobby", on=False)
    await lobby.join()
    await asyncio.sleep(10)
    assert viewer.count("lobby") == 2


async def test_someone_who_opens_the_lobby_sees_it_as_it_is_and_not_as_the_last_one_did(lobby):
    for online in (1, 2, 3):
        await (viewer := await lobby.join()).send("watch_lobby")
        assert (await viewer.expect("lobby"))["online"] == online


async def test_metrics_count_what_happened(lobby):
    ann, bob = await lobby.pair()
    await one_round_fight(ann, bob, "rock", "rock")
    await ann.send("challenge")
    await ann.expect("fight_joined")
    lines = (await lobby.get("/metrics")).body.decode().splitlines()
    values = dict(line.removeprefix("throwdown_").split() for line in lines if line[0] == "t")
    assert values["players_online"] == values["connections"] == "2.0"
    for name in (
        "fights_live",
        "fallbacks_total",
        "rounds_total",
        'fights_total{reason="finished"}',
    ):
        assert values[name] == "1.0"
    assert min(float(values[f"{name}_seconds_count"]) for name in ("commit", "loop_lag")) > 0


@sqlite_only
async def test_a_result_waits_out_a_failed_read_of_the_ratings(lobby, monkeypatch):
    ann, bob = await lobby.pair()
    db = lobby.server.store._db
    faults, read = [sqlite3.OperationalError("disk I/O error")], db.read

    async def failing_once(*arguments):
        if faults:
            raise faults.pop()
        return await read(*arguments)

    monkeypatch.setattr(db, "read", failing_once)
    ended = await one_round_fight(ann, bob, "rock", "scissors")
    assert (ended["winner"], bool(ended["ratings"]), faults) == (0, True, [])
