import re
from collections import Counter
from random import Random

import numpy as np
import pytest

from support.rounds import gains_against, random_rounds, rounds
from throwdown.bots.base import MOVES, gain
from throwdown.bots.champion.bot import PAYOFFS, REASON_KEYS, Champion
from throwdown.bots.registry import build_bot
from throwdown.game import Exchange
from throwdown.game.sentences import ENGLISH

BROKE = "had lost too many bets on you, so rolled the dice"


class SecondGuesser:
    """Guesses both moves by three kinds of match, and plays the twist that has done best lately."""

    def __init__(self):
        self.streams, self.plays, self.scores = ["", "", ""], np.zeros(18, int), np.zeros(18)

    async def choose_move(self, history):
        if history:
            own, other = (MOVES.index(move) for move in history[-1])
            self.scores = 0.88 * self.scores + (self.plays - other + 1) % 3 - 1
            symbols = (own, other, 3 * own + other)
            self.streams = [f"{s}{new}" for s, new in zip(self.streams, symbols, strict=True)]
            guesses = [MOVES.index(move) for s in self.streams for move in history[self.sequel(s)]]
            self.plays = np.add.outer(range(3), guesses).ravel() % 3
        return MOVES[self.plays[self.scores.argmax()]]

    @staticmethod
    def sequel(stream):
        starts = ((stream.rfind(stream[-n:], 0, -1), n) for n in range(12, 0, -1))
        return next((start + n for start, n in starts if start >= 0), 0)


async def duel(champion, other, count):
    """The champion's lead, and how many times it gave each reason."""
    history, mirrored, reasons = [], [], Counter()
    for _ in range(count):
        mine, theirs = await champion.choose_move(history), await other.choose_move(mirrored)
        history.append(Exchange(mine, theirs))
        mirrored.append(Exchange(theirs, mine))
        reasons[champion.reason.key] += 1
    return sum(gain(*exchange) for exchange in history), reasons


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
    won, _ = await duel(build_bot("champion", seed=1), build_bot(rival, seed=2), 300)
    assert won > lead


async def test_it_beats_a_second_guesser_and_says_how():
    lead, reasons = await duel(Champion(Random(1)), SecondGuesser(), 600)
    assert lead > 150
    assert reasons.most_common(1)[0][0] == "reason.champion.second_guessing"


async def test_remembered_rounds_do_not_hide_a_second_guesser():
    lead, _ = await duel(Champion(Random(1), past=random_rounds(300)), SecondGuesser(), 300)
    assert lead > 120


async def test_a_remembered_run_of_ties_does_not_blind_it_to_a_new_habit():
    champion = Champion(Random(1), past=rounds("R" * 300, mine="R" * 300))
    lead, _ = await duel(champion, build_bot("statue"), 50)
    assert lead > 35


async def test_it_does_not_accuse_a_plain_habit_of_second_guessing():
    _, reasons = await duel(Champion(Random(1)), build_bot("cycler"), 100)
    assert sum(times for key, times in reasons.items() if "second_guessing" in key) <= 3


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
    assert set(REASON_KEYS) <= set(ENGLISH)
