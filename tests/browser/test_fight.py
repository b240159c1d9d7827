import asyncio
import json
import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from support.commands import admin
from support.players import play_round, start_fight

pytestmark = pytest.mark.asyncio(loop_scope="module")

# Taps as fast as the page allows: each comes the moment that a new round opens.
TAP_EACH_ROUND = """async (moves) => {
  const opened = () => document.querySelector(".moves:not(.locked)");
  const taps = moves.map(() => new MouseEvent("click", { bubbles: true }));
  for (const [index, move] of moves.entries()) {
    document.querySelector(".move." + move).dispatchEvent(taps[index]);
    do await new Promise((resolve) => setTimeout(resolve));
    while (!opened());
  }
}"""


async def test_a_double_tap_spends_one_round_and_fast_play_loses_none(lobby, visit):
    ann = await visit(reduced_motion="no-preference")
    await ann.choose_format("Long match", 100)
    await ann.press("Fight dice")
    await expect(ann.button("Rock")).to_be_enabled()

    await ann.page.evaluate(TAP_EACH_ROUND, ["rock", "rock"])
    await ann.sees("Round 2 of 100")
    await ann.page.evaluate(TAP_EACH_ROUND, ["paper", "scissors", "rock"] * 2)
    await ann.sees("Round 8 of 100")
    await expect(ann.page.get_by_label("Past rounds").get_by_role("listitem")).to_have_count(7)


async def test_a_bot_explains_itself_and_leaving_its_long_match_is_no_defeat(lobby, device):
    ann, heard = await device(), []

    def note(message):
        heard.append(message)
        return [message]

    await ann.intercept(note)
    await ann.arrive()
    await ann.choose_format("Long match", 50)
    await ann.press("Fight statue", "Rock")
    await expect(ann.page.locator(".mood")).to_be_visible()
    [reaction] = [each for each in heard if each["type"] == "bot_reacted"]
    for part in ("mood", "face", "reason"):
        await expect(ann.page.locator(".remark")).to_contain_text(reaction[part], ignore_case=True)

    await ann.press("Stop", "Yes, stop")
    await ann.sees("Stopped at", "no win and no loss")
    await ann.button("Rematch").dblclick()
    await ann.sees("Make your throw", "Round 1 of 50")
    await ann.press("Paper")
    await ann.sees("Round 2 of 50")
    assert sum(each["type"] == "fight_joined" for each in heard) == 2


async def test_both_pressing_rematch_at_once_starts_one_fight(lobby, visit):
    ann, bob = await visit("Ann"), await visit("Bob")
    await bob.page.goto(await ann.invite())
    await bob.press("Accept", "Resign", "Yes, resign")
    await ann.sees("Bob resigned")
    await bob.sees("You resigned")
    first = ann.page.url

    # Held as handles, so that each press lands even if the other's offer has replaced the button.
    buttons = [await each.button("Rematch").element_handle() for each in (ann, bob)]
    await asyncio.gather(*(button.evaluate("it => it.click()") for button in buttons))
    await ann.press("Rock")
    await bob.press("Paper")
    await ann.sees("Bob wins round 1")
    assert ann.page.url == bob.page.url != first
    await ann.does_not_see("rematch")

    await bob.press("Resign", "Yes, resign", "Rematch")
    await ann.sees("Bob wants a rematch")
    await ann.press("Accept rematch")
    await bob.sees("Make your throw")


async def test_missing_the_clock_is_explained(chromium, server, visit, join):
    server.start("--round-clock", "1")
    ann, bob = await visit(), await join("Bob")
    await bob.send("accept", challenge=(await ann.invite()).rsplit("/", 1)[1])
    for number in (1, 2):
        fight = (await bob.expect("round_started", round=number))["fight"]
        await bob.send("throw", fight=fight, round=number, move="rock")
    await ann.sees("Out of time", "Bob wins", "You missed the clock twice in a row")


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
