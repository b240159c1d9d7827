import pytest
from playwright.async_api import expect

from support.players import play_round, start_fight

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_profile_shows_record_rating_rivals_and_pages_of_fights(
    chromium, server, visit, join
):
    server.start("--rate-limit", "0")
    ann, bob = await join("Ann"), await join("Bob")
    for moves in [("paper", "rock")] * 19 + [("rock", "paper")] * 2:
        fight = await start_fight(ann, bob, first_to=1)
        await play_round(ann, bob, fight, 1, *moves)
        ended = await ann.expect("fight_ended", fight=fight)
    rating = ended["ratings"][0]["after"]

    cyd = await visit()
    await cyd.follow("Ranks")
    await expect(cyd.page.get_by_role("row", name=f"Ann {rating} 19 2 0")).to_be_visible()
    await cyd.follow("Ann")
    await expect(cyd.page.get_by_role("definition")).to_have_text([str(rating), "19", "2", "0"])
    await expect(cyd.page.get_by_role("img", name="Rating over time")).to_be_visible()
    await expect(cyd.page.get_by_role("row", name="Bob 19 2 0")).to_be_visible()
    await expect(cyd.page.get_by_text("unlisted")).to_have_count(20)
    await cyd.press("Older fights")
    await expect(cyd.page.get_by_text("unlisted")).to_have_count(21)
    await expect(cyd.button("Older fights")).to_have_count(0)


async def test_tells_name_a_habit_only_once_there_is_one(chromium, server, device, join):
    server.start("--rate-limit", "0")
    player, ann = await join("Ann"), await device()
    await ann.go(f"carry/{player.token}")
    await ann.follow("You")
    await ann.follow("Your tells")
    await ann.sees("Too early to tell")
    await ann.page.goto("about:blank")

    await player.send("challenge", bot="dice", rounds=60)
    for number in range(1, 61):
        fight = (await player.expect("round_started", round=number))["fight"]
        await player.send("throw", fight=fight, round=number, move="rock")
    await player.expect("fight_ended")

    tells = server.get_json("api/tells", {"Throwdown-Token": player.token})
    await ann.go("tells")
    await ann.sees(tells["habits"][0]["text"], "Rock100%", f"{tells['nemesis']} would beat you by")
    await ann.press(f"100 rounds vs {tells['nemesis']}")
    await ann.sees("Round 1 of 100")
