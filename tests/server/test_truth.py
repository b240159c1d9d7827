"""What the server tells clients so that they can show what is true."""

import asyncio

import pytest

from support.players import challenge_bot, invite, play_round, start_fight, throw_rocks
from support.virtual import settle

pytestmark = pytest.mark.protocol


def token_of(player):
    return {"Throwdown-Token": player.token}


async def test_an_invite_is_held_while_its_challenger_looks_away(lobby):
    ann, bob = await lobby.pair()
    code = await invite(ann)
    await ann.send("presence", away=True)
    await asyncio.sleep(400)
    await bob.send("accept", challenge=code)
    await ann.expect("challenge_held")
    await lobby.join(token=ann.token, away=True)
    await settle()
    assert not ann.count("fight_joined")
    await ann.send("presence", away=False)
    await bob.expect("fight_joined", challenge=code)


async def test_your_own_invites_timer_does_not_pull_you_from_waiting_on_a_friend(lobby):
    ann, bob = await lobby.pair()
    await invite(ann)
    code = await invite(bob)
    await bob.drop()
    await ann.send("accept", challenge=code)
    await asyncio.sleep(400)
    assert (ann.count("challenge_held"), ann.count("fight_joined")) == (1, 0)


async def test_a_bot_is_left_only_for_a_fight_that_is_certain_and_that_is_no_loss(lobby):
    ann, bob = await lobby.pair()
    await throw_rocks(ann, against_bot := await challenge_bot(ann, "dice"), 2)
    assert await ann.refused("accept", challenge="gone", leave_bot=True) == "not_found"
    await bob.send("challenge", player=ann.id)
    challenge = (await ann.expect("challenged"))["challenge"]
    assert await ann.refused("accept", challenge=challenge) == "busy"
    await ann.send("accept", challenge=challenge, leave_bot=True)
    await ann.expect("fight_joined", challenge=challenge)
    assert [each["stopped"] for each in ann.seen if each["type"] == "fight_ended"] == [True]
    (past,) = (await lobby.get(f"/api/players/{ann.id}/fights")).json["fights"]
    assert (past["fight"], past["outcome"]) == (against_bot, "stopped")


@pytest.mark.parametrize(("back_after", "closed"), [(9, False), (11, True)])
async def test_a_challenge_by_name_outlasts_a_reload_but_not_a_leaving(lobby, back_after, closed):
    ann, bob = await lobby.pair()
    await ann.send("challenge", to="Bob")
    await bob.drop()
    await asyncio.sleep(back_after)
    bob = await lobby.join(token=bob.token)
    await asyncio.sleep(20)
    left = [each["left"] for each in ann.seen if each["type"] == "challenge_closed"]
    assert (left, bob.count("challenged")) == ([True] * closed, not closed)


async def test_a_used_invite_names_its_fight(lobby):
    ann, bob = await lobby.pair()
    fight = await start_fight(ann, bob)
    used = (await lobby.get(f"/api/invites/{ann.seen[1]['challenge']}")).json
    assert (used["key"], used["args"]) == ("refusal.not_found.invite_used", {"fight": fight})
    assert (await lobby.get("/api/invites/0000000000")).json["key"] == "refusal.not_found.invite"


async def test_a_rename_and_a_rematch_reach_the_spectators(lobby):
    ann, bob = await lobby.pair()
    fight = await start_fight(ann, bob, first_to=1)
    await (cat := await lobby.join()).send("watch", fight=fight)
    await ann.send("rename", name="Anne")
    assert (await cat.expect("fighters_changed"))["fighters"][0]["name"] == "Anne"
    await play_round(ann, bob, fight, 1, "rock", "paper")
    await cat.expect("fight_ended")
    for player in (ann, bob):
        await player.send("rematch", fight=fight)
    rematch = (await ann.expect("fight_joined"))["fight"]
    await cat.expect("rematched", fight=fight, rematch=rematch)


async def test_programs_are_ranked_among_themselves_and_everyone_sees_their_place(lobby):
    people, programs = await lobby.pair(), [await lobby.join(name, bot=True) for name in "XY"]
    for winner, loser in (people, programs, (programs[1], people[0])):
        fight = await start_fight(winner, loser, first_to=1)
        await play_round(winner, loser, fight, 1, "paper", "rock")
        await winner.expect("fight_ended", fight=fight)
    table = (await lobby.get("/api/leaderboard", token_of(people[1]))).json
    assert [(row["name"], row["wins"]) for row in table["players"]] == [("Ann", 1), ("Bob", 0)]
    assert [(row["name"], row["wins"]) for row in table["programs"]] == [("X", 1), ("Y", 0)]
    assert (table["total"], table["you"]["name"], table["you"]["place"]) == (2, "Bob", 2)
