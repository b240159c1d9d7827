"""The main job and an outage, in the two engines that the other tests don't use."""

import asyncio

import pytest

from browser.engines import Firefox, WebKit

pytestmark = pytest.mark.asyncio(loop_scope="module")
NO_HURRY = ("--friend-wait", "600", "--round-clock", "600")


async def play(number, winner, loser):
    for player, move in ((winner, "Paper"), (loser, "Rock")):
        await player.sees(f"Round {number} ·", "Your throw")
        await player.press(move)
    for player in (winner, loser):
        await player.sees(f"{number} of {number} round", "checked and matching")


async def test_firefox_and_webkit_finish_an_invite_fight_across_an_outage(tmp_path, server, relay):
    async with Firefox.launch(tmp_path / "ann") as ann, WebKit.launch(tmp_path / "bob") as bob:
        server.start(*NO_HURRY)
        await ann.open(relay.url)
        await bob.open(await ann.invite())
        relay.latency = 0.075
        await bob.press("Accept")
        await play(1, ann, bob)

        dialled = relay.sockets_dialled
        server.stop()
        for player in (ann, bob):
            await player.sees("Connection lost")
        await asyncio.sleep(2)
        # Each failed socket would make Firefox put off the next one for longer.
        assert relay.sockets_dialled == dialled
        server.start(*NO_HURRY)

        await play(2, ann, bob)
        await play(3, ann, bob)
        await ann.sees("You win!", "Final score 3–0")
        await bob.sees("Final score 0–3")

        await bob.open(relay.url)
        await ann.open(await bob.invite())
        await ann.press("Accept")
        await play(1, bob, ann)
