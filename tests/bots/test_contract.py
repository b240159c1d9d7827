"""What holds for every bot in the registry."""

import asyncio
import pickle

import pytest

import throwdown.bots
from support.rounds import random_rounds, rounds, turns_taken
from throwdown.bots import make_bot
from throwdown.bots.registry import FALLBACK, ROSTER, build_bot
from throwdown.game import Move
from throwdown.game.sentences import say

HISTORY = random_rounds(30) + rounds("RRPS" * 10)


@pytest.fixture(params=ROSTER)
def name(request):
    return request.param


async def play(bot, history=HISTORY):
    return [(await bot.choose_move(history[:n]), bot.reason) for n in range(len(history) + 1)]


async def next_choices(bot, history):
    return [(await bot.choose_move(history), bot.reason) for _ in range(20)]


async def test_every_move_is_legal_and_has_a_reason(name):
    for move, reason in await play(build_bot(name, seed=1)):
        assert isinstance(move, Move)
        assert 0 < len(reason) < 100
        assert reason == say(reason.key, **reason.args)
        assert all(isinstance(arg, int | Move) for arg in reason.args.values())


async def test_the_same_seed_gives_the_same_play(name):
    assert await play(build_bot(name, seed=0)) == await play(build_bot(name, seed=0))


async def test_a_new_bot_handed_a_history_plays_like_one_that_sat_through_it(name):
    past = random_rounds(20, seed=1)
    veteran, newcomer = (build_bot(name, seed=1, past=past) for _ in range(2))
    await play(veteran)
    newcomer._dice.setstate(veteran._dice.getstate())
    assert await next_choices(newcomer, HISTORY) == await next_choices(veteran, HISTORY)


async def test_a_cancelled_catch_up_loses_and_repeats_nothing(name):
    past, history = random_rounds(350, seed=1), random_rounds(600)
    disturbed, calm = (build_bot(name, seed=1, past=past) for _ in range(2))
    interruptions = 0
    while True:
        task = asyncio.ensure_future(disturbed.catch_up(history))
        await asyncio.sleep(0)
        if not task.cancel():
            break
        await asyncio.wait([task])
        interruptions += 1
    assert interruptions >= 2
    assert await next_choices(disturbed, history) == await next_choices(calm, history)


async def test_catching_up_on_a_fight_lets_the_event_loop_run(name):
    bot = build_bot(name, seed=1)
    turns = await turns_taken(bot.catch_up(random_rounds(900)))
    assert turns >= 900 // bot.rounds_at_a_stretch >= 3


@pytest.mark.parametrize("name", [name for name in ROSTER if ROSTER[name].kind.memory is None])
async def test_recalling_a_long_past_lets_the_event_loop_run(name):
    assert await turns_taken(build_bot(name, past=random_rounds(900)).catch_up(())) >= 3


@pytest.mark.parametrize("name", [name for name in ROSTER if ROSTER[name].kind.memory])
async def test_a_short_memory_leaves_out_nothing_that_a_bot_would_use(name):
    remembering, present = build_bot(name, seed=1, past=HISTORY), build_bot(name, seed=1)
    assert await next_choices(remembering, []) == await next_choices(present, HISTORY)


async def test_memory_is_bounded(name):
    bot, history, sizes = build_bot(name, seed=1), random_rounds(3000), []
    for played in (1500, 3000):
        await bot.choose_move(history[:played])
        sizes.append(len(pickle.dumps(bot)))
    assert sizes[1] - sizes[0] < 200
    assert sizes[1] < 150_000


@pytest.mark.parametrize("name", sorted(set(ROSTER) - {"dice", "statue", "cycler", "grudge"}))
async def test_a_bot_that_models_you_uses_the_past_from_its_first_move(name):
    bot = make_bot(name, seed=1, past=rounds("S" * 60))
    moves = [await bot.choose_move([]) for _ in range(600)]
    assert moves.count(Move.ROCK) > 245


async def test_without_a_seed_no_two_bots_roll_alike():
    assert await play(build_bot("dice")) != await play(build_bot("dice"))


def test_each_entry_is_fit_to_show(name):
    entry = ROSTER[name]
    assert entry.difficulty in range(1, 6)
    assert entry.description.key == f"bot.{name}"
    assert entry.title.key == f"title.{name}"
    assert len(entry.title) <= 16
    assert entry.description.endswith(".")
    assert len(entry.description) <= 80


def test_an_unknown_name_is_told_the_choices():
    with pytest.raises(ValueError, match=r"no bot named 'wacher'.*watcher, .*champion"):
        make_bot("wacher")


def test_the_roster_and_the_public_name_are_as_promised():
    assert throwdown.bots.__all__ == ["make_bot"]
    assert FALLBACK == "watcher"
    assert " ".join(ROSTER) == (
        "dice statue cycler watcher-easy watcher watcher-hard grudge conditional-0 "
        "conditional-1 conditional-2 markov five-gram lstm champion"
    )
