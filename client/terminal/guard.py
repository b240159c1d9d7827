"""Gives the terminal back after a death that no handler sees, such as SIGKILL or a segfault.

This file also runs as a program, which outlives the game. So it imports nothing of the game's.
"""

import contextlib
import os
import pickle
import subprocess
import sys
from collections.abc import Generator

# Textual itself forgets this one: mouse positions in pixels.
_LEFT_ON = "\x1b[?1016l"
# The mouse, focus, paste and resize reports; key codes, colour, wrapping, the screen, the cursor.
_UNDO = (
    "\x1b[?2026l\x1b[?1000l\x1b[?1003l\x1b[?1006l\x1b[?1015l\x1b[?1004l\x1b[?2004l\x1b[?2048l"
    "\x1b[<u\x1b[0m\x1b[?7h\x1b[?1049l\x1b[?25h"
)
_TERMINAL = 2
_LOCAL_MODES = 3


@contextlib.contextmanager
def guarded_terminal() -> Generator[None]:
    if sys.platform == "win32":
        yield
        return
    import termios

    # In a session of its own, it gets no signal that is meant for the game.
    command = [sys.executable, "-I", "-S", __file__]
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as guard:
        assert guard.stdin
        pickle.dump(termios.tcgetattr(_TERMINAL), guard.stdin)
        guard.stdin.flush()
        try:
            yield
        finally:
            guard.kill()
            with contextlib.suppress(OSError):
                os.write(_TERMINAL, _LEFT_ON.encode())


def _outlive_the_game() -> None:
    import termios

    before = pickle.load(sys.stdin.buffer)
    sys.stdin.buffer.read()
    with contextlib.suppress(OSError, termios.error):
        os.write(_TERMINAL, (_UNDO + _LEFT_ON).encode())
        # With signals on again, a shell has already put its own settings in place.
        if not termios.tcgetattr(_TERMINAL)[_LOCAL_MODES] & termios.ISIG:
            termios.tcsetattr(_TERMINAL, termios.TCSAFLUSH, before)


if __name__ == "__main__":
    _outlive_the_game()
