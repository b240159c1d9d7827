import asyncio
from types import SimpleNamespace

import pytest

from throwdown.server.store.sqlite import dozing


@pytest.fixture
def clock(monkeypatch):
    """Only a doze and a test's own work take time."""
    clock = SimpleNamespace(now=0, dozes=[])

    def sleep(seconds):
        clock.dozes.append((clock.now, seconds))
        clock.now += seconds

    monkeypatch.setattr(dozing, "time", SimpleNamespace(monotonic=lambda: clock.now, sleep=sleep))
    return clock


async def work(clock, ticks, seconds_each):
    for _ in range(ticks):
        clock.now += seconds_each
        await asyncio.sleep(0)


async def test_the_loop_dozes_for_what_is_left_once_its_work_is_done(clock):
    await asyncio.gather(dozing.doze(0.015), work(clock, 10, 0.001))
    assert clock.dozes == [pytest.approx((0.010, 0.005))]


@pytest.mark.parametrize("seconds_each", [0.001, 0.0001])
async def test_a_busy_loop_never_dozes(clock, seconds_each):
    await asyncio.gather(dozing.doze(0.015), work(clock, 200, seconds_each))
    assert clock.dozes == []


async def test_an_overdue_commit_waits_for_no_doze(clock):
    await dozing.doze(-0.001)
    assert clock.dozes == []
