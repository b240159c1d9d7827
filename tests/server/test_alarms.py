import asyncio
from functools import partial
from random import Random

from support.virtual import run_on_virtual_time
from throwdown.server.clock import ListeningClock
from throwdown.server.net.alarms import Alarms


def run(test):
    async def with_a_beating_clock():
        beating = asyncio.create_task((clock := ListeningClock()).beat())
        await test(Alarms(clock))
        beating.cancel()

    run_on_virtual_time(with_a_beating_clock())


def test_an_alarm_is_never_early_and_at_most_a_hundredth_late():
    async def test(alarms):
        dice, lateness = Random(0), []

        def note(set_at, delay):
            lateness.append((alarms.time() - set_at - delay, delay))

        for _ in range(200):
            delay = dice.choice([0.1, 2, 10, 20]) * dice.uniform(0.5, 1)
            alarms.call_later(delay, partial(note, alarms.time(), delay))
            await asyncio.sleep(dice.random() / 50)
        await asyncio.sleep(21)
        assert len(lateness) == 200
        assert all(0 <= late <= delay / 100 + 0.002 for late, delay in lateness)

    run(test)


def test_of_alarms_that_ring_together_one_may_fail_and_another_be_cancelled():
    async def test(alarms):
        rung, errors = [], []
        asyncio.get_running_loop().set_exception_handler(lambda _, error: errors.append(error))
        alarms.call_later(20, lambda: 1 / 0)
        alarms.call_later(20, lambda: cancelled.cancel())
        cancelled = alarms.call_later(20, partial(rung.append, "cancelled"))
        alarms.call_later(20, partial(rung.append, "last"))
        await asyncio.sleep(21)
        assert (rung, len(errors)) == (["last"], 1)

    run(test)


def test_none_rings_once_all_are_cancelled():
    async def test(alarms):
        rung, errors = [], []
        asyncio.get_running_loop().set_exception_handler(lambda _, error: errors.append(error))
        alarms.call_later(20, partial(rung.append, "before"))
        alarms.cancel_all()
        alarms.call_later(20, partial(rung.append, "after"))
        await asyncio.sleep(21)
        assert (rung, errors) == (["after"], [])

    run(test)


def test_a_crowds_alarms_share_a_few_timers(monkeypatch):
    async def test(alarms):
        timers = []
        monkeypatch.setattr(ListeningClock, "call_later", lambda *call: timers.append(call))
        for number in range(1000):
            alarms.call_later(20 + number / 1000, print)
        assert 0 < len(timers) < 10

    run(test)
