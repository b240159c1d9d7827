"""The limits that `arena` and `connect` put on a bot, and how both are stopped."""

import math
import re
import signal
from typing import TYPE_CHECKING, Annotated

import typer

from .failure import fail

if TYPE_CHECKING:
    from ..bots.arena.entrant import Limits

MoveClock = Annotated[
    float, typer.Option(min=0, metavar="SECONDS", help="A bot's time for one move. 0 is no limit.")
]
Memory = Annotated[
    str, typer.Option(metavar="SIZE", help="A bot's memory, as in 500MB or 2GB. 0 is no limit.")
]
DEFAULT_MEMORY = "1GB"
# Python itself, with numpy, takes half of this.
_LEAST_MEGABYTES = 100


def chosen_limits(move_clock: float, memory: str) -> "Limits":
    from ..bots.arena.entrant import Limits

    if not math.isfinite(move_clock):
        fail("--move-clock takes a number of seconds, or 0 for no limit", 2)
    size = re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?(?:([mg])i?b?)?", memory.strip().lower())
    megabytes = float(size[1]) * (1024 if size[2] == "g" else 1) if size else None
    if megabytes is None or 0 < megabytes < _LEAST_MEGABYTES:
        fail(f"--memory takes {_LEAST_MEGABYTES}MB or more, as in 2GB, or 0 for no limit", 2)
    return Limits(move_clock or None, int(megabytes * 2**20) or None)


class StopSignals:
    """Ctrl-C, SIGTERM and a closed terminal. After one, `status` is what to exit with."""

    status = 0

    def cancel_this_task(self) -> None:
        """Only once, so that it can clear up: through a wrapper, one Ctrl-C may arrive twice."""
        import asyncio

        loop, task = asyncio.get_running_loop(), asyncio.current_task()

        def stop(number: int, _frame: object) -> None:
            if not task or task.done():
                raise SystemExit(128 + number)
            if not self.status:
                self.status = 128 + number
                loop.call_soon_threadsafe(task.cancel)

        for number in (signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
            if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                signal.signal(number, stop)
