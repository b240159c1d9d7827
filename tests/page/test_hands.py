"""Throwing ahead."""

import asyncio

import pytest

from page.visitor import code_of
from support.players import play_hand


async def choose(ann, keys="rps"):
    await ann.press("Choose throws for a friend")
    await ann.sees("Choose your throws now")
    for key in keys:
        ann.act("key", key)


async def leave_hand(ann):
    await choose(ann)
    await ann.press("Get the link")
    await ann.sees("Your hand is ready")
    return ann.value("Link to your hand")


async def test_the_throws_can_be_changed_and_outlast_a_reload_until_they_are_sent(lobby, visit):
    ann = await visit("Ann")
    await choose(ann, "rr")
    ann.act("key", "Backspace")
    await ann.press("5 throws", "Scissors", "Get the link")
    await ann.sees("Choose 3 more throws first")
    ann.reload()
    await ann.press("3 throws", "Paper")
    await ann.hears("Throw 3: paper")
    await ann.press("Get the link")
    await ann.sees("Your hand is ready", "7 days left")
    assert {"type": "leave_hand", "moves": ["rock", "scissors", "paper"]} in ann.network.sent
    ann.go("ahead")
    await ann.sees("Throw 1 is not chosen", "You have 1 hand out")


async def test_a_result_waits_until_it_is_seen_and_the_owner_only_watches(lobby, visit):
    ann, bob = await visit("Ann"), await visit("Bob")
    bob.go(await leave_hand(ann))
    await bob.press("Play it", "Paper")
    await ann.sees("You are watching live", "Round 2")
    assert not ann.control("Rock")
    ann.go("")
    for key in "sr":
        bob.act("key", key)
    await bob.sees("You win!")
    await ann.sees("While you were away", "0–3 Lost")
    await ann.press("Replay the fight with Bob", "Send one back")
    await ann.sees("Send one back to Bob")
    for key in "rrr":
        ann.act("key", key)
    await ann.press("Send it", "Back to the lobby")
    await ann.sees("You have 1 hand out")
    assert "While you were away" not in ann.text()

    await bob.press("Back to the lobby", "Open the hand from Ann", "Decline")
    await bob.sees("You declined the hand")
    await ann.does_not_see("hand out")


async def test_its_owner_comes_back_to_a_played_hands_page_and_finds_the_result(lobby, visit):
    ann, bob = await visit("Ann"), await lobby.join("Bob")
    link = await leave_hand(ann)
    ann.close()
    await play_hand(bob, code_of(link), "scissors", "rock", "paper")
    await ann.open(link).sees("Your hand wins!")


async def test_a_withdrawn_hand_cannot_be_played(lobby, visit):
    ann, bob = await visit("Ann"), await visit("Bob")
    link = await leave_hand(ann)
    bob.go(link)
    await bob.sees("Ann left you a hand")
    ann.go("hands")
    await ann.press(f"Withdraw hand {code_of(link)[:5]}")
    await ann.sees("You have no hand out")
    await bob.press("Play it")
    await bob.sees("cancelled or closed, or has expired")


@pytest.mark.parametrize("arrives", [True, False])
@pytest.mark.parametrize("fault", ["drop", "reload"])
async def test_a_hand_sent_as_the_line_fails_is_shown_or_kept(lobby, visit, fault, arrives):
    ann = await visit("Ann")
    await choose(ann)
    await asyncio.sleep(1)
    ann.network.latency = 0.1
    if not arrives:
        ann.network.lose_sockets()
    ann.tap("Get the link")
    await asyncio.sleep(0.15)
    ann.reload() if fault == "reload" else ann.network.lose_sockets()
    if not arrives:
        await ann.sees("dropped before your hand was left", "Throw 3: scissors")
        await ann.press("Get the link")
    await ann.sees("Your hand is ready")
    ann.go("")
    await ann.sees("You have 1 hand out")


async def test_a_withdrawal_that_is_lost_is_reported(lobby, visit):
    ann = await visit("Ann")
    await leave_hand(ann)
    ann.network.lose_sockets()
    await ann.press("Withdraw")
    await ann.sees("your hands are as they were", "Your hand is ready")
