import numpy as np
import pytest

from support.rounds import gains_against, rounds
from throwdown.bots.recurrent import Network
from throwdown.bots.registry import build_bot


def test_the_gradient_matches_finite_differences():
    dice = np.random.default_rng(0)
    network = Network(units=4, dice=dice)
    windows, sequels = dice.integers(4, size=(6, 5)), dice.random((6, 3))

    def loss_with(index, nudge):
        network.parameters[index] += nudge
        chances = network.forecast(windows)
        network.parameters[index] -= nudge
        return -(sequels * np.log(chances)).sum()

    slopes = [
        (loss_with(index, 1e-5) - loss_with(index, -1e-5)) / 2e-5
        for index in range(len(network.parameters))
    ]
    assert np.count_nonzero(slopes) == len(slopes)
    assert network.gradient(windows, sequels) == pytest.approx(slopes, rel=1e-4, abs=1e-9)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("pattern", ["RRPPSS", "RRRP", "RRPRRS"])
async def test_it_learns_a_pattern_in_180_rounds_and_then_wins_four_in_five(pattern, seed):
    gains = await gains_against(build_bot("lstm", seed=seed), (pattern * 60)[:240])
    assert gains[180:].count(1) >= 0.8 * 60


async def test_it_follows_a_change_of_pattern():
    gains = await gains_against(build_bot("lstm", seed=0), "RPS" * 50 + "SPR" * 100)
    assert gains[-60:].count(1) >= 0.8 * 60


async def test_its_reason_names_the_move_that_it_answered():
    bot = build_bot("lstm", seed=0)
    assert await bot.choose_move(rounds("S" * 60)) == "rock"
    assert bot.reason == "its network gave you 100% for scissors"


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("pattern", ["RRPPSS", "RRRP", "RRPRRS"])
async def test_it_knows_a_remembered_pattern_at_once_and_keeps_it(pattern, seed):
    bot = build_bot("lstm", seed=seed, past=rounds((pattern * 100)[:300]))
    gains = await gains_against(bot, (pattern * 20)[:60])
    assert gains[:6].count(1) >= 5
    assert gains.count(1) >= 0.8 * 60


async def test_it_trusts_the_later_part_of_a_past():
    bot = build_bot("lstm", seed=0, past=rounds("RRRRP" * 30 + "RRRRS" * 29 + "RRRR"))
    assert await bot.choose_move([]) == "rock"
