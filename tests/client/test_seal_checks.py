"""What the client makes of honest and lying servers."""

from dataclasses import replace

import pytest

from throwdown.client import RoundRestarted, SealMismatch
from throwdown.client import messages as m
from throwdown.client.fight_view import TrackedFight
from throwdown.game import Move
from throwdown.game.seals import seal_of

ROCK, PAPER, SCISSORS = Move
SALT, NEW_SALT = "a" * 32, "b" * 32
FIGHTERS = (m.FighterInfo("Ann", False, "A"), m.FighterInfo("Bob", False, "B"))
JOINED = m.FightJoined("F", 0, FIGHTERS, m.FirstTo(3), (0, 0), [], None)
STARTED = m.RoundStarted("F", 1, 30)
RESTARTED = RoundRestarted("F", 1)


def sealed(seat, move, salt=SALT):
    return m.Sealed("F", 1, seat, seal_of("F", 1, seat, move, salt))


def revealed(mine, theirs, salt=SALT):
    return m.Revealed("F", 1, (mine, theirs), (mine and salt, theirs and salt), None, (0, 0))


def back_after(mine, theirs, salt=SALT):
    round_ = m.Round.of("F", 1, (mine, theirs), (mine and salt, theirs and salt))
    return replace(JOINED, history=[round_])


STORIES = {
    "their seal came first": (
        [sealed(1, PAPER), ROCK, sealed(0, ROCK), revealed(ROCK, PAPER)],
        "sealed_first",
        [],
    ),
    "our throw came first": (
        [ROCK, sealed(1, PAPER), sealed(0, ROCK), revealed(ROCK, PAPER)],
        "matched",
        [],
    ),
    "their seal never came": ([ROCK, sealed(0, ROCK), revealed(ROCK, PAPER)], "unseen", []),
    "our throw was too late": ([ROCK, sealed(1, PAPER), revealed(None, PAPER)], "matched", []),
    "their move was swapped": (
        [sealed(1, SCISSORS), ROCK, sealed(0, ROCK), revealed(ROCK, PAPER)],
        "mismatch",
        [SealMismatch("F", 1, 1)],
    ),
    "our move was swapped before it was sealed": (
        [sealed(1, PAPER), SCISSORS, sealed(0, ROCK), revealed(ROCK, PAPER)],
        "mismatch",
        [SealMismatch("F", 1, 0)],
    ),
    "our sealed move was called a miss": (
        [ROCK, sealed(0, ROCK), sealed(1, SCISSORS), revealed(None, SCISSORS)],
        "mismatch",
        [SealMismatch("F", 1, 0)],
    ),
    "they were sealed again once our throw was known": (
        [sealed(1, SCISSORS), ROCK, sealed(0, ROCK), sealed(1, PAPER), revealed(ROCK, PAPER)],
        "mismatch",
        [RESTARTED, SealMismatch("F", 1, 1)],
    ),
    "a drop changed nothing": (
        [
            sealed(1, PAPER),
            ROCK,
            replace(JOINED, move=ROCK),
            STARTED,
            sealed(1, PAPER),
            sealed(0, ROCK),
            revealed(ROCK, PAPER),
        ],
        "sealed_first",
        [],
    ),
    "a restart came before our throw": (
        [
            sealed(1, ROCK),
            JOINED,
            STARTED,
            sealed(1, PAPER, NEW_SALT),
            ROCK,
            sealed(0, ROCK, NEW_SALT),
            revealed(ROCK, PAPER, NEW_SALT),
        ],
        "sealed_first",
        [RESTARTED],
    ),
    "a restart lost our throw": (
        [
            sealed(1, ROCK),
            PAPER,
            JOINED,
            STARTED,
            sealed(1, PAPER, NEW_SALT),
            ROCK,
            sealed(0, ROCK, NEW_SALT),
            revealed(ROCK, PAPER, NEW_SALT),
        ],
        "sealed_first",
        [RESTARTED],
    ),
    "they missed a restarted round": (
        [sealed(1, ROCK), JOINED, STARTED, ROCK, sealed(0, ROCK), revealed(ROCK, None)],
        "matched",
        [],
    ),
    "the reveal came while we were away": (
        [sealed(1, PAPER), ROCK, back_after(ROCK, PAPER)],
        "sealed_first",
        [],
    ),
    "their move was swapped while we were away": (
        [sealed(1, SCISSORS), ROCK, back_after(ROCK, PAPER)],
        "mismatch",
        [SealMismatch("F", 1, 1)],
    ),
    "we were away for all of a restarted round": (
        [sealed(1, SCISSORS), ROCK, back_after(None, PAPER, NEW_SALT)],
        "unseen",
        [],
    ),
}


@pytest.mark.parametrize(("steps", "check", "notices"), STORIES.values(), ids=STORIES)
async def test_a_round_is_judged_by_what_was_seen_before_its_reveal(steps, check, notices):
    fight, noticed = TrackedFight(JOINED), []
    for step in [STARTED, *steps]:
        if isinstance(step, Move):
            assert fight.can_throw
            fight.note_throw(step)
        else:
            noticed += fight.follow(step)
    assert (fight.checks, noticed) == ({1: check}, notices)
