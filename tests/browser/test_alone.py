"""A hand, the daily bot and the ladder, end to end."""

import re
import sys
import time
from datetime import datetime
from pathlib import Path

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="module")

MOVES = "rps"


async def test_a_hand_is_played_with_its_owners_page_closed_and_the_server_killed(
    lobby, visit, device
):
    ann, bob = await visit("Ann"), await device()
    await ann.follow("Choose throws for a friend")
    await ann.press("Rock", "Paper", "Scissors", "Get the link")
    link = await ann.page.get_by_label("Link to your hand").input_value()
    later = await ann.new_tab()
    await ann.page.close()
    lobby.stop()
    lobby.start()

    await bob.page.goto(link)
    await bob.sees("Ann left you a hand", "3 throws")
    await bob.press("Play it", "Scissors")
    await bob.sees("Rock blunts scissors", "Ann wins round 1")
    await bob.press("Rock")
    await bob.sees("Paper covers rock")
    await bob.press("Scissors")
    await bob.sees("Ann wins", "Final score 0–2")
    await bob.follow("Send one back")
    await bob.sees("Send one back to Ann")
    await bob.page.keyboard.type("ppp")
    await bob.press("Send it")
    await bob.sees("Ann will find it in their lobby")

    await later.arrive()
    await later.sees("While you were away", "2–0 Won", "left you a hand")
    await later.page.get_by_role("button", name="Replay the fight").click()
    await later.sees("Your hand wins!", "Round 1 of 3", "Rock blunts scissors")


@pytest.fixture
def set_clock(tmp_path, server):
    """Sets the wall clock of the server, which then runs on."""
    shift = tmp_path / "shift"
    launcher = Path(__file__).with_name("shifted_clock.py")
    server._command = (sys.executable, "-P", launcher, shift)

    def set_to(moment):
        new = shift.with_suffix(".new")
        new.write_text(str(datetime.fromisoformat(moment).timestamp() - time.time()))
        new.replace(shift)

    return set_to


async def test_a_daily_try_begun_before_midnight_ends_as_that_days(
    chromium, server, set_clock, visit
):
    set_clock("2030-12-25T23:50Z")
    server.start()
    ann = await visit(
        timezone_id="America/Los_Angeles", permissions=["clipboard-read", "clipboard-write"]
    )
    await ann.follow("Try today’s bot")
    await ann.sees("25 Dec")
    await ann.press("Start", "Rock")
    await ann.sees("Round 2 of 30")

    set_clock("2030-12-26T00:05Z")
    await ann.page.reload()
    await ann.sees("Round 2 of 30")
    await ann.page.keyboard.type("p" * 29)
    await ann.sees("The daily bot of 25 Dec", "Its rule", "Place 1 of 1", "1 day in a row")
    await ann.press("Copy result")
    await ann.sees("Result copied")
    line, _link = (await ann.page.evaluate("navigator.clipboard.readText()")).splitlines()
    score, squares = re.fullmatch(r"Throwdown 25 Dec (\d+)/30 ([🟩⬜🟥]{30})", line).groups()
    assert squares.count("🟩") == int(score)
    await ann.sees(f"You won {score} of 30")

    await ann.follow("A new bot is here")
    await ann.sees("26 Dec", "Your try of 25 Dec")
    await ann.press("Start")
    await ann.sees("Round 1 of 30")


async def throw(visitor, keys):
    """Returns the bot's last move, as an index into `MOVES`."""
    await visitor.sees("Make your throw")
    await visitor.page.keyboard.type(keys)
    await visitor.sees(f"Round {len(keys) + 1} of")
    latest = await visitor.page.locator(".past-rounds .unseen").first.text_content()
    return MOVES.index(latest.split()[-1][0])


async def test_two_rungs_are_climbed_and_marked(lobby, visit):
    ann = await visit()
    statue, cycler = lobby.get_json("api/ladder")["rungs"][:2]
    await ann.press("Climb: statue")
    await ann.sees(f"Pass mark +{statue['pass_mark']}")
    its = await throw(ann, "r")
    await ann.page.keyboard.type(MOVES[(its + 1) % 3] * (statue["rounds"] - 1))
    await ann.sees("Rung beaten!")

    await ann.press("Next: cycler")
    await ann.sees("vs cycler")
    its = await throw(ann, "r")
    await ann.page.keyboard.type(
        "".join(MOVES[(its + n) % 3] for n in range(2, cycler["rounds"] + 1))
    )
    await ann.sees("Rung beaten!")

    await ann.follow("The ladder")
    await ann.sees("2 of")
    await expect(ann.page.locator(".rung.passed .name")).to_have_text(["cycler", "statue"])
