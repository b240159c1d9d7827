"""No loss that the player didn't choose."""

import asyncio

import pytest

from page.visitor import code_of
from support.players import invite


@pytest.fixture
def settings():
    return {"friend_wait": 20, "round_clock": 30}


async def test_leaving_a_bot_for_a_friend_is_no_loss(lobby, visit):
    ann, bob = await visit("Ann"), await lobby.join("Bob")
    code = code_of(await ann.invite())
    ann.go("")
    await ann.press("All bots", "Fight statue", "Scissors")
    await ann.sees("Round 2")
    await bob.send("accept", challenge=code)
    await ann.press("Leave and play")
    await ann.sees("Ann vs Bob")
    ann.go("you")
    await ann.sees("Stopped", within=".outcome")
    assert ann.texts("dd")[1:] == ["0", "0", "0"]


async def test_a_bot_is_left_only_once_the_other_fight_is_certain(lobby, visit):
    ann, bob = await visit("Ann"), await lobby.join("Bob")
    await ann.press("All bots", "Fight dice", "Rock")
    await bob.send("challenge", to="Ann")
    await ann.sees("Bob challenges you")
    ann.network.stall()
    await bob.send("cancel", challenge=(await bob.expect("challenge_opened"))["challenge"])
    await ann.press("Leave and accept")
    ann.network.recover()
    await ann.sees("taken, withdrawn, or has expired")
    await ann.press("Paper")
    await ann.sees("Ann vs dice", "Round 3")


async def test_an_invite_waits_for_a_host_who_is_in_another_app(lobby, visit):
    ann, bob = await visit("Ann"), await lobby.join("Bob")
    code = code_of(await ann.invite())
    await ann.press("Notify me")
    ann.act("hide", True)
    await asyncio.sleep(100)
    await bob.send("accept", challenge=code)
    await bob.expect("challenge_held")
    await asyncio.sleep(100)
    assert "Bob is waiting for you" in ann.title
    assert ann.notes_played > 0
    assert ann.notifications == ["Bob took up your invite and is waiting."]
    assert lobby.sql("SELECT count(*) FROM fights") == [(0,)]

    ann.act("hide", False)
    await ann.sees("Ann vs Bob", "Round 1", "Make your throw")


async def test_your_own_invite_does_not_end_your_wait_for_a_friend(lobby, visit):
    ann, bob = await visit("Ann"), await lobby.join("Bob")
    code = await invite(bob)
    await bob.drop()
    await ann.invite()
    ann.go(f"invite/{code}")
    await ann.press("Accept")
    await asyncio.sleep(60)
    await ann.sees("Waiting for Bob")
    await lobby.join(token=bob.token)
    await ann.sees("Ann vs Bob")


async def test_a_result_can_be_read_before_the_waiting_friends_fight(lobby, visit):
    ann, bob = await visit("Ann"), await lobby.join("Bob")
    code = code_of(await ann.invite())
    await ann.press("Play it now")
    await ann.sees("Make your throw")
    await bob.send("accept", challenge=code)
    await ann.sees("Bob is waiting for you")
    await ann.press("Resign", "Yes, resign")
    await bob.expect("round_started")
    await asyncio.sleep(2.5)
    assert "You resigned" in ann.text()
    await ann.sees("Ann vs Bob", "Round 1")
