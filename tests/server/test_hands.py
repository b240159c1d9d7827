import asyncio

import pytest

from support.players import challenge_bot, leave_hand, play_hand
from support.postgres import sqlite_only
from support.virtual import settle
from throwdown.server.lobby.hands import MAX_HANDS_OUT

pytestmark = pytest.mark.protocol

HAND = ["rock", "paper", "scissors"]


async def hands_of(lobby, player):
    return (await lobby.get("/api/hands", {"Throwdown-Token": player.token})).json


async def test_a_friend_plays_a_hand_after_a_restart_and_its_owner_finds_the_result(lobby):
    ann, bob = await lobby.pair()
    await ann.send("leave_hand", moves=HAND)
    left = await ann.expect("hand_left", format={"rounds": 3}, to=None)
    assert left["link"].endswith(f"#/invite/{left['challenge']}")
    await lobby.restart()
    bob = await lobby.join(token=bob.token)
    invite = (await lobby.get(f"/api/invites/{left['challenge'].lower()}")).json
    assert (invite["by"]["name"], invite["hand"], invite["held"]) == ("Ann", True, False)

    ended = await play_hand(bob, left["challenge"], "paper", "paper", "rock")
    assert [each["moves"][0] for each in bob.seen if each["type"] == "revealed"] == HAND
    assert (ended["winner"], ended["score"], ended["ratings"]) == (1, [0, 2], None)
    assert lobby.sql("SELECT * FROM hands") == []
    assert await bob.refused("accept", challenge=left["challenge"]) == "not_found"
    for player, record in ((ann, (0, 1)), (bob, (1, 0))):
        profile = (await lobby.get(f"/api/players/{player.id}")).json
        assert (profile["record"]["wins"], profile["record"]["losses"]) == record
        (past,) = (await lobby.get(f"/api/players/{player.id}/fights")).json["fights"]
        assert (past["fight"], past["hand"]) == (None, True)

    (played,) = (await hands_of(lobby, ann))["played"]
    assert (played["fight"], played["outcome"]) == (ended["fight"], "lost")
    assert (await hands_of(lobby, bob))["played"] == []
    ann = await lobby.join(token=ann.token)
    await ann.send("dismiss_hand", fight=ended["fight"])
    await ann.expect("hands_changed")
    assert await hands_of(lobby, ann) == {"left": [], "waiting": [], "played": []}


async def test_its_owner_fights_on_meanwhile_and_can_only_watch_it(lobby):
    ann, bob = await lobby.pair()
    code, own = await leave_hand(ann, *HAND), await challenge_bot(ann, "statue", first_to=1)
    assert await ann.refused("accept", challenge=code, leave_bot=True) == "own_challenge"
    await bob.send("accept", challenge=code)
    fight = (await bob.expect("fight_joined", seat=1, hand=True, challenge=code))["fight"]
    await ann.send("throw", fight=own, round=1, move="scissors")
    await ann.expect("fight_ended", fight=own, winner=0)
    assert ann.count("fight_joined") == 1
    await ann.send("watch", fight=fight)
    await ann.expect("fight_joined", fight=fight, seat=None, move=None)
    assert await ann.refused("throw", fight=fight, round=1, move="paper") == "not_seated"
    assert await ann.refused("resign", fight=fight) == "not_seated"


async def test_a_missed_round_and_a_crash_both_keep_the_hand_in_step(lobby):
    await lobby.restart(round_clock=1)
    ann, bob = await lobby.pair()
    await bob.send("accept", challenge=await leave_hand(ann, *HAND))
    fight = (await bob.expect("round_started", seconds_left=20))["fight"]
    await bob.expect("revealed", moves=["rock", None])
    await bob.send("throw", fight=fight, round=2, move="rock")
    await bob.expect("revealed", moves=["paper", "rock"])
    await lobby.restart(round_clock=1)
    await asyncio.sleep(30)
    bob = await lobby.join(token=bob.token)
    await bob.expect("round_started", round=3, seconds_left=20)
    await bob.send("throw", fight=fight, round=3, move="rock")
    await bob.expect("revealed", moves=["scissors", "rock"])
    await bob.expect("fight_ended", winner=0, reason="finished")


