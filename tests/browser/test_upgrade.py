"""What a release's page stored in the browser opens in today's."""

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="module")
FLAGS = ("--round-clock", "120", "--password", "sesame")


async def test_a_releases_player_settings_and_seals_outlast_an_upgrade(device, old_server, server):
    # Storage belongs to an address.
    old_server.port, old_server.url = server.port, server.url
    old_server.start(*FLAGS)
    ann = await device()
    await ann.go("")
    await ann.page.get_by_label("password").fill("sesame")
    await ann.press("Enter", "Sound")
    await ann.name_field.fill("Ann")
    await ann.page.get_by_text("Long match").click()
    await ann.page.get_by_role("spinbutton").fill("7")
    await ann.press("Fight dice", "Rock")
    await ann.sees("Round 2", "They have thrown")
    await ann.page.goto("about:blank")
    old_server.stop()

    server.start(*FLAGS)
    await ann.go("")
    # Only the seal that the release kept can show that the round began again.
    await ann.sees("Ann vs dice", "Round 2", "The server restarted")
    await expect(ann.button("Sound")).to_have_attribute("aria-pressed", "false")
    await ann.follow("Throwdown")
    await expect(ann.page.get_by_label("rounds")).to_have_value("7")
