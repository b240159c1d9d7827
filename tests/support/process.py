"""A real `throwdown serve` on loopback."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sysconfig
import time
import urllib.request
from pathlib import Path

# CI points this at the installed wheel.
THROWDOWN = os.environ.get("THROWDOWN_COMMAND") or str(
    Path(sysconfig.get_path("scripts")) / "throwdown"
)

_http = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class ServerProcess:
    """Keeps its port and its database across restarts."""

    def __init__(self, folder, command=(THROWDOWN,)):
        self._command = command
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/"
        self.socket_url = f"ws://127.0.0.1:{self.port}/ws"
        self.db = folder / "lobby.db"
        self.log = folder / "server.log"
        self.process = None

    def start(self, *flags):
        command = [*self._command, "serve", "--port", str(self.port), "--db", self.db, *flags]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log)
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(OSError):
                self.get("healthz")
                return self
            time.sleep(0.02)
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
