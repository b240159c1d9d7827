from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from support.rounds import gains_against, random_rounds, rounds
from throwdown.bots.recurrent import Network
from throwdown.bots.registry import build_bot


def test_the_gradient_matches_finite_differences():
    dice = np.random.default_rng(0)
    network = Network(units=4, dice=dice)
    windows, sequels = dice.integers(4, size=(6, 5)), dice.integers(3, size=6)

    def loss_with(index, nudge):
        network.parameters[index] += nudge
        chances = network.forecast(windows)
        network.parameters[index] -= nudge
        return -np.log(chances[range(6), sequels]).mean()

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


@pytest.mark.parametrize("length", [1, 2, 3, 4, 77, 200, 203, 300, 700])
async def test_it_plays_after_a_past_as_if_it_had_sat_through_it(length):
    past, history = random_rounds(length, seed=length), random_rounds(20)
    recalling, present = build_bot("lstm", seed=1, past=past), build_bot("lstm", seed=1)
    for played in range(len(history)):
        await recalling.choose_move(history[:played])
        await present.choose_move(past + history[:played])
        if length + played >= 3:  # until its first lesson it rolls the dice
            assert recalling.reason == present.reason


async def test_it_plays_as_in_the_first_release():
    bot, history = build_bot("lstm", seed=1, past=random_rounds(300, seed=1)), random_rounds(40)
    moves = [await bot.choose_move(history[:played]) for played in range(len(history))]
    assert "".join(move[0] for move in moves) == "srssssssssssssssssssssssssssrrrrrsssssss"


def test_networks_on_two_threads_do_not_disturb_each_other():
    def gradients(seed):
        dice = np.random.default_rng(seed)
        network, lessons = Network(12, dice), dice.integers(3, size=(300, 8, 5))
        return [network.gradient(lesson[:, :-1], lesson[:, -1]) for lesson in lessons]

    with ThreadPoolExecutor(2) as threads:
        assert np.array_equal([*threads.map(gradients, (0, 1))], [gradients(0), gradients(1)])
