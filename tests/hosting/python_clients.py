"""One release's own Python client, which checks every seal, playing through a proxy."""

import subprocess
from contextlib import contextmanager
from pathlib import Path

from support.commands import until


class PythonClients:
    def __init__(self, output):
        self._output = output

    @contextmanager
    def running(self, version, proxy):
        program = Path(__file__).with_name("client_program.py")
        command = ["env", f"SSL_CERT_FILE={proxy.authority}", *version.interpreter, program]
        with self._output.open("wb") as file:
            self._process = subprocess.Popen([*command, proxy.url], stdout=file, stderr=file)
        with self._process:
            try:
                yield self
            finally:
                self._process.kill()

    def count(self, event):
        said = self._output.read_text()
        assert self._process.poll() is None, said[-3000:]
        return said.count(event)

    async def play_on(self):
        enough = self.count("Revealed") + 10
        await until(lambda: self.count("Revealed") >= enough, "the Python clients")
