"""Blocking, reporting, muting and refusing strangers."""

import asyncio

import pytest

from page.test_parties import host_party, join_party
from support.players import invite

MENU = "Block or report Bob"


async def test_a_challenger_is_blocked_from_their_call_and_unblocked_in_settings(lobby, visit):
    ann, bob = await visit("Ann"), await lobby.join("Bob")
    await bob.send("challenge", to="Ann")
    await ann.press(MENU, "Block")
    await ann.sees("You have blocked Bob")
    assert "challenges you" not in ann.text()

    await bob.send("challenge", first_to=2)
    ann.reload()
    await ann.press("Play")
    await ann.sees("Looking for an opponent", "Bobblocked")
    await asyncio.sleep(2)
    assert not [name for name in ann.act("controls", "button") if "Bob" in name or name == "Accept"]

    await ann.press("You", "Settings", "Unblock Bob")
    await ann.sees("You have unblocked Bob", "Nobody. To block", "Bob is looking too")


async def test_an_opponent_is_reported_and_blocked_from_the_result(lobby, visit):
    ann, bob = await visit("Ann"), await lobby.join("Bob")
    await bob.send("resign", fight=await ann.start_fight_with(bob))
    await ann.press(MENU, "Report name")
    await ann.sees("You have reported the name Bob")
    assert lobby.sql("SELECT name FROM name_reports") == [("Bob",)]
    await ann.press(MENU, "Block")
    await ann.does_not_see("Rematch")

    ann.go(f"invite/{await invite(bob)}")
    await ann.press("Accept")
    await ann.sees("Unblock them first")
    ann.go(f"player/{bob.id}")
    await ann.sees("Online now blocked")
    assert not ann.control("Challenge")
    await ann.press(MENU, "Unblock", "Challenge")
    await bob.expect("challenged")


async def test_a_guest_and_a_host_deal_with_a_pest_from_the_partys_members(lobby, visit):
    ann, cyd, bob = await visit("Ann"), await visit("Cyd"), await lobby.join("Bob")
    await join_party(cyd, await host_party(ann, bob))
    await cyd.press(MENU, "Block")
    await cyd.sees("Bobblocked", within=".members")
    await ann.press("Manage Bob", "Report name")
    await ann.sees("You have reported the name Bob")
    assert lobby.sql("SELECT name FROM name_reports") == [("Bob",)]


async def test_settings_mute_emotes_and_a_stranger_hears_why_they_are_refused(lobby, visit):
    ann, bob = await visit("Ann"), await visit("Bob")
    await ann.press("You", "Settings", "Mute emotes", "Refuse strangers")
    await asyncio.sleep(1)
    await bob.press("Challenge Ann")
    await bob.sees("Ann takes challenges only from people they have played")
    ann.reload()
    await ann.sees("Peace and quiet")
    assert ann.act("attributes", ".switch", "aria-checked") == ["true"] * 3


@pytest.mark.parametrize("arrives", [True, False])
@pytest.mark.parametrize(
    ("buttons", "effect"),
    [
        (["Bob", MENU, "Block"], ".rows li"),
        (["You", "Settings", "Mute emotes"], "h2 + [aria-checked=true] ~ h3"),
    ],
)
async def test_a_wish_made_as_the_line_drops_takes_effect_or_is_reported(
    lobby, visit, buttons, effect, arrives
):
    ann, _ = await visit("Ann"), await lobby.join("Bob")
    await ann.press(*buttons[:-1])
    await ann.until(lambda: ann.control(buttons[-1]), "no button")
    ann.tap(buttons[-1])
    await asyncio.sleep(0.008 if arrives else 0)
    ann.network.lose_sockets()
    await asyncio.sleep(12)
    assert ("The connection dropped" in ann.text()) != arrives
    ann.go("settings")
    await ann.sees("Peace and quiet")
    assert bool(ann.texts(effect)) == arrives


async def test_preferences_that_were_refused_are_asked_for_again_in_silence(lobby, visit):
    ann = await visit("Ann")
    await ann.press("You", "Settings", "Mute emotes")
    await asyncio.sleep(1)
    refusal = {"type": "error", "code": "rate_limited", "message": "Later.", "request": "prefer"}
    ann.network.rewrite = lambda each: [refusal if each["type"] == "preferences" else each]
    ann.reload()
    await ann.sees("Peace and quiet")
    assert not ann.texts(".toast")
    ann.network.rewrite = lambda each: [each]
    await ann.until(lambda: ann.control("Mute emotes")["aria-checked"] == "true", "not muted")
