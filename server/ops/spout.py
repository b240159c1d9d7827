"""Output that never holds the server up, though nobody reads the other end."""

import contextlib
import queue
import threading
import time
from typing import TextIO

MAX_WAITING = 10_000
_PATIENCE_SECONDS = 0.5
# Waking for each line of a busy server would cost more than making it.
_REST_SECONDS = 0.05


class Spout:
    """Writes on a thread of its own. While `MAX_WAITING` texts wait, it takes no more."""

    def __init__(self, stream: TextIO) -> None:
        # A file of its own, since Python won't exit while a write holds the standard one's lock.
        self._file = open(  # noqa: SIM115
            stream.fileno(), "w", encoding=stream.encoding, errors="backslashreplace", closefd=False
        )
        self._waiting = queue.SimpleQueue[str | None]()
        self._thread = threading.Thread(target=self._pour, name="spout", daemon=True)
        self._thread.start()

    def offer(self, text: str) -> bool:
        if has_room := self._waiting.qsize() < MAX_WAITING:
            self._waiting.put(text)
        return has_room

    def close(self) -> None:
        """Give what is waiting a moment to get out."""
        self._waiting.put(None)
        self._thread.join(_PATIENCE_SECONDS)

    def _pour(self) -> None:
        while (text := self._waiting.get()) is not None:
            # A full disk or a closed pipe can't be reported anywhere.
            with contextlib.suppress(OSError):
                self._file.write(text)
                if self._waiting.empty():
                    self._file.flush()
                    time.sleep(_REST_SECONDS)
        with contextlib.suppress(OSError):
            self._file.close()
