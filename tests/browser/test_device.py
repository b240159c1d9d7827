"""What only a real browser can show: its loading, storage, clipboard, downloads and proxies."""

import asyncio
import json
import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from browser.visitor import LAN_NAME
from support.commands import admin
from support.players import play_round, start_fight

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_first_load_is_small_flat_and_all_from_the_lobby(lobby, relay, device):
    ann, requested = await device(), []
    ann.page.on("request", lambda request: requested.append(request.url))
    response = await ann.page.goto(relay.url, wait_until="networkidle")
    await ann.sees("statue")

    assert 50_000 < relay.bytes_served < 150_000
    assert [url for url in requested if not url.startswith(relay.url)] == []
    named_in_page = set(re.findall(r'"([\w/]+\.js)"', await response.text()))
    assert {
        url.removeprefix(relay.url) for url in requested if url.endswith(".js")
    } == named_in_page
    policy = response.headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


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

    await ann.fight_bot("dice", "Rock")
    await ann.sees("Sealed before you threw")


async def test_a_proxy_that_drops_the_upgrade_header_is_named(lobby, relay, device):
    relay.drops_upgrade = True
    ann = await device()
    await ann.page.goto(relay.url)
    await ann.sees("The live connection is blocked", "drops the Upgrade header")
    relay.drops_upgrade = False
    await expect(ann.button("Play")).to_be_visible()


async def test_a_screen_first_opened_during_an_outage_comes_once_it_is_over(lobby, visit):
    ann = await visit()
    lobby.stop()
    await ann.sees("Connection lost")
    await ann.follow("Ranks")
    lobby.start()
    await ann.sees("People against the bots")


async def test_each_sub_path_has_its_own_links_and_player(lobby, relay, device):
    ann = await (await device()).arrive("Ann", url=relay.url)
    assert (await ann.invite()).startswith(f"{relay.url}?i=")
    await ann.follow("Ranks")
    await ann.sees("People against the bots")
    await ann.arrive(url=f"{relay.origin}/other/")
    await expect(ann.name_field).not_to_have_value("Ann")
    await ann.arrive(url=relay.url)
    await expect(ann.name_field).to_have_value("Ann")


async def test_tabs_opened_at_once_are_one_player(lobby, device):
    first = await device()
    second = await first.new_tab()
    await asyncio.gather(first.arrive(), second.arrive())
    await first.sees("Online · 1", "Just you so far")
    await second.sees("Online · 1", "Just you so far")
    await expect(second.name_field).to_have_value(await first.name_field.input_value())
    await first.fight_bot("dice", "Rock")
    await first.page.close()
    await second.press("Paper")
    await second.sees("Round 3")


async def test_a_finished_fight_has_a_replay_and_a_transcript(lobby, device, join):
    ann, bob = await join("Ann"), await join("Bob")
    fight = await start_fight(ann, bob, first_to=2)
    for number, moves in enumerate(
        [("paper", "rock"), ("paper", "scissors"), ("rock", "scissors")]
    ):
        await play_round(ann, bob, fight, number + 1, *moves)
    await ann.expect("fight_ended")

    cyd = await device()
    await cyd.go(f"fight/{fight}")
    await cyd.sees("Ann wins", "Final score 2–1", "Not checked")
    await expect(
        cyd.page.get_by_role("img", name=re.compile("score round by round"))
    ).to_be_visible()
    await cyd.page.get_by_role("slider").fill("2")
    await cyd.sees("Scissors cut paper", "Bob wins round 2")
    await cyd.sees_score("1–1")
    await cyd.press("Replay")
    await cyd.sees("Rock blunts scissors")

    async with cyd.page.expect_download() as download:
        await cyd.press("Transcript")
    saved = await asyncio.to_thread(Path(await (await download.value).path()).read_text)
    assert json.loads(saved) == lobby.get_json(f"api/fights/{fight}")

    await asyncio.to_thread(admin, lobby.db, "prune", "--older-than", "0")
    await cyd.page.reload()
    await cyd.sees("Final score 2–1", "The host has removed this fight’s rounds")
