"""A real `throwdown serve` on loopback."""

import atexit
import contextlib
import json
import signal
import socket
import sys
import time
import urllib.request
from collections import deque
from os import devnull
from pathlib import Path

from support.forking import THROWDOWN, launch

_http = urllib.request.build_opener(urllib.request.ProxyHandler({}))
_reserved = deque()
atexit.register(lambda: [holder.close() for holder in _reserved])


def free_port():
    """On Linux it stays reserved, so that no parallel test gets it, even between restarts.

    A socket that is bound but not listening refuses callers, and lets a server bind beside it.
    """
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port = holder.getsockname()[1]
    _reserved.append(holder)
    if len(_reserved) > (50 if sys.platform == "linux" else 0):
        _reserved.popleft().close()
    return port


class ServerProcess:
    """Keeps its port and its database across restarts. `db` may be set to a PostgresUrl."""

    def __init__(self, folder, command=(THROWDOWN,)):
        self._command = command
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/"
        self.socket_url = f"ws://127.0.0.1:{self.port}/ws"
        self.db = folder / "lobby.db"
        self.log = folder / "server.log"
        self.process = None

    def start(self, *flags):
        db = getattr(self.db, "with_password", self.db)
        command = [*self._command, "serve", "--port", str(self.port), "--db", db, *flags]
        with self.log.open("ab") as log, Path(devnull).open() as nothing:
            self.process = launch(command, stdin=nothing, stdout=log, stderr=log)
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(OSError):
                self.get("healthz")
                return self
            time.sleep(0.01)
        raise AssertionError(f"the server did not come up:\n{self.log.read_text()}")

    def stop(self, how=signal.SIGKILL):
        """Returns the exit status."""
        if self.process is None:
            return None
        self.process.send_signal(how)
        return self.process.wait(10)

    def get(self, path, headers=None):
        request = urllib.request.Request(self.url + path, headers=headers or {})
        with _http.open(request, timeout=10) as response:
            return response.read().decode()

    def get_json(self, path, headers=None):
        return json.loads(self.get(path, headers))
