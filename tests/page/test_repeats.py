"""A lobby on several machines may tell things again on a socket that never dropped."""

import asyncio

import pytest

from page.visitor import code_of
from support.parties import open_party
from throwdown.game.seals import seal_of

SALT = "0" * 32


def last(visitor, type_):
    return next(each for each in reversed(visitor.network.received) if each["type"] == type_)


async def tell(visitor, *messages):
    visitor.act("socketReceived", visitor.network.socket_id, messages)
    await asyncio.sleep(0.001)


def impression(visitor):
    return visitor.url, visitor.notes_played, visitor.texts("[role=log] p")


async def assert_unmoved_by(visitor, *messages):
    before = impression(visitor)
    await tell(visitor, *messages)
    await asyncio.sleep(0.2)
    assert impression(visitor) == before


async def test_challenges_that_are_told_again_ring_once(lobby, visit):
    ann, bob, cyd = await visit("Ann"), await lobby.join("Bob"), await lobby.join("Cyd")
    code = code_of(await ann.invite())
    ann.go("")
    await ann.press("Play")
    ann.act("hide", True)
    await bob.send("challenge", to="Ann")
    await asyncio.sleep(0.1)
    await cyd.send("accept", challenge=code)
    await ann.sees("Bob", "Cyd", within=".banners")
    again = [last(ann, type_) for type_ in ("challenge_opened", "challenged", "challenge_held")]
    await assert_unmoved_by(ann, *again, {"type": "delayed", "request": "presence"})
    assert len(ann.texts(".banner.offer")) == 1


async def test_a_contests_countdown_that_starts_again_calls_once(lobby, visit):
    ann, kofi = await visit("Ann"), await lobby.join("Kofi")
    code = await open_party(kofi)
    ann.go(f"party/{code}")
    await ann.press("Join")
    await ann.sees("You’re in!")
    await kofi.send("start_contest", party=code, kind="knockout", pause=60)
    await ann.sees("You fight Kofi in")
    await ann.press("Ranks")
    url, notes, status = ann.url, ann.notes_played, last(ann, "contest_status")
    again = [last(ann, type_) for type_ in ("party_joined", "party_state", "contest_started")]
    await tell(ann, *again, status | {"status": "waiting", "opponent": None})
    await tell(ann, status)
    assert (ann.url, ann.notes_played) == (url, notes)


async def test_a_fight_that_is_shown_again_neither_summons_nor_warns_twice(lobby, visit):
    await lobby.restart(round_clock=10)
    ann, bob = await visit(), await lobby.join("Bob")
    fight = await ann.start_fight_with(bob)
    await bob.send("throw", fight=fight, round=1, move="rock")
    await ann.sees("Miss this one too")
    await ann.press("Ranks")
    before = impression(ann)
    lobby.server.runner.restart_clock(fight)
    await asyncio.sleep(1)
    assert impression(ann) == before


async def test_a_result_that_is_shown_again_takes_nobody_back_to_it(lobby, visit):
    ann, bob = await visit(), await lobby.join("Bob")
    await bob.send("resign", fight=await ann.start_fight_with(bob))
    await ann.sees("You win!")
    await ann.press("Throwdown")
    url, notes = ann.url, ann.notes_played
    await tell(ann, last(ann, "fight_joined") | {"seat": None}, last(ann, "fight_ended"))
    await asyncio.sleep(5)
    assert (ann.url, ann.notes_played) == (url, notes)


async def test_a_throw_that_crosses_a_repeat_is_not_called_lost(lobby, visit):
    ann, bob = await visit(), await lobby.join("Bob")
    fight = await ann.start_fight_with(bob)
    ann.network.latency = 0.2
    lobby.server.runner.restart_clock(fight)
    await ann.press("Rock")
    for _ in range(10):
        await asyncio.sleep(0.1)
        assert ann.texts("[role=alert]") == []
        assert "You threw rock" in ann.text(".caption")
    await bob.send("throw", fight=fight, round=1, move="scissors")
    await ann.sees("You win round 1", "The reveal matches its seals")


async def test_a_throw_that_never_comes_after_a_repeat_is_called_lost(lobby, visit):
    ann, bob = await visit(), await lobby.join("Bob")
    fight = await ann.start_fight_with(bob)
    ann.network.send = lambda *_: None
    await ann.press("Rock", "Paper")
    del ann.network.send
    lobby.server.runner.restart_clock(fight)
    await ann.sees("Your throw never reached the server", "your early throw was not sent")
    await ann.press("Scissors")
    await bob.expect("sealed", round=1, seat=0)


@pytest.mark.parametrize("kept", [True, False])
async def test_new_seals_are_told_of_and_say_whether_the_throw_stands(lobby, visit, kept):
    ann = await visit()
    fight = await ann.start_fight_with(await lobby.join("Bob"))
    await ann.press("Rock")
    await ann.sees("Waiting for them")
    await asyncio.sleep(0.1)
    joined = last(ann, "fight_joined") | {"move": "rock" if kept else None}
    await tell(ann, joined, last(ann, "round_started"))
    if not kept:
        await ann.sees("throws from before don’t count", "Make your throw")
        await ann.press("Rock")
    about, moves = {"fight": fight, "round": 1}, ["rock", "paper"]
    for seat, move in enumerate(moves):
        seal = seal_of(fight, 1, seat, move, SALT)
        await tell(ann, about | {"type": "sealed", "seat": seat, "seal": seal})
    assert ("Your throw stands" in ann.text(".seal")) == kept

    outcome = {"moves": moves, "salts": [SALT, SALT], "winner": 1, "score": [0, 1]}
    await tell(ann, about | outcome | {"type": "revealed"})
    await ann.sees("Your throw stands" if kept else "The reveal matches its seals")
    assert ann.texts(".alarm") == []


async def test_a_countdown_that_runs_out_early_takes_a_throw_and_is_put_right(lobby, visit):
    ann, bob = await visit(), await lobby.join("Bob")
    await ann.start_fight_with(bob)
    await tell(ann, last(ann, "round_started") | {"seconds_left": 1})
    await ann.sees_clock("0:00")
    await ann.press("Rock")
    await bob.expect("sealed", round=1, seat=0)
    await ann.sees_clock("1:5")
    assert [each["type"] for each in ann.network.sent].count("watch") == 1
    assert ann.texts("[role=alert]") == []


async def test_a_press_before_a_bots_first_round_is_thrown_once_it_starts(visit):
    ann = await visit()
    ann.network.rewrite = lambda told: [] if told["type"] == "round_started" else [told]
    await ann.press("All bots", "Fight dice", "Rock")
    await ann.sees("Get ready", "Next: rock")
    await tell(ann, last(ann, "round_started"))
    await ann.sees("Sealed before you threw")
