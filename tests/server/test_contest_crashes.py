"""After a crash at any moment a contest goes on, with no pairing lost, doubled or left hanging."""

import asyncio
import logging
from collections import Counter
from random import Random

import pytest

from support.parties import MOVES, open_party
from support.virtual import VirtualLobby, run_on_virtual_time


async def crash_until_it_ends(place, kind, size, seed):
    dice, lobby = Random(seed), await VirtualLobby(place, seed).start()
    players = [await lobby.join() for _ in range(size)]
    party = await open_party(*players)
    await players[0].send("start_contest", party=party, kind=kind, first_to=1, pause=0.01)
    contest = (await players[0].expect("contest_started"))["contest"]
    shown, crashes = {}, 0

    async def play(tab, token):
        await tab.send("hello", token=token)
        while True:
            message = await tab.next()
            id_ = message.get("fight") or message.get("contest")
            if message["type"] in ("round_started", "showdown_round"):
                await tab.send("throw", fight=id_, round=message["round"], move=dice.choice(MOVES))
            elif message["type"] in ("fight_ended", "showdown_revealed"):
                assert shown.setdefault((id_, message.get("round")), message) == message

    lobby.latency = lambda: dice.choice([0, 0.001, 0.005])
    while lobby.sql("SELECT 1 FROM contests WHERE ended_at IS NULL"):
        await lobby.restart(rate_limit=0)
        crashes += 1
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(play(lobby.connect(), each.token)) for each in players]
            await asyncio.sleep(dice.uniform(0, 0.025 if kind == "showdown" else 0.06))
            for task in tasks:
                task.cancel()
    results = (await lobby.get(f"/api/contests/{contest}")).json
    await lobby.stop()
    return lobby, results, shown, crashes


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("kind", "size", "fights"),
    [("knockout", 7, 6), ("league", 4, 6), ("league", 9, 24), ("showdown", 30, 0)],
)
def test_a_contest_outlasts_a_crash_every_few_commits(place, caplog, kind, size, fights, seed):
    lobby, results, shown, crashes = run_on_virtual_time(
        crash_until_it_ends(place, kind, size, seed)
    )
    assert crashes > 2
    stored = """SELECT id, CASE winner WHEN 0 THEN player0 ELSE player1 END FROM fights
                WHERE reason = 'finished'"""
    winners = {each["fight"]: each["winner"] for each in results["fights"]}
    assert (winners, len(winners)) == (dict(lobby.sql(stored)), fights)
    assert lobby.sql("SELECT count(*) FROM fights") == [(fights,)]
    assert {*Counter(frozenset(each["players"]) for each in results["fights"]).values()} <= {1}
    for (_, number), message in shown.items():
        assert number is None or results["rounds"][number - 1] == message
    assert not any(row["withdrawn"] for row in results["standings"])
    assert [record for record in caplog.records if record.levelno >= logging.WARNING] == []
