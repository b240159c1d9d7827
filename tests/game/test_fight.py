import asyncio
from types import SimpleNamespace

import pytest

from throwdown.game import Exchange, Move
from throwdown.game.fight import Fight
from throwdown.game.scoring import FirstTo, FixedRounds
from throwdown.game.seals import seal_of
from throwdown.game.transcript import Round

pytestmark = pytest.mark.looptime

ROCK, PAPER, SCISSORS = Move


def played(*rounds):
    return [Round.of("F", n, moves, (None, None)) for n, moves in enumerate(rounds, 1)]


class Scripted:
    """Each step is a move, an exception to raise, or a number of seconds to think first."""

    def __init__(self, *steps):
        self.steps = iter(steps)
        self.histories = []

    async def choose_move(self, history):
        self.histories.append(history)
        step = next(self.steps)
        if isinstance(step, int):
            await asyncio.sleep(step)
            step = ROCK
        if isinstance(step, Exception):
            raise step
        return step


class Events(list):
    async def __call__(self, event):
        self.append(event)

    def of(self, type_):
        return [event for event in self if event.type == type_]


async def test_a_fighter_invented_here_plays_a_whole_fight():
    class Copycat:
        async def choose_move(self, history):
            return history[-1].theirs if history else SCISSORS

    events = Events()
    fighters = (Scripted(ROCK, PAPER), Copycat())
    ended = await Fight("F", fighters, FirstTo(2), events, announce=events.append).run()
    assert (ended.winner, ended.score, ended.reason) == (0, (2, 0), "finished")
    one_round = ["round_started", "sealed", "sealed", "revealed"]
    assert [event.type for event in events] == [*one_round, *one_round, "fight_ended"]
    for sealed in events.of("sealed"):
        shown = events.of("revealed")[sealed.round - 1]
        move, salt = shown.moves[sealed.seat], shown.salts[sealed.seat]
        assert sealed.seal == seal_of("F", sealed.round, sealed.seat, move, salt)


async def test_history_is_from_each_side_and_leaves_out_missed_rounds():
    left, right = Scripted(99, PAPER, ROCK), Scripted(ROCK, SCISSORS, ROCK)
    earlier = played((ROCK, PAPER), (ROCK, None))
    await Fight("F", (left, right), FixedRounds(5), Events(), earlier=earlier, clock=5).run()
    assert tuple(left.histories[-1]) == (Exchange(ROCK, PAPER), Exchange(PAPER, SCISSORS))
    assert tuple(right.histories[-1]) == (Exchange(PAPER, ROCK), Exchange(SCISSORS, PAPER))


async def test_a_history_reads_like_a_tuple_and_later_rounds_do_not_change_it():
    left = Scripted(ROCK, PAPER, SCISSORS, ROCK)
    await Fight("F", (left, Scripted(*[ROCK] * 4)), FixedRounds(4), Events()).run()
    history, same = left.histories[2], (Exchange(ROCK, ROCK), Exchange(PAPER, ROCK))
    for index in (0, -1, slice(-5, None), slice(None, None, -1), slice(1, 9)):
        assert history[index] == same[index]
    assert (len(history), repr(history), list(reversed(history))) == (2, repr(same), [*same[::-1]])
    with pytest.raises(IndexError):
        history[2]
    assert not left.histories[0]


@pytest.mark.parametrize("fault", [RuntimeError("I chose scissors"), "lizard", None])
async def test_a_fighter_that_fails_loses_its_round_at_once(fault, looptime, caplog):
    events = Events()
    fighters = (Scripted(fault, PAPER), Scripted(ROCK, ROCK))
    await Fight("F", fighters, FixedRounds(2), events, clock=30).run()
    assert [event.moves for event in events.of("revealed")] == [(None, ROCK), (PAPER, ROCK)]
    assert looptime == 0
    assert "scissors" not in caplog.text


async def test_no_clock_runs_while_the_recorder_waits():
    async def slow_to_store(event):
        await asyncio.sleep(600 if event.type == "revealed" else 0)

    fighters = (Scripted(29, 29, 29), Scripted(SCISSORS, SCISSORS, SCISSORS))
    ended = await Fight("F", fighters, FirstTo(3), slow_to_store, clock=30).run()
    assert ended.score == (3, 0)


async def test_resigning_ends_the_fight_without_revealing_the_open_round(looptime):
    events = Events()
    fight = Fight("F", (Scripted(ROCK), Scripted(99)), FirstTo(3), events)
    asyncio.get_running_loop().call_later(1, fight.resign, 1)
    ended = await fight.run()
    assert (ended.winner, ended.reason, looptime) == (0, "resigned", 1)
    assert events.of("revealed") == []


async def test_a_round_whose_moves_are_both_in_counts_though_someone_resigns():
    answers = [asyncio.Future(), asyncio.Future()]
    fighters = [SimpleNamespace(choose_move=lambda _, answer=each: answer) for each in answers]
    fight = Fight("F", fighters, FirstTo(3), Events())
    running = asyncio.create_task(fight.run())
    await asyncio.sleep(1)
    fight.resign(0)
    answers[0].set_result(PAPER)
    answers[1].set_result(ROCK)
    ended = await running
    assert (ended.score, ended.winner, ended.reason) == ((1, 0), 1, "resigned")


async def test_a_failure_to_announce_a_seal_is_the_fights_own():
    def announce(event):
        if event.type == "sealed":
            raise OSError

    fight = Fight("F", (Scripted(ROCK), Scripted(99)), FirstTo(3), Events(), announce=announce)
    with pytest.raises(OSError):  # noqa: PT011
        await fight.run()


async def test_a_fight_that_its_earlier_rounds_decide_asks_nobody():
    fighters = (Scripted(), Scripted())
    ended = await Fight("F", fighters, FirstTo(1), Events(), earlier=played((ROCK, PAPER))).run()
    assert (ended.winner, fighters[0].histories) == (1, [])


async def test_a_cancelled_fight_leaves_no_fighter_thinking():
    fight = Fight("F", (Scripted(99), Scripted(99)), FirstTo(3), Events(), clock=500)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(fight.run(), 1)
    await asyncio.sleep(0)
    assert asyncio.all_tasks() == {asyncio.current_task()}
