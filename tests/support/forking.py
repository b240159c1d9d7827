"""Starts `throwdown` as a real process, without paying for its imports each time.

They take most of a second, and the tests run hundreds of commands.
"""

import atexit
import contextlib
import functools
import json
import os
import select
import signal
import socket
import subprocess
import sys
import sysconfig
from pathlib import Path

# CI points this at the installed wheel.
THROWDOWN = os.environ.get("THROWDOWN_COMMAND") or str(
    Path(sysconfig.get_path("scripts")) / "throwdown"
)


def _python_settings(env):
    return {name: value for name, value in env.items() if name.startswith("PYTHON")}


_FORKED_WITH = _python_settings(os.environ)


def launch(command, *, stdin, stdout, stderr, env=None, cwd=None):
    """As `Popen`, with open files for streams. Whatever needs a new interpreter gets one."""
    command, env = [*map(str, command)], os.environ | (env or {})
    plain = command[0] == THROWDOWN and _python_settings(env) == _FORKED_WITH
    if plain and sys.platform == "linux" and "THROWDOWN_COMMAND" not in env:
        request = {"argv": command, "env": env, "cwd": str(cwd or Path.cwd())}
        return Fork(request, [stream.fileno() for stream in (stdin, stdout, stderr)])
    return subprocess.Popen(command, stdin=stdin, stdout=stdout, stderr=stderr, env=env, cwd=cwd)


@functools.cache
def _fork_server():
    ours, theirs = socket.socketpair()
    with theirs:
        server = subprocess.Popen(
            [
                sys.executable,
                "-P",
                Path(__file__).with_name("fork_server.py"),
                str(theirs.fileno()),
            ],
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            stdin=subprocess.DEVNULL,
            pass_fds=[theirs.fileno()],
        )
    atexit.register(server.wait)
    atexit.register(ours.close)
    return ours


class Fork:
    """The part of `Popen` that the tests use."""

    def __init__(self, request, streams):
        self.returncode = None
        self._reports, theirs = socket.socketpair()
        with theirs:
            socket.send_fds(_fork_server(), [b"!"], [*streams, theirs.fileno()])
        self._reports.sendall(f"{json.dumps(request)}\n".encode())
        self.pid = self._read_number()

    def poll(self, timeout=0):
        if self.returncode is None and select.select([self._reports], [], [], timeout)[0]:
            with self._reports:
                self.returncode = os.waitstatus_to_exitcode(self._read_number())
        return self.returncode

    def wait(self, timeout=None):
        if self.poll(timeout) is None:
            raise subprocess.TimeoutExpired(THROWDOWN, timeout)
        return self.returncode

    def send_signal(self, signum):
        if self.poll() is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, signum)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def _read_number(self):
        data = self._reports.recv(4, socket.MSG_WAITALL)
        assert data, "the fork server has died"
        return int.from_bytes(data)
