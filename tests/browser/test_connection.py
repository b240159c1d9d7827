import re

import pytest
from playwright.async_api import expect

from browser.visitor import LAN_NAME

pytestmark = pytest.mark.asyncio(loop_scope="module")

# A sleeping device's monotonic clock falls behind by the length of the sleep.
SLEEPY_CLOCK = """
window.slept = 0;
const now = performance.now.bind(performance);
performance.now = () => now() - window.slept;
"""
SKEW_THE_DATE = """
window.skew = 300_000;
window.Date = class extends Date {
  constructor(...parts) { parts.length ? super(...parts) : super(Date.now()); }
  static now() { return super.now() + window.skew; }
};
"""


async def test_plain_http_at_a_lan_name_plays_copies_and_checks_seals(lobby, device):
    ann = await (await device()).arrive(url=f"http://{LAN_NAME}:{lobby.port}/")
    assert await ann.page.evaluate("[isSecureContext, !!navigator.clipboard]") == [False, False]
    link = await ann.invite()
    assert link.startswith(ann.url)
    await ann.press("Copy link")
    await ann.sees("Link copied")
    await ann.follow("Throwdown")
    await ann.page.get_by_label("Invite code").press("ControlOrMeta+v")
    await expect(ann.page.get_by_label("Invite code")).to_have_value(link)

    await ann.press("Fight dice", "Rock")
    await ann.sees("Sealed before you threw")


async def test_a_silent_socket_is_noticed_and_the_round_comes_back(lobby, relay, device, join):
    ann, bob = await (await device()).arrive(url=relay.url), await join("Bob")
    fight = await ann.start_fight_with(bob)
    await ann.press("Paper")
    await bob.expect("sealed", round=1, seat=0)

    relay.stalled = True
    await bob.send("throw", fight=fight, round=1, move="rock")
    await ann.sees("Connection lost")
    relay.stalled = False
    await ann.sees("Round 2", "You win round 1")
    await ann.does_not_see("Connection lost")

    await ann.press("Scissors")
    await bob.expect("sealed", round=2, seat=0)
    await ann.page.reload()
    await ann.sees("Round 2", "You threw scissors")
    await ann.sees_score("1–0")


async def test_waking_up_sets_the_clock_right_and_keeps_the_throw(lobby, device, join):
    ann = await device()
    await ann.page.add_init_script(SLEEPY_CLOCK)
    await (await ann.arrive()).start_fight_with(await join("Bob"))
    await ann.press("Rock")
    await ann.page.evaluate("slept = 600_000")
    await expect(ann.page.get_by_role("timer")).to_have_text(re.compile(r"^11:"))
    await ann.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await expect(ann.page.get_by_role("timer")).to_have_text(re.compile(r"^1:"))
    await ann.sees("You threw rock", "Every throw is sealed")


async def test_a_restart_is_said_and_the_throw_is_left_to_the_player(lobby, visit, join):
    ann, bob = await visit(), await join("Bob")
    fight = await ann.start_fight_with(bob)
    await ann.press("Paper")
    await bob.send("throw", fight=fight, round=1, move="rock")
    await ann.press("Scissors")
    await bob.expect("sealed", round=2, seat=0)

    lobby.stop()
    await ann.sees("Connection lost")
    lobby.start("--round-clock", "120")
    await ann.sees("The server restarted this round", "Round 2", "Your throw")
    bob = await join(None, token=bob.token)
    await bob.send("throw", fight=fight, round=2, move="paper")
    await ann.sees("They have thrown")
    await ann.press("Rock")

    # The server saw her scissors before this seal, so it proves nothing about who went first.
    await ann.sees("Bob wins round 2", "The reveal matches its seals")
    await ann.does_not_see("Seal broken")


async def test_a_seal_that_changes_across_a_reload_is_said(lobby, visit):
    ann = await visit()
    await ann.press("Fight dice")
    await ann.sees("They have thrown")
    fight = ann.page.url
    await ann.page.goto("about:blank")
    lobby.stop()
    lobby.start()
    await ann.page.goto(fight)
    await ann.sees("The server restarted this round")


async def test_a_fight_that_ended_while_away_is_told_on_return(lobby, visit, join):
    ann, bob = await visit(), await join("Bob")
    fight = await ann.start_fight_with(bob)
    await ann.page.goto("about:blank")
    await bob.send("resign", fight=fight)
    await bob.expect("fight_ended")
    await ann.go("")
    await ann.sees("Your fight ended while you were away")
    await ann.follow("Result")
    await ann.sees("You win!", "Bob resigned")


async def test_a_wrong_device_clock_changes_no_countdown(lobby, device):
    ann = await device()
    await ann.page.add_init_script(SKEW_THE_DATE)
    await ann.arrive()
    timer = ann.page.get_by_role("timer")
    await ann.press("Play")
    await expect(timer).to_have_text(re.compile(r"^1:[345]\d"))
    await ann.press("Play it now")
    await expect(timer).to_have_text(re.compile(r"^39:[345]\d"))
    await ann.page.evaluate("skew = -300_000")
    await expect(timer).not_to_have_text(await timer.inner_text())
    await expect(timer).to_have_text(re.compile(r"^39:[2345]\d"))


async def test_a_proxy_that_drops_the_upgrade_header_is_named(lobby, relay, device):
    relay.drops_upgrade = True
    ann = await device()
    await ann.page.goto(relay.url)
    await ann.sees("The live connection is blocked", "drops the Upgrade header")
    relay.drops_upgrade = False
    await expect(ann.button("Play")).to_be_visible()


async def test_a_full_lobby_says_so_and_lets_in_when_there_is_room(chromium, server, device, join):
    server.start("--max-per-address", "1")
    bob, ann = await join("Bob"), await device()
    await ann.go("")
    await ann.sees("Not just now")
    await bob.close()
    await expect(ann.button("Play")).to_be_visible()


async def test_each_sub_path_has_its_own_links_and_player(lobby, relay, device):
    ann = await (await device()).arrive("Ann", url=relay.url)
    assert (await ann.invite()).startswith(f"{relay.url}#/invite/")
    await ann.follow("Ranks")
    await ann.sees("People against the bots")
    await ann.arrive(url=f"{relay.origin}/other/")
    await expect(ann.name_field).not_to_have_value("Ann")
    await ann.arrive(url=relay.url)
    await expect(ann.name_field).to_have_value("Ann")


async def test_a_private_lobby_asks_once_for_its_password(chromium, server, device):
    server.start("--password", "sésame 100%")
    ann = await device()
    await ann.go("leaderboard")
    for attempt, answer in [("guess", "not this lobby’s password"), ("sésame 100%", "People")]:
        await ann.page.get_by_label("Password").fill(attempt)
        await ann.press("Enter")
        await ann.sees(answer)
    await ann.page.reload()
    await ann.sees("People against the bots")
