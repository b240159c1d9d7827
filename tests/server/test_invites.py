import asyncio

import pytest

from support.players import invite

pytestmark = pytest.mark.protocol


async def test_opening_your_own_invite_starts_nothing_and_the_link_still_works(lobby):
    ann, bob = await lobby.pair()
    code = await invite(ann)
    other_tab = await lobby.join(token=ann.token)
    assert await other_tab.refused("accept", challenge=code) == "own_challenge"
    assert (await lobby.get(f"/api/invites/{code}")).json["by"]["name"] == "Ann"
    await bob.send("accept", challenge=code)
    await ann.expect("fight_joined", challenge=code)
    assert (await lobby.get(f"/api/invites/{code}")).status == 404


async def test_a_code_is_read_however_it_was_taken_down(lobby):
    ann, bob = await lobby.pair()
    while not {"0", "1"} <= set(code := await invite(ann)):
        pass
    typed = f" {code[:5]}-{code[5:]} ".replace("0", "O").replace("1", "L").lower()
    await bob.send("accept", challenge=typed)
    await bob.expect("fight_joined")


async def test_an_invite_outlives_a_crash_and_waits_for_its_challenger(lobby):
    ann, bob = await lobby.pair()
    code = await invite(ann, rounds=9)
    await lobby.restart()
    bob, eve = await lobby.join(token=bob.token), await lobby.join("Eve")
    await bob.send("accept", challenge=code)
    assert (await bob.expect("challenge_held"))["by"]["name"] == "Ann"
    assert await eve.refused("accept", challenge=code) == "busy"
    await asyncio.sleep(400)
    ann = await lobby.join(token=ann.token)
    await ann.expect("fight_joined", seat=0, format={"rounds": 9})
    await lobby.restart()
    assert (await lobby.get(f"/api/invites/{code}")).status == 404


async def test_an_invite_outlives_the_watcher(lobby):
    ann, bob = await lobby.pair()
    code = await invite(ann)
    meanwhile = await ann.expect("fight_joined", challenge=None)
    await bob.send("accept", challenge=code)
    assert (await ann.expect("challenge_held"))["accepter"]["name"] == "Bob"
    await ann.send("resign", fight=meanwhile["fight"])
    await bob.expect("fight_joined", challenge=code)


@pytest.mark.parametrize("way", ["declines", "drops", "fights", "accepts another"])
async def test_a_hold_ends_with_its_holder_and_frees_the_invite(lobby, way):
    ann, bob = await lobby.pair()
    eve = await lobby.join("Eve")
    code, eves_code = await invite(ann), await invite(eve)
    await eve.drop()
    await ann.send("challenge", bot="dice")
    await bob.send("accept", challenge=code)
    await ann.expect("challenge_held")
    await {
        "declines": lambda: bob.send("decline", challenge=code),
        "drops": bob.drop,
        "fights": lambda: bob.send("challenge", bot="dice"),
        "accepts another": lambda: bob.send("accept", challenge=eves_code),
    }[way]()
    await ann.expect("challenge_released", challenge=code)
    assert (await lobby.get(f"/api/invites/{code}")).json["held"] is False


async def test_an_invite_expires_after_a_day_of_which_downtime_is_part(lobby):
    ann, bob = await lobby.pair()
    code = await invite(ann)
    lobby.days_skipped = 0.999
    await lobby.restart()
    bob = await lobby.join(token=bob.token)
    await bob.send("accept", challenge=code)
    await bob.expect("challenge_held")
    await asyncio.sleep(90)
    assert bob.seen[-1] == {
        "type": "challenge_closed",
        "challenge": code,
        "reason": "expired",
        "left": False,
    }
    assert lobby.sql("SELECT * FROM invites") == []


async def test_a_cancelled_invite_stays_cancelled(lobby):
    ann = await lobby.join()
    await ann.send("cancel", challenge=(code := await invite(ann)))
    await ann.expect("challenge_closed")
    await lobby.restart()
    assert (await lobby.get(f"/api/invites/{code}")).status == 404


async def test_a_restart_does_not_call_the_watcher_a_second_time(lobby):
    ann = await lobby.join()
    await ann.send("skip_wait", challenge=await invite(ann))
    await ann.send("resign", fight=(await ann.expect("fight_joined"))["fight"])
    await ann.expect("fight_ended")
    await lobby.restart()
    ann = await lobby.join(token=ann.token)
    await ann.expect("challenge_opened", seconds_left=0)
    await asyncio.sleep(301)
    assert ann.count("fight_joined") == 0
