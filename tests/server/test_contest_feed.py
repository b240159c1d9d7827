"""What a party's members are shown of a running contest."""

import asyncio
from collections import defaultdict

import pytest

from support.parties import opponent_of, start_contest
from support.players import play_round
from support.postgres import one_server_only

pytestmark = pytest.mark.protocol


def bouts_shown_to(player):
    contest = [each for each in player.seen if each["type"] == "party_state"][-1]["contest"]
    assert contest["starts_in"] is None
    return [(sorted(bout["score"]), bout["done"]) for bout in contest["bouts"]]


async def test_a_score_in_mid_bout_reaches_all_but_those_who_are_fighting(lobby):
    _, _, players = await start_contest(lobby, 4, "league", first_to=2, pause=1)
    ann = players[0]
    bob = await opponent_of(ann, players)
    cat, dan = (each for each in players if each not in (ann, bob))
    theirs, other = [(await each.expect("round_started"))["fight"] for each in (ann, cat)]
    await asyncio.sleep(2)
    await play_round(cat, dan, other, 1, "rock", "paper")
    await asyncio.sleep(2)
    assert bouts_shown_to(ann) == [([0, 0], False)] * 2

    await ann.send("resign", fight=theirs)
    await asyncio.sleep(2)
    assert sorted(bouts_shown_to(ann)) == [([0, 0], True), ([0, 1], False)]
    assert bouts_shown_to(cat) == bouts_shown_to(ann)
    await play_round(cat, dan, other, 2, "paper", "rock")
    await asyncio.sleep(2)
    assert sorted(bouts_shown_to(ann)) == [([0, 0], True), ([1, 1], False)]
    assert ([0, 1], False) in bouts_shown_to(cat)


async def test_a_big_screen_follows_the_score_while_every_member_is_fighting(lobby):
    party, _, (ann, bob) = await start_contest(lobby, 2, "knockout", first_to=3, pause=0)
    fight = (await ann.expect("round_started"))["fight"]
    await asyncio.sleep(2)
    await play_round(ann, bob, fight, 1, "rock", "paper")
    await asyncio.sleep(2)
    await (screen := lobby.connect()).send("watch_party", party=party)
    await screen.expect("party_state")
    assert bouts_shown_to(screen) == [([0, 1], False)]
    await play_round(ann, bob, fight, 2, "rock", "paper")
    await asyncio.sleep(1)
    assert bouts_shown_to(screen) == [([0, 2], False)]


@one_server_only
async def test_a_player_whose_bout_ends_out_of_sight_catches_up_on_the_scores(lobby):
    _, _, players = await start_contest(lobby, 72, "league", clock=600, pause=1)
    seats = defaultdict(list)
    for player in players:
        seats[(await player.expect("fight_joined"))["fight"]].append(player)
    *fights, last = (row[0] for row in lobby.sql("SELECT fight_id FROM bouts ORDER BY slot"))
    for fight in fights[:17]:
        await seats[fight][0].send("resign", fight=fight)
    await asyncio.sleep(2)
    await play_round(*seats[fights[17]], fights[17], 1, "rock", "paper")
    await asyncio.sleep(2)
    await (leaver := seats[last][0]).send("resign", fight=last)
    await asyncio.sleep(2)
    assert bouts_shown_to(leaver)[0] == ([0, 1], False)


async def test_someone_in_a_bout_still_hears_who_joins(lobby):
    party, _, (ann, _) = await start_contest(lobby, 2, "knockout", pause=0)
    await ann.expect("round_started")
    await (await lobby.join()).send("join_party", party=party)
    await ann.expect("party_state", size=3)


async def test_the_standings_follow_the_name_of_an_entrant_who_has_left(lobby):
    party, _, (ann, _, cat) = await start_contest(lobby, 3, "league", pause=0)
    await cat.send("leave_party", party=party)
    await asyncio.sleep(3)
    await cat.send("delete_account")
    await asyncio.sleep(2)
    shown = [each for each in ann.seen if each["type"] == "party_state"][-1]["contest"]
    assert "Deleted player" in [row["player"]["name"] for row in shown["standings"]]
