"""A process for each core, which plays one match at a time. Both ends of its pipes are here."""

import asyncio
import os
import pickle
import subprocess
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing, suppress
from threading import Thread
from typing import Any, TypeVar

from .processes.launchers import Launcher, new_launcher, python_module

T = TypeVar("T")
# Gets a launcher for each seat, and a way to pass on what bots print. It must pickle.
Job = Callable[[Sequence[Launcher], Callable[[str], None]], Awaitable[T]]
_SIZE_BYTES = 4


class WorkerLostError(Exception):
    """Something outside the arena ended one of its processes."""


class Worker:
    """Its process starts with the first job, and is kept to `core` if there is one."""

    def __init__(self, core: int | None, say: Callable[[str], None]) -> None:
        self._core = core
        self._say = say
        self._process: Any = None

    async def do(self, job: Job[T]) -> T:
        self._process = self._process or await self._start()
        self._process.stdin.write(pickle.dumps(job))
        while True:
            try:
                size = int.from_bytes(await self._process.stdout.readexactly(_SIZE_BYTES))
                done, value = pickle.loads(await self._process.stdout.readexactly(size))
            except asyncio.IncompleteReadError:
                raise WorkerLostError("a process that plays the matches was killed") from None
            if done:
                return value
            self._say(value)

    async def close(self) -> None:
        """Drops any job, and returns once its bots are gone."""
        if self._process:
            self._process.stdin.close()
            await self._process.stdout.read()
            await self._process.wait()

    async def _start(self) -> asyncio.subprocess.Process:
        process = await asyncio.create_subprocess_exec(
            *python_module(__name__),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            # Out of Ctrl-C's reach: the arena stops it.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        if self._core is not None:
            with suppress(OSError):
                os.sched_setaffinity(process.pid, {self._core})
        return process


def hire(count: int | None, say: Callable[[str], None]) -> list[Worker]:
    """By default, one for each core. A round costs much less when its bots share that core."""
    cores = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
    if cores and count in (None, len(cores)):
        return [Worker(core, say) for core in cores]
    return [Worker(None, say) for _ in range(count or os.cpu_count() or 1)]


async def _work() -> None:
    """Until its input closes, which it does however the arena ends."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    jobs = asyncio.Queue[Job[object]]()

    def listen() -> None:
        with suppress(EOFError, pickle.UnpicklingError), open(0, "rb", closefd=False) as stdin:
            while True:
                loop.call_soon_threadsafe(jobs.put_nowait, pickle.load(stdin))
        if task:
            loop.call_soon_threadsafe(task.cancel)

    def send(value: object, done: bool = False) -> None:
        data = pickle.dumps((done, value))
        with suppress(BrokenPipeError), open(1, "wb", closefd=False) as stdout:
            stdout.write(len(data).to_bytes(_SIZE_BYTES) + data)

    Thread(target=listen, daemon=True).start()
    with closing(new_launcher()) as left, closing(new_launcher()) as right:
        while True:
            job = await jobs.get()
            send(await job((left, right), send), done=True)


if __name__ == "__main__":
    try:
        from uvloop import new_event_loop
    except ImportError:
        from asyncio import new_event_loop
    with suppress(asyncio.CancelledError), asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(_work())
