"""A throwaway NATS on loopback."""

import socket
import subprocess
import time
from contextlib import suppress

from support.process import free_port
from support.programs import require_program


class NatsServer:
    """Keeps its port across restarts. `address` is its host and port."""

    def __init__(self, folder, *flags, env=None):
        names = ("nats-server", "/usr/sbin/nats-server")
        program = require_program(*names, how="apt-get install nats-server")
        self.port, self.process = free_port(), None
        self.address = f"127.0.0.1:{self.port}"
        self.url = f"nats://{self.address}"
        self._command = [program, "--addr", "127.0.0.1", "--port", str(self.port), *flags]
        self._env = env
        self._log = folder / f"nats-{self.port}.log"

    def start(self):
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(self._command, stdout=log, stderr=log, env=self._env)
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return self
            time.sleep(0.01)
        raise AssertionError(f"NATS did not come up:\n{self._log.read_text()}")

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()
