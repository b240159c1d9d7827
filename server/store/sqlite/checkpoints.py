"""Moving the WAL's pages into the file, on a thread of its own, while commits go on."""

import logging
import math
import os
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from .file import beside, read_migrations
from .job_thread import JobThread

log = logging.getLogger(__name__)

# The longer the WAL, the more of its pages repeat, and need no moving.
WAL_BYTES = 16 * 2**20
# A long read, such as a backup's, keeps a checkpoint from finishing.
_RETRY_SECONDS = 1
# Asking for the WAL's size after every commit would cost a busy server dear.
_LOOK_SECONDS = 0.1
# Each pass leaves what was committed meanwhile, so each is shorter than the one before.
_PASSES_ASIDE = 3


class Checkpoints:
    """SQLite's own would hold up the commit that sets them off, for tens of milliseconds.

    The WAL starts over only once none of it is left, so a last, short pass runs between commits.
    """

    def __init__(
        self,
        path: Path,
        connect: Callable[[], sqlite3.Connection],
        writing: sqlite3.Connection,
        writing_thread: JobThread,
    ) -> None:
        self._wal = beside(path.resolve(), "-wal")
        self._format = len(read_migrations())
        self._writing = writing
        self._writing_thread = writing_thread
        self._db = connect()
        self._file = path.open("r+b", buffering=0)
        self._thread = ThreadPoolExecutor(1, "checkpoints")
        self._none_until = 0.0
        self._is_failing = False

    def start_if_due(self) -> None:
        """If one fails, a later call tries again."""
        if (now := time.monotonic()) < self._none_until:
            return
        self._none_until = now + _LOOK_SECONDS
        with suppress(OSError):
            if self._wal.stat().st_size > WAL_BYTES:
                self._none_until = math.inf
                self._thread.submit(self._run)

    def finish(self) -> None:
        self._thread.shutdown()
        self._db.close()

    def close(self) -> None:
        """After every connection, since closing a file drops all of this process's locks on it."""
        self._file.close()

    def _run(self) -> None:
        is_done = False
        try:
            for _ in range(_PASSES_ASIDE):
                self._writing_thread.call(self._change_a_page)
                self._db.execute("PRAGMA wal_checkpoint").fetchall()
                # SQLite syncs only in a pass that leaves nothing, which would make the last long.
                os.fsync(self._file)
            is_done = self._writing_thread.call(self._last_pass)
            self._is_failing = False
        except (OSError, sqlite3.Error) as error:
            if not self._is_failing:
                log.warning("a checkpoint failed; the WAL grows", extra={"cause": str(error)})
            self._is_failing = True
        finally:
            self._none_until = 0.0 if is_done else time.monotonic() + _RETRY_SECONDS

    def _change_a_page(self) -> None:
        """Then no commit can reset the WAL as a pass starts: see the bug in `open_existing`."""
        self._writing.execute(f"PRAGMA user_version = {self._format}")

    def _last_pass(self) -> bool:
        self._change_a_page()
        is_busy, pages, copied = self._writing.execute("PRAGMA wal_checkpoint").fetchone()
        return not is_busy and copied == pages
