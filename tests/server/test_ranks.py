import sqlite3
from contextlib import closing

import pytest

from support.players import invite, play_round, start_fight
from throwdown.server.store.sqlite.file import read_migrations


async def beat(winner, loser):
    fight = await start_fight(winner, loser, rounds=1)
    await play_round(winner, loser, fight, 1, "rock", "scissors")
    await winner.expect("fight_ended", fight=fight)


async def campaign(lobby, fights, people, days):
    ann, others = await lobby.join("Ann"), [await lobby.join() for _ in range(people)]
    for number in range(fights):
        lobby.days_skipped = number * days // fights
        await beat(others[number % people], ann)
    return ann


async def leaders(lobby):
    return (await lobby.get("/api/leaderboard")).json["players"]


@pytest.mark.parametrize("tested", [(10, 5, 3), (9, 5, 3), (12, 4, 3), (12, 6, 2), (14, 7, 4)])
async def test_a_rating_settles_with_enough_fights_people_and_days(lobby, tested):
    ann = await campaign(lobby, *tested)
    settled = tested in ((10, 5, 3), (14, 7, 4))
    rows = await leaders(lobby)
    # She lost every fight, so only being settled can put her first.
    own = rows[0 if settled else -1]
    assert (own["id"], own["provisional"]) == (ann.id, not settled)
    assert (await lobby.get("/api/leaderboard", {"Throwdown-Token": ann.token})).json["you"] == own
    assert (await lobby.get(f"/api/players/{ann.id}")).json["provisional"] is not settled

    if lobby.on_postgres:
        return
    # The upgrade works the same out from the fights, for those who were rated before it.
    kept = lobby.sql("SELECT * FROM ratings")
    lobby.sql("UPDATE ratings SET opponents = '', days = 0, last_day = '', settled = 0")
    with closing(sqlite3.connect(lobby.db)) as db:
        db.executescript(read_migrations()[4].partition("-- An id has")[2].partition("\n")[2])
    assert lobby.sql("SELECT * FROM ratings") == kept


async def test_equal_ratings_share_a_place(lobby):
    players = [await lobby.join() for _ in range(4)]
    await beat(*players[:2])
    await beat(*players[2:])
    assert [row["place"] for row in await leaders(lobby)] == [1, 1, 3, 3]
    for player, place in zip(players, (1, 3, 1, 3), strict=True):
        own = (await lobby.get("/api/leaderboard", {"Throwdown-Token": player.token})).json["you"]
        assert own["place"] == place


async def test_a_casual_fight_and_its_rematch_are_in_the_record_but_not_rated(lobby):
    ann, bob = await lobby.pair()
    code = await invite(ann, rounds=1, rated=False)
    await lobby.restart()
    ann, bob = await lobby.join(token=ann.token), await lobby.join(token=bob.token)
    assert (await lobby.get(f"/api/invites/{code}")).json["casual"]
    await bob.send("accept", challenge=code)
    for _ in range(2):
        fight = (await bob.expect("fight_joined", casual=True))["fight"]
        await play_round(ann, bob, fight, 1, "rock", "scissors")
        await ann.expect("fight_ended", fight=fight, ratings=None)
        await ann.send("rematch", fight=fight)
        await bob.expect("challenged", casual=True)
        await bob.send("rematch", fight=fight)
    assert (await lobby.get(f"/api/players/{ann.id}")).json["record"]["wins"] == 2
    assert await leaders(lobby) == []


async def test_a_casual_open_challenge_meets_only_its_like(lobby):
    ann, bob, cat = [await lobby.join() for _ in range(3)]
    for player, rated in ((ann, True), (bob, False)):
        await player.send("challenge", rated=rated)
        await player.expect("challenge_opened", casual=not rated)
    await cat.send("challenge", rated=False)
    assert (await cat.expect("fight_joined", casual=True))["fighters"][0]["id"] == bob.id
