import asyncio
import json
from dataclasses import asdict
from math import comb
from random import Random
from unittest.mock import AsyncMock

import pytest

from support.rounds import random_rounds, rounds
from throwdown.bots.analysis.habits import find_habits
from throwdown.bots.analysis.luck import chance_of_hits
from throwdown.bots.analysis.tells import find_nemesis, read_tells
from throwdown.bots.base import MOVES, gain
from throwdown.bots.registry import ROSTER
from throwdown.game import Exchange, Move


def short_fights(played):
    return [played[start : start + 6] for start in range(0, len(played), 6)]


def person(habit, seed, count=300):
    """Follows `habit(rounds so far)` half the time that it names a move."""
    dice, played = Random(seed), []
    for _ in range(count):
        urge = habit(played) if len(played) > 1 and dice.random() < 0.5 else None
        played.append(Exchange(urge or dice.choice(MOVES), dice.choice(MOVES)))
    return played


@pytest.mark.parametrize("count", [10, 30, 100, 300])
def test_a_random_player_is_told_of_a_habit_in_at_most_4_percent_of_reports(count):
    players = [random_rounds(count, seed) for seed in range(600)]
    assert sum(bool(find_habits(short_fights(played))) for played in players) <= 0.04 * 600
    assert sum(bool(find_habits([played])) for played in players) <= 0.04 * 600


@pytest.mark.parametrize("count", [20, 50, 100, 300])
def test_a_random_player_gets_a_nemesis_in_at_most_1_percent_of_reports(count):
    # Against a random player, every bot's rounds are dice, whatever it does.
    def leads(dice):
        return {name: sum(dice.choices((-1, 0, 1), k=count)) for name in ROSTER}

    dice = Random(1)
    assert sum(bool(find_nemesis(leads(dice), count)) for _ in range(1500)) <= 0.013 * 1500


async def test_whole_reports_rarely_accuse_a_random_player():
    reports = [await read_tells(short_fights(random_rounds(30, seed))) for seed in range(100)]
    assert sum(bool(report.habits or report.nemesis) for report in reports) <= 5


@pytest.mark.parametrize(
    ("habit", "kind", "words"),
    [
        (lambda _: Move.ROCK, "favourite", "You favour rock"),
        (lambda p: gain(*p[-1]) > 0 and p[-1].mine, "after_win", "the same move again"),
        (lambda p: gain(*p[-1]) < 0 and p[-1].mine.counter, "after_loss", "that beats your last"),
        (lambda p: not gain(*p[-1]) and p[-1].mine.counter.counter, "after_tie", "last one beats"),
    ],
)
def test_a_real_habit_is_nearly_always_found(habit, kind, words):
    reports = [find_habits([person(habit, seed)]) for seed in range(20)]
    assert sum(any(h.kind == kind and words in h.text for h in found) for found in reports) >= 19


def test_a_repeated_run_is_found():
    (run,) = (h for h in find_habits([rounds("R" * 60, mine="RRPPSS" * 10)]) if h.kind == "run")
    assert run.text == "After paper-paper you tend to throw scissors: 10 times in 10."
    assert run.key == "habit.run_of_two"
    assert run.args == {
        "move1": "paper",
        "move2": "paper",
        "move": "scissors",
        "times": 10,
        "total": 10,
    }


async def test_a_readable_player_gets_a_nemesis_that_tops_the_table():
    report = await read_tells([person(lambda played: played[-1].mine.counter, seed=1, count=150)])
    edges = [bot.edge for bot in report.bots]
    assert edges == sorted(edges, reverse=True)
    assert report.nemesis == report.bots[0].name
    assert edges[0] > 0.35


async def test_edges_are_from_the_bots_side():
    report = await read_tells([rounds("S" * 20, mine="R" * 20)])
    assert {bot.name: bot.edge for bot in report.bots}["statue"] == 1


async def test_counts_never_cross_from_one_fight_to_the_next():
    report = await read_tells([rounds("SPP", mine="RRP"), rounds("SR", mine="SP")])
    assert json.loads(json.dumps(asdict(report))) == {
        "rounds": 5,
        "moves": {"rock": 2, "paper": 2, "scissors": 1},
        "after": {
            "win": {"stay": 1, "up": 0, "down": 0},
            "loss": {"stay": 0, "up": 1, "down": 0},
            "tie": {"stay": 0, "up": 0, "down": 1},
        },
        "habits": [],
        "bots": [],
        "nemesis": None,
    }


@pytest.mark.parametrize("fights", [[], [[]]])
async def test_a_new_player_gets_an_empty_report(fights):
    report = await read_tells(fights)
    assert (report.rounds, report.habits, report.bots, report.nemesis) == (0, [], [], None)


async def test_a_report_repeats_exactly():
    fights = [random_rounds(60)]
    assert await read_tells(fights) == await read_tells(fights)


async def test_a_report_lets_the_event_loop_run_often_and_rest_a_little(monkeypatch):
    """A server makes one report at a time, so a whole classroom waits for each rest."""
    monkeypatch.setattr(asyncio, "sleep", sleep := AsyncMock())
    await read_tells([random_rounds(60)])
    pauses = [call.args[0] for call in sleep.await_args_list]
    assert len(pauses) >= 2 * 60 + len(ROSTER) * 60 / 20
    assert sum(pauses) == pytest.approx(0.02)


@pytest.mark.parametrize(("hits", "tries"), [(0, 0), (0, 300), (3, 3), (7, 12), (125, 300)])
def test_the_binomial_tail_is_exact(hits, tries):
    ways = sum(comb(tries, n) * 2 ** (tries - n) for n in range(hits, tries + 1))
    assert chance_of_hits(hits, tries) == pytest.approx(ways / 3**tries)
