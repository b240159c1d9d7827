"""Each rung's mark keeps luck out, and lets in an idea that fits in a person's head."""

from collections import Counter

import pytest

from throwdown.bots.base import gain
from throwdown.bots.ladder import LADDER
from throwdown.bots.registry import build_bot
from throwdown.game import Exchange, Move

MATCHES = 100


def beat_its_last_move(rounds):
    return rounds[-1].theirs.counter


def throw_what_loses_to_its_last_move(rounds):
    return rounds[-1].theirs.counter.counter


def step_down_every_third_round(rounds):
    return rounds[-1].mine if len(rounds) % 3 else rounds[-1].mine.counter.counter


def beat_the_move_i_last_won_with(rounds):
    return next((each.mine.counter for each in reversed(rounds) if gain(*each) > 0), Move.ROCK)


def step_down_from_what_followed_this_pair_last_time(rounds):
    mine = [each.mine for each in rounds]
    followers = [mine[n + 2] for n in range(len(mine) - 2) if mine[n : n + 2] == mine[-2:]]
    return followers[-1].counter.counter if followers else mine[-1]


IDEAS = {
    "statue": beat_its_last_move,
    "cycler": throw_what_loses_to_its_last_move,
    "watcher-hard": step_down_every_third_round,
    "grudge": beat_the_move_i_last_won_with,
    "watcher": step_down_every_third_round,
    "lstm": beat_its_last_move,
    "markov": step_down_from_what_followed_this_pair_last_time,
}


async def lead_of(idea, rung, seed):
    bot, rounds, its_side = build_bot(rung.bot, seed=seed), [], []
    for _ in range(rung.rounds):
        mine, its = idea(rounds) if rounds else Move.ROCK, await bot.choose_move(its_side)
        rounds.append(Exchange(mine, its))
        its_side.append(Exchange(its, mine))
    return sum(gain(*each) for each in rounds)


@pytest.mark.parametrize("bot", IDEAS)
def test_dice_pass_at_most_one_time_in_ten(bot):
    """Exactly: against any bot, dice win, tie and lose each round one time in three."""
    rung, ways = LADDER[bot], Counter([0])
    for _ in range(rung.rounds):
        steps = (Counter({lead + step: n for lead, n in ways.items()}) for step in (-1, 0, 1))
        ways = sum(steps, Counter())
    chance = sum(n for lead, n in ways.items() if lead >= rung.pass_mark) / 3**rung.rounds
    assert 0 < chance <= 0.1


@pytest.mark.parametrize("bot", IDEAS)
async def test_the_right_idea_passes_at_least_eight_times_in_ten(bot):
    rung = LADDER[bot]
    leads = [await lead_of(IDEAS[bot], rung, seed) for seed in range(MATCHES)]
    assert sum(lead >= rung.pass_mark for lead in leads) >= 0.8 * MATCHES


def test_the_champion_is_on_top_and_holding_it_level_is_the_pass():
    assert [*LADDER] == [*IDEAS, "champion"]
    assert LADDER["champion"].pass_mark == 0


def test_each_rung_is_short_and_has_a_hint():
    for bot, rung in LADDER.items():
        assert (rung.bot, rung.hint.key) == (bot, f"hint.{bot}")
        assert rung.rounds <= 30
