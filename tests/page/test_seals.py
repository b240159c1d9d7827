"""The page against a server that lies."""

import asyncio

import pytest

from page.visitor import code_of
from throwdown.game.rules import Move, round_winner
from throwdown.game.seals import seal_of

SALT = "0" * 32


def changes_the_move(message):
    """Once it has seen rock, it says that the other move was paper."""
    if message["type"] == "revealed":
        return [message | {"moves": ["rock", "paper"], "winner": 1, "score": [0, 1]}]
    return [message]


def swaps_the_seal(message):
    """The same, behind a second seal that fits the lie."""
    if message["type"] != "revealed":
        return [message]
    seal = seal_of(message["fight"], 1, 1, "paper", SALT)
    [lie] = changes_the_move(message | {"salts": [message["salts"][0], SALT]})
    return [message | {"type": "sealed", "seat": 1, "seal": seal}, lie]


def changes_your_throw(message):
    """It seals and reveals paper for a player who threw rock."""
    if message["type"] == "sealed" and message["seat"] == 0:
        return [message | {"seal": seal_of(message["fight"], 1, 0, "paper", SALT)}]
    if message["type"] == "revealed":
        moves, salts = (Move.PAPER, Move.SCISSORS), [SALT, message["salts"][1]]
        return [message | {"moves": moves, "salts": salts, "winner": round_winner(moves)}]
    return [message]


def takes_the_round_back(message):
    """It shows the round that it lost, then starts the fight over."""
    if message["type"] != "revealed":
        return [message]
    fighters = [{"id": None, "name": name, "bot": False} for name in ("Ann", "Bob")]
    fresh = {"fighters": fighters, "score": [0, 0], "history": [], "move": None}
    return [message, {"type": "fight_joined", "fight": message["fight"], **fresh}]


def names_the_wrong_winner(message):
    return [message | {"winner": 1} if message["type"] == "revealed" else message]


async def rock_against_sealed_scissors(ann, bob):
    fight = await ann.start_fight_with(bob)
    await bob.send("throw", fight=fight, round=1, move="scissors")
    await ann.sees("They have thrown")
    await ann.press("Rock")


@pytest.mark.parametrize(
    "lie",
    [
        changes_the_move,
        swaps_the_seal,
        changes_your_throw,
        takes_the_round_back,
        names_the_wrong_winner,
    ],
)
async def test_a_lying_server_sets_off_the_alarm(lobby, visit, lie):
    ann = await visit()
    ann.network.rewrite = lie
    await rock_against_sealed_scissors(ann, await lobby.join("Bob"))
    await ann.sees("Seal broken in round 1", within="[role=alert]")
    assert "Sealed before you threw" not in ann.text()


async def test_a_seal_that_was_never_sent_earns_no_claim(visit):
    ann = await visit()
    ann.network.rewrite = lambda told: [] if told.get("seal") and told["seat"] else [told]
    await ann.press("All bots", "Fight dice", "Rock")
    await ann.sees("Not checked")


async def test_sealed_before_you_threw_is_said_only_when_it_was(lobby, visit):
    ann, bob = await visit(), await lobby.join("Bob")
    await rock_against_sealed_scissors(ann, bob)
    await ann.sees("Sealed before you threw")

    await ann.press("Paper")
    fight = (await bob.expect("sealed", round=2, seat=0))["fight"]
    await bob.send("throw", fight=fight, round=2, move="paper")
    await ann.sees("Round 2 is a tie", "The reveal matches its seals")
    assert "Sealed before you threw" not in ann.text()

    # This tab cannot know when another one threw.
    other_tab = ann.new_tab().open()
    await bob.send("throw", fight=fight, round=3, move="rock")
    await other_tab.sees("They have thrown")
    await other_tab.press("Rock")
    await other_tab.sees("Round 3 is a tie", "Sealed before you threw")
    await ann.sees("Round 3 is a tie", "The reveal matches its seals")
    await ann.sees("3 of 3 rounds checked and matching, 1 of them sealed first")


@pytest.mark.parametrize("opponent", ["has thrown", "is choosing"])
async def test_two_tabs_that_throw_at_once_raise_no_alarm(lobby, visit, opponent):
    ann, bob = await visit(), await lobby.join("Bob")
    fight = await ann.start_fight_with(bob)
    other_tab = ann.new_tab().open()
    await other_tab.sees("Make your throw")
    if opponent == "has thrown":
        await bob.send("throw", fight=fight, round=1, move="scissors")
    ann.network.latency = other_tab.network.latency = 0.075
    ann.act("key", "r")
    await asyncio.sleep(0.1)
    other_tab.act("key", "p")
    await other_tab.sees("one from another tab or device came first")
    await bob.send("throw", fight=fight, round=1, move="scissors")
    await asyncio.sleep(1)
    await other_tab.sees_score("1–0")
    assert ann.texts(".alarm") == other_tab.texts(".alarm") == []


async def test_the_tally_and_an_alarm_outlast_a_reload(lobby, visit):
    ann, bob = await visit(), await lobby.join("Bob")
    await rock_against_sealed_scissors(ann, bob)
    await ann.sees("Round 2")
    ann.network.rewrite = lambda told: [told | {"score": [0, 2]} if "salts" in told else told]
    await ann.press("Rock")
    await bob.send("throw", fight=code_of(ann.url), round=2, move="rock")
    await ann.sees("The score is false!")
    ann.reload()
    await ann.sees("The score is false!", "2 of 2 rounds checked and matching")
