"""Each simple bot follows its rule, and says so truthfully."""

from collections import Counter

import pytest

from support.rounds import LETTERS, rounds
from throwdown.bots.registry import build_bot

THIRD = 1 / 3
DICE = (THIRD, THIRD, THIRD)


def mostly(letter, dice_chance):
    return [dice_chance / 3 + (1 - dice_chance) * (each == letter) for each in "RPS"]


@pytest.mark.parametrize(
    ("name", "theirs", "mine", "shares"),
    [
        ("dice", "RRRR", None, DICE),
        ("statue", "SSSS", None, (0, 1, 0)),
        ("watcher", "", None, DICE),
        ("watcher", "SSSSSSRRRPS", None, mostly("P", 0.34)),
        ("watcher-easy", "RRRPS", None, mostly("P", 0.8)),
        ("watcher-hard", "RRRPS", None, mostly("P", 0.1)),
        # Ties: the oldest of the five if it is among them, else rock before paper before scissors.
        ("watcher-hard", "SRRSP", None, mostly("R", 0.1)),
        ("watcher-hard", "RSSPP", None, mostly("S", 0.1)),
        ("watcher-hard", "PSSRR", None, mostly("P", 0.1)),
        ("grudge", "SR", "RR", DICE),
        ("grudge", "R", "S", mostly("R", 0.34)),
        ("grudge", "PRRP", "RSPP", mostly("R", 0.34)),
        ("conditional-0", "RPPPPSSSSS", None, (0.5, 0.1, 0.4)),
        ("conditional-0", "", None, DICE),
        ("conditional-1", "RPRPRPRSR", None, (0.25, 0, 0.75)),
        ("conditional-1", "RRP", None, DICE),
        ("conditional-2", "RPSPS", "PPRPP", (2 / 3, 0, THIRD)),
        ("markov", "RRPRRSPR", None, (0, 1, 0)),
        ("markov", "RRPRRSRR", None, (0.5, 0, 0.5)),
        ("markov", "RRPRRSRP", None, (0, 1, 0)),
        ("markov", "RRPRRS", None, DICE),
        ("five-gram", "RRRR", None, DICE),
        ("five-gram", "RRRRRRP", None, DICE),
        ("five-gram", "RPSPRSRPSPR", None, (1, 0, 0)),
        ("five-gram", "RRRRRSRRRRRPRRRRR", None, (0, 0, 1)),
    ],
)
async def test_shares_of_rock_paper_and_scissors(name, theirs, mine, shares):
    bot, history = build_bot(name, seed=1), rounds(theirs, mine)
    counts = Counter([await bot.choose_move(history) for _ in range(3000)])
    assert [counts[move] / 3000 for move in LETTERS.values()] == pytest.approx(shares, abs=0.025)


async def test_the_cycler_starts_each_fight_on_rock_whatever_the_past():
    bot = build_bot("cycler", past=rounds("RR"))
    moves = [await bot.choose_move(rounds("R" * n)) for n in (0, 1, 2, 3, 4, 0)]
    assert moves == [LETTERS[letter] for letter in "RPSRPR"]


async def test_the_grudge_ignores_losses_in_the_past():
    bot = build_bot("grudge", seed=1, past=rounds("R", mine="S"))
    for _ in range(20):
        await bot.choose_move([])
        assert bot.reason == "rolled the dice"


@pytest.mark.parametrize(
    ("name", "theirs", "letter", "reason"),
    [
        ("watcher", "RPRSR", "P", "3 of your last 5 were rock"),
        ("watcher", "SP", "R", "1 of your last 2 was scissors"),
        ("watcher", "P", "S", "your last move was paper"),
        ("grudge", "P", "P", "had last lost to you with rock"),
        ("conditional-0", "SS", "R", "you had thrown scissors 2 times in 2"),
        ("conditional-2", "SP", "S", "after facing rock, you had thrown paper 1 time in 1"),
        ("markov", "RRPRRSPR", "P", "after your paper-rock, you had thrown rock 1 time in 1"),
    ],
)
async def test_a_reason_is_the_dice_or_the_evidence_behind_that_move(name, theirs, letter, reason):
    bot, history = build_bot(name, seed=1), rounds(theirs)
    choices = {(await bot.choose_move(history), bot.reason) for _ in range(50)}
    assert {each for each in choices if each[1] != "rolled the dice"} == {(LETTERS[letter], reason)}
