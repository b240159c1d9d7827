import asyncio
from types import SimpleNamespace

import pytest

from support.virtual import run_on_virtual_time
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


@pytest.mark.parametrize(
    ("is_commit_due", "commit_takes", "done_at"),
    [(True, 0.002, 0.017), (True, 1, 0.025), (False, 1, 0.015)],
    ids=["after the commit", "not long after a slow one began", "with no commit to wait for"],
)
def test_what_is_put_off_in_a_rest_is_done_once(is_commit_due, commit_takes, done_at):
    async def times_done():
        loop, done = asyncio.get_running_loop(), []
        rests, began = dozing.Rests(asyncio.sleep, lambda: is_commit_due), loop.time()
        loop.call_later(0.005, rests.put_off, lambda: done.append(loop.time() - began))
        await rests.take(0.015)
        await asyncio.sleep(commit_takes)
        await rests.take(0.015)
        await asyncio.sleep(1)
        return done

    assert run_on_virtual_time(times_done()) == [pytest.approx(done_at)]


async def test_a_reveal_goes_out_before_an_overdue_commit_can_block_the_loop(clock):
    rests, done = dozing.Rests(dozing.doze, lambda: True), []
    await rests.take(-1)
    rests.put_off(lambda: done.append(True))
    await rests.take(-1)
    assert done


async def test_nothing_is_put_off_outside_a_rest():
    done = []
    dozing.Rests(asyncio.sleep, lambda: True).put_off(lambda: done.append(True))
    await asyncio.sleep(0)
    assert done
