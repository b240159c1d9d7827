"""The page on three nodes, one of which is killed under its fight."""

import pytest

from support import postgres
from support.cluster import VirtualCluster


@pytest.fixture
async def lobby(settings):
    with postgres.database() as url:
        lobby = await VirtualCluster(url).start(**settings)
        yield lobby
        await lobby.stop()


@pytest.mark.parametrize("leads", [True, False])
async def test_a_fight_that_moves_goes_on_with_no_alarm_and_each_round_once(lobby, device, leads):
    doomed = next(node for node in lobby.nodes if node.leads == leads)
    safe = lobby.nodes[-1]
    ann, bob = await device(safe).arrive("Ann"), await doomed.join("Bob")
    await bob.send("challenge", invite=True, first_to=2)
    ann.go(f"invite/{(await bob.expect('challenge_opened'))['challenge']}")
    await ann.press("Accept")
    fight = (await bob.expect("round_started", round=1))["fight"]
    assert fight in doomed.server.runner
    await bob.send("throw", fight=fight, round=1, move="scissors")
    await ann.press("Rock")
    await ann.sees_score("1–0")
    await ann.press("Paper")
    await bob.expect("sealed", round=2, seat=1)

    await doomed.crash()
    await ann.sees("throws from before don’t count")
    await ann.press("Paper")
    bob = await safe.join(token=bob.token)
    await bob.send("throw", fight=fight, round=2, move="rock")
    await ann.sees("You win!")
    await ann.sees_score("2–0")
    assert len(ann.texts(".past-rounds li")) == 2
    assert ann.texts(".alarm") == []
    assert ann.network.dialled == 1