async def test_of_two_who_accept_at_once_one_plays(lobby):
    ann, bob = await lobby.pair()
    cat, code = await lobby.join(), await leave_hand(ann, "rock")
    await asyncio.gather(*(each.send("accept", challenge=code) for each in (bob, cat)))
    await settle()
    assert bob.count("fight_joined") + cat.count("fight_joined") == 1
    await lobby.restart()
    assert await (await lobby.join()).refused("accept", challenge=code) == "not_found"


async def test_only_its_owner_withdraws_it_and_a_week_ends_it(lobby):
    ann, bob = await lobby.pair()
    withdrawn, forgotten = await leave_hand(ann, "rock"), await leave_hand(ann, "paper")
    for request in ("cancel", "decline", "skip_wait"):
        assert await bob.refused(request, challenge=withdrawn) == "not_found"
    await ann.send("cancel", challenge=withdrawn)
    await ann.expect("challenge_closed", challenge=withdrawn, reason="cancelled")
    lobby.days_skipped = 6.99
    assert [each["challenge"] for each in (await hands_of(lobby, ann))["left"]] == [forgotten]
    lobby.days_skipped = 7
    assert await bob.refused("accept", challenge=forgotten) == "not_found"
    await ann.expect("challenge_closed", challenge=forgotten, reason="expired")
    assert lobby.sql("SELECT * FROM hands") == []


@pytest.mark.parametrize("moves", [[], ["rock"] * 2, ["rock"] * 11, ["lizard"], "rock"])
async def test_a_hand_is_one_to_nine_moves_and_odd(lobby, moves):
    assert await (await lobby.join()).refused("leave_hand", moves=moves) == "bad_message"


async def test_a_player_has_only_so_many_out(lobby):
    ann = await lobby.join()
    codes = [await leave_hand(ann, "rock") for _ in range(MAX_HANDS_OUT)]
    assert await ann.refused("leave_hand", moves=["rock"]) == "rate_limited"
    await ann.send("cancel", challenge=codes[0])
    assert await leave_hand(ann, "rock") not in codes


async def test_a_hand_sent_back_waits_for_that_player_alone(lobby):
    ann, bob = await lobby.pair()
    cat, fight = await lobby.join(), (await play_hand(bob, await leave_hand(ann, "rock"), "rock"))
    back = {"moves": ["paper"], "back": fight["fight"]}
    assert await cat.refused("leave_hand", **back) == "not_seated"
    await bob.send("leave_hand", **back)
    code = (await bob.expect("hand_left"))["challenge"]
    assert await bob.refused("leave_hand", **back) == "busy"
    await bob.send("rename", name="Rob")
    await bob.expect("account")
    (waiting,) = (await hands_of(lobby, ann))["waiting"]
    assert (waiting["challenge"], waiting["by"]["name"]) == (code, "Rob")
    await lobby.restart()
    ann, cat = await lobby.join(token=ann.token), await lobby.join(token=cat.token)
    assert await cat.refused("accept", challenge=code) == "not_found"
    assert (await play_hand(ann, code, "scissors"))["winner"] == 1


async def test_a_ban_takes_an_absent_players_hands(lobby):
    ann, bob = await lobby.pair()
    code = await leave_hand(ann, "rock")
    await ann.drop()
    lobby.sql("UPDATE players SET banned = TRUE WHERE id = ?", ann.id)
    await asyncio.sleep(2)
    assert await bob.refused("accept", challenge=code) == "not_found"
    assert lobby.sql("SELECT * FROM hands") == []


async def test_a_hand_whose_owner_is_gone_after_a_restart_is_stopped(lobby):
    ann, bob = await lobby.pair()
    await bob.send("accept", challenge=await leave_hand(ann, *HAND))
    await bob.expect("round_started")
    await ann.send("delete_account")
    await ann.expect("signed_out")
    await lobby.restart()
    await (await lobby.join(token=bob.token)).expect("fight_ended", stopped=True)


@sqlite_only
async def test_a_hand_is_not_lost_to_a_read_that_fails(lobby):
    ann, bob = await lobby.pair()
    code = await leave_hand(ann, "rock")
    lobby.sql("ALTER TABLE hands RENAME TO out_of_reach")
    await bob.send("accept", challenge=code)
    await settle()
    lobby.sql("ALTER TABLE out_of_reach RENAME TO hands")
    await bob.expect("fight_joined", challenge=code)
