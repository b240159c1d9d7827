import asyncio

import pytest
from playwright.async_api import expect

from support.commands import admin

pytestmark = pytest.mark.asyncio(loop_scope="module")

BLOCK_STORAGE = """
for (const area of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, area, { get() { throw new DOMException("no", "SecurityError"); } });
}
"""


async def test_a_name_is_kept_and_a_refused_one_is_explained(lobby, visit, join):
    await join("Bob")
    ann = await visit("bob")
    await expect(ann.name_field).to_have_attribute("aria-invalid", "true")
    await expect(ann.page.get_by_role("alert")).not_to_be_empty()
    await ann.name_field.fill("Ann")
    await ann.press("Fight dice")
    await ann.sees("Ann vs dice")
    await ann.page.reload()
    await ann.sees("Ann vs dice")


async def test_tabs_opened_at_once_are_one_player(lobby, device):
    first = await device()
    second = await first.new_tab()
    await asyncio.gather(first.arrive(), second.arrive())
    await first.sees("Online · 1", "Just you so far")
    await second.sees("Online · 1", "Just you so far")
    await expect(second.name_field).to_have_value(await first.name_field.input_value())
    await first.press("Fight dice", "Rock")
    await first.page.close()
    await second.press("Paper")
    await second.sees("Round 3")


async def test_blocked_storage_still_plays_and_survives_a_reconnection(lobby, device):
    ann = await device()
    await ann.page.add_init_script(BLOCK_STORAGE)
    await ann.arrive("Ann")
    await ann.press("Fight dice", "Rock")
    await ann.sees("Round 2")
    lobby.stop()
    lobby.start()
    await ann.sees("restarted this round")
    await ann.press("Paper")
    await ann.sees("Round 3")


async def test_a_lobby_that_lost_its_players_lets_them_start_again(lobby, visit):
    ann = await visit("Ann")
    await ann.press("Fight dice")
    await ann.sees("Ann vs dice")
    lobby.stop()
    lobby.db = lobby.db.with_name("empty.db")
    lobby.start()
    await ann.hears("no longer knows you")
    await ann.follow("Back to the lobby")
    await ann.press("Fight statue")
    await ann.sees("Ann vs statue")


async def test_a_sign_in_link_carries_a_player_and_asks_before_replacing_one(lobby, visit, device):
    ann = await visit("Ann")
    await ann.go("settings")
    await ann.press("Show my sign-in link")
    link = await ann.page.get_by_label("Sign-in link").input_value()

    new_phone = await device()
    await new_phone.page.goto(link)
    await expect(new_phone.name_field).to_have_value("Ann")
    assert new_phone.page.url == f"{lobby.url}#/"

    bob = await visit("Bob")
    await bob.page.goto(link)
    await bob.sees("This device plays as Bob")
    assert bob.page.url == f"{lobby.url}#/carry"
    await bob.press("Stay as I am")
    await bob.page.goto(link + "0")
    await bob.press("Switch")
    await bob.sees("That sign-in link no longer works")
    await expect(bob.name_field).to_have_value("Bob")
    await bob.page.goto(link)
    await bob.press("Switch")
    await expect(bob.name_field).to_have_value("Ann")


async def test_a_player_rules_the_bots_memory_and_can_delete_their_account(lobby, visit):
    ann = await visit("Ann")
    await ann.go("settings")
    memory = ann.page.get_by_role("switch", name="Bots remember me")
    await memory.click()
    await expect(memory).not_to_be_checked()
    await ann.page.reload()
    await expect(memory).not_to_be_checked()
    await ann.press("Make them forget")
    await ann.sees("The bots have forgotten you")

    other_tab = await (await ann.new_tab()).arrive()
    await ann.press("Delete account", "Delete for good")
    await other_tab.sees("Account deleted")
    await ann.press("Play as someone new")
    await expect(ann.name_field).not_to_have_value("Ann")
    await expect(other_tab.name_field).to_have_value(await ann.name_field.input_value())


async def test_a_player_is_told_when_the_host_signs_them_out(lobby, visit):
    ann = await visit("Ann")
    await ann.follow("You")
    await ann.sees("Ann", "Online now")
    token = await asyncio.to_thread(admin, lobby.db, "new-token", "Ann")
    await ann.sees("The host gave this player a new token")
    await ann.go(f"carry/{token.strip()}")
    await expect(ann.name_field).to_have_value("Ann")

    await asyncio.to_thread(admin, lobby.db, "ban", "Ann")
    await ann.sees("You are banned")
    await ann.page.reload()
    await ann.sees("You are banned")
