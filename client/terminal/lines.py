"""Lines from standard input, without blocking the event loop."""

import asyncio
import contextlib
import io
import threading
from concurrent.futures import Future


class InputLines:
    """Reads only when asked, so a script's later moves wait their turn in the pipe."""

    def __init__(self, descriptor: int | None) -> None:
        """None stands for an input that is closed."""
        self._text: io.TextIOBase = io.StringIO()
        if descriptor is not None:
            # Unbuffered: Python aborts at exit if a thread is blocked inside a buffered reader.
            raw = open(descriptor, "rb", buffering=0, closefd=False)  # noqa: SIM115
            self._text = io.TextIOWrapper(raw, "utf-8-sig", "replace")

    async def read(self) -> str | None:
        """The next line that isn't blank, trimmed. None at the end of input."""
        line = Future[str | None]()
        line.set_running_or_notify_cancel()
        # Not the loop's executor, which would wait at exit for one more line.
        threading.Thread(target=lambda: line.set_result(self._next()), daemon=True).start()
        return await asyncio.wrap_future(line)

    def _next(self) -> str | None:
        with contextlib.suppress(OSError):
            while line := self._text.readline():
                if line := line.strip():
                    return line
        return None
