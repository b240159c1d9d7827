import asyncio
from itertools import permutations

import pytest

from support.players import start_fight
from support.postgres import one_server_only
from support.virtual import settle

pytestmark = pytest.mark.protocol


def names_in(joined):
    return [fighter["name"] for fighter in joined["fighters"]]


async def opened(player, **fields):
    await player.send("challenge", **fields)
    return (await player.expect("challenge_opened"))["challenge"]


async def test_open_challenges_meet_only_in_the_same_format(lobby):
    ann, bob = await lobby.pair()
    eve = await lobby.join("Eve")
    await opened(ann, rounds=3)
    challenge = await opened(bob)
    await eve.send("challenge", first_to=3)
    joined = await eve.expect("fight_joined", seat=1, challenge=challenge)
    assert names_in(joined) == ["Bob", "Eve"]
    assert ann.count("fight_joined") == 0


@pytest.mark.parametrize(("fields", "wait"), [({}, 15), ({"to": "Bob"}, 300)])
@one_server_only
async def test_the_watcher_steps_in_on_time(lobby, fields, wait):
    ann, _ = await lobby.pair()
    began = lobby.now()
    await ann.send("challenge", **fields)
    await ann.expect("challenge_opened", seconds_left=wait)
    joined = await ann.expect("fight_joined")
    assert joined["fighters"][1] == {"name": "watcher", "bot": True, "id": None}
    assert lobby.now() - began == pytest.approx(wait, abs=0.1)
    await ann.expect("round_started", seconds_left=600)


async def test_the_wait_can_be_skipped_and_the_target_is_told(lobby):
    ann, bob = await lobby.pair()
    challenge = await opened(ann, to="Bob")
    assert await bob.refused("skip_wait", challenge=challenge) == "not_found"
    await ann.send("skip_wait", challenge=challenge)
    await settle()
    assert names_in(ann.seen[2]) == ["Ann", "watcher"]
    await bob.expect("challenge_closed", challenge=challenge, reason="expired")


async def test_a_direct_challenge_is_for_its_target_who_hears_of_it_mid_fight(lobby):
    ann, bob = await lobby.pair()
    eve = await lobby.join("Eve")
    fight = await start_fight(bob, eve)
    challenge = await opened(ann, to=" BOB ", rounds=5)
    await bob.expect("challenged", challenge=challenge, format={"rounds": 5})
    for request in ("accept", "decline", "cancel"):
        assert await eve.refused(request, challenge=challenge) == "not_found"
    assert await bob.refused("accept", challenge=challenge) == "busy"
    await bob.send("resign", fight=fight)
    await bob.expect("fight_ended")
    await bob.send("accept", challenge=challenge)
    await ann.expect("fight_joined", format={"rounds": 5})


async def test_two_who_challenge_each_other_get_one_fight(lobby):
    ann, bob = await lobby.pair()
    await ann.send("challenge", to="Bob")
    await bob.send("challenge", to="Ann")
    await asyncio.sleep(1)
    assert (ann.count("fight_joined"), bob.count("fight_joined")) == (1, 1)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"to": "Ann"}, "own_challenge"),
        ({"to": "Nobody"}, "not_found"),
        ({"to": ""}, "not_found"),
        ({"bot": "skynet"}, "not_found"),
        ({"bot": "dice", "invite": True}, "bad_message"),
        ({"first_to": 2, "rounds": 2}, "bad_message"),
        ({"first_to": 51}, "bad_message"),
        ({"rounds": True}, "bad_message"),
    ],
)
async def test_a_challenge_that_cannot_be_leaves_the_last_one_standing(lobby, fields, code):
    ann = await lobby.join("Ann")
    challenge = await opened(ann)
    assert await ann.refused("challenge", **fields) == code
    await ann.expect("fight_joined", challenge=challenge)


async def test_a_new_challenge_replaces_its_like(lobby):
    ann, bob = await lobby.pair()
    first, first_invite = await opened(ann, to="Bob"), await opened(ann, invite=True)
    await opened(ann)
    await bob.expect("challenge_closed", challenge=first, reason="cancelled")
    assert ann.count("challenge_closed") == 1
    await opened(ann, invite=True)
    await ann.expect("challenge_closed", challenge=first_invite)
    assert await bob.refused("accept", challenge=first_invite) == "not_found"


async def test_only_the_last_tab_closing_cancels_a_challenge(lobby):
    ann, bob = await lobby.pair()
    challenge = await opened(ann, to="Bob")
    other_tab = await lobby.join(token=ann.token)
    await other_tab.expect("challenge_opened", challenge=challenge)
    await ann.drop()
    assert bob.count("challenge_closed") == 0
    await other_tab.drop()
    await bob.expect("challenge_closed", challenge=challenge, reason="cancelled")


@pytest.mark.parametrize("order", list(permutations(range(4))), ids=str)
async def test_of_two_accepts_a_cancel_and_the_watcher_exactly_one_takes_effect(lobby, order):
    ann, bob = await lobby.pair()
    eve, anns_tab = await lobby.join("Eve"), await lobby.join(token=ann.token)
    challenge = await opened(ann)
    moves = [(bob, "accept"), (eve, "accept"), (ann, "cancel"), (anns_tab, "skip_wait")]
    for player, request in (moves[index] for index in order):
        await player.send(request, challenge=challenge)
    await asyncio.sleep(20)
    assert sum(player.count("error") for player, _ in moves) == 3
    assert ann.count("fight_joined") + ann.count("challenge_closed") == 1
    assert len(lobby.sql("SELECT * FROM fights")) == ann.count("fight_joined")


@pytest.mark.parametrize("late", [-1e-6, 0, 1e-6])
async def test_an_accept_at_the_watchers_own_instant_gives_one_fight(lobby, late):
    ann, bob = await lobby.pair()
    challenge = await opened(ann)
    await asyncio.sleep(15 + late)
    await bob.send("accept", challenge=challenge)
    await asyncio.sleep(1)
    assert ann.count("fight_joined") == 1
    assert bob.count("fight_joined") + bob.count("error") == 1


async def test_both_pressing_rematch_twice_starts_one_unlisted_fight(lobby):
    ann, bob = await lobby.pair()
    fight = await start_fight(ann, bob, rounds=7)
    await ann.send("resign", fight=fight)
    await ann.expect("fight_ended")
    assert await (await lobby.join()).refused("rematch", fight=fight) == "not_seated"
    for player in (ann, bob, ann, bob):
        await player.send("rematch", fight=fight)
    await asyncio.sleep(1)
    assert lobby.sql("SELECT rounds, listed FROM fights") == [(7, 0), (7, 0)]
    assert ann.count("error") + bob.count("error") == 0


async def test_a_rematch_is_offered_to_a_person_and_given_by_a_bot(lobby):
    ann, bob = await lobby.pair()
    fight = await start_fight(ann, bob)
    await ann.send("resign", fight=fight)
    await bob.expect("fight_ended")
    await bob.send("rematch", fight=fight)
    await ann.expect("challenged", rematch=fight)

    await ann.send("challenge", bot=" Statue")
    fight = (await ann.expect("fight_joined"))["fight"]
    await ann.send("resign", fight=fight)
    await ann.expect("fight_ended", fight=fight)
    await ann.send("rematch", fight=fight)
    await ann.send("rematch", fight=fight)
    await settle()
    assert lobby.sql("SELECT count(*) FROM fights WHERE bot = 'statue'") == [(2,)]
