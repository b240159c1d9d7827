"""The page by keyboard, by screen reader, without motion, and on a small screen."""

import os
from pathlib import Path

import pytest
from playwright.async_api import expect

from support.parties import open_party

pytestmark = pytest.mark.asyncio(loop_scope="module")

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
SERIOUS_FINDINGS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => impact === "serious" || impact === "critical")
  .flatMap(({ id, nodes }) => nodes.map(({ html }) => id + ": " + html))"""
# Only drawings may reach past the screen, inside a box that clips them.
OVERHANGING = """() => [...document.querySelectorAll("#app *:not(svg, svg *, .unseen)")]
  .filter((each) => each.getBoundingClientRect().right > innerWidth + 1 && !each.closest(".arm"))
  .map((each) => each.outerHTML.slice(0, 80))"""


@pytest.fixture
def axe_source():
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("axe-core is missing: run npm ci")
    return AXE.read_text()


async def tour(ann, bob, guests):
    """Take Ann through every screen, and stop at each."""
    await bob.send("challenge", first_to=7)
    await ann.sees("First to 7", "Your next rung", "statue")
    yield
    await ann.press("Play")
    await ann.sees("Looking for an opponent")
    yield
    await ann.press("Cancel")
    await bob.send("challenge", invite=True, first_to=1)
    code = (await bob.expect("challenge_opened", kind="invite"))["challenge"]
    await ann.invite()
    yield
    await ann.press("Play it now", "Rock")
    await bob.send("challenge", to=await ann.page.locator(".corner.near .name").inner_text())
    await ann.sees("Round 2", "challenges you")
    yield
    await ann.go(f"invite/{code}")
    await ann.sees("Rock, paper, scissors: first to 1")
    yield
    await ann.page.get_by_role("main").get_by_role("button", name="Leave and accept").click()
    fight = (await bob.expect("round_started"))["fight"]
    await ann.sees(f"vs {bob.name}")
    await ann.press("Paper")
    yield
    await bob.send("throw", fight=fight, round=1, move="rock")
    await ann.sees("You win!")
    yield
    for path, sign in [
        ("you", "Replay"),
        (f"player/{bob.id}", "Challenge"),
        ("tells", "What you throw"),
        ("settings", "Another device"),
        ("leaderboard", "People against the bots"),
        ("fight/0", "No such fight"),
    ]:
        await ann.go(path)
        await ann.sees(sign)
        yield
    async for _ in tour_alone(ann, bob):
        yield
    party = await open_party(bob, *guests)
    await ann.go(f"party/{party}")
    await ann.press("Join")
    await bob.send("start_contest", party=party, kind="league", pause=600)
    await ann.sees("Table")
    yield


async def tour_alone(ann, bob):
    await ann.go("ahead")
    await ann.page.get_by_label("1 throw").check(force=True)
    await ann.press("Rock")
    yield
    await ann.press("Get the link")
    code = (await ann.page.get_by_label("Link to your hand").input_value()).rsplit("/", 1)[1]
    yield
    await bob.send("accept", challenge=code)
    fight = (await bob.expect("fight_joined", hand=True))["fight"]
    await bob.expect("round_started", fight=fight)
    await bob.send("throw", fight=fight, round=1, move="paper")
    await bob.expect("fight_ended", fight=fight)
    await bob.send("leave_hand", moves=["rock"], back=fight)
    for path, sign in [("hands", "left you a hand"), ("bots", "champion"), ("ladder", "0 of")]:
        await ann.go(path)
        await ann.sees(sign)
        yield
    await ann.follow("Daily")
    await ann.press("Start", "Rock", "Stop", "Yes, stop")
    await ann.sees("Its rule")
    yield


@pytest.mark.parametrize(
    ("theme", "width", "own", "other"),
    [("light", 360, "<img src=x>", "W" * 24), ("dark", 1200, "W" * 24, "عبد الرحمن الطويل")],
    ids=["light phone", "dark desktop"],
)
async def test_every_screen_passes_axe_and_any_name_stays_text_and_fits(
    axe_source, lobby, visit, join, theme, width, own, other
):
    ann = await visit(own, color_scheme=theme)
    await ann.page.evaluate(axe_source)
    async for _ in tour(ann, await join(other), [await join(f"Guest {n}") for n in range(8)]):
        await ann.page.set_viewport_size({"width": width, "height": 800})
        assert await ann.page.evaluate(SERIOUS_FINDINGS) == [], ann.page.url
        await ann.page.set_viewport_size({"width": 360, "height": 680})
        assert await ann.page.evaluate(OVERHANGING) == [], ann.page.url
        await expect(ann.page.locator("img")).to_have_count(0)
    await ann.go("leaderboard")
    await ann.sees(own, other)


async def tab_to(visitor, name):
    for _ in range(30):
        await visitor.page.keyboard.press("Tab")
        if await visitor.button(name).and_(visitor.page.locator(":focus")).count():
            return await expect(visitor.button(name)).to_be_enabled()
    raise AssertionError(f"Tab never reaches {name}")


async def test_a_whole_fight_works_by_keyboard_and_is_announced(lobby, visit, join):
    ann, bob = await visit(), await join("Bob")
    keyboard = ann.page.keyboard
    await tab_to(ann, "Play")
    await keyboard.press("Enter")
    await ann.hears("Looking for an opponent")
    await bob.send("challenge")
    await ann.hears("Fight against Bob, first to 3")

    for number, (key, his, told) in enumerate(
        [
            ("r", "scissors", "You threw rock, Bob threw scissors. Rock blunts scissors"),
            ("P", "scissors", "Scissors cut paper. Bob wins round 2. 1–1"),
            ("s", "paper", "You win round 3. 2–1"),
        ],
        start=1,
    ):
        fight = (await bob.expect("round_started", round=number))["fight"]
        await bob.send("throw", fight=fight, round=number, move=his)
        await ann.sees("They have thrown")
        await keyboard.press(key)
        await ann.hears(told)

    await tab_to(ann, "Paper")
    await keyboard.press("Space")
    await bob.send("throw", fight=fight, round=4, move="rock")
    await ann.hears("You win! Final score 3–1")
    await expect(ann.page.get_by_role("heading", name="You win!")).to_be_focused()
    await tab_to(ann, "Rematch")
    await keyboard.press("Enter")
    await bob.expect("challenged", rematch=fight)


async def test_nothing_moves_when_motion_is_reduced(lobby, visit):
    ann = await visit(reduced_motion="no-preference")
    await ann.fight_bot("dice")
    await ann.sees("Make your throw")
    assert await ann.page.evaluate("document.getAnimations().length") > 0
    await ann.page.emulate_media(reduced_motion="reduce")
    await ann.page.reload()
    await ann.sees("Make your throw")
    assert await ann.page.evaluate("document.getAnimations().length") == 0
