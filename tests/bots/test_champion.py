import re
from random import Random

import numpy as np
import pytest

from support.rounds import gains_against, random_rounds, rounds
from throwdown.bots.base import MOVES, gain
from throwdown.bots.champion.bot import PAYOFFS, Champion
from throwdown.bots.champion.predictors import PREDICTORS, Echoes, Habits
from throwdown.bots.registry import build_bot
from throwdown.game import Exchange
from throwdown.game.sentences import ENGLISH

BROKE = "had lost too many bets on you, so rolled the dice"


async def face_an_insider(champion, count):
    """The history, and the loss to be expected, against the best reply to every bet."""
    history, loss = [], 0
    for _ in range(count):
        move = await champion.choose_move(history)
        bet = champion.next_bet()
        takings = PAYOFFS @ bet.mix if bet else np.zeros(3)
        history.append(Exchange(move, MOVES[takings.argmax()]))
        loss += takings.max()
    return history, loss


async def test_an_opponent_who_knows_every_bet_takes_no_more_than_the_bank():
    _, loss = await face_an_insider(Champion(Random(1)), 1000)
    assert 25 < loss <= 34


async def test_the_bank_survives_a_restart_but_not_the_end_of_a_fight():
    champion = Champion(Random(1))
    history, _ = await face_an_insider(champion, 60)
    restarted, seated_again = Champion(Random(2)), Champion(Random(2), past=history)
    await restarted.choose_move(history)
    await seated_again.choose_move([])
    await champion.choose_move([])
    assert restarted.reason == BROKE
    assert BROKE not in (seated_again.reason, champion.reason)


@pytest.mark.parametrize(
    ("rival", "lead"), [("cycler", 280), ("watcher", 100), ("markov", 50), ("grudge", 100)]
)
async def test_it_beats_bots_that_it_never_trained_on(rival, lead):
    champion, other = build_bot("champion", seed=1), build_bot(rival, seed=2)
    history, mirrored = [], []
    for _ in range(300):
        mine, theirs = await champion.choose_move(history), await other.choose_move(mirrored)
        history.append(Exchange(mine, theirs))
        mirrored.append(Exchange(theirs, mine))
    assert sum(gain(*exchange) for exchange in history) > lead


async def test_it_learns_a_long_random_loop():
    loop = "".join(Random(1).choices("RPS", k=40))
    gains = await gains_against(build_bot("champion", seed=1), loop * 6)
    assert gains[-80:].count(1) > 70


async def test_its_opening_is_not_fixed():
    assert len({await build_bot("champion", seed=seed).choose_move([]) for seed in range(60)}) == 3


async def test_a_reason_gives_the_odds_of_the_move_that_it_beats():
    champion, history, explained = Champion(Random(1)), rounds("RRPS" * 20), 0
    for played in range(len(history)):
        move = await champion.choose_move(history[:played])
        if said := re.fullmatch(
            r"gave you (\d+)% for (\w+); its best clue was .+", champion.reason
        ):
            beaten = MOVES.index(said[2])
            assert MOVES[beaten].counter is move
            assert int(said[1]) == pytest.approx(
                100 * champion.next_bet().chances[beaten], abs=0.51
            )
            explained += 1
    assert explained > 60


def test_every_clue_has_its_sentences():
    keys = {
        f"reason.champion.{clue}{twist}" for clue, _ in PREDICTORS for twist in ("", ".twisted")
    }
    assert keys <= set(ENGLISH)


def counts_of(family, clue, history, *, of_itself=False):
    for mine, theirs in history:
        family.learn(MOVES.index(theirs), MOVES.index(mine))
    return family.counts()[:, family.predictors.index((clue, of_itself))].tolist()


def test_a_context_counts_what_followed_it():
    history = rounds("PPSPPSPPRPP", mine="RRRRRRRRSRR")
    assert counts_of(Habits(), "your_last_two_moves", history) == [1, 0, 2]
    assert counts_of(Habits(), "your_last_two_moves", history, of_itself=True) == [2, 0, 1]


def test_an_anchored_context_carries_a_step_over_to_other_moves():
    assert counts_of(Habits(), "steps_from_your_last_move", rounds("PS")) == [2, 0, 0]


def test_an_echo_expects_the_sequel_of_the_longest_match_not_the_latest():
    assert counts_of(Echoes(), "earlier_run_of_your_moves", rounds("RPSPRSSRPS")) == [0, 3, 0]


def test_echoes_stay_right_once_old_rounds_are_dropped():
    history = random_rounds(1200)
    expected = [24 * (move is history[1100].theirs) for move in MOVES]
    assert counts_of(Echoes(), "earlier_run_of_rounds", history + history[1050:1100]) == expected
