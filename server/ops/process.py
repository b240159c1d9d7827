"""The server as a process of its own: its loop, its signals and its output."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, closing, suppress
from pathlib import Path
from typing import TextIO

from ..links import Links
from ..settings import Settings
from .banner import banner
from .logs import configure_logs
from .spout import Spout

# macOS calls its hard limit infinite, and refuses more than kern.maxfilesperproc, or OPEN_MAX.
_FILE_LIMITS_TO_TRY = (2**20, 2**16, 24_576, 10_240)


def run(settings: Settings, server: AbstractAsyncContextManager[Links]) -> None:
    """Serve until Ctrl-C or SIGTERM. Raises StartupError."""
    allow_many_sockets()
    # Python gives None for a stream that was closed before it started.
    sys.stdout, sys.stderr = sys.stdout or _nowhere(), sys.stderr or _nowhere()
    with closing(Spout(sys.stderr)) as errors, closing(Spout(sys.stdout)) as output:
        configure_logs(settings.log_format, errors)
        with asyncio.Runner(loop_factory=_fastest_loop()) as runner:
            runner.run(_serve(settings, server, output))


def allow_many_sockets() -> None:
    """The usual soft limit of 256 or 1,024 files is less than a busy lobby needs."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (hard, *_FILE_LIMITS_TO_TRY):
            if wanted != resource.RLIM_INFINITY and wanted > soft != resource.RLIM_INFINITY:
                with suppress(ValueError, OSError):
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                    return


def _nowhere() -> TextIO:
    return Path(os.devnull).open("w")


async def _serve(
    settings: Settings, server: AbstractAsyncContextManager[Links], output: Spout
) -> None:
    # By default each wave of rounds sets off a search for garbage it never makes, and a growing
    # crowd soon sets off a long one among the older objects.
    gc.set_threshold(20_000, 50)
    # The database's threads need the GIL at each statement. They should not wait 5 ms for it.
    sys.setswitchinterval(0.0005)
    async with server as links:
        stop = _on_signal()
        # What is loaded by now stays for good, so collections need not look at it again.
        gc.freeze()
        output.offer(banner(settings, links))
        await stop.wait()


def _on_signal() -> asyncio.Event:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for signum in (signal.SIGINT, signal.SIGTERM):
        if sys.platform == "win32":
            signal.signal(signum, lambda _signum, _frame: loop.call_soon_threadsafe(stop.set))
        else:
            loop.add_signal_handler(signum, stop.set)
    return stop


def _fastest_loop() -> Callable[[], asyncio.AbstractEventLoop]:
    try:
        from uvloop import new_event_loop
    except ImportError:
        return asyncio.new_event_loop
    return new_event_loop
