"""After a drop, the page shows what is true and says what changed."""

import asyncio

import pytest

from page.visitor import code_of
from support.players import invite


async def finish_a_fight(ann, bob):
    fight = await ann.start_fight_with(bob)
    await bob.send("resign", fight=fight)
    await ann.sees("You win!")
    return fight


@pytest.mark.parametrize("silence", ["stall", "lose_sockets"])
async def test_an_invite_accepted_in_a_silence_becomes_the_fight(lobby, visit, silence):
    ann, bob = await visit("Ann"), await lobby.join("Bob")
    code = code_of(await ann.invite())
    getattr(ann.network, silence)()
    await bob.send("accept", challenge=code)
    await asyncio.sleep(4)
    ann.network.recover()
    await ann.sees("Ann vs Bob", "Make your throw")


async def test_a_rematch_accepted_during_a_drop_becomes_the_fight(lobby, visit):
    ann, bob = await visit(), await lobby.join("Bob")
    await finish_a_fight(ann, bob)
    await ann.press("Rematch")
    offer = await bob.expect("challenged")
    ann.network.lose_sockets()
    await bob.send("accept", challenge=offer["challenge"])
    await ann.sees("Make your throw")


async def test_a_used_invite_leads_its_players_to_the_fight_and_nobody_else(lobby, visit):
    ann, bob = await lobby.join("Ann"), await visit("Bob")
    path = f"invite/{await invite(ann)}"
    bob.go(path)
    await bob.press("Accept", "Rock")
    await bob.new_tab().open(path).sees("Bob vs Ann", "You threw rock")
    cyd = await visit()
    cyd.go(path)
    await cyd.sees("This invite has been used")


async def test_a_cancel_or_a_rename_on_a_dead_line_never_looks_done(visit):
    ann = await visit("Ann")
    link = await ann.invite()
    ann.network.lose_sockets()
    await ann.press("Cancel invite")
    await ann.sees("Sending…")
    assert ann.value("Invite link") == link
    await ann.sees("nothing was cancelled")
    assert ann.value("Invite link") == link

    ann.go("")
    ann.network.lose_sockets()
    await ann.fill("Your name", "Anna")
    await ann.sees("your name was not changed")
    await ann.is_called("Ann")


async def test_a_throw_that_has_not_arrived_is_not_said_to_wait_for_the_opponent(lobby, visit):
    ann = await visit()
    await ann.start_fight_with(await lobby.join("Bob"))
    ann.network.stall()
    await ann.press("Rock")
    await asyncio.sleep(1)
    assert ann.text(".caption") == "You threw rock Sending…"
    ann.network.recover()
    await ann.sees("Waiting for them")


@pytest.mark.parametrize("upset", ["restart", "reload"])
async def test_a_challenge_by_name_that_has_gone_is_reported(lobby, settings, visit, upset):
    await lobby.join("Bob")
    ann = await visit()
    await ann.press("Challenge Bob")
    await ann.sees("Waiting for Bob")
    await lobby.restart(**settings) if upset == "restart" else ann.reload()
    await ann.sees("Your challenge to Bob ended")
    assert ann.control("Play")


@pytest.mark.parametrize("upset", ["restart", "reload"])
async def test_a_wait_on_a_held_invite_is_taken_up_again(lobby, settings, visit, upset):
    ann, bob = await lobby.join("Ann"), await visit("Bob")
    bob.go(f"invite/{await invite(ann)}")
    await ann.drop()
    await bob.press("Accept")
    await bob.sees("Waiting for Ann")
    await lobby.restart(**settings) if upset == "restart" else bob.reload()
    await asyncio.sleep(5)
    await lobby.join(token=ann.token)
    await bob.sees("Bob vs Ann")


@pytest.mark.parametrize("button", ["Challenge Cy", "Rematch"])
async def test_a_wait_for_someone_who_has_left_ends(lobby, visit, button):
    ann, cy = await visit(), await lobby.join("Cy")
    if button == "Rematch":
        await finish_a_fight(ann, cy)
    await ann.press(button)
    await ann.sees("Waiting for Cy")
    await cy.drop()
    await ann.sees("Cy has left")
    assert "Waiting for Cy" not in ann.text()


async def test_no_socket_is_dialled_until_the_lobby_answers_again(lobby, settings, visit):
    ann = await visit()
    await lobby.crash()
    await asyncio.sleep(120)
    await lobby.start(**settings)
    await asyncio.sleep(5.1)
    assert "Connection lost" not in ann.text()
    assert ann.network.dialled == 2
