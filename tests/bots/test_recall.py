"""The champion takes in a past in bulk. It must come out as it would round by round."""

from random import Random

import numpy as np
import pytest

from support.rounds import random_rounds, rounds
from throwdown.bots.champion import panel
from throwdown.bots.champion.bot import WEIGHTS, Champion
from throwdown.bots.champion.echoes import Echoes
from throwdown.bots.champion.habits import Habits
from throwdown.bots.champion.predictors import FIRST_ORDER, Crowd, Repeats
from throwdown.bots.learning import as_indices


def noisy_loop(length, noise, seed):
    dice, loop = Random(seed), random_rounds(length, seed) * 300
    pairs = zip(loop, random_rounds(300), strict=False)
    return [stray if dice.random() < noise else usual for usual, stray in pairs]


PASTS = {
    **{f"{count} random": random_rounds(count, count) for count in (1, 2, 5, 30, 151, 299, 300)},
    **{f"noisy loop of {length}": noisy_loop(length, 0.1, length) for length in (1, 4, 9)},
    "long loop": random_rounds(40) * 7,
    "ties": rounds("R" * 300),
    "ties across two stretches": random_rounds(panel._STRETCH - 5) + rounds("R" * 10),
    "more than echoes keep": random_rounds(990) + random_rounds(990)[:400],
}


@pytest.fixture(params=PASTS)
def past(request):
    return PASTS[request.param]


@pytest.mark.parametrize("stretch", [7, panel._STRETCH])
@pytest.mark.parametrize(
    ("family", "rounding"),
    [(Echoes, 0), (Repeats, 0), (lambda: Crowd(WEIGHTS["crowd"]), 0), (Habits, 0.005)],
    ids=["echoes", "repeats", "crowd", "habits"],
)
def test_a_family_recalls_the_counts_that_it_would_have_offered(family, rounding, stretch, past):
    slow, fast, expected = family(), family(), []
    for mine, theirs in as_indices(past + past[:30]).T.tolist():
        expected.append(slow.counts().copy())
        slow.learn(theirs, mine)
    stretches = (as_indices(past[n : n + stretch]) for n in range(0, len(past), stretch))
    found = [counts for mine, theirs in stretches for counts in fast.recall(theirs, mine)]
    for mine, theirs in as_indices(past[:30]).T.tolist():
        found.append(fast.counts().copy())
        fast.learn(theirs, mine)
    np.testing.assert_allclose(found, expected, rtol=rounding, atol=rounding / 1000)


def recall_one_by_one(self, past):
    """Like the bulk way, it rounds the habits' counts to half precision only after a stretch."""
    self._fight_echoes, habits = Echoes(), self._families[2]
    for mine, theirs in as_indices(past).T.tolist():
        habits._table = habits._table.astype(np.float32)
        votes = np.hstack([family.counts() for family in self._families])
        panel._make_votes(votes)
        self._records *= panel._KEPT
        records = self._records[..., : len(FIRST_ORDER)]
        records[panel._ON_THEIRS] += votes[panel.UNTWISTED[theirs, :2]]
        if theirs != mine or self._last_result:
            records[panel._ON_MINE] += votes[panel.UNTWISTED[mine, :2]]
        for family in self._families:
            family.learn(theirs, mine)
        self._last_result = (mine - theirs) % 3
        self.rounds += 1
        if self.rounds % panel._STRETCH == 0 or self.rounds == len(past):
            habits._table = habits._table.astype(np.float16)
            habits._look_up()
        yield


@pytest.mark.parametrize("seed", range(2))
async def test_the_champion_plays_as_if_it_had_recalled_round_by_round(past, seed, monkeypatch):
    fast, slow = Champion(Random(seed), past), Champion(Random(seed), past)
    await fast.catch_up(())
    monkeypatch.setattr(panel.Panel, "recall", recall_one_by_one)
    history = past[:15] if seed else random_rounds(15, seed=99)
    for played in range(len(history)):
        assert await fast.choose_move(history[:played]) == await slow.choose_move(history[:played])
        assert fast.reason == slow.reason
        assert fast.next_bet().chances == pytest.approx(slow.next_bet().chances, abs=1e-5)
