"""Starting and stopping a bot's process: through a keeper, or plainly where there is no fork."""

import asyncio
import os
import pickle
import selectors
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.reduction import send_handle
from threading import Thread
from typing import IO, Any, Protocol

from ..entrant import Assignment, BrokenBotError
from .host import WHERE_SIGNAL

# Gets each chunk of a stream, and then b"".
Listener = Callable[[bytes], None]
_CHUNK = 2**16


class Launcher(Protocol):
    """Runs one bot at a time."""

    def start(self, assignment: Assignment, stdout: Listener, stderr: Listener) -> None: ...

    def write(self, data: bytes) -> None:
        """Never waits: a program that doesn't read has no need of it."""

    def ask_where(self) -> None:
        """Have a Python bot write its stack and stop, where the system can."""

    def stop(self, patience: float) -> int:
        """Close its input, give it that many seconds to finish, end it, and return its status."""
        ...

    def close(self) -> None: ...


def new_launcher() -> Launcher:
    return ForkLauncher() if hasattr(os, "fork") else PlainLauncher()


def python_module(name: str) -> list[str]:
    """`-P` keeps a student's `random.py` in the working folder from hiding the real one."""
    return [sys.executable, "-P", "-m", name]


def _environment() -> dict[str, str]:
    # With a fixed hash, a bot that picks from a set of strings repeats itself from a seed.
    # Each of numpy's threads, one a core, would take 40 MB of the bot's memory before it starts.
    return {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", **os.environ}


class ForkLauncher:
    """Its keeper starts with the first bot. The calls to it block, for about a millisecond."""

    def __init__(self) -> None:
        self._keeper: subprocess.Popen[bytes] | None = None
        self._control: Any = None
        self._pid = self._stdin = self._stdout = 0
        self._listeners: dict[int, Listener] = {}

    def start(self, assignment: Assignment, stdout: Listener, stderr: Listener) -> None:
        keeper = self._keeper = self._keeper or self._start_keeper()
        (its_in, self._stdin), (self._stdout, its_out) = os.pipe(), os.pipe()
        err, its_err = os.pipe()
        self._control.send(assignment)
        for pipe in (its_in, its_out, its_err):
            send_handle(self._control, pipe, keeper.pid)
            os.close(pipe)
        self._pid = self._control.recv()
        self._listeners = {self._stdout: stdout, err: stderr}
        for pipe in (self._stdin, self._stdout, err):
            os.set_blocking(pipe, False)
        for pipe in self._listeners:
            asyncio.get_running_loop().add_reader(pipe, self._read, pipe)

    def write(self, data: bytes) -> None:
        with suppress(BlockingIOError, BrokenPipeError):
            os.write(self._stdin, data)

    def ask_where(self) -> None:
        with suppress(ProcessLookupError):
            os.kill(self._pid, WHERE_SIGNAL)

    def stop(self, patience: float) -> int:
        os.close(self._stdin)
        with selectors.PollSelector() as last_word:
            last_word.register(self._stdout, selectors.EVENT_READ)
            last_word.select(patience)
        try:
            self._control.send(None)
            status = self._control.recv()
        except (EOFError, ConnectionError):  # Something killed the keeper.
            with suppress(ProcessLookupError):
                os.killpg(self._pid, signal.SIGKILL)
            self.close()
            status = -signal.SIGKILL
        for pipe in self._listeners:
            self._read(pipe)
            asyncio.get_running_loop().remove_reader(pipe)
            os.close(pipe)
        return status

    def close(self) -> None:
        if self._keeper:
            self._control.close()
            self._keeper.wait()
            self._keeper = None

    def _start_keeper(self) -> subprocess.Popen[bytes]:
        self._control, theirs = Pipe()
        with theirs:
            return subprocess.Popen(
                [*python_module(f"{__package__}.keeper"), str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env=_environment(),
                start_new_session=True,
            )

    def _read(self, pipe: int) -> None:
        try:
            data = os.read(pipe, _CHUNK)
        except BlockingIOError:
            return
        if not data:
            asyncio.get_running_loop().remove_reader(pipe)
        self._listeners[pipe](data)


class PlainLauncher:
    """For Windows. It bounds no memory, and ends only the bot's own process."""

    _process: Any

    def __init__(self) -> None:
        self._writer = ThreadPoolExecutor(1)

    def start(self, assignment: Assignment, stdout: Listener, stderr: Listener) -> None:
        entrant = assignment.entrant
        try:
            self._process = subprocess.Popen(
                assignment.command if entrant.command else python_module(f"{__package__}.host"),
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=entrant.folder,
                env=_environment() | {"THROWDOWN_SEED": str(assignment.seed)},
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise BrokenBotError(f"{entrant.place()}: cannot start it: {error.strerror}") from error
        loop = asyncio.get_running_loop()

        def relay(stream: IO[bytes], listener: Listener) -> None:
            with stream, suppress(RuntimeError):  # The loop may close first.
                while data := stream.read(_CHUNK):
                    loop.call_soon_threadsafe(listener, data)
                loop.call_soon_threadsafe(listener, b"")

        for pair in ((self._process.stdout, stdout), (self._process.stderr, stderr)):
            Thread(target=relay, args=pair, daemon=True).start()
        if not entrant.command:
            self.write(pickle.dumps(assignment).hex().encode() + b"\n")

    def write(self, data: bytes) -> None:
        self._writer.submit(self._process.stdin.write, data)

    def ask_where(self) -> None:
        pass

    def stop(self, patience: float) -> int:
        self._writer.submit(self._process.stdin.close)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(patience)
        self._process.kill()
        return self._process.wait()

    def close(self) -> None:
        self._writer.shutdown()
