"""A thread that does the loop's jobs in turn, at a fraction of an executor's cost for each."""

import asyncio
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

Result = TypeVar("Result")


class JobThread:
    def __init__(self, name: str) -> None:
        self._loop = asyncio.get_running_loop()
        self._jobs = SimpleQueue[tuple[Callable[[], object], asyncio.Future[Any]] | None]()
        self._thread = Thread(target=self._work, name=name, daemon=True)
        self._thread.start()

    def run(self, job: Callable[..., Result], *arguments: object) -> asyncio.Future[Result]:
        done = self._loop.create_future()
        self._jobs.put((partial(job, *arguments), done))
        return done

    def close(self) -> None:
        """Waits for the jobs that it has been given."""
        self._jobs.put(None)
        self._thread.join()

    def _work(self) -> None:
        for job, done in iter(self._jobs.get, None):
            try:
                self._loop.call_soon_threadsafe(_settle, done, job(), None)
            except Exception as error:
                self._loop.call_soon_threadsafe(_settle, done, None, error)


def _settle(done: asyncio.Future[Any], result: object, error: Exception | None) -> None:
    if done.cancelled():
        return
    if error:
        done.set_exception(error)
    else:
        done.set_result(result)
