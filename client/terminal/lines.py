"""Lines from standard input, without blocking the event loop."""

import contextlib
import io

from ..threads import in_background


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
        return await in_background(self._next)

    def _next(self) -> str | None:
        with contextlib.suppress(OSError):
            while line := self._text.readline():
                if line := line.strip():
                    return line
        return None
