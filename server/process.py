"""The server as a process of its own: its loop, its signals and its logs."""

import asyncio
import contextlib
import gc
import signal
import sys
from collections.abc import Callable

from .app import open_server
from .banner import print_banner
from .logs import configure_logs
from .settings import Settings


def run(settings: Settings) -> None:
    """Serve until Ctrl-C or SIGTERM. Raises StartupError."""
    configure_logs(settings.log_format)
    _allow_many_sockets()
    with asyncio.Runner(loop_factory=_fastest_loop()) as runner:
        runner.run(_serve(settings))


async def _serve(settings: Settings) -> None:
    async with open_server(settings) as links:
        stop = _on_signal()
        # What is loaded by now stays for good, so collections need not look at it again.
        gc.freeze()
        # At the default of 700, each wave of rounds sets off a search for garbage it never makes.
        gc.set_threshold(20_000)
        # The database's threads need the GIL often and briefly. They should not wait 5 ms for it.
        sys.setswitchinterval(0.002)
        print_banner(settings, links)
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


def _allow_many_sockets() -> None:
    """The usual soft limit of 1,024 files is less than a busy lobby needs."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2**20 if hard == resource.RLIM_INFINITY else hard
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
