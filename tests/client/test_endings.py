"""However the full-screen game ends, the terminal is given back as it was."""

import os
import re
import select
import signal
import sys
import time
from pathlib import Path

import pytest

from support.forking import THROWDOWN, launch

termios = pytest.importorskip("termios")

ON_AT_FIRST = {"7", "25"}
CRASHING = """
from throwdown.cli.main import main
from throwdown.client.terminal.lobby_screen import LobbyScreen
LobbyScreen.action_forget = lambda self: 1 / 0
main()"""


class Pty:
    def __init__(self):
        self.outside, inside = os.openpty()
        self.inside = os.fdopen(inside, "r+b", buffering=0)
        termios.tcsetwinsize(inside, (24, 80))
        self.settings = termios.tcgetattr(inside)
        self.shown = ""

    def start(self, *command, **env):
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.inside)
        self.process = launch([*command, "play"], **streams, env={"TERM": "xterm", **env})
        self.read_until(lambda: "All bots" in self.shown)
        assert not self.is_as_it_was()

    def read_until(self, condition):
        deadline = time.monotonic() + 60
        while (waiting := select.select([self.outside], [], [], 0.02)[0]) or not condition():
            assert time.monotonic() < deadline, self.shown[-1000:]
            if waiting:
                self.shown += os.read(self.outside, 65536).decode(errors="replace")

    def is_as_it_was(self):
        modes = dict(re.findall(r"\x1b\[\?(\d+)([hl])", self.shown))
        changed = [mode for mode, now in modes.items() if (now == "h") != (mode in ON_AT_FIRST)]
        key_codes_off = self.shown.count("\x1b[<u") == len(re.findall(r"\x1b\[>\d+u", self.shown))
        return not changed and key_codes_off and termios.tcgetattr(self.inside) == self.settings


@pytest.fixture
def pty():
    yield (pty := Pty())
    pty.process.kill()
    pty.process.wait()
    pty.inside.close()
    os.close(pty.outside)


@pytest.mark.parametrize(("how", "status"), [("SIGTERM", 143), ("SIGHUP", 129), ("SIGKILL", -9)])
def test_after_a_signal(pty, how, status):
    pty.start(THROWDOWN)
    pty.process.send_signal(signal.Signals[how])
    pty.read_until(lambda: pty.process.poll() is not None and pty.is_as_it_was())
    assert pty.process.poll() == status


def test_a_byte_that_is_not_utf_8_ends_nothing(pty):
    pty.start(THROWDOWN)
    os.write(pty.outside, b"\xff\xe9q")
    pty.read_until(lambda: pty.process.poll() is not None)
    assert (pty.process.poll(), pty.is_as_it_was()) == (0, True)


def test_after_a_crash_whose_details_go_to_a_private_file(pty, tmp_path):
    pty.start(sys.executable, "-c", CRASHING, TMPDIR=str(tmp_path))
    os.write(pty.outside, b"x")
    pty.read_until(lambda: pty.process.poll() is not None and "crashed" in pty.shown)
    assert (pty.process.poll(), pty.is_as_it_was(), "Traceback" in pty.shown) == (1, True, False)
    details = Path(pty.shown.split()[-1])
    assert "ZeroDivisionError" in details.read_text()
    assert details.stat().st_mode & 0o077 == 0
