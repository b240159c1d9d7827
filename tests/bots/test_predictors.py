"""The parts of the champion's panel."""

from random import Random

import numpy as np
import pytest

from support.rounds import random_rounds, rounds
from throwdown.bots.base import MOVES
from throwdown.bots.champion.echoes import Echoes
from throwdown.bots.champion.habits import CONTEXTS, Habits
from throwdown.bots.champion.predictors import Repeats
from throwdown.bots.champion.regression import Regression


def counts_of(family, clue, history, *, of_itself=False):
    for mine, theirs in history:
        family.learn(MOVES.index(theirs), MOVES.index(mine))
    column = [(each.clue, each.of_itself) for each in family.predictors].index((clue, of_itself))
    return family.counts()[:, column].tolist()


def test_a_context_counts_what_followed_it():
    history = rounds("PPSPPSPPRPP", mine="RRRRRRRRSRR")
    assert counts_of(Habits(), "your_last_two_moves", history) == [1, 0, 2]
    assert counts_of(Habits(), "your_last_two_moves", history, of_itself=True) == [2, 0, 1]


def test_an_anchored_context_carries_a_step_over_to_other_moves():
    assert counts_of(Habits(), "steps_from_your_last_move", rounds("RPS")) == [2, 0, 0]


@pytest.mark.parametrize("context", CONTEXTS, ids=lambda context: context.clue)
def test_every_context_counts_as_a_plain_search_of_the_rounds_would(context):
    history = random_rounds(20) * 3
    played = [[MOVES.index(move) for move in exchange] for exchange in history]

    def situation(now):
        anchor = played[now - 1][context.anchor == "theirs"] if context.anchor else 0
        moves = [played[now - back][1] for back in context.theirs]
        moves += [played[now - back][0] for back in context.mine]
        return [(move - anchor) % 3 for move in moves], anchor

    latest, latest_anchor = situation(len(played))
    expected = np.zeros(3)
    for now in range(max((*context.theirs, *context.mine, bool(context.anchor))), len(played)):
        moves, anchor = situation(now)
        if moves == latest:
            expected[(played[now][1] - anchor + latest_anchor) % 3] += 1
    assert expected.sum() > 1
    assert counts_of(Habits(), context.clue, history) == expected.tolist()


def test_a_favourite_move_still_shows_after_more_rounds_than_a_count_can_hold():
    rock, paper, _ = counts_of(Habits(), "your_favourite_move", rounds("RRP" * 2200))
    assert rock == pytest.approx(2 * paper, rel=0.01)


def test_a_repeat_expects_each_of_the_last_four_rounds_again():
    repeats = Repeats()
    for theirs, mine in ((1, 1), (0, 2), (1, 0), (2, 2), (2, 1)):
        repeats.learn(theirs, mine)
    assert repeats.counts().argmax(axis=0).tolist() == [2, 1, 2, 2, 1, 0, 0, 2]


def test_the_regression_weighs_the_vote_that_comes_true():
    regression, dice = Regression(2), Random(1)
    for _ in range(500):
        thrown, guess = dice.randrange(3), dice.randrange(3)
        votes = np.eye(3)[:, [thrown, guess]]
        regression.forecast(votes)
        regression.learn(votes, thrown)
    assert regression.weights[0] > 10 * abs(regression.weights[1])


def test_an_echo_expects_the_sequel_of_the_longest_match_not_the_latest():
    assert counts_of(Echoes(), "earlier_run_of_your_moves", rounds("RPSPRSSRPS")) == [0, 3, 0]


def test_echoes_stay_right_once_old_rounds_are_dropped():
    history = random_rounds(1200)
    expected = [24 * (move is history[1100].theirs) for move in MOVES]
    assert counts_of(Echoes(), "earlier_run_of_rounds", history + history[1050:1100]) == expected
