import re

import pytest
from playwright.async_api import expect

from browser.visitor import wording

pytestmark = pytest.mark.asyncio(loop_scope="module")

COUNT_NOTES = """
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { window.notes++; start.call(this, at); };
"""


async def test_a_wait_counts_down_and_can_be_cancelled_or_skipped(lobby, visit):
    ann = await visit()
    await ann.press("Play")
    await expect(ann.page.get_by_role("timer")).to_have_text(re.compile(r"1:[345]\d"))
    await ann.press("Cancel", "Play", "Play it now")
    await ann.sees("watcher", "Make your throw")


async def test_an_open_challenge_is_listed_then_fought_before_a_spectator(lobby, visit):
    ann, bob, cyd = await visit("Ann"), await visit("Bob"), await visit("Cyd")
    await ann.choose_format("Long match", 2)
    await ann.press("Play")
    await bob.sees("Online · 3", "2 rounds")
    await bob.press("Accept Ann")
    await cyd.follow("Watch Ann against Bob")

    await cyd.sees("You are watching live", "Round 1 of 2")
    await expect(cyd.button("Rock")).to_have_count(0)
    await ann.press("Paper")
    await cyd.sees("Has thrown")
    await bob.sees("They have thrown")
    await bob.press("Rock")
    await cyd.sees("Paper covers rock", "Ann wins round 1", "The reveal matches its seals")
    await bob.press("Ouch")
    await ann.hears("Bob: Ouch")
    await cyd.hears("Bob: Ouch")
    await bob.press("Resign", "Yes, resign")
    await cyd.sees("Ann wins", "Bob resigned at 1–0")


async def test_a_challenge_calls_by_title_and_sound_unless_muted(lobby, device, join):
    ann = await device()
    await ann.page.add_init_script(COUNT_NOTES)
    await ann.arrive("Ann")
    bob = await join("Bob")
    await ann.follow("You")
    await ann.sees("Ann", "Online now")
    await bob.send("challenge", to="Ann", first_to=5)
    await ann.sees("Bob challenges you, first to 5")
    await expect(ann.page).to_have_title(wording("Bob challenges you"))
    notes = await ann.page.evaluate("notes")
    assert notes > 0

    await ann.press("Decline", "Sound")
    await bob.expect("challenge_closed", reason="declined")
    await bob.send("challenge", to="Ann")
    await ann.press("Accept")
    await expect(ann.page).to_have_title(wording("Fight! vs Bob"))
    assert await ann.page.evaluate("notes") == notes


async def test_a_declined_challenge_says_who_declined(lobby, visit, join):
    bob, ann = await join("Bob"), await visit()
    await ann.press("Challenge Bob")
    await ann.sees("Waiting for Bob")
    await bob.send("decline", challenge=(await bob.expect("challenged"))["challenge"])
    await ann.sees("Bob declined")
    await expect(ann.button("Play")).to_be_visible()


async def test_an_invite_taken_up_during_a_bot_fight_is_one_tap_away(lobby, visit):
    ann, bob = await visit("Ann"), await visit("Bob")
    await ann.invite()
    await expect(ann.page.get_by_role("img", name="QR code").locator("path")).to_be_visible()
    read_aloud = await ann.page.locator(".code").inner_text()
    await ann.press("Play it now")
    await ann.sees("Make your throw")

    await bob.page.get_by_label("Invite code").fill(read_aloud.lower())
    await bob.press("Join", "Accept")
    await bob.sees("Waiting for Ann")
    await expect(ann.page).to_have_title(wording("Bob is waiting for you"))
    await bob.press("Give up")
    await ann.sees("Bob stopped waiting")

    await bob.press("Accept")
    await ann.press("Leave and play")
    await ann.sees("Ann vs Bob")
    await bob.sees("Bob vs Ann")
    await ann.does_not_see("is waiting for you")


async def test_a_challenge_during_a_bot_fight_can_be_taken_at_once(lobby, visit, join):
    ann, bob = await visit("Ann"), await join("Bob", bot=True)
    await ann.press("Fight dice")
    await ann.sees("Ann vs dice")
    await bob.send("challenge", to="Ann")
    await ann.press("Leave and accept")
    await ann.sees("Ann vs Bob")
    await expect(ann.page.locator(".scoreboard .tag")).to_have_text("bot")


async def test_your_own_invite_opens_as_yours_and_dead_links_name_a_cause(lobby, visit):
    ann = await visit()
    link = await ann.invite()
    await ann.sees("works only on the computer that runs the lobby")
    await ann.page.reload()
    await ann.press("Cancel invite")
    await ann.page.goto(link)
    await ann.sees("This invite is over", "used, cancelled or left too long")

    for path, title in [("fight/0", "fight"), ("player/0", "player"), ("constructor", "page")]:
        await ann.go(path)
        await ann.sees(f"No such {title}", "cut short")
    await ann.follow("Back to the lobby")
    await expect(ann.button("Play")).to_be_visible()


async def test_the_lobby_is_followed_only_while_it_is_on_screen(lobby, device):
    ann = await device()
    sent = await ann.intercept(lambda message: [message])
    await ann.arrive()
    await ann.press("Fight dice", "Rock")
    await ann.sees("Round 2")
    assert [each["on"] for each in sent if each["type"] == "watch_lobby"] == [True, False]
