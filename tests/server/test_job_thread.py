import asyncio
import threading
from contextlib import closing

import pytest

from throwdown.server.store.sqlite import job_thread
from throwdown.server.store.sqlite.job_thread import JobThread


@pytest.fixture
async def thread():
    with closing(JobThread("test")) as opened:
        yield opened


async def test_the_loop_stands_by_for_a_quick_job(thread, monkeypatch):
    monkeypatch.setattr(job_thread, "_STAND_BY_SECONDS", 60)
    asyncio.get_running_loop().call_soon((ticks := []).append, 1)
    assert await thread.run(lambda: threading.current_thread().name) == "test"
    assert ticks == []


async def test_the_loop_goes_on_beside_a_slow_job(thread):
    gate = threading.Event()
    asyncio.get_running_loop().call_soon(gate.set)
    assert await thread.run(lambda: gate.wait(10))


async def test_a_job_that_ends_just_as_the_loop_gives_up_on_it_is_answered(thread, monkeypatch):
    gate, done = threading.Event(), asyncio.Event()

    def made_after_the_job_has_ended():
        gate.set()
        thread.call(int)
        return done

    monkeypatch.setattr(asyncio, "Event", made_after_the_job_has_ended)
    async with asyncio.timeout(10):
        assert await thread.run(gate.wait)


async def test_a_failure_reaches_its_caller_and_spares_the_thread(thread):
    with pytest.raises(ZeroDivisionError):
        await thread.run(lambda: 1 / 0)
    with pytest.raises(KeyError):
        await asyncio.to_thread(thread.call, {}.popitem)
    assert await asyncio.to_thread(thread.call, int) == 0


async def test_closing_waits_for_a_job_whose_caller_has_gone():
    thread, gate, done = JobThread("test"), threading.Event(), []
    caller = asyncio.create_task(thread.run(lambda: done.append(gate.wait(10))))
    await asyncio.sleep(0)
    caller.cancel()
    gate.set()
    thread.close()
    assert done == [True]
