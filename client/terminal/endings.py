"""Runs the full-screen game so that a signal or a crash ends it as cleanly as quitting does."""

import asyncio
import codecs
import contextlib
import io
import signal
import sys
import tempfile
from collections.abc import Callable, Generator

from rich.console import Console
from textual.app import App

from ..errors import ClientError
from .guard import guarded_terminal

_LEAVING_SECONDS = 5


async def run_to_the_end(game: App[None]) -> None:
    """After a signal, its return code is 128 and the signal's number. A crash is a ClientError."""
    game.error_console = Console(file=(crash := io.StringIO()), width=100)
    _ignore_undecodable_input()
    with guarded_terminal(), _leaving_on_signals(game):
        await game.run_async()
    if report := crash.getvalue():
        raise ClientError(f"The game crashed, which is a bug. {_keep(report)}")


def _ignore_undecodable_input() -> None:
    """Textual dies of a byte that isn't UTF-8, as Alt and a letter sends in some terminals."""
    if sys.platform == "win32":
        return
    from textual.drivers import linux_driver

    def lenient_decoder(encoding: str) -> Callable[[], codecs.IncrementalDecoder]:
        return lambda: codecs.getincrementaldecoder(encoding)("ignore")

    setattr(linux_driver, "getincrementaldecoder", lenient_decoder)  # noqa: B010


@contextlib.contextmanager
def _leaving_on_signals(game: App[None]) -> Generator[None]:
    if sys.platform == "win32":
        yield
        return

    def leave(number: int) -> None:
        # Textual may wait for ever to write to a terminal that has gone.
        signal.alarm(_LEAVING_SECONDS)
        game.exit(return_code=128 + number)

    loop = asyncio.get_running_loop()
    numbers = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
    for number in numbers:
        loop.add_signal_handler(number, leave, number)
    try:
        yield
    finally:
        for number in numbers:
            loop.remove_signal_handler(number)


def _keep(report: str) -> str:
    try:
        with tempfile.NamedTemporaryFile(
            "w", encoding="utf-8", prefix="throwdown-crash-", suffix=".txt", delete=False
        ) as file:
            file.write(report)
    except OSError as error:
        return f"The details could not be saved: {error.strerror}."
    return f"The details, which may include your token, are in {file.name}"
