"""The links that the page gives out."""

from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from support.crawler import read_preview

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_each_link_has_its_own_preview_and_the_address_keeps_none(lobby, visit, device):
    ann = await visit("Ann", permissions=["clipboard-read", "clipboard-write"])
    link = await ann.invite()
    assert urlsplit(link).query.endswith(".en")
    bob = await device()
    await bob.page.goto(link)
    await expect(bob.page).to_have_url(f"{lobby.url}#{urlsplit(link).fragment}")

    await ann.follow("Throwdown")
    async with ann.page.expect_response("**/link"):
        await ann.fight_bot("dice")
    await ann.press("Rock", "Copy link")
    await ann.sees("Link copied")
    replay = await ann.page.evaluate("navigator.clipboard.readText()")
    page = await ann.page.request.get(replay)
    assert read_preview(await page.body())["og:title"] == "Ann vs dice"
