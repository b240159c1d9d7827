"""A process that forks one bot at a time, and afterwards ends all that the bot started.

It runs no bot's code itself, so each starts clean, and without the cost of starting Python. When
its connection closes, as it does however the arena dies, it clears up and leaves.
"""

import ctypes
import gc
import os
import resource
import signal
import sys
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.reduction import recv_handle
from pathlib import Path
from typing import NoReturn

from ..conventions.kaggle import provide_get_score
from ..entrant import Assignment
from .host import Host

_PR_SET_CHILD_SUBREAPER = 36


def keep(control: "Connection[object, Assignment]") -> None:
    """Takes an assignment and three pipes, and sends a pid. At the next word, sends its status."""
    if sys.platform == "linux":
        # Orphans come to this process, even those that left the bot's session.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    provide_get_score()
    gc.freeze()  # A collection in the bot would copy every page that it shares with us.
    while True:
        assignment = control.recv()
        pipes = [recv_handle(control) for _ in range(3)]
        if (pid := os.fork()) == 0:
            control.close()
            _become(assignment, pipes)
        try:
            for pipe in pipes:
                os.close(pipe)
            control.send(pid)
            control.recv()
        finally:
            status = _end_family(pid)
        control.send(status)


def _become(assignment: Assignment, pipes: list[int]) -> NoReturn:
    entrant = assignment.entrant
    try:
        os.setsid()
        for number, pipe in enumerate(pipes):
            os.dup2(pipe, number)
            os.close(pipe)
        if entrant.folder:
            os.chdir(entrant.folder)
        os.environ["THROWDOWN_SEED"] = str(assignment.seed)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if memory := assignment.limits.memory:
            # Not the address space: JavaScript, Java and Go reserve far more than they use.
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
        if entrant.file and not entrant.command:
            Host(assignment).run(entrant.file)
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        os.execvp(entrant.command[0], assignment.command)
    except OSError as error:
        os.write(2, f"cannot start it: {error.strerror}\n".encode())
    finally:
        os._exit(127)


def _end_family(pid: int) -> int:
    os.kill(pid, signal.SIGKILL)
    with suppress(OSError):
        os.killpg(pid, signal.SIGKILL)
    _, status = os.waitpid(pid, 0)
    children = Path(f"/proc/self/task/{os.getpid()}/children")
    with suppress(OSError):
        while orphans := [int(word) for word in children.read_text().split()]:
            for orphan in orphans:
                os.kill(orphan, signal.SIGKILL)
            for orphan in orphans:
                os.waitpid(orphan, 0)
    return os.waitstatus_to_exitcode(status)


if __name__ == "__main__":
    with suppress(EOFError, ConnectionError):
        keep(Connection(int(sys.argv[1])))
