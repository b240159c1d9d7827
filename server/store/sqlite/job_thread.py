"""A thread that runs jobs in turn, and that the loop stands by for.

Beside a busy loop, it would wait for the GIL several times in each statement. It is no executor,
since a trip through one costs as much as a small commit.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Generic, TypeVar

Result = TypeVar("Result")

_STAND_BY_SECONDS = 0.005


class _Job(Generic[Result]):
    _outcome: Result | Exception

    def __init__(self, work: Callable[[], Result]) -> None:
        self.on_done: Callable[[], object] | None = None
        self.unfinished = Lock()
        self.unfinished.acquire()
        self._work = work

    def run(self) -> None:
        try:
            self._outcome = self._work()
        except Exception as error:
            self._outcome = error
        self.unfinished.release()
        if self.on_done:
            self.on_done()

    def result(self) -> Result:
        if isinstance(self._outcome, Exception):
            raise self._outcome
        return self._outcome


class JobThread:
    def __init__(self, name: str) -> None:
        self._loop = asyncio.get_running_loop()
        self._jobs = SimpleQueue[Callable[[], None] | None]()
        self._thread = Thread(target=self._work, name=name, daemon=True)
        self._thread.start()

    async def run(self, work: Callable[[], Result]) -> Result:
        """The loop goes on only if the job turns out to be slow."""
        job = self._submit(work)
        if not job.unfinished.acquire(timeout=_STAND_BY_SECONDS):
            done = asyncio.Event()
            job.on_done = partial(self._loop.call_soon_threadsafe, done.set)
            if job.unfinished.locked():  # or it ended before it could see `on_done`
                await done.wait()
        return job.result()

    def call(self, work: Callable[[], Result]) -> Result:
        """From a thread other than the loop's."""
        job = self._submit(work)
        job.unfinished.acquire()
        return job.result()

    def close(self) -> None:
        """Waits for the jobs that it has been given."""
        self._jobs.put(None)
        self._thread.join()

    def _submit(self, work: Callable[[], Result]) -> _Job[Result]:
        job = _Job(work)
        self._jobs.put(job.run)
        return job

    def _work(self) -> None:
        while job := self._jobs.get():
            job()
