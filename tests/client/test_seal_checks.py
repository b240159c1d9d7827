"""What the client makes of honest and lying servers."""

import json
from pathlib import Path

import pytest

from throwdown.client import Client, RoundRestarted, SealMismatch, ThrowOverruled, connection
from throwdown.client import messages as m

SCENARIOS = json.loads((Path(__file__).parents[1] / "seal_scenarios.json").read_bytes())[
    "scenarios"
]
TOLD = {RoundRestarted: "restarted", ThrowOverruled: "overruled"}
MARK = m.Delayed("the end of a step")


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(connection, "retry_delays", lambda _dice: iter([0]))


async def act_out(steps, lobby, client, until):
    events = []
    for step in steps:
        if "throw" in step:
            assert await client.throw(step["throw"])
        elif "drop" in step:
            lobby.drop()
            await until(client, m.Welcome)
        else:
            await lobby.say(step["hear"], MARK)
            while (event := await anext(client)) != MARK:
                events.append(event)
    return events


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario["name"])
async def test_an_alarm_is_raised_for_a_lie_and_for_nothing_else(scenario, scripted, until):
    async with Client(scripted.url) as client:
        events = await act_out(scenario["steps"], scripted, client, until)
    checks, expected = client.fights["F"].checks, scenario["expect"]
    alarms = [event.round for event in events if isinstance(event, SealMismatch)]
    assert min(alarms, default=None) == expected["alarm"]
    assert not (alarms and scenario["honest"])
    assert {number for number in checks if checks[number] == "mismatch"} == set(alarms)
    assert {number: checks[int(number)] for number in expected["checks"]} == expected["checks"]
    told = [TOLD[type(event)] for event in events if type(event) in TOLD]
    assert told == expected.get("told", told)


@pytest.mark.parametrize(
    ("name", "notices"),
    [
        ("their move is swapped", [SealMismatch("F", 1, 1)]),
        ("our sealed move is called a miss", [SealMismatch("F", 1, 0)]),
        ("a round is rewritten on our return", [SealMismatch("F", 1, 1)]),
        (
            "their move is sealed again once ours is known",
            [RoundRestarted("F", 1), SealMismatch("F", 1, 1)],
        ),
        (
            "our move is swapped before it is sealed, and never refused",
            [ThrowOverruled("F", 1, "scissors", "rock"), SealMismatch("F", 1, 0)],
        ),
    ],
)
async def test_an_alarm_names_the_seat_that_was_lied_about(name, notices, scripted, until):
    (steps,) = (each["steps"] for each in SCENARIOS if each["name"] == name)
    async with Client(scripted.url) as client:
        events = await act_out(steps, scripted, client, until)
    assert [event for event in events if not isinstance(event, m.Message)] == notices
    assert m.Pong() not in events


@pytest.mark.parametrize("opponent", ["a bot, who has thrown", "a person, who has not"])
async def test_two_connections_throwing_at_once_raise_no_alarm(opponent, server, until):
    server.start()
    async with Client(server.url) as first, Client(server.url, name="Bob") as bob:
        if opponent.startswith("a bot"):
            await first.challenge(bot="statue", first_to=1)
        else:
            await first.challenge(to="Bob", first_to=1)
            await bob.accept((await until(bob, m.Challenged)).challenge)
            await until(bob, m.RoundStarted)
        await until(first, m.RoundStarted)
        async with Client(server.url, token=first.token) as second:
            await until(second, m.RoundStarted)
            await first.throw("rock")
            while not (first.fight.has_thrown(0) or first.fight.result):
                await anext(first)
            assert await second.throw("scissors")
            await bob.throw("paper")
            overruled = await until(second, ThrowOverruled)
            assert (overruled.thrown, overruled.counted) == ("scissors", "rock")
            await second.ping()
            assert await until(second, m.Pong | SealMismatch) == m.Pong()
