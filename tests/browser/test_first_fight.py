"""The main job, end to end. CI also runs this against the installed wheel."""

import pytest

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_two_friends_finish_a_fight_through_an_invite_link(lobby, visit, device):
    ann, bob = await visit("Ann"), await device()
    await bob.page.goto(await ann.invite())
    await bob.sees("Ann challenges you", "first to 3")
    await bob.press("Accept")

    for number, (hers, his) in enumerate(
        [("Paper", "Rock"), ("Rock", "Rock"), ("Rock", "Paper"), ("Scissors", "Paper")], start=1
    ):
        await bob.sees(f"Round {number} ·")
        await ann.press(hers)
        await bob.press(his)
    await ann.sees("Scissors cut paper")
    await ann.sees_score("2–1")
    await bob.sees_score("1–2")
    await ann.press("Rock")
    await bob.press("Scissors")

    await ann.sees("You win!", "Final score 3–1")
    await bob.sees("Ann wins", "Final score 1–3")


async def test_someone_alone_gets_the_watcher_with_one_tap(chromium, server, visit):
    server.start("--bot-after", "0.5")
    cyd = await visit()
    await cyd.press("Play")
    await cyd.sees("watcher", "They have thrown")
    await cyd.press("Rock")
    await cyd.sees("Round 2", "Sealed before you threw")
